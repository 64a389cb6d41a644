/* Earlier targets as features, and the last value that shares their horizon. */
#include "engine/analysis/apply.h"
#include "engine/analysis/edits.h"
#include "engine/analysis/explain.h"
#include "engine/analysis/over-time.h"
#include "engine/base/note.h"
#include "engine/base/random.h"
#include "engine/project/project.h"
#include "present/findings-explain.h"
#include "present/findings.h"
#include "support/support.h"

#define N_DAYS 60

/* The sales of a shop on a day, from which both can be read back. */
static double
sales(guint shop, guint day)
{
    return 1000 * (shop + 1) + day;
}

static void
append_date(GString *text, guint day)
{
    GDate date;

    g_date_clear(&date, 1);
    g_date_set_dmy(&date, 1, G_DATE_DECEMBER, 2023);
    g_date_add_days(&date, day);
    g_string_append_printf(text, "%u-%02u-%02u", g_date_get_year(&date), g_date_get_month(&date),
                           g_date_get_day(&date));
}

/* Three shops, in shuffled rows. The second was shut on days 20 to 22. From `changed_from` on the
 * sales are others. */
static TuttiTable *
read_shops(const char *name, guint from, guint to, guint changed_from)
{
    g_autoptr(GString) text = g_string_new("date,shop,sales\n");
    guint n = 3 * (to - from);
    g_autofree guint32 *order = g_new(guint32, n);

    for (guint i = 0; i < n; i++)
        order[i] = i;
    tutti_random_shuffle(&(TuttiRandom){1}, order, n);
    for (guint i = 0; i < n; i++) {
        guint shop = order[i] % 3, day = from + order[i] / 3;

        if (shop == 1 && day >= 20 && day <= 22)
            continue;
        append_date(text, day);
        g_string_append_printf(text, ",%c,%g\n", 'a' + shop,
                               sales(shop, day) + (day >= changed_from) * 500.5);
    }
    return support_read_text(name, text->str);
}

/* Takes the tables. */
static TuttiAnalysis *
forecast(TuttiTable *data, TuttiTable *test, const char *time, guint horizon)
{
    g_autoptr(TuttiSettings) settings = tutti_settings_new();
    g_autoptr(TuttiRecipe) recipe = tutti_recipe_new(tutti_learner_find("linear", NULL), NULL);

    settings->data = data;
    settings->test = test;
    tutti_edit_target(settings, "sales", TUTTI_TASK_REGRESSION, NULL);
    tutti_edit_validation(settings, TUTTI_VALIDATION_ORDERED, time);
    tutti_edit_horizon(settings, horizon);
    tutti_edit_add_recipe(settings, recipe);
    return support_analyse(settings, NULL);
}

static const double *
feature(const TuttiDataset *dataset, const char *name)
{
    for (guint i = 0; i < dataset->n_features; i++)
        if (g_str_equal(dataset->features[i].name, name))
            return dataset->features[i].numbers;
    g_error("There is no feature %s", name);
}

/* The latest sales of the row's shop from `lag` days back or more. */
static double
expected_lag(double own, guint lag)
{
    guint shop = (guint)own / 1000 - 1;
    int day = (int)own % 1000 - (int)lag;

    if (shop == 1 && day >= 20 && day <= 22)
        day = 19;
    return day >= 0 ? sales(shop, day) : NAN;
}

static void
assert_same(double a, double b)
{
    g_assert_true(a == b || (isnan(a) && isnan(b)));
}

static void
check_lags(const TuttiAnalysis *analysis)
{
    const TuttiDataset *scored = analysis->plan->scored;

    for (gsize row = 0; row < scored->n_rows; row++) {
        double own = scored->target->values[row];

        assert_same(feature(scored, "sales[t-3]")[row], expected_lag(own, 3));
        assert_same(feature(scored, "sales[t-5]")[row], expected_lag(own, 5));
        assert_same(feature(scored, "sales[t-7]")[row], expected_lag(own, 7));
        if (!isnan(expected_lag(own, 3)))
            assert_same(analysis->last_value->predictions.values[row], expected_lag(own, 3));
        if ((int)own % 1000 > 35)
            g_assert_cmpfloat_with_epsilon(feature(scored, "sales[mean of 7 to t-3]")[row], own - 6,
                                           1e-9);
    }
}

static void
test_series_gaps_and_shuffled_rows(void)
{
    g_autoptr(TuttiAnalysis) analysis =
        forecast(read_shops("a.csv", 0, N_DAYS, G_MAXUINT), NULL, "date", 3);

    check_lags(analysis);
}

static void
test_test_file_goes_on_from_the_training_rows(void)
{
    g_autoptr(TuttiAnalysis) analysis =
        forecast(read_shops("a.csv", 0, 50, G_MAXUINT), read_shops("b.csv", 50, N_DAYS, G_MAXUINT),
                 "date", 3);

    check_lags(analysis);
    g_assert_cmpfloat(
        tutti_comparison_last_value(analysis->comparison)->scores.of[TUTTI_METRIC_MSE], ==, 9);
}

/* Wherever the change starts, even just before a fold. */
static void
test_later_targets_change_nothing_earlier(void)
{
    g_autoptr(TuttiAnalysis) plain =
        forecast(read_shops("a.csv", 0, N_DAYS, G_MAXUINT), NULL, "date", 4);
    const TuttiDataset *before = plain->plan->train;

    for (guint from = 30; from < 44; from++) {
        g_autoptr(TuttiAnalysis) changed =
            forecast(read_shops("b.csv", 0, N_DAYS, from), NULL, "date", 4);
        const TuttiDataset *after = changed->plan->train;

        g_assert_cmpuint(after->n_features, ==, before->n_features);
        for (gsize row = 0; row < before->n_rows; row++) {
            guint day = (guint)before->target->values[row] % 1000;
            double a = ((TuttiMember *)plain->members->pdata[0])->predictions.values[row];
            double b = ((TuttiMember *)changed->members->pdata[0])->predictions.values[row];

            if (day >= from + 4) {
                g_assert_cmpfloat(a, !=, b);
                continue;
            }
            assert_same(a, b);
            for (guint i = 0; i < before->n_features; i++)
                if (before->features[i].numbers != NULL)
                    assert_same(before->features[i].numbers[row], after->features[i].numbers[row]);
        }
    }
}

/* Each layout numbers 48 steps across the turn of a year or a day, and the sales count them. */
static void
append_time(GString *text, guint layout, guint step)
{
    guint year = 2019 + step / 12, month = step % 12 + 1;

    if (layout == 0)
        g_string_append_printf(text, "%u-%02u-01,x", year, month);
    else if (layout == 1)
        g_string_append_printf(text, "%u,%u", year, month);
    else if (layout == 2)
        g_string_append_printf(text, "%u%02u,x", year, month);
    else if (layout == 3)
        g_string_append_printf(text, "%u Q%u,x", 2010 + step / 4, step % 4 + 1);
    else if (layout == 4)
        g_string_append_printf(text, "2024-02-%u,%u", 27 + (step + 12) / 24, (step + 12) % 24);
    else if (layout == 5)
        g_string_append_printf(text, "2024%02u%02u,x", 1 + step / 31, step % 31 + 1);
    else
        g_string_append_printf(text, "%u,%u", 2021 + (step + 30) / 52, (step + 30) % 52 + 1);
}

static void
test_calendars(void)
{
    static const char *const headers[][2] = {
        {"date", "note"}, {"year", "month"}, {"yyyymm", "note"}, {"date", "note"},
        {"date", "hour"}, {"date", "note"},  {"year", "week"}};

    for (guint layout = 0; layout < G_N_ELEMENTS(headers); layout++) {
        g_autoptr(GString) text = g_string_new(NULL);
        g_autoptr(TuttiAnalysis) analysis = NULL;

        g_string_printf(text, "%s,%s,sales\n", headers[layout][0], headers[layout][1]);
        for (guint step = 0; step < 48; step++) {
            append_time(text, layout, step);
            g_string_append_printf(text, ",%u\n", step);
        }
        g_test_message("Layout %u", layout);
        analysis = forecast(support_read_text("t.csv", text->str), NULL, headers[layout][0], 5);
        for (guint step = 0; step < 48; step++)
            assert_same(feature(analysis->plan->train, "sales[t-5]")[step],
                        step >= 5 ? step - 5.0 : NAN);
    }
}

static void
test_tied_times_are_averaged(void)
{
    g_autoptr(GString) text = g_string_new("step,sales\n");
    g_autoptr(TuttiAnalysis) analysis = NULL;
    g_auto(TuttiCourse) course = {0};

    for (guint row = 0; row < 40; row++)
        g_string_append_printf(text, "%u,%u\n", row / 2, 10 * row);
    analysis = forecast(support_read_text("t.csv", text->str), NULL, "step", 1);
    for (guint row = 2; row < 40; row++)
        assert_same(feature(analysis->plan->train, "sales[t-1]")[row], 10.0 * (row - row % 2) - 15);
    course =
        tutti_analysis_trace_course(analysis, tutti_comparison_last_value(analysis->comparison));
    g_assert_cmpuint(course.n, ==, 16);
    assert_same(course.times[0], 4);
    assert_same(course.actual[0], 85);
    assert_same(course.predicted[0], 65);
}

static void
test_apply_from_a_project(void)
{
    static const gboolean beyond[] = {FALSE, FALSE, TRUE, TRUE, FALSE};
    static const double lags[] = {3057, 1059, 1059, NAN, 7};
    g_autoptr(TuttiAnalysis) saved = forecast(read_shops("a.csv", 0, N_DAYS, G_MAXUINT), NULL,
                                              "date", 3),
                             opened = NULL;
    g_autoptr(TuttiTable) rows =
        support_read_text("new.csv", "shop,date,sales\nc,2024-01-30,7\nA,2024-02-01,\na,2024-02-02,"
                                     "\nz,2024-01-30,\nc,2024-02-02,\n");
    g_autofree char *path = support_scratch_path("p.tutti");
    g_autoptr(GPtrArray) notes = tutti_notes_new();
    g_auto(TuttiApplied) applied = {0}, again = {0};
    TuttiView view = TUTTI_VIEW_INIT;

    g_assert_true(
        tutti_apply(saved, &(TuttiApplyRequest){"linear", rows}, &again, NULL, NULL, NULL));
    g_assert_true(support_save_project(saved, &view, path, NULL, NULL));
    opened = tutti_project_open(path, &view, NULL, NULL);
    g_assert_true(
        tutti_apply(opened, &(TuttiApplyRequest){"linear", rows}, &applied, notes, NULL, NULL));
    for (gsize row = 0; row < rows->n_rows; row++) {
        TuttiReason reason = {0};

        tutti_novelty_list_reasons(applied.novelty, row, &reason, 1);
        g_assert_cmpint(reason.kind == TUTTI_REASON_BEYOND_HORIZON, ==, beyond[row]);
        assert_same(feature(applied.novelty->fresh, "sales[t-3]")[row], lags[row]);
        assert_same(applied.member->predictions.values[row], again.member->predictions.values[row]);
    }
    support_assert_note(notes, 1, "2 rows of new.csv, the first being row 3");
}

static void
test_explanation_shows_earlier_targets(void)
{
    g_autoptr(TuttiAnalysis) analysis =
        forecast(read_shops("old.csv", 0, N_DAYS, N_DAYS), NULL, "date", 3);
    g_autoptr(TuttiTable) rows = support_read_text("new.csv", "shop,date\nc,2024-01-30\n");
    g_autoptr(GString) cells = g_string_new(NULL);
    g_auto(TuttiRowExplanation) why = {0};

    g_assert_true(tutti_explain_row(analysis, tutti_comparison_find(analysis->comparison, "linear"),
                                    0, rows, 0, &why, NULL, NULL));
    for (guint i = 0; i < why.contributions->players.n; i++) {
        g_autofree char *cell = tutti_explanation_dup_cell(&why, i);

        g_string_append(cells, cell);
    }
    /* That is day 60. */
    support_assert_contains(cells->str, "sales[t-3] = 3057");
}

/* The heat rises through each year of 150 steps. */
static TuttiTable *
read_seasons(guint from, guint to)
{
    g_autoptr(GString) text = g_string_new("step,heat,sales\n");

    for (guint step = from; step < to; step++)
        g_string_append_printf(text, "%u,%g,%u\n", step, sqrt(step % 150), step % 7);
    return support_read_text("seasons.csv", text->str);
}

static void
test_short_stretch_has_not_drifted(void)
{
    g_autoptr(TuttiAnalysis) analysis = forecast(read_seasons(0, 300), NULL, "step", 0);

    for (guint n_days = 50; n_days <= 70; n_days += 20) {
        g_autoptr(TuttiTable) rows = read_seasons(300, 300 + n_days);
        g_auto(TuttiApplied) applied = {0};

        g_assert_true(tutti_apply(analysis, &(TuttiApplyRequest){"linear", rows}, &applied, NULL,
                                  NULL, NULL));
        g_assert_cmpint(applied.novelty->drifted->len > 0, ==, n_days > 300 / 5);
    }
}

static void
test_scores_by_fold(void)
{
    g_autoptr(GString) text = g_string_new("step,sales\n");
    g_autoptr(TuttiAnalysis) analysis = NULL;
    g_autofree double *scores = NULL;
    g_autofree char *finding = NULL;

    /* It holds still through each fold, and then jumps by 10, 30, 50 and 70. */
    for (guint row = 0; row < 50; row++)
        g_string_append_printf(text, "%u,%u\n", row * 2, 10 * (row / 10) * (row / 10));
    analysis = forecast(support_read_text("t.csv", text->str), NULL, "step", 0);
    scores = tutti_entry_score_by_fold(analysis->comparison,
                                       tutti_comparison_last_value(analysis->comparison), NULL);
    for (guint fold = 0; fold < 4; fold++)
        g_assert_cmpfloat_with_epsilon(scores[fold], pow(20 * fold + 10, 2) / 10, 1e-9);
    finding = tutti_finding_baseline(analysis->comparison, NULL);
    support_assert_contains(finding, "No model beats repeating the last value: its MSE is 210");
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/forecast/series-gaps-and-shuffled-rows", test_series_gaps_and_shuffled_rows);
    g_test_add_func("/forecast/test-file", test_test_file_goes_on_from_the_training_rows);
    g_test_add_func("/forecast/later-targets-change-nothing-earlier",
                    test_later_targets_change_nothing_earlier);
    g_test_add_func("/forecast/calendars", test_calendars);
    g_test_add_func("/forecast/tied-times-are-averaged", test_tied_times_are_averaged);
    g_test_add_func("/forecast/apply-from-a-project", test_apply_from_a_project);
    g_test_add_func("/forecast/explanation", test_explanation_shows_earlier_targets);
    g_test_add_func("/forecast/drift", test_short_stretch_has_not_drifted);
    g_test_add_func("/forecast/scores-by-fold", test_scores_by_fold);
    return g_test_run();
}
