#include "app/panels/predict/new-answers.h"

#include "engine/analysis/predictors.h"
#include "present/findings-applied.h"

TuttiNewAnswers *
tutti_new_answers_new(TuttiAnalysis *analysis, const TuttiEntry *entry, double level)
{
    TuttiNewAnswers *self = g_atomic_rc_box_new0(TuttiNewAnswers);
    const TuttiSettings *settings = analysis->settings;

    self->analysis = tutti_analysis_ref(analysis);
    self->request = (TuttiApplyRequest){entry->member->name, .level = level};
    self->notes = tutti_notes_new();
    if (tutti_entry_draws_on(analysis, entry, TUTTI_SOURCE_TRAINED))
        self->request.data = settings->new_rows;
    if (!tutti_entry_draws_on(analysis, entry, TUTTI_SOURCE_IMPORTED))
        return self;
    if (settings->new_outputs->len > 0)
        self->request.outputs = settings->new_outputs;
    /* Files without true values are predictions for new rows already. */
    else if (analysis->comparison->baseline == NULL)
        self->request.outputs = settings->outputs;
    return self;
}

gboolean
tutti_new_answers_compute(TuttiNewAnswers *self, const TuttiRun *run, GError **error)
{
    g_autoptr(GArray) order = NULL;
    gsize n_rows;

    if (!tutti_apply(self->analysis, &self->request, &self->applied, self->notes, run, error))
        return FALSE;
    n_rows = self->applied.join->table->n_rows;
    order = tutti_applied_rank(&self->applied);
    self->finding = tutti_finding_applied(&self->applied);
    self->marked = tutti_row_set_new("");
    self->ranks = g_new(double, n_rows);
    for (gsize row = 0; row < n_rows; row++) {
        self->ranks[row] = NAN;
        if (self->applied.novelty->marked[row])
            tutti_row_set_add(self->marked, row);
    }
    for (guint i = 0; i < order->len; i++)
        self->ranks[g_array_index(order, guint32, i)] = i + 1;
    return TRUE;
}

TuttiNewAnswers *
tutti_new_answers_ref(TuttiNewAnswers *self)
{
    return g_atomic_rc_box_acquire(self);
}

static void
clear(gpointer data)
{
    TuttiNewAnswers *self = data;

    tutti_applied_clear(&self->applied);
    tutti_analysis_unref(self->analysis);
    g_ptr_array_unref(self->notes);
    g_clear_pointer(&self->marked, tutti_row_set_unref);
    g_free(self->ranks);
    g_free(self->finding);
}

void
tutti_new_answers_unref(gpointer self)
{
    g_atomic_rc_box_release_full(self, clear);
}
