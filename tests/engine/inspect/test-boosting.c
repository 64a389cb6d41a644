#include "engine/inspect/boosting.h"
#include "engine/learners/trees/boosted.h"
#include "engine/metrics/scores.h"
#include "study-support.h"
#include "support/support.h"

#include <math.h>

/* Walks a tree on a row's own numbers, apart from the router that the study replays on. */
static guint32
find_leaf(const TuttiBoosted *boosted, guint round, const double *x)
{
    const TuttiTree *tree = boosted->rounds[round].trees;
    guint32 node = 0;

    while (!tutti_tree_is_leaf(tree, node)) {
        TuttiRule rule = tutti_ensemble_rule(&boosted->ensemble, tree, node);

        node = tree->nodes[node].left + (x[rule.feature] > rule.threshold);
    }
    return tutti_tree_leaf_at(tree, node);
}

static guint32
leaf_of_row(const TuttiBoosted *boosted, guint round, const TuttiDataset *data, gsize row)
{
    const TuttiFeature *f = data->features;

    return find_leaf(boosted, round,
                     (double[]){f[0].numbers[row], f[1].numbers[row], f[2].numbers[row]});
}

/* One round of SAMME or AdaBoost.R2 as published. Returns α. */
static double
reweight_directly(const TuttiStudy *study, const TuttiBoosted *boosted, guint round,
                  double *weights)
{
    const TuttiTarget *target = study->plan->train->target;
    TuttiRows rows = study->split.train;
    g_autofree double *losses = g_new(double, rows.n);
    double largest = 0, error = 0, total = 0, alpha;

    for (gsize i = 0; i < rows.n; i++) {
        gsize row = rows.index[i];
        const TuttiLeafValue *leaf =
            &boosted->rounds[round]
                 .trees->leaves[leaf_of_row(boosted, round, study->plan->train, row)];

        losses[i] = target->n_classes > 0 ? leaf->top_class != target->classes[row]
                                          : fabs(leaf->value - target->values[row]);
        largest = MAX(largest, losses[i]);
    }
    for (gsize i = 0; i < rows.n; i++)
        error += weights[i] * losses[i] / largest;
    alpha = 0.5 * (log((1 - error) / error) + log(MAX(target->n_classes, 2) - 1));
    for (gsize i = 0; i < rows.n; i++)
        total += weights[i] *= exp(alpha * losses[i] / largest);
    for (gsize i = 0; i < rows.n; i++)
        weights[i] /= total;
    return alpha;
}

static void
check_heaviest(const TuttiStudy *study, guint round, const double *weights)
{
    g_autoptr(GArray) heaviest = tutti_boosting_list_heaviest(study, round);
    TuttiRows shown = study->boosting->shown.rows;
    TuttiRows rows = study->split.train;
    double lightest = g_array_index(heaviest, TuttiHeavyRow, heaviest->len - 1).weight;
    g_autofree double *by_row = g_new0(double, study->plan->train->n_rows);
    guint n_heavier = 0;

    for (gsize i = 0; i < rows.n; i++) {
        by_row[rows.index[i]] = weights[i];
        n_heavier += weights[i] > lightest * (1 + 1e-9);
    }
    g_assert_cmpuint(n_heavier, <, heaviest->len);
    g_assert_cmpuint(shown.n, <, rows.n);
    for (gsize i = 0; i < shown.n; i++)
        g_assert_cmpfloat_with_epsilon(study->boosting->shown_weights[(round - 1) * shown.n + i] *
                                           rows.n,
                                       by_row[shown.index[i]] * rows.n, 1e-5);
    for (guint i = 0; i < heaviest->len; i++) {
        TuttiHeavyRow heavy = g_array_index(heaviest, TuttiHeavyRow, i);

        g_assert_cmpfloat_with_epsilon(heavy.weight, by_row[heavy.row], 1e-12);
    }
}

static void
check_class_shares(const TuttiStudy *study, guint round, const double *weights)
{
    const TuttiTarget *target = study->plan->train->target;

    for (guint k = 0; k < target->n_classes; k++) {
        double share = 0;

        for (gsize i = 0; i < study->split.train.n; i++)
            share += target->classes[study->split.train.index[i]] == (int)k ? weights[i] : 0;
        g_assert_cmpfloat_with_epsilon(tutti_boosting_class_shares(study, round)[k], share, 1e-10);
    }
}

static void
test_row_weights(gconstpointer n_classes)
{
    g_autoptr(TuttiPlan) plan = support_wave_plan(2500, GPOINTER_TO_UINT(n_classes));
    g_autoptr(TuttiModel) model = NULL;
    g_autoptr(TuttiStudy) study = support_study(plan, "adaboost trees=12 rate=0.5", &model);
    gsize n = study->split.train.n;
    g_autofree double *direct = g_new(double, n);

    g_assert_cmpuint(study->n_steps, ==, 12);
    for (gsize i = 0; i < n; i++)
        direct[i] = 1.0 / n;
    for (guint round = 1; round <= 12; round++) {
        double alpha = reweight_directly(study, tutti_boosted_from_model(model), round - 1, direct);
        g_autofree double *weights = tutti_boosting_weights_new(study, round, NULL, NULL);

        g_assert_cmpfloat_with_epsilon(study->curves[TUTTI_CURVE_WEIGHT][round - 1], alpha, 1e-10);
        for (gsize i = 0; i < n; i++)
            g_assert_cmpfloat_with_epsilon(weights[i], direct[i], 1e-12);
        check_heaviest(study, round, direct);
        check_class_shares(study, round, direct);
    }
}

/* The curve at a round is the error of a model that was trained for only so many. */
static void
test_error_by_round(gconstpointer n_classes)
{
    static const char *const learners[] = {"adaboost", "gradient-boost", "xgb", "lgbm"};
    g_autoptr(TuttiPlan) plan = support_wave_plan(3000, GPOINTER_TO_UINT(n_classes));

    for (gsize i = 0; i < G_N_ELEMENTS(learners); i++) {
        g_autofree char *longer = g_strconcat(learners[i], " trees=15", NULL);
        g_autofree char *shorter = g_strconcat(learners[i], " trees=6", NULL);
        g_autoptr(TuttiModel) model = NULL;
        g_autoptr(TuttiStudy) study = support_study(plan, longer, NULL);
        g_autoptr(TuttiStudy) stopped = support_study(plan, shorter, &model);
        g_autofree double *outputs = support_predict_held_out(stopped, model);

        g_assert_cmpfloat_with_epsilon(study->curves[TUTTI_CURVE_HELD_OUT][5],
                                       support_held_out_error(stopped, outputs), 1e-6);
        g_assert_cmpfloat(study->curves[TUTTI_CURVE_TRAINING][14], <,
                          study->curves[TUTTI_CURVE_TRAINING][0]);
    }
}

static double
training_accuracy(const TuttiStudy *study, const TuttiBoosted *boosted, guint round)
{
    const TuttiDataset *data = study->plan->train;
    double n_right = 0;

    for (gsize i = 0; i < study->split.train.n; i++) {
        gsize row = study->split.train.index[i];
        guint32 leaf = leaf_of_row(boosted, round, data, row);

        n_right +=
            boosted->rounds[round].trees->leaves[leaf].top_class == data->target->classes[row];
    }
    return n_right / study->split.train.n;
}

/* Two classes and an odd number of rounds leave no ties. */
static void
test_other_votes(void)
{
    g_autoptr(TuttiPlan) plan = support_wave_plan(2000, 2);
    g_autoptr(TuttiModel) model = NULL;
    g_autoptr(TuttiStudy) study = support_study(plan, "adaboost trees=15", &model);
    const TuttiBoosted *boosted = tutti_boosted_from_model(model);
    gsize n = study->split.held_out.n;
    g_autofree double *hard = g_new0(double, 2 * n), *soft = g_new0(double, 2 * n);
    g_autofree double *weighted = g_new0(double, 2 * n);

    for (guint round = 0; round < 15; round++) {
        const TuttiTree *tree = boosted->rounds[round].trees;
        double accuracy = training_accuracy(study, boosted, round);

        for (gsize i = 0; i < n; i++) {
            guint32 leaf = leaf_of_row(boosted, round, plan->train, study->split.held_out.index[i]);

            hard[2 * i + tree->leaves[leaf].top_class]++;
            tutti_tree_add_shares(tree, leaf, 1, soft + 2 * i);
            tutti_tree_add_shares(tree, leaf, accuracy, weighted + 2 * i);
        }
    }
    g_assert_cmpfloat(study->curves[TUTTI_CURVE_HARD_VOTE][14], ==,
                      support_held_out_error(study, hard));
    g_assert_cmpfloat(study->curves[TUTTI_CURVE_SOFT_VOTE][14], ==,
                      support_held_out_error(study, soft));
    g_assert_cmpfloat(study->curves[TUTTI_CURVE_ACCURACY_WEIGHTED][14], ==,
                      support_held_out_error(study, weighted));
}

static void
test_other_averages(void)
{
    g_autoptr(TuttiPlan) plan = support_wave_plan(1000, 0);
    g_autoptr(TuttiModel) model = NULL;
    g_autoptr(TuttiStudy) study = support_study(plan, "adaboost trees=3", &model);
    const TuttiBoosted *boosted = tutti_boosted_from_model(model);
    gsize n = study->split.held_out.n;
    g_autofree double *means = g_new(double, n), *medians = g_new(double, n);

    for (gsize i = 0; i < n; i++) {
        double v[3];

        for (guint r = 0; r < 3; r++) {
            guint32 leaf = leaf_of_row(boosted, r, plan->train, study->split.held_out.index[i]);

            v[r] = boosted->rounds[r].trees->leaves[leaf].value;
        }
        means[i] = (v[0] + v[1] + v[2]) / 3;
        medians[i] = fmax(fmin(v[0], v[1]), fmin(fmax(v[0], v[1]), v[2]));
    }
    g_assert_cmpfloat_with_epsilon(study->curves[TUTTI_CURVE_AVERAGE][2],
                                   support_held_out_error(study, means), 1e-12);
    g_assert_cmpfloat_with_epsilon(study->curves[TUTTI_CURVE_MEDIAN][2],
                                   support_held_out_error(study, medians), 1e-12);
}

static void
test_residuals(void)
{
    g_autoptr(TuttiPlan) plan = support_wave_plan(500, 0);
    g_autoptr(TuttiStudy) study = support_study(plan, "gradient-boost trees=30", NULL);
    g_auto(TuttiResiduals) early = tutti_boosting_residuals(study, 3, NULL);
    g_auto(TuttiResiduals) late = tutti_boosting_residuals(study, 30, NULL);
    double mean = 0, mse = 0;

    for (gsize i = 0; i < early.n; i++) {
        mean += plan->train->target->values[early.rows[i]] / early.n;
        mse += early.now[i] * early.now[i] / early.n;
    }
    for (gsize i = 0; i < early.n; i++)
        g_assert_cmpfloat_with_epsilon(early.start[i],
                                       plan->train->target->values[early.rows[i]] - mean, 1e-6);
    g_assert_cmpfloat_with_epsilon(mse, study->curves[TUTTI_CURVE_TRAINING][2], 1e-9);
    g_assert_cmpfloat(late.share_left, <, early.share_left / 2);
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/boosting/row-weights/numbers", GUINT_TO_POINTER(0), test_row_weights);
    g_test_add_data_func("/boosting/row-weights/classes", GUINT_TO_POINTER(3), test_row_weights);
    g_test_add_data_func("/boosting/errors/numbers", GUINT_TO_POINTER(0), test_error_by_round);
    g_test_add_data_func("/boosting/errors/two-classes", GUINT_TO_POINTER(2), test_error_by_round);
    g_test_add_data_func("/boosting/errors/four-classes", GUINT_TO_POINTER(4), test_error_by_round);
    g_test_add_func("/boosting/other-votes", test_other_votes);
    g_test_add_func("/boosting/other-averages", test_other_averages);
    g_test_add_func("/boosting/residuals", test_residuals);
    return g_test_run();
}
