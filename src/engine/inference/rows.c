/* Which rows are scored, and which fold each is in. */
#include "engine/base/error.h"
#include "engine/base/note.h"
#include "engine/inference/internal.h"

#include <glib/gi18n-lib.h>

#define SEEDED_FOLDS 5

TuttiFolds *
tutti_folds_tidy(TuttiFolds *folds)
{
    g_autofree guint *number = g_new0(guint, folds->n_folds + 1);
    guint n_used = 0;

    /* Rows in no fold make up one more. */
    for (gsize row = 0; row < folds->n_rows; row++) {
        if (folds->of_row[row] < 0)
            folds->of_row[row] = (gint32)folds->n_folds;
        number[folds->of_row[row]] = 1;
    }
    for (guint fold = 0; fold <= folds->n_folds; fold++)
        number[fold] = number[fold] != 0 ? n_used++ : 0;
    folds->n_folds = MIN(n_used, TUTTI_MOST_FITTED_FOLDS);
    for (gsize row = 0; row < folds->n_rows; row++)
        folds->of_row[row] =
            (gint32)((gsize)number[folds->of_row[row]] * folds->n_folds / MAX(n_used, 1));
    return folds;
}

static void
choose_folds(TuttiComparison *self)
{
    g_autoptr(TuttiFolds) given = NULL;

    if (self->request.folds != NULL)
        given = tutti_folds_tidy(tutti_folds_select(self->request.folds, self->rows, self->n_rows));

    /* One fold gives weights nothing to learn from. Across time or groups that is the truth of the
     * matter; otherwise the rows may as well be split anew. */
    self->folds_given =
        given != NULL && (given->n_folds > 1 || given->ordered || given->groups != NULL);
    if (self->folds_given)
        self->folds = g_steal_pointer(&given);
    else
        self->folds = tutti_folds_tidy(
            tutti_folds_new_shuffled(self->target, SEEDED_FOLDS, self->request.seed));
}

/* Unmarks the rows that `member` does not predict, and returns how many were marked. */
static gsize
require_prediction(const TuttiMember *member, guint8 *restrict scored)
{
    const TuttiPredictions *given = &member->predictions;
    gsize n_lost = 0;

    for (gsize row = 0; row < given->n_rows; row++) {
        guint8 lost = scored[row] & !tutti_predictions_cover(given, row);

        scored[row] ^= lost;
        n_lost += lost;
    }
    return n_lost;
}

static guint8 *
mark_scored_rows(const TuttiComparisonRequest *request, GPtrArray *notes)
{
    const TuttiTarget *target = request->target;
    guint8 *scored = g_new(guint8, target->n_rows + 1);
    gsize n_unknown = 0, n_unpredicted = 0;

    for (gsize row = 0; row < target->n_rows; row++) {
        gboolean wanted = request->withheld == NULL || !request->withheld[row];

        scored[row] = wanted && (target->n_known == 0 || tutti_target_is_known(target, row));
        n_unknown += wanted && !scored[row];
    }
    for (guint i = 0; i < request->members->len; i++)
        n_unpredicted += require_prediction(request->members->pdata[i], scored);
    if (request->train_mean != NULL)
        n_unpredicted += require_prediction(request->train_mean, scored);
    if (request->last_value != NULL)
        n_unpredicted += require_prediction(request->last_value, scored);

    if (n_unknown > 0)
        tutti_note(notes, "rows-without-target", tutti_arg_count(n_unknown), NULL);
    if (n_unpredicted > 0)
        tutti_note(notes, "rows-without-prediction", tutti_arg_count(n_unpredicted), NULL);
    return scored;
}

static gboolean
has_same_rows(const TuttiComparison *self, const TuttiComparison *other)
{
    return other != NULL && other->request.target == self->request.target &&
           tutti_requests_decide_alike(&other->request, &self->request) &&
           other->n_rows == self->n_rows &&
           memcmp(other->rows, self->rows, self->n_rows * sizeof(guint32)) == 0;
}

static gboolean
has_same_folds(const TuttiComparison *self, const TuttiComparison *other)
{
    return other->request.folds == self->request.folds && other->request.seed == self->request.seed;
}

static TuttiTarget *
dup_scored_target(const TuttiComparison *self)
{
    const TuttiComparisonRequest *request = &self->request;
    TuttiTarget *target;

    if (self->n_rows == request->target->n_rows && !request->first_is_positive &&
        request->policy.costs.miss == 0)
        return tutti_target_ref(request->target);
    target = tutti_target_select(request->target, self->rows, self->n_rows);
    target->first_is_positive = request->first_is_positive;
    target->costs = request->policy.costs;
    return target;
}

gboolean
tutti_comparison_choose_rows(TuttiComparison *self, const TuttiComparison *previous, GError **error)
{
    TuttiTarget *target = self->request.target;
    g_autofree guint8 *scored = mark_scored_rows(&self->request, self->notes);

    self->rows = g_new(guint32, target->n_rows + 1);
    for (gsize row = 0; row < target->n_rows; row++) {
        if (scored[row])
            self->rows[self->n_rows++] = row;
    }
    if (self->n_rows == 0)
        return tutti_fail(error, TUTTI_ERROR_INPUT, "%s",
                          target->n_known > 0
                              ? _("No row has both a target and a prediction from every model, so "
                                  "there is nothing to score. Check that the files describe the "
                                  "same rows.")
                              : _("No row has a prediction from every model. Check that the files "
                                  "describe the same rows."));

    /* Sharing the earlier target is how later steps know that earlier scores still hold. */
    if (has_same_rows(self, previous))
        self->target = tutti_target_ref(previous->target);
    else
        self->target = dup_scored_target(self);
    if (has_same_rows(self, previous) && has_same_folds(self, previous)) {
        self->folds = tutti_folds_ref(previous->folds);
        self->folds_given = previous->folds_given;
    } else {
        choose_folds(self);
    }
    return TRUE;
}
