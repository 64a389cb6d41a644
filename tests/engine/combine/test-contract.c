/* What every combiner in the table must do, on each task that it suits. */
#include "engine/base/error.h"
#include "engine/inference/scenario.h"

#include <math.h>

#define N_VOTERS 3
#define N_FOLDS 4
#define N_ROWS 120

typedef struct {
    const TuttiCombiner *combiner;
    guint n_classes;
} Case;

static Scenario *
generate(const Case *one, guint64 seed)
{
    return scenario_generate(
        (Recipe){N_ROWS, N_VOTERS, one->n_classes, 1, .first_bonus = 0.5, .seed = seed});
}

/* `held_out` may be NULL. */
static TuttiCombination *
fit_on(const Case *one, Scenario *scenario, TuttiMember **held_out)
{
    const TuttiPredictions *given[N_VOTERS];
    TuttiFitting fitting = {{N_VOTERS, given},
                            scenario->request.target,
                            scenario_cut_folds(scenario, N_FOLDS),
                            scenario->request.metric,
                            (double[]){0.3, 2, 1}};
    TuttiCombination *combination;

    for (guint i = 0; i < N_VOTERS; i++)
        given[i] = &((TuttiMember *)scenario->request.members->pdata[i])->predictions;
    combination = tutti_combination_fit(one->combiner, &fitting, NULL);
    if (held_out != NULL)
        *held_out = tutti_combination_predict(combination, &fitting.voters, fitting.folds->of_row,
                                              NULL, NULL);
    return combination;
}

/* The rows that it was fitted on are gone by the time that it is used. */
static TuttiCombination *
fit_alone(const Case *one)
{
    g_autoptr(Scenario) scenario = generate(one, 1);

    return fit_on(one, scenario, NULL);
}

static GVariant *
store(const TuttiCombination *combination)
{
    GVariantBuilder record = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_VARDICT);

    tutti_combination_store(combination, &record);
    return g_variant_ref_sink(g_variant_builder_end(&record));
}

static gboolean
start_alike(const TuttiMember *a, const TuttiMember *b, gsize n_rows)
{
    const TuttiPredictions *x = &a->predictions, *y = &b->predictions;

    if (x->n_classes == 0)
        return memcmp(x->values, y->values, n_rows * sizeof(double)) == 0;
    return memcmp(x->labels, y->labels, n_rows * sizeof(gint32)) == 0 &&
           memcmp(x->probabilities, y->probabilities, n_rows * x->n_classes * sizeof(double)) == 0;
}

static void
test_stored_equals_direct(gconstpointer data)
{
    const Case *one = data;
    g_autoptr(TuttiCombination) fitted = fit_alone(one);
    g_autoptr(GVariant) record = store(fitted);
    g_autoptr(TuttiCombination) restored =
        tutti_combination_restore(one->combiner, record, N_VOTERS, one->n_classes, N_FOLDS, NULL);
    g_autoptr(Scenario) fresh = generate(one, 2);
    const GPtrArray *members = fresh->request.members;
    g_autoptr(TuttiMember) direct = tutti_combination_apply(fitted, members, NULL, NULL);
    g_autoptr(TuttiMember) reopened = tutti_combination_apply(restored, members, NULL, NULL);
    g_autoptr(TuttiMember) by_fold = NULL, reopened_by_fold = NULL;
    const gint32 *folds = scenario_cut_folds(fresh, N_FOLDS)->of_row;
    const TuttiPredictions *given[N_VOTERS];
    TuttiVoters voters = {N_VOTERS, given};

    for (gsize row = 0; row < N_ROWS; row++)
        g_assert_true(tutti_member_predicts(direct, row));
    g_assert_true(start_alike(direct, reopened, N_ROWS));
    for (guint i = 0; i < N_VOTERS; i++)
        given[i] = &((TuttiMember *)members->pdata[i])->predictions;
    by_fold = tutti_combination_predict(fitted, &voters, folds, NULL, NULL);
    reopened_by_fold = tutti_combination_predict(restored, &voters, folds, NULL, NULL);
    g_assert_true(start_alike(by_fold, reopened_by_fold, N_ROWS));
    g_assert_cmpint(start_alike(by_fold, direct, N_ROWS), ==, !one->combiner->needs_truth);
}

static void
test_own_truth_is_unseen(gconstpointer data)
{
    const Case *one = data;
    g_autoptr(Scenario) scenario = generate(one, 1);
    TuttiTarget *target = scenario->request.target;
    const TuttiPredictions *last =
        &((TuttiMember *)scenario->request.members->pdata[N_VOTERS - 1])->predictions;
    g_autoptr(TuttiMember) before = NULL, after = NULL;

    tutti_combination_unref(fit_on(one, scenario, &before));
    if (one->n_classes == 0)
        memcpy(target->values, last->values, N_ROWS / N_FOLDS * sizeof(double));
    else
        memcpy(target->classes, last->labels, N_ROWS / N_FOLDS * sizeof(gint32));
    tutti_combination_unref(fit_on(one, scenario, &after));
    g_assert_true(start_alike(before, after, N_ROWS / N_FOLDS));
    g_assert_cmpint(start_alike(before, after, N_ROWS), ==, !one->combiner->needs_truth);
}

static void
test_gaps_stay_gaps(gconstpointer data)
{
    const Case *one = data;
    g_autoptr(TuttiCombination) fitted = fit_alone(one);
    g_autoptr(Scenario) fresh = generate(one, 2);
    TuttiPredictions *second = &((TuttiMember *)fresh->request.members->pdata[1])->predictions;
    g_autoptr(TuttiMember) applied = NULL;

    if (one->n_classes == 0)
        second->values[7] = NAN;
    else
        second->labels[7] = -1;
    applied = tutti_combination_apply(fitted, fresh->request.members, NULL, NULL);
    for (gsize row = 0; row < N_ROWS; row++)
        g_assert_cmpint(tutti_member_predicts(applied, row), ==, row != 7);
}

/* `value` is floating, or NULL to remove the key. */
static void
assert_refused(const Case *one, GVariant *record, const char *key, GVariant *value)
{
    g_auto(GVariantDict) changed = G_VARIANT_DICT_INIT(record);
    g_autoptr(GVariant) damaged = NULL;
    g_autoptr(GError) error = NULL;

    if (value != NULL)
        g_variant_dict_insert_value(&changed, key, value);
    else
        g_variant_dict_remove(&changed, key);
    damaged = g_variant_ref_sink(g_variant_dict_end(&changed));
    g_assert_null(tutti_combination_restore(one->combiner, damaged, N_VOTERS, one->n_classes,
                                            N_FOLDS, &error));
    g_assert_error(error, TUTTI_ERROR, TUTTI_ERROR_INPUT);
}

static GVariant *
new_numbers(const double *numbers, gsize count)
{
    return g_variant_new_fixed_array(G_VARIANT_TYPE_DOUBLE, numbers, count, sizeof(double));
}

static void
test_damage_is_refused(gconstpointer data)
{
    const Case *one = data;
    g_autoptr(TuttiCombination) fitted = fit_alone(one);
    g_autoptr(GVariant) record = store(fitted);
    GVariantIter keys;
    const char *key;
    GVariant *value;

    /* Only a combiner that learns nothing may store nothing. */
    g_assert_cmpint(g_variant_iter_init(&keys, record) > 0, ==,
                    one->combiner->needs_truth || one->combiner->is_manual);
    while (g_variant_iter_loop(&keys, "{&sv}", &key, &value)) {
        g_autofree double *numbers = NULL;
        gsize count;

        assert_refused(one, record, key, NULL);
        assert_refused(one, record, key, g_variant_new_string("text"));
        if (!g_variant_is_of_type(value, G_VARIANT_TYPE("ad")))
            continue;
        numbers = g_memdup2(g_variant_get_data(value), g_variant_get_size(value));
        count = g_variant_n_children(value);
        assert_refused(one, record, key, new_numbers(numbers, count - 1));
        numbers[count - 1] = NAN;
        assert_refused(one, record, key, new_numbers(numbers, count));
        numbers[count - 1] = -INFINITY;
        assert_refused(one, record, key, new_numbers(numbers, count));
    }
}

static void
add_case(Case one, const char *name, GTestDataFunc test)
{
    g_autofree char *path =
        g_strdup_printf("/contract/%s/%u-classes/%s", one.combiner->id, one.n_classes, name);

    g_test_add_data_func_full(path, g_memdup2(&one, sizeof one), test, g_free);
}

int
main(int argc, char **argv)
{
    const guint class_counts[] = {0, 2, 3};

    g_test_init(&argc, &argv, NULL);
    for (const TuttiCombiner *const *each = tutti_combiners(); *each != NULL; each++) {
        for (guint i = 0; i < G_N_ELEMENTS(class_counts); i++) {
            Case one = {*each, class_counts[i]};
            g_autoptr(Scenario) scenario = generate(&one, 1);

            if (!tutti_combiner_suits(*each, scenario->request.target))
                continue;
            add_case(one, "stored-equals-direct", test_stored_equals_direct);
            add_case(one, "own-truth-is-unseen", test_own_truth_is_unseen);
            add_case(one, "gaps-stay-gaps", test_gaps_stay_gaps);
            add_case(one, "damage-is-refused", test_damage_is_refused);
        }
    }
    return g_test_run();
}
