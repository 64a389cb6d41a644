/* A model's outputs are made up here, so where it is weak is known. */
#include "engine/analysis/diagnosis.h"
#include "engine/base/format.h"
#include "engine/base/random.h"
#include "present/conditions.h"
#include "present/findings-diagnosis.h"
#include "study-support.h"
#include "support/support.h"

#define N_FEATURES 6

enum {
    AGE,
    INCOME,
    CITY,
    DAY,
    SPARE,
    OTHER
};

typedef struct {
    gsize n_rows;
    guint n_classes;
    guint group_size; /* Rows that share their features and the size of their errors. */
    gboolean ordered; /* The size of the errors drifts. */
    double skew;      /* The standard deviation of the logarithm of an error's size. */
    gboolean (*is_weak)(const double *row);
    gboolean (*is_useless)(const double *row);
} World;

static const char *const cities[] = {"Busan", "Daegu", "Jeju", "Seoul", "Ulsan", NULL};

static void
draw_features(double *row, gsize index, TuttiRandom *random)
{
    row[AGE] = 18 + tutti_random_below(random, 63);
    row[INCOME] = tutti_random_below(random, 8) == 0 ? NAN : exp(tutti_random_normal(random));
    row[CITY] = tutti_random_below(random, 5);
    row[DAY] = 19723 + floor(index / 8.0); /* From 2024-01-01. */
    row[SPARE] = tutti_random_normal(random);
    row[OTHER] = tutti_random_below(random, 2);
}

static TuttiDataset *
dataset_new(const double *cells, gsize n_rows)
{
    static const char *const names[] = {"age", "income", "city", "day", "spare", "other"};
    TuttiDataset *dataset = tutti_dataset_new_empty(n_rows, N_FEATURES, NULL);
    gint32 *codes = tutti_dataset_keep(dataset, g_new(gint32, n_rows));

    for (guint f = 0; f < N_FEATURES; f++) {
        double *numbers = tutti_dataset_keep(dataset, g_new(double, n_rows));

        for (gsize row = 0; row < n_rows; row++) {
            numbers[row] = cells[row * N_FEATURES + f];
            codes[row] = (gint32)cells[row * N_FEATURES + CITY];
        }
        dataset->features[f] = f == CITY
                                   ? (TuttiFeature){g_strdup(names[f]), NULL, codes, 5, cities}
                                   : (TuttiFeature){g_strdup(names[f]), numbers};
    }
    dataset->features[DAY].date_part = TUTTI_DATE_DAYS;
    return dataset;
}

static void
predict_row(const World *world, const double *row, double size, gsize index, TuttiTarget *target,
            TuttiPredictions *predictions, TuttiRandom *random)
{
    gboolean is_weak = world->is_weak != NULL && world->is_weak(row);
    double signal = world->is_useless != NULL && world->is_useless(row) ? 0 : 5;

    if (world->n_classes > 0) {
        target->classes[index] = (gint32)tutti_random_below(random, 2);
        predictions->labels[index] =
            target->classes[index] ^ (tutti_random_uniform(random) < (is_weak ? 0.4 : 0.1) * size);
        return;
    }
    target->values[index] = signal * tutti_random_normal(random);
    predictions->values[index] =
        target->values[index] + (is_weak ? 3 : 1) * size * tutti_random_normal(random);
}

static TuttiBreakdown *
search(const World *world, guint64 seed, int n_threads)
{
    static const char *const classes[] = {"no", "yes", NULL};
    gsize n = world->n_rows;
    g_autoptr(TuttiTarget) target = tutti_target_new("y", n, world->n_classes > 0 ? classes : NULL);
    g_autoptr(TuttiMember) member =
        tutti_member_new("m", TUTTI_SOURCE_IMPORTED, n, world->n_classes, FALSE);
    g_autoptr(TuttiFolds) folds = tutti_folds_new(n, 5);
    g_autoptr(GPtrArray) members = g_ptr_array_new();
    g_autofree double *cells = g_new(double, n *N_FEATURES);
    g_autoptr(TuttiComparison) comparison = NULL;
    g_autoptr(TuttiDataset) dataset = NULL;
    TuttiRandom random = {seed};
    double level = 0;

    folds->ordered = world->ordered;
    folds->groups = world->group_size > 0 ? g_new(gint32, n) : NULL;
    for (gsize i = 0; i < n; i++) {
        double *row = cells + i * N_FEATURES;
        gsize unit = i / MAX(world->group_size, 1);

        if (world->group_size > 0 && i % world->group_size > 0) {
            memcpy(row, row - N_FEATURES, N_FEATURES * sizeof *row);
        } else {
            draw_features(row, i, &random);
            level = world->ordered ? 0.8 * level + 0.6 * tutti_random_normal(&random)
                                   : tutti_random_normal(&random);
        }
        if (folds->groups != NULL)
            folds->n_groups = (folds->groups[i] = (gint32)unit) + 1;
        folds->of_row[i] = (gint32)(world->ordered ? 5 * i / n : unit % 5);
        predict_row(world, row, exp(world->skew * level), i, target, &member->predictions, &random);
    }
    target->n_known = n;
    g_ptr_array_add(members, member);
    dataset = dataset_new(cells, n);
    comparison = tutti_comparison_new(
        &(TuttiComparisonRequest){target, members, (gboolean[]){TRUE}, .folds = folds,
                                  .metric = tutti_metric_default(target->task), .seed = seed},
        NULL, NULL, NULL);
    return tutti_breakdown_find_weak(comparison, comparison->singles->pdata[0], dataset,
                                     &(TuttiRun){.n_threads = n_threads}, NULL);
}

static gboolean
is_old(const double *row)
{
    return row[AGE] >= 65;
}

static gboolean
is_young_in_seoul(const double *row)
{
    return row[AGE] < 40 && row[CITY] == 3;
}

static gboolean
lacks_income(const double *row)
{
    return isnan(row[INCOME]);
}

static gboolean
is_in_spring(const double *row)
{
    return row[DAY] >= 19723 + 60 && row[DAY] < 19723 + 152;
}

static gboolean
is_on_the_coast(const double *row)
{
    return row[CITY] == 0 || row[CITY] == 4;
}

/* An edge rests on the few rows next to it, so it may be one step out. */
static const struct {
    World world;
    const char *pattern;
} planted[] = {
    {{4000, .is_weak = is_old}, "^age is 6[456] or more$"},
    {{4000, .is_weak = is_young_in_seoul},
     "^(?=.*city is Seoul)(?=.*age is under (39|40|41)).* and "},
    {{4000, 2, .is_weak = lacks_income}, "^income is missing$"},
    {{2900, .ordered = TRUE, .is_weak = is_in_spring},
     "^day is 2024-(02-2|03-0). to before 2024-(05-[23]|06-0).$"},
    {{4000, .skew = 1, .is_weak = is_on_the_coast}, "^city is (Busan or Ulsan|Ulsan or Busan)$"},
    {{6000, .group_size = 6, .skew = 0.3, .is_weak = lacks_income}, "^income is missing$"},
};

static void
test_planted(void)
{
    for (gsize i = 0; i < G_N_ELEMENTS(planted); i++) {
        g_autoptr(TuttiBreakdown) found = search(&planted[i].world, 1, 1);
        g_autoptr(TuttiBreakdown) again = search(&planted[i].world, 1, 3);
        const TuttiSegment *first = (TuttiSegment *)found->segments->data;
        g_autofree char *words = NULL;

        g_assert_cmpuint(found->segments->len, ==, 1);
        words = tutti_segment_dup_words(first);
        g_test_message("%s", words);
        g_assert_true(g_regex_match_simple(planted[i].pattern, words, 0, 0));
        g_assert_false(first->loses);
        g_assert_cmpfloat(first->error, >, 2 * first->elsewhere);
        g_assert_cmpfloat(first->error, ==, ((TuttiSegment *)again->segments->data)->error);
    }
}

/* The errors are alike everywhere, but in one part the truth is its mean. */
static void
test_loses_to_the_mean(void)
{
    g_autoptr(TuttiBreakdown) found = search(&(World){3000, .is_useless = is_young_in_seoul}, 1, 1);
    g_autofree char *finding = tutti_finding_weak_segments(found, "m");
    const TuttiSegment *first = (TuttiSegment *)found->segments->data;

    support_assert_contains(finding, "city is Seoul");
    support_assert_contains(finding, "Guessing the mean does better there");
    g_assert_cmpuint(first->n_conditions, ==, 2);
    g_assert_cmpfloat_with_epsilon(first->error, 1, 0.25);
}

static void
test_noise(void)
{
    static const World worlds[] = {
        {100},
        {400},
        {400, 2},
        {400, .skew = 1.5},
        {400, .group_size = 8, .skew = 1},
        {400, 2, .group_size = 8, .skew = 1},
        {400, .ordered = TRUE, .skew = 0.7},
    };
    guint n_runs = g_test_thorough() ? 2000 : 100;

    for (gsize i = 0; i < G_N_ELEMENTS(worlds); i++) {
        guint n_reported = 0;

        for (guint seed = 0; seed < n_runs; seed++) {
            g_autoptr(TuttiBreakdown) found = search(&worlds[i], seed, 1);

            n_reported += found->segments->len > 0;
        }
        g_test_message("World %" G_GSIZE_FORMAT ": %u of %u", i, n_reported, n_runs);
        g_assert_cmpuint(n_reported, <=, n_runs / 20);
    }
}

/* Real models of a target that nothing predicts lose to the mean everywhere, and so nowhere. */
static void
test_trained_on_noise(void)
{
    static const char *const learners[] = {"linear", "tree", "lgbm trees=20"};
    guint n_runs = g_test_thorough() ? 400 : 40, n_reported[G_N_ELEMENTS(learners)] = {0};

    for (guint seed = 0; seed < n_runs; seed++) {
        g_autoptr(TuttiSettings) settings = tutti_settings_new();
        g_autoptr(GString) csv = g_string_new("a,b,c,y\n");
        g_autoptr(TuttiAnalysis) analysis = NULL;
        TuttiRandom random = {seed};

        for (guint row = 0; row < 500; row++) {
            double noise = tutti_random_normal(&random);

            for (guint f = 0; f < 3; f++)
                g_string_append_printf(csv, f < 2 ? "%u," : "k%u,",
                                       tutti_random_below(&random, f < 2 ? 300 : 6));
            if (seed % 3 == 0)
                g_string_append(csv, noise > 0.5 ? "yes\n" : "no\n");
            else
                g_string_append_printf(csv, "%s\n",
                                       tutti_format_exact(seed % 3 == 1 ? noise : exp(noise)).text);
        }
        settings->data = support_read_text("noise.csv", csv->str);
        settings->target = g_strdup("y");
        for (gsize i = 0; i < G_N_ELEMENTS(learners); i++)
            g_ptr_array_add(settings->recipes, support_recipe(learners[i]));
        analysis = support_analyse(settings, NULL);
        for (gsize i = 0; i < G_N_ELEMENTS(learners); i++)
            n_reported[i] += tutti_entry_find_weak_segments(
                                 analysis, analysis->comparison->singles->pdata[i], NULL, NULL)
                                 ->segments->len > 0;
    }
    for (gsize i = 0; i < G_N_ELEMENTS(learners); i++)
        g_test_message("%s: %u of %u", learners[i], n_reported[i], n_runs);
    for (gsize i = 0; i < G_N_ELEMENTS(learners); i++)
        g_assert_cmpuint(n_reported[i], <=, n_runs / 20);
}

static TuttiAnalysis *
analyse_outputs(const char *data_text, const char *outputs_text, TuttiCosts costs)
{
    g_autoptr(TuttiSettings) settings = tutti_settings_new();
    g_autoptr(TuttiTable) data = support_read_text("data.csv", data_text);
    g_autoptr(TuttiTable) outputs = support_read_text("m.csv", outputs_text);

    settings->target = g_strdup("y");
    support_add_file(settings, data);
    support_add_file(settings, outputs);
    settings->policy.costs = costs;
    return support_analyse(settings, NULL);
}

/* The mean of y is 4. */
static void
test_error_by_column(void)
{
    g_autoptr(TuttiAnalysis) analysis =
        analyse_outputs("id,kind,y\nr1,a,1.5\nr2,b,2.5\nr3,b,6.5\nr4,,5.5\nr5,b,\n",
                        "id,prediction\nr4,5\nr3,3.5\nr2,3.5\nr1,3.5\nr5,0\n", (TuttiCosts){0});
    g_autoptr(TuttiBreakdown) bands = NULL;
    g_autoptr(GString) table = g_string_new(NULL);
    const TuttiEntry *entry;

    entry = analysis->comparison->singles->pdata[0];
    bands = tutti_entry_break_down(analysis, entry, 1, TUTTI_DATE_NONE, NULL);
    for (guint i = 0; i < bands->segments->len; i++) {
        const TuttiSegment *band = &g_array_index(bands->segments, TuttiSegment, i);
        g_autofree char *words = tutti_segment_dup_words(band);

        g_string_append_printf(table, "%s: %u from %u, %g %g; ", words, (guint)band->rows.n,
                               band->rows.index[0], band->error, band->baseline);
    }
    g_assert_cmpstr(table->str, ==,
                    "kind is b: 2 from 1, 5 4.25; kind is a: 1 from 0, 4 6.25; "
                    "kind is missing: 1 from 3, 0.25 2.25; ");
    g_assert_cmpuint(tutti_entry_find_weak_segments(analysis, entry, NULL, NULL)->n_searched, ==,
                     0);
}

/* A miss costs 10 and a false alarm 1, so the baseline always answers “yes”. The model misses one
 * row of kind a, and raises one false alarm in kind b. */
static void
test_error_by_cost(void)
{
    g_autoptr(TuttiAnalysis) analysis =
        analyse_outputs("id,kind,y\nr1,a,yes\nr2,a,no\nr3,b,no\nr4,b,no\n",
                        "id,prediction\nr1,no\nr2,no\nr3,yes\nr4,no\n", (TuttiCosts){10, 1});
    g_autoptr(TuttiBreakdown) bands = NULL;

    bands = tutti_entry_break_down(analysis, analysis->comparison->singles->pdata[0], 1,
                                   TUTTI_DATE_NONE, NULL);
    g_assert_cmpfloat(bands->error, ==, 2.75);
    g_assert_cmpfloat(bands->baseline, ==, 0.75);
    g_assert_cmpuint(bands->segments->len, ==, 2);
    for (guint i = 0; i < 2; i++) {
        const TuttiSegment *band = &g_array_index(bands->segments, TuttiSegment, i);
        gboolean is_a = band->rows.index[0] == 0;

        g_assert_cmpfloat(band->error, ==, is_a ? 5 : 0.5);
        g_assert_cmpfloat(band->baseline, ==, is_a ? 0.5 : 1);
    }
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/segments/planted", test_planted);
    g_test_add_func("/segments/loses-to-the-mean", test_loses_to_the_mean);
    g_test_add_func("/segments/noise", test_noise);
    g_test_add_func("/segments/trained-on-noise", test_trained_on_noise);
    g_test_add_func("/segments/error-by-column", test_error_by_column);
    g_test_add_func("/segments/error-by-cost", test_error_by_cost);
    return g_test_run();
}
