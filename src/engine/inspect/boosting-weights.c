/* AdaBoost's row weights, worked out again by the code that training used. */
#include "engine/base/memory.h"
#include "engine/base/sum.h"
#include "engine/inspect/study-private.h"
#include "engine/metrics/scores.h"

static double *
even_weights_new(gsize n)
{
    double *weights = g_new(double, n);

    for (gsize i = 0; i < n; i++)
        weights[i] = 1.0 / n;
    return weights;
}

static void
reweight(const TuttiStudy *study, guint index, const TuttiRouter *router, double *weights)
{
    const TuttiBoosted *boosted = study->boosting->boosted;

    if (!tutti_boosting_kept_weak_round(boosted))
        tutti_boosted_reweight(boosted, index, router, study->plan->train->target,
                               study->split.train, weights);
}

static void
sum_by_class(const TuttiStudy *study, const double *weights, guint round)
{
    const TuttiTarget *target = study->plan->train->target;
    double *shares = study->boosting->class_shares + (gsize)round * target->n_classes;

    for (gsize i = 0; target->n_classes > 0 && i < study->split.train.n; i++)
        shares[target->classes[tutti_rows_at(study->split.train, i)]] += weights[i];
}

/* Among equal weights the earlier row comes first. */
static void
find_heaviest(TuttiRows rows, const double *weights, guint n, guint32 *heavy_rows, double *heavy)
{
    double lightest = -1;
    guint n_found = 0;

    for (gsize i = 0; i < rows.n; i++) {
        guint place;

        if (weights[i] <= lightest)
            continue;
        n_found = MIN(n_found + 1, n);
        for (place = n_found - 1; place > 0 && heavy[place - 1] < weights[i]; place--) {
            heavy[place] = heavy[place - 1];
            heavy_rows[place] = heavy_rows[place - 1];
        }
        heavy[place] = weights[i];
        heavy_rows[place] = tutti_rows_at(rows, i);
        if (n_found == n)
            lightest = heavy[n - 1];
    }
}

void
tutti_boosting_follow_weights(TuttiStudy *study, const TuttiRun *run)
{
    TuttiBoosting *self = study->boosting;
    const TuttiDataset *train = study->plan->train;
    TuttiRows rows = study->split.train;
    gsize n_rounds = study->n_steps, n_shown = self->shown.rows.n, n_heavy = self->n_heaviest;
    g_autoptr(TuttiRouter) router = tutti_router_new(&self->boosted->ensemble, train, rows);
    g_autofree double *weights = even_weights_new(rows.n);
    double *alphas = tutti_study_add_curve(study, TUTTI_CURVE_WEIGHT);
    double *errors = tutti_study_add_curve(study, TUTTI_CURVE_WEIGHTED_ERROR);

    /* Each has a spare number, so that it exists even with no rounds or no classes. */
    self->shown_weights = g_new(float, n_rounds *n_shown + 1);
    self->heaviest_rows = g_new(guint32, n_rounds * n_heavy + 1);
    self->heaviest_weights = g_new(double, n_rounds *n_heavy + 1);
    self->class_shares = g_new0(double, (n_rounds + 1) * train->target->n_classes + 1);

    sum_by_class(study, weights, 0);
    for (gsize round = 0; round < n_rounds && !tutti_run_is_cancelled(run); round++) {
        tutti_study_round(study, round + 1, &alphas[round], &errors[round]);
        reweight(study, round, router, weights);
        sum_by_class(study, weights, round + 1);
        find_heaviest(rows, weights, n_heavy, self->heaviest_rows + round * n_heavy,
                      self->heaviest_weights + round * n_heavy);
        for (gsize i = 0; i < n_shown; i++)
            self->shown_weights[round * n_shown + i] = weights[self->shown.positions[i]];
        tutti_run_report(run, (round + 1.0) / n_rounds);
    }
}

double *
tutti_boosting_weights_new(const TuttiStudy *study, guint round, const TuttiRun *run,
                           GError **error)
{
    const TuttiBoosted *boosted = study->boosting->boosted;
    const TuttiDataset *train = study->plan->train;
    TuttiRows rows = study->split.train;
    g_autoptr(TuttiRouter) router = NULL;
    g_autofree double *weights = NULL;

    g_return_val_if_fail(tutti_boosting_reweights(study) && round <= study->n_steps, NULL);

    if (!tutti_memory_check((train->n_features + 16.0) * rows.n, error))
        return NULL;
    router = tutti_router_new(&boosted->ensemble, train, rows);
    weights = even_weights_new(rows.n);
    for (guint i = 0; i < round && !tutti_run_is_cancelled(run); i++)
        reweight(study, i, router, weights);
    return tutti_run_check(run, error) ? g_steal_pointer(&weights) : NULL;
}

const double *
tutti_boosting_class_shares(const TuttiStudy *study, guint round)
{
    return study->boosting->class_shares + (gsize)round * study->plan->train->target->n_classes;
}

double
tutti_boosting_largest_share(const TuttiStudy *study)
{
    gsize n = (study->n_steps + (gsize)1) * study->plan->train->target->n_classes;

    return tutti_moments(study->boosting->class_shares, n).max;
}

GArray *
tutti_boosting_list_heaviest(const TuttiStudy *study, guint round)
{
    const TuttiBoosting *self = study->boosting;
    gsize first = (gsize)(round - 1) * self->n_heaviest;
    TuttiRows rows = {self->heaviest_rows + first, self->n_heaviest};
    TuttiRun alone = tutti_run_quiet(NULL, 1);
    g_autoptr(TuttiRouter) router =
        tutti_router_new(&self->boosted->ensemble, study->plan->train, rows);
    g_autofree double *outputs = g_new(double, rows.n * self->boosted->model.n_outputs);
    guint n_classes = self->boosted->n_classes;
    GArray *heaviest = g_array_new(FALSE, FALSE, sizeof(TuttiHeavyRow));

    tutti_boosted_predict(self->boosted, round, router, outputs, &alone);
    for (gsize i = 0; i < rows.n; i++) {
        double weight = self->heaviest_weights[first + i];
        TuttiHeavyRow heavy = {
            rows.index[i], weight, weight * study->split.train.n,
            tutti_truth_at(study->plan->train->target, rows.index[i]),
            n_classes > 0 ? tutti_most_probable(outputs + i * n_classes, n_classes) : outputs[i]};

        g_array_append_val(heaviest, heavy);
    }
    return heaviest;
}
