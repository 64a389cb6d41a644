/* Explanations of an analysis's entries, over the tables of learners and combiners. */
#include "engine/analysis/edits.h"
#include "engine/analysis/explain.h"
#include "engine/analysis/what-if.h"
#include "engine/base/random.h"
#include "engine/inspect/explain/effect.h"
#include "support/support.h"

#define N_ROWS 45

/* A number with gaps, a category and a date decide the target. */
static TuttiTable *
make_table(const char *name, guint n_classes, guint64 seed)
{
    g_autoptr(GString) text = g_string_new("size,kind,day,y\n");
    TuttiRandom random = {seed};

    for (guint i = 0; i < N_ROWS; i++) {
        guint size = tutti_random_below(&random, 100), kind = tutti_random_below(&random, 3);
        guint month = 1 + tutti_random_below(&random, 12), y = size + 20 * kind + month;

        if (i % 9 != 0)
            g_string_append_printf(text, "%u", size);
        g_string_append_printf(text, ",%c,2024-%02u-%02u,", 'a' + kind, month, 1 + i % 28);
        if (n_classes > 0)
            g_string_append_printf(text, "c%u\n", MIN(y * n_classes / 140, n_classes - 1));
        else
            g_string_append_printf(text, "%u\n", y);
    }
    return support_read_text(name, text->str);
}

static TuttiSettings *
settings_new(guint n_classes, gboolean with_every_learner)
{
    TuttiSettings *settings = tutti_settings_new();
    TuttiTask task = n_classes > 0 ? TUTTI_TASK_CLASSIFICATION : TUTTI_TASK_REGRESSION;

    settings->data = make_table("train.csv", n_classes, 1);
    settings->n_folds = 3;
    tutti_edit_target(settings, "y", task, NULL);
    for (const TuttiLearner *const *learner = tutti_learners(); *learner != NULL; learner++) {
        TuttiRecipe *recipe = tutti_recipe_new(*learner, NULL);

        tutti_recipe_set(recipe, "trees", "4", NULL);
        if (tutti_task_allows((*learner)->only_for, task) &&
            (with_every_learner ||
             g_strv_contains((const char *[]){"linear", "tree", NULL}, (*learner)->id)))
            g_ptr_array_add(settings->recipes, recipe);
        else
            tutti_recipe_free(recipe);
    }
    tutti_edit_weight(settings, "linear", 3);
    return settings;
}

static double
add_up(const TuttiContributions *all, gsize i)
{
    double sum = all->bases[i];

    for (gsize player = 0; player < all->players.n; player++)
        sum += all->values[player * all->n_rows + i];
    return sum;
}

static void
assert_entries_add_up(const TuttiAnalysis *analysis, gsize most)
{
    const TuttiComparison *comparison = analysis->comparison;
    guint output = comparison->target->n_classes / 2;

    for (guint e = 0; e < comparison->entries->len; e++) {
        const TuttiEntry *entry = comparison->entries->pdata[e];
        g_autoptr(TuttiContributions) all = NULL;

        if (entry->member->source == TUTTI_SOURCE_BASELINE)
            continue;
        g_test_message("%s", entry->member->name);
        all = tutti_explain_scored(analysis, entry, output, FALSE, most, NULL, NULL);
        g_assert_cmpstrv(all->players.names, ((const char *[]){"size", "kind", "day", NULL}));
        g_assert_cmpuint(all->n_rows, ==, MIN(most, comparison->n_rows));
        for (gsize i = 0; i < all->n_rows; i++) {
            double shown = tutti_predictions_output(
                &entry->member->predictions, tutti_comparison_position(comparison, all->rows[i]),
                output);

            g_assert_cmpfloat_with_epsilon(add_up(all, i), shown, 1e-9);
            g_assert_cmpfloat_with_epsilon(all->predictions[i], shown, 1e-9);
        }
    }
}

static void
test_every_entry_adds_up(gconstpointer n_classes)
{
    g_autoptr(TuttiSettings) settings = settings_new(GPOINTER_TO_UINT(n_classes), TRUE);
    g_autoptr(TuttiAnalysis) analysis = support_analyse(settings, NULL);

    assert_entries_add_up(analysis, 15);
}

/* There the combiners' folds are not the plan's. */
static void
test_time_order_and_test_file(void)
{
    g_autoptr(TuttiSettings) ordered = settings_new(0, FALSE);
    g_autoptr(TuttiSettings) tested = settings_new(0, FALSE);

    ordered->validation = TUTTI_VALIDATION_ORDERED;
    tested->test = make_table("test.csv", 0, 2);
    for (int i = 0; i < 2; i++) {
        g_autoptr(TuttiAnalysis) analysis = support_analyse(i == 0 ? ordered : tested, NULL);

        assert_entries_add_up(analysis, N_ROWS);
    }
}

static void
test_weighted_mean_is_exact(void)
{
    g_autoptr(TuttiSettings) settings = settings_new(0, FALSE);
    g_autoptr(TuttiAnalysis) analysis = support_analyse(settings, NULL);
    const char *names[] = {"linear", "tree", "manual", "median"};
    TuttiContributions *all[4];

    for (guint i = 0; i < 4; i++) {
        all[i] =
            tutti_explain_scored(analysis, tutti_comparison_find(analysis->comparison, names[i]), 0,
                                 FALSE, N_ROWS, NULL, NULL);
        g_assert_cmpint(all[i]->is_estimate, ==, i == 3);
    }
    for (gsize i = 0; i < all[0]->n_rows * all[0]->players.n; i++)
        g_assert_cmpfloat_with_epsilon(all[2]->values[i],
                                       (3 * all[0]->values[i] + all[1]->values[i]) / 4, 1e-4);
    for (guint i = 0; i < 4; i++)
        tutti_contributions_free(all[i]);
}

static void
test_row_runs_from_baseline_to_shown(void)
{
    g_autoptr(TuttiSettings) settings = settings_new(0, FALSE);
    g_autoptr(TuttiAnalysis) analysis = support_analyse(settings, NULL);
    const TuttiEntry *entry = tutti_comparison_find(analysis->comparison, "fitted-blend");
    g_auto(TuttiRowExplanation) row = {0};

    g_assert_true(tutti_explain_row(analysis, entry, 0, NULL, 7, &row, NULL, NULL));
    g_assert_cmpfloat(row.start, ==, analysis->comparison->mean);
    g_assert_cmpfloat(row.end, ==, entry->member->predictions.values[7]);
    g_assert_cmpfloat_with_epsilon(row.start + row.rest + add_up(row.contributions, 0) -
                                       row.contributions->bases[0],
                                   row.end, 1e-9);
}

/* y = 5 + 2x, plus 10 for b. With no penalty the linear model finds just that. */
static TuttiAnalysis *
analyse_line(void)
{
    g_autoptr(TuttiSettings) settings = tutti_settings_new();
    g_autoptr(GString) text = g_string_new("x,kind,y\n");
    TuttiRecipe *recipe = tutti_recipe_new(tutti_learner_find("linear", NULL), NULL);

    for (int i = 0; i < 40; i++)
        g_string_append_printf(text, "%d,%c,%d\n", i * 7 % 41, i % 4 == 0 ? 'b' : 'a',
                               5 + 2 * (i * 7 % 41) + 10 * (i % 4 == 0));
    settings->data = support_read_text("line.csv", text->str);
    tutti_edit_target(settings, "y", TUTTI_TASK_REGRESSION, NULL);
    tutti_edit_feature(settings, "x", TRUE);
    tutti_recipe_set(recipe, "l2", "0.000001", NULL);
    g_ptr_array_add(settings->recipes, recipe);
    return support_analyse(settings, NULL);
}

static void
test_coefficients(void)
{
    g_autoptr(TuttiAnalysis) analysis = analyse_line();
    g_autoptr(GArray) found =
        tutti_entry_dup_coefficients(analysis, analysis->comparison->recommended, 0, NULL, NULL);
    /* A quarter of the rows are b, so the average row has 2.5 of its 10. */
    const double wanted[] = {2, 7.5, -2.5};

    g_assert_cmpuint(found->len, ==, 3);
    for (guint i = 0; i < 3; i++)
        g_assert_cmpfloat_with_epsilon(g_array_index(found, TuttiCoefficient, i).value, wanted[i],
                                       1e-3);
}

static void
test_effect(void)
{
    g_autoptr(TuttiAnalysis) analysis = analyse_line();
    TuttiTable *table = analysis->join->table;
    g_autoptr(TuttiPredictor) predictor =
        tutti_entry_dup_predictor(analysis, analysis->comparison->recommended, NULL, NULL);
    g_autoptr(GArray) stops = tutti_effect_choose_stops(&table->columns[0], (TuttiRows){.n = 40});
    g_autofree double *curve =
        tutti_effect_new(predictor, table, (TuttiRows){.n = 40}, "x", stops, 0, NULL, NULL);

    g_assert_cmpuint(stops->len, ==, 40);
    for (guint i = 0; i < stops->len; i++)
        g_assert_cmpfloat_with_epsilon(
            curve[i], 7.5 + 2 * table->columns[0].numbers[g_array_index(stops, guint32, i)], 1e-3);
}

static void
test_what_if(void)
{
    g_autoptr(TuttiAnalysis) analysis = analyse_line();
    const char *changes =
        tutti_what_if_change(tutti_what_if_change(NULL, 1, "x", "100"), 1, "kind", "B");
    g_autoptr(GArray) changed = tutti_what_if_ask(analysis, 1, changes, 0, NULL, NULL);
    g_autoptr(GArray) other_row = tutti_what_if_ask(analysis, 2, changes, 0, NULL, NULL);
    const TuttiWhatIfAnswer *answer = (const TuttiWhatIfAnswer *)changed->data;
    g_autoptr(GError) error = NULL;

    g_assert_cmpfloat(answer->before, ==, answer->entry->member->predictions.values[1]);
    g_assert_cmpfloat_with_epsilon(answer->after, 215, 1e-2);
    g_assert_cmpfloat_with_epsilon(g_array_index(other_row, TuttiWhatIfAnswer, 0).after, 33, 1e-2);
    g_assert_null(tutti_what_if_ask(analysis, 1, tutti_what_if_change(changes, 1, "x", "1,5"), 0,
                                    NULL, &error));
    support_assert_contains(error->message, "takes a number");
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/entries/numbers", GUINT_TO_POINTER(0), test_every_entry_adds_up);
    g_test_add_data_func("/entries/two-classes", GUINT_TO_POINTER(2), test_every_entry_adds_up);
    g_test_add_data_func("/entries/three-classes", GUINT_TO_POINTER(3), test_every_entry_adds_up);
    g_test_add_func("/entries/time-and-test", test_time_order_and_test_file);
    g_test_add_func("/entries/weighted-mean", test_weighted_mean_is_exact);
    g_test_add_func("/entries/row", test_row_runs_from_baseline_to_shown);
    g_test_add_func("/entries/coefficients", test_coefficients);
    g_test_add_func("/entries/effect", test_effect);
    g_test_add_func("/entries/what-if", test_what_if);
    return g_test_run();
}
