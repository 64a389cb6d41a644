/* Gathers an analysis's members and has them compared. */
#include "engine/analysis/stages.h"

#include "engine/base/error.h"
#include "engine/training/cross-validate.h"

#include <glib/gi18n-lib.h>

static gboolean
choose_metric(const TuttiAnalysis *self, TuttiMetric *metric, GError **error)
{
    TuttiTask task = self->join->target->task;
    const char *id = self->settings->metric;

    *metric = task == TUTTI_TASK_REGRESSION ? TUTTI_METRIC_MSE : TUTTI_METRIC_ACCURACY;
    if (id != NULL && !tutti_metric_from_id(id, metric, error))
        return FALSE;
    if (tutti_metric_info(*metric)->task == task)
        return TRUE;
    return tutti_fail(error, TUTTI_ERROR_USAGE,
                      task == TUTTI_TASK_REGRESSION
                          ? _("The metric “%1$s” is for classes, but “%2$s” holds numbers.")
                          : _("The metric “%1$s” is for numbers, but “%2$s” holds classes."),
                      id, self->join->target->name);
}

static void
gather_members(TuttiAnalysis *self, const TuttiAnalysis *previous)
{
    for (guint i = 0; i < self->join->members->len; i++)
        g_ptr_array_add(self->members, tutti_member_ref(self->join->members->pdata[i]));
    for (guint i = 0; i < self->trained->len; i++) {
        const TuttiTrained *trained = self->trained->pdata[i];

        g_ptr_array_add(self->members, tutti_member_ref(trained->member));
    }
    if (self->trained->len == 0)
        return;
    if (previous != NULL && previous->plan == self->plan && previous->train_mean != NULL)
        self->train_mean = tutti_member_ref(previous->train_mean);
    else
        self->train_mean = tutti_train_mean(self->plan);
}

static void
note_table(GPtrArray *notes, const TuttiTable *table)
{
    for (guint i = 0; table != NULL && i < table->notes->len; i++) {
        /* Translators: a file's name, then a sentence about how it was read. */
        tutti_note(notes, C_("note about a file", "%1$s: %2$s"), table->name,
                   (const char *)table->notes->pdata[i]);
    }
}

static void
gather_notes(TuttiAnalysis *self)
{
    note_table(self->notes, self->settings->data);
    note_table(self->notes, self->settings->test);
    for (guint i = 0; i < self->settings->outputs->len; i++)
        note_table(self->notes, ((TuttiOutputs *)self->settings->outputs->pdata[i])->table);
    tutti_notes_extend(self->notes, self->training_join->notes);
    tutti_notes_extend(self->notes, self->join->notes);

    /* Which columns are features matters only to someone who trains or is about to. */
    if (self->plan != NULL && (self->trained->len > 0 || self->members->len == 0))
        tutti_notes_extend(self->notes, self->plan->notes);
    for (guint i = 0; i < self->trained->len; i++)
        tutti_notes_extend(self->notes, ((TuttiTrained *)self->trained->pdata[i])->notes);
    tutti_notes_extend(self->notes, self->comparison->notes);
}

gboolean
tutti_analysis_compare(TuttiAnalysis *self, const TuttiAnalysis *previous, GVariant *stored,
                       const TuttiRun *run, GError **error)
{
    const TuttiSettings *settings = self->settings;
    guint n_members = self->join->members->len + self->trained->len;
    g_autofree gboolean *voting = g_new(gboolean, n_members + 1);
    g_autofree double *weights = g_new(double, n_members + 1);
    TuttiComparisonRequest request = {.target = self->join->target,
                                      .members = self->members,
                                      .voting = voting,
                                      .manual_weights = settings->with_manual ? weights : NULL,
                                      .folds =
                                          self->fold_plan != NULL ? self->fold_plan->folds : NULL,
                                      .seed = settings->seed};

    if (!choose_metric(self, &request.metric, error))
        return FALSE;
    gather_members(self, previous);
    request.train_mean = self->train_mean;
    for (guint i = 0; i < n_members; i++) {
        const TuttiMember *member = self->members->pdata[i];

        voting[i] = !g_hash_table_contains(settings->left_out, member->name);
        weights[i] = tutti_settings_get_weight(settings, member->name);
    }

    if (stored != NULL)
        self->comparison = tutti_comparison_from_variant(stored, &request, run, error);
    else
        self->comparison = tutti_comparison_new(
            &request, previous != NULL ? previous->comparison : NULL, run, error);
    if (self->comparison == NULL)
        return FALSE;
    gather_notes(self);
    return TRUE;
}
