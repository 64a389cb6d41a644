#include "engine/base/random.h"
#include "engine/learners/generated.h"
#include "engine/learners/generated/pilot.h"
#include "engine/learners/stored-model.h"

#include <math.h>

#define N_ROWS 6000
#define N_TRAINING 4000
#define N_LEVELS 400

static double
measure_skill(const TuttiDataset *dataset, gsize n_training, const char *settings)
{
    g_autoptr(TuttiRecipe) recipe = generated_recipe("feature-boost", settings);
    g_autofree double *predictions =
        generated_predict(&(TuttiFit){dataset, {NULL, n_training}, NULL, recipe});

    return generated_skill(dataset, predictions, n_training);
}

/* Each level adds its own amount, evenly spread from 0 to 1, and the noise is spread alike. So half
 * of the variance can be explained. */
static TuttiDataset *
dataset_of_levels(void)
{
    g_autoptr(TuttiTarget) target = generated_target(N_ROWS, 0);
    TuttiDataset *dataset = tutti_dataset_new_empty(N_ROWS, 1, target);
    gint32 *codes = generated_codes(dataset, 0, N_LEVELS);
    TuttiRandom random = {1};

    for (gsize row = 0; row < N_ROWS; row++) {
        codes[row] = (gint32)(row % N_LEVELS);
        generated_set_truth(target, row,
                            fmod(codes[row] * 0.618, 1) + tutti_random_uniform(&random));
    }
    return dataset;
}

static void
test_coding(void)
{
    double values[] = {9, NAN, 1, 5, 3, 7, 2, 8, 4, 6};
    /* The quartiles of 1 to 9 are 3, 5 and 7, and a knot belongs to the range below it. */
    static const struct {
        double value;
        guint code;
    } cases[] = {{NAN, 0}, {-50, 1}, {3, 1}, {3.5, 2}, {5, 2}, {7, 3}, {7.1, 4}, {INFINITY, 4}};
    g_auto(TuttiCoding) coding = tutti_coding_of_numbers(0, values, G_N_ELEMENTS(values), 4);

    g_assert_cmpuint(coding.n_codes, ==, 5);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
        g_assert_cmpuint(tutti_coding_rank(&coding, cases[i].value), ==, cases[i].code);
}

/* Two numbers that move together, whose small ratio is the target. */
static void
test_finds_a_ratio(void)
{
    g_autoptr(TuttiTarget) target = generated_target(N_ROWS, 0);
    g_autoptr(TuttiDataset) dataset = tutti_dataset_new_empty(N_ROWS, 2, target);
    double *rooms = generated_numbers(dataset, 0), *homes = generated_numbers(dataset, 1);
    TuttiRandom random = {1};

    for (gsize row = 0; row < N_ROWS; row++) {
        double ratio = 4 + tutti_random_uniform(&random);

        homes[row] = exp(6 * tutti_random_uniform(&random));
        rooms[row] = ratio * homes[row];
        generated_set_truth(target, row, ratio);
    }
    g_assert_cmpfloat(measure_skill(dataset, 500, "statistics=0"), >, 0.99);
    g_assert_cmpfloat(measure_skill(dataset, 500, "statistics=0 formulas=0"), <, 0.6);
}

/* Ten rows of a level leave its mean a tenth of the noise, so R² can be about 0.45 and no more
 * than 0.5. Trees alone see only 255 of the levels. */
static void
test_learns_many_levels(void)
{
    g_autoptr(TuttiDataset) dataset = dataset_of_levels();
    double skill = measure_skill(dataset, N_TRAINING, "leaves=4");

    g_assert_cmpfloat(skill, >, 0.38);
    g_assert_cmpfloat(skill, <, 0.52);
    g_assert_cmpfloat(measure_skill(dataset, N_TRAINING, "leaves=4 statistics=0"), <, skill - 0.08);
}

static GPtrArray *
choose_statistics(const TuttiDataset *dataset, const TuttiFolds *folds, double *residuals)
{
    TuttiFit fit = {dataset, {NULL, N_ROWS}, .folds = folds};
    g_autoptr(GArray) ranked = g_array_new(FALSE, FALSE, sizeof(guint));
    TuttiGenerated generated = tutti_generated_new();
    GPtrArray *columns = tutti_pilot_choose_statistics(&(TuttiPilot){&fit, 1, residuals, ranked}, 1,
                                                       generated.statistics);

    tutti_generated_clear(&generated);
    return columns;
}

static void
test_statistics_come_from_other_rows(void)
{
    g_autoptr(TuttiDataset) dataset = dataset_of_levels();
    g_autoptr(TuttiFolds) by_time = tutti_folds_new(N_ROWS, 5),
                          by_level = tutti_folds_new(N_ROWS, 5);
    g_autofree double *residuals = g_new(double, N_ROWS);
    g_autoptr(GPtrArray) before = NULL, after = NULL, timed = NULL, grouped = NULL;

    for (gsize row = 0; row < N_ROWS; row++)
        residuals[row] = row % 2 == 0 ? 1 : -1;
    by_time->ordered = TRUE;
    by_level->groups = g_memdup2(dataset->features[0].codes, N_ROWS * sizeof(gint32));

    /* A level's rows come 400 apart, so the third has two earlier ones: 2 / (2 + 1). */
    timed = choose_statistics(dataset, by_time, residuals);
    g_assert_true(isnan(((double *)timed->pdata[0])[0]));
    g_assert_cmpfloat_with_epsilon(((double *)timed->pdata[0])[2 * N_LEVELS], 2.0 / 3, 1e-12);

    /* Where each level is a group, no other group can tell anything of it. */
    grouped = choose_statistics(dataset, by_level, residuals);
    g_assert_cmpuint(grouped->len, ==, 0);

    before = choose_statistics(dataset, NULL, residuals);
    residuals[0] = -1;
    after = choose_statistics(dataset, NULL, residuals);
    g_assert_cmpfloat(((double *)after->pdata[0])[0], ==, ((double *)before->pdata[0])[0]);
}

/* A chessboard of 32 squares a side, which takes a statistic on two numbers. */
static void
test_a_grid_is_stored(void)
{
    enum {
        N_POINTS = 40000
    };
    g_autoptr(TuttiTarget) target = generated_target(N_POINTS, 0);
    g_autoptr(TuttiDataset) dataset = tutti_dataset_new_empty(N_POINTS, 2, target);
    g_autoptr(TuttiRecipe) recipe = generated_recipe("feature-boost", "trees=30 formulas=2");
    double *x = generated_numbers(dataset, 0), *y = generated_numbers(dataset, 1);
    g_autofree double *predictions = g_new(double, N_POINTS);
    g_autoptr(TuttiModel) model = NULL, restored = NULL;
    g_autoptr(TuttiSchema) schema = NULL;
    g_autoptr(GVariant) record = NULL;
    TuttiRandom random = {1};

    for (gsize row = 0; row < N_POINTS; row++) {
        x[row] = 32 * tutti_random_uniform(&random);
        y[row] = 32 * tutti_random_uniform(&random);
        generated_set_truth(target, row, ((int)x[row] + (int)y[row]) % 2);
    }
    model = tutti_model_fit(&(TuttiFit){dataset, {NULL, N_POINTS / 2}, NULL, recipe}, NULL);
    record = g_variant_ref_sink(tutti_model_to_variant(model));
    schema = tutti_dataset_dup_schema(dataset);
    restored = tutti_model_from_variant(record, schema);
    g_assert_true(tutti_model_predict(restored, dataset, (TuttiRows){NULL, N_POINTS}, predictions,
                                      NULL, NULL));
    g_assert_cmpfloat(generated_skill(dataset, predictions, N_POINTS / 2), >, 0.5);
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/feature-boost/coding", test_coding);
    g_test_add_func("/feature-boost/finds-a-ratio", test_finds_a_ratio);
    g_test_add_func("/feature-boost/learns-many-levels", test_learns_many_levels);
    g_test_add_func("/feature-boost/statistics-come-from-other-rows",
                    test_statistics_come_from_other_rows);
    g_test_add_func("/feature-boost/a-grid-is-stored", test_a_grid_is_stored);
    return g_test_run();
}
