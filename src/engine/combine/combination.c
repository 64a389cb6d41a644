#include "engine/combine/combination.h"

#include "engine/base/memory.h"
#include "engine/base/variant.h"

#include <math.h>

static TuttiCombination *
new_empty(const TuttiCombiner *combiner, guint n_voters, guint n_classes, guint n_folds)
{
    TuttiCombination *self = g_atomic_rc_box_alloc0(combiner->klass->size);

    *self = (TuttiCombination){combiner, n_voters, n_classes, combiner->needs_truth ? n_folds : 0};
    return self;
}

TuttiCombination *
tutti_combination_fit(const TuttiCombiner *combiner, const TuttiFitting *fitting,
                      const TuttiRun *run)
{
    TuttiCombination *self = new_empty(combiner, fitting->voters.n_voters,
                                       fitting->target->n_classes, fitting->folds->n_folds);

    if (combiner->klass->fit != NULL)
        combiner->klass->fit(self, fitting, run);
    return self;
}

TuttiMember *
tutti_combination_predict(const TuttiCombination *self, const TuttiVoters *voters,
                          const gint32 *fold_of_row, gsize *n_ties, const TuttiRun *run)
{
    TuttiMember *member = tutti_member_new(self->combiner->id, TUTTI_SOURCE_COMBINED,
                                           voters->of[0]->n_rows, voters->of[0]->n_classes, TRUE);
    gsize ties = self->combiner->klass->predict(
        self, voters, self->n_folds > 0 ? fold_of_row : NULL, &member->predictions, run);

    if (n_ties != NULL)
        *n_ties = ties;
    return member;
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
tutti_combination_apply(const TuttiCombination *self, const GPtrArray *members, const TuttiRun *run,
                        GError **error)
{
    return tutti_combination_apply_fold(self, -1, members, run, error);
}

TuttiMember *
tutti_combination_apply_fold(const TuttiCombination *self, gint32 fold, const GPtrArray *members,
                             const TuttiRun *run, GError **error)
{
    g_autofree gint32 *folds = NULL;
    g_autofree const TuttiPredictions **given = g_new(const TuttiPredictions *, members->len);
    g_autoptr(TuttiMember) combined = NULL;

    g_return_val_if_fail(members->len > 0 && members->len == self->n_voters, NULL);

    for (guint i = 0; i < members->len; i++) {
        given[i] = &((const TuttiMember *)members->pdata[i])->predictions;
        g_return_val_if_fail(given[i]->n_classes == given[0]->n_classes, NULL);
    }
    if (!tutti_memory_check(tutti_member_bytes(given[0]->n_rows, given[0]->n_classes), error))
        return NULL;
    folds = fold >= 0 ? g_new(gint32, given[0]->n_rows) : NULL;
    for (gsize row = 0; folds != NULL && row < given[0]->n_rows; row++)
        folds[row] = fold;
    combined =
        tutti_combination_predict(self, &(TuttiVoters){members->len, given}, folds, NULL, run);
    for (guint i = 0; i < members->len; i++)
        drop_rows_missing_from(members->pdata[i], &combined->predictions);
    return tutti_run_check(run, error) ? g_steal_pointer(&combined) : NULL;
}

void
tutti_combination_store(const TuttiCombination *self, GVariantBuilder *record)
{
    if (self->combiner->klass->store != NULL)
        self->combiner->klass->store(self, record);
}

TuttiCombination *
tutti_combination_restore(const TuttiCombiner *combiner, GVariant *record, guint n_voters,
                          guint n_classes, guint n_folds, GError **error)
{
    g_autoptr(TuttiCombination) self = new_empty(combiner, n_voters, n_classes, n_folds);

    if (combiner->klass->restore != NULL && !combiner->klass->restore(self, record))
        return tutti_variant_damaged(error, combiner->id);
    return g_steal_pointer(&self);
}

TuttiCombination *
tutti_combination_ref(TuttiCombination *self)
{
    return g_atomic_rc_box_acquire(self);
}

static void
clear_combination(gpointer data)
{
    TuttiCombination *self = data;

    if (self->combiner->klass->clear != NULL)
        self->combiner->klass->clear(self);
}

void
tutti_combination_unref(TuttiCombination *self)
{
    g_atomic_rc_box_release_full(self, clear_combination);
}
