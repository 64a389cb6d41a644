#include "engine/base/memory.h"
#include "engine/inference/internal.h"

#include <glib/gi18n-lib.h>
#include <math.h>

TuttiEntry *
tutti_entry_new(TuttiMember *member, int index)
{
    TuttiEntry *self = g_new0(TuttiEntry, 1);

    self->member = member;
    self->index = index;
    self->against_baseline[0] = self->against_baseline[1] = NAN;
    for (int metric = 0; metric < TUTTI_N_METRICS; metric++)
        self->scores.of[metric] = NAN;
    return self;
}

void
tutti_entry_free(TuttiEntry *self)
{
    tutti_member_unref(self->member);
    g_free(self->weights);
    g_free(self->fold_weights);
    g_free(self);
}

const char *
tutti_entry_title(const TuttiEntry *self)
{
    gboolean numbers = self->member->predictions.n_classes == 0;

    if (self->combiner != NULL)
        return _(self->combiner->title);
    if (self->member->source != TUTTI_SOURCE_BASELINE)
        return self->member->name;
    if (self->index == 0)
        return numbers ? _("Mean baseline") : _("Class-share baseline");
    return numbers ? _("Training mean") : _("Training class shares");
}

double
tutti_member_bytes(gsize n_rows, guint n_classes)
{
    return (double)n_rows * (MAX(n_classes, 1) * sizeof(double) + sizeof(gint32));
}

static void
drop_rows_missing_from(const TuttiMember *voter, TuttiPredictions *combined)
{
    guint n_classes = combined->n_classes;

    for (gsize row = 0; row < combined->n_rows; row++) {
        if (tutti_member_predicts(voter, row))
            continue;
        if (n_classes == 0) {
            combined->values[row] = NAN;
        } else {
            combined->labels[row] = -1;
            memset(combined->probabilities + row * n_classes, 0, n_classes * sizeof(double));
        }
    }
}

TuttiMember *
tutti_entry_apply(const TuttiEntry *self, const GPtrArray *members, const TuttiRun *run,
                  GError **error)
{
    g_autofree const TuttiPredictions **given = g_new(const TuttiPredictions *, members->len);
    g_autoptr(TuttiMember) combined = NULL;
    TuttiCount count = {self->combiner, {members->len, given}, self->weights};

    g_return_val_if_fail(self->combiner != NULL && members->len == self->n_voters, NULL);

    for (guint i = 0; i < members->len; i++)
        given[i] = &((const TuttiMember *)members->pdata[i])->predictions;
    if (!tutti_memory_check(tutti_member_bytes(given[0]->n_rows, given[0]->n_classes), error))
        return NULL;

    /* Equal weights stay 1, so that the result is the very one that the comparison would give. */
    if (!self->combiner->needs_truth)
        count.weights = self->fold_weights;
    combined = tutti_count_all(&count, NULL, run);
    for (guint i = 0; i < members->len; i++)
        drop_rows_missing_from(members->pdata[i], &combined->predictions);
    return tutti_run_check(run, error) ? g_steal_pointer(&combined) : NULL;
}
