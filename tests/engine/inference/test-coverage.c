/* A short simulation for each correction, on samples that the intervals fail without it.
 * tests/bench/verdict-coverage.c measures ordinary samples at length. */
#include "coverage.h"

/* 95%, less about one standard error of a simulation of this length. */
#define LEAST_COVERAGE 0.94

typedef enum {
    VERDICT,
    BASELINE,
} Interval;

typedef struct {
    const char *correction;
    Interval interval;
    TuttiMetric metric;
    int n_samples;
    Design design;
} Case;

static const Case cases[] = {
    {"groups", VERDICT, TUTTI_METRIC_MAE, 200, {{200, 3, .shared = 1, .group_size = 10}}},
    {"stretches", VERDICT, TUTTI_METRIC_MAE, 200, {{600, 3, .shared = 1, .memory = 0.8}}},
    {"folds-that-differ",
     VERDICT,
     TUTTI_METRIC_MAE,
     200,
     {{3000, 2, .group_size = 200}, .undeclared = TRUE}},
    {"leverage", BASELINE, TUTTI_METRIC_MAE, 400, {{100, 2, .group_size = 40}}},
    {"student", BASELINE, TUTTI_METRIC_MAE, 300, {{7, 2}}},
    {"satterthwaite", VERDICT, TUTTI_METRIC_MAE, 600, {{40, 2, .tail = 1.4}}},
    {"skewness", BASELINE, TUTTI_METRIC_MAE, 600, {{100, 2, .tail = 1.6}}},
    {"pseudo-count", VERDICT, TUTTI_METRIC_ACCURACY, 200, {{40, 2, 2, 3, .shared = 2}}},
    {"pseudo-count-by-class",
     BASELINE,
     TUTTI_METRIC_BALANCED_ACCURACY,
     200,
     {{60, 2, 2, 3, .shared = 2, .imbalance = 3}}},
    {"pseudo-loss", VERDICT, TUTTI_METRIC_LOG_LOSS, 200, {{40, 5, 2, 2, .shared = 1}}},
    {"cross-fitting", VERDICT, TUTTI_METRIC_MSE, 300, {{100, 10, .first_bonus = 1, .shared = 0.5}}},
    {"selection", VERDICT, TUTTI_METRIC_MSE, 200, {{200, 20, .shared = 2}}},
    {"median-rival", VERDICT, TUTTI_METRIC_RMSE, 300, {{300, 8, .shared = 1, .group_size = 10}}},
    {"growth", VERDICT, TUTTI_METRIC_MSE, 400, {{300, 2, .tail = 0.7}}},
    {"growth-against-baseline",
     BASELINE,
     TUTTI_METRIC_MSE,
     300,
     {{300, 2, .shared = 1, .group_size = 10}}},
};

static void
test_case(gconstpointer data)
{
    const Case *one = data;
    Coverage found[2];

    coverage_measure(one->design, one->metric, one->n_samples, &found[VERDICT], &found[BASELINE]);
    g_test_message("Coverage %g", found[one->interval].covered);
    g_assert_cmpfloat(found[one->interval].covered, >=, LEAST_COVERAGE);
}

/* Any interval covers if it is wide enough. Among equal models the two winners' biases cancel, and
 * the verdict has to allow for that. */
static void
test_width(void)
{
    Coverage found[2];

    coverage_measure((Design){{200, 10, 2}}, TUTTI_METRIC_ACCURACY, 400, &found[VERDICT],
                     &found[BASELINE]);
    for (guint i = 0; i < G_N_ELEMENTS(found); i++) {
        g_test_message("Coverage %g, width %g", found[i].covered, found[i].width);
        g_assert_cmpfloat(found[i].covered, >=, LEAST_COVERAGE);
        g_assert_cmpfloat(found[i].width, <=, 1.3);
    }
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = g_strconcat("/coverage/", cases[i].correction, NULL);

        g_test_add_data_func(path, &cases[i], test_case);
    }
    g_test_add_func("/coverage/width", test_width);
    return g_test_run();
}
