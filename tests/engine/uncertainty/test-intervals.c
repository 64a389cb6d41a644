#include "trial.h"

#include "engine/uncertainty/band.h"

typedef enum {
    NOISE_EVEN,
    NOISE_GROWING,    /* In proportion to the mean, and skewed. */
    NOISE_BY_FEATURE, /* Four times as large where `b` is positive, which the mean ignores. */
    NOISE_BY_GROUP,   /* Half of it is shared by the ten rows of a group. */
} Noise;

static TuttiTable *
generate(Noise noise, guint n_rows, guint64 seed)
{
    GString *text = g_string_new("site,a,b,y\n");
    TuttiRandom random = {seed};
    double shared = 0, b = 0;

    for (guint row = 0; row < n_rows; row++) {
        double a = tutti_random_uniform(&random), own = tutti_random_normal(&random);
        double mean = 1 + 20 * a;

        if (noise != NOISE_BY_GROUP || row % 10 == 0) {
            shared = tutti_random_normal(&random);
            b = tutti_random_normal(&random);
        }
        g_string_append_printf(text, "s%u,%.5f,%.5f,%.5f\n", noise == NOISE_BY_GROUP ? row / 10 : 0,
                               a, b,
                               noise == NOISE_GROWING      ? mean * exp(0.6 * own)
                               : noise == NOISE_BY_FEATURE ? mean + own * (b > 0 ? 4 : 1)
                               : noise == NOISE_BY_GROUP   ? mean + (own + shared) * (1 + 2 * a)
                                                           : mean + own);
    }
    return trial_read(text);
}

static gboolean
covers(const TuttiApplied *applied, gsize row)
{
    double truth = applied->join->table->columns[3].numbers[row];

    return applied->low[row] <= truth && truth <= applied->high[row];
}

static void
assert_coverage(Noise noise, const char *learner)
{
    g_autoptr(TuttiTable) old = generate(noise, 4000, 1), fresh = generate(noise, 10000, 2);
    g_autoptr(TuttiAnalysis) analysis =
        trial_train(old, "y", learner, noise == NOISE_BY_GROUP ? "site" : NULL);
    g_auto(TuttiApplied) applied = trial_apply(analysis, fresh, 0.9);
    g_autoptr(GArray) ranked = tutti_applied_rank(&applied);
    double fifths[5] = {0}, overall = 0;
    TuttiBand band;

    for (guint i = 0; i < ranked->len; i++) {
        guint32 row = g_array_index(ranked, guint32, i);

        fifths[5 * i / ranked->len] += covers(&applied, row) * 5.0 / ranked->len;
        g_assert_cmpfloat(applied.low[row], <=, applied.member->predictions.values[row]);
        g_assert_cmpfloat(applied.high[row], >=, applied.member->predictions.values[row]);
    }
    for (guint i = 0; i < 5; i++) {
        g_assert_cmpfloat(fifths[i], >=, 0.85);
        overall += fifths[i] / 5;
    }
    g_assert_cmpfloat_with_epsilon(overall, 0.905, 0.025);
    g_assert_cmpfloat_with_epsilon(applied.score.coverage, overall, 1e-9);
    g_assert_true(
        tutti_band_fit(&band, analysis->comparison, analysis->comparison->recommended, 0.9));
    g_assert_cmpfloat_with_epsilon(band.coverage, 0.905, 0.025);
}

static void
test_coverage(void)
{
    assert_coverage(NOISE_EVEN, "linear");
    assert_coverage(NOISE_GROWING, "linear");
    assert_coverage(NOISE_GROWING, "tree");
    assert_coverage(NOISE_BY_GROUP, "tree");
}

/* The right widths are 2 × 1.645 standard deviations: 3.29 and 13.16. */
static void
test_widths_follow_a_feature(void)
{
    g_autoptr(TuttiTable) old = generate(NOISE_BY_FEATURE, 3000, 3);
    g_autoptr(TuttiTable) fresh = generate(NOISE_BY_FEATURE, 4000, 4);
    g_autoptr(TuttiAnalysis) analysis = trial_train(old, "y", "linear", NULL);
    g_auto(TuttiApplied) applied = trial_apply(analysis, fresh, 0.9);
    double counts[2] = {0}, widths[2] = {0}, covered[2] = {0};

    for (gsize row = 0; row < fresh->n_rows; row++) {
        int side = fresh->columns[2].numbers[row] > 0;

        counts[side]++;
        widths[side] += applied.high[row] - applied.low[row];
        covered[side] += covers(&applied, row);
    }
    g_assert_cmpfloat_with_epsilon(widths[0] / counts[0], 3.29, 0.6);
    g_assert_cmpfloat_with_epsilon(widths[1] / counts[1], 13.16, 1.5);
    for (int side = 0; side < 2; side++)
        g_assert_cmpfloat_with_epsilon(covered[side] / counts[side], 0.9, 0.04);
}

/* Around a prediction of 100. */
static void
assert_ends(int first, int last, double level, double low, double high)
{
    g_autoptr(GArray) residuals = g_array_new(FALSE, FALSE, sizeof(TuttiResidual));
    TuttiConformal conformal;
    TuttiKnots sizes;
    double ends[2];

    for (int residual = first; residual <= last; residual++)
        g_array_append_vals(residuals, &(TuttiResidual){100, residual}, 1);
    sizes = tutti_conformal_fit_sizes(residuals);
    conformal = tutti_conformal_fit(residuals, &sizes, level, FALSE);
    tutti_conformal_enclose(&conformal, 100, 1, -INFINITY, &ends[0], &ends[1]);
    g_assert_cmpfloat_with_epsilon(ends[0], low, 1e-9);
    g_assert_cmpfloat_with_epsilon(ends[1], high, 1e-9);
}

/* A rising series whose model was 1 too low in its first half, and 1 too high in its second. */
static void
test_bias_of_a_period(void)
{
    g_autoptr(GArray) residuals = g_array_new(FALSE, FALSE, sizeof(TuttiResidual));
    TuttiKnots sizes;

    for (int i = 0; i < 1000; i++)
        g_array_append_vals(residuals, &(TuttiResidual){i, i < 500 ? 1 : -1}, 1);
    sizes = tutti_conformal_fit_sizes(residuals);
    for (int in_time_order = 0; in_time_order < 2; in_time_order++) {
        TuttiConformal conformal = tutti_conformal_fit(residuals, &sizes, 0.9, in_time_order);
        double low, high;

        tutti_conformal_enclose(&conformal, 950, 1, -INFINITY, &low, &high);
        g_assert_cmpfloat_with_epsilon(low, 949, 1e-9);
        g_assert_cmpfloat_with_epsilon(high, in_time_order ? 951 : 950, 1e-9);
    }
}

static void
test_order_statistics(void)
{
    /* 39 residuals leave 40 gaps, of which two at each end are outside. */
    assert_ends(-9, 29, 0.9, 92, 128);
    /* With nine, only the largest in size will do. */
    assert_ends(-5, 3, 0.9, 95, 105);
    /* A model that is always too low has one gap below its prediction, and three at the top. */
    assert_ends(1, 39, 0.9, 100, 137);
    assert_ends(-39, -1, 0.9, 63, 100);
    assert_ends(0, 0, 0.5, 100, 100);
    g_assert_cmpuint(tutti_conformal_rows_needed(0.9), ==, 9);
    g_assert_cmpuint(tutti_conformal_rows_needed(0.99), ==, 99);
}

/* Of a few dozen rows, any one sample may be unlucky, but on average the level holds. */
static void
test_small_samples(void)
{
    g_autoptr(TuttiTable) fresh = generate(NOISE_GROWING, 300, 5);
    double coverage = 0;

    for (guint seed = 0; seed < 60; seed++) {
        g_autoptr(TuttiTable) old = generate(NOISE_GROWING, 90, 10 + seed);
        g_autoptr(TuttiAnalysis) analysis = trial_train(old, "y", "linear", NULL);
        g_auto(TuttiApplied) applied = trial_apply(analysis, fresh, 0.9);

        coverage += applied.score.coverage / 60;
    }
    g_assert_cmpfloat_with_epsilon(coverage, 0.905, 0.025);
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/intervals/order-statistics", test_order_statistics);
    g_test_add_func("/intervals/bias-of-a-period", test_bias_of_a_period);
    g_test_add_func("/intervals/coverage", test_coverage);
    g_test_add_func("/intervals/widths-follow-a-feature", test_widths_follow_a_feature);
    g_test_add_func("/intervals/small-samples", test_small_samples);
    return g_test_run();
}
