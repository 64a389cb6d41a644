#include "study-support.h"

#include "engine/base/format.h"
#include "engine/base/random.h"
#include "engine/metrics/scores.h"
#include "engine/table/read.h"

#include <math.h>

char *
support_wave_csv(gsize n_rows, guint n_classes, guint64 seed)
{
    GString *csv = g_string_new("a,b,c,y\n");
    TuttiRandom random = {seed};

    for (gsize i = 0; i < n_rows; i++) {
        double x[3], y;

        for (guint f = 0; f < 3; f++) {
            x[f] = tutti_random_below(&random, 200) / 200.0;
            g_string_append_printf(csv, "%s,", tutti_format_exact(x[f]).text);
        }
        y = sin(6 * x[0]) + 2 * x[1] + SUPPORT_NOISE * tutti_random_normal(&random);
        if (n_classes > 0)
            g_string_append_printf(csv, "k%d\n",
                                   (int)CLAMP((y + 1) / 4 * n_classes, 0, n_classes - 1));
        else
            g_string_append_printf(csv, "%s\n", tutti_format_exact(y).text);
    }
    return g_string_free(csv, FALSE);
}

static TuttiTable *
read_table(const char *csv, TuttiTask task, TuttiTarget **target)
{
    g_autoptr(GBytes) bytes = g_bytes_new(csv, strlen(csv));
    g_autoptr(GError) error = NULL;
    TuttiTable *table = tutti_table_read_bytes("data.csv", bytes, NULL, NULL, &error);

    g_assert_no_error(error);
    *target = tutti_target_from_column(&table->columns[table->n_columns - 1], task, &error);
    g_assert_no_error(error);
    return table;
}

TuttiPlan *
support_plan(const char *csv, const char *test_csv, TuttiTask task)
{
    g_autoptr(TuttiTarget) target = NULL;
    g_autoptr(TuttiTarget) test_target = NULL;
    g_autoptr(TuttiTable) table = read_table(csv, task, &target);
    g_autoptr(TuttiTable) test = test_csv != NULL ? read_table(test_csv, task, &test_target) : NULL;
    g_autoptr(GError) error = NULL;
    TuttiPlanRequest request = {
        table, target, (int)table->n_columns - 1, test, test_target, .n_folds = 5, .seed = 1};
    TuttiPlan *plan = tutti_plan_new(&request, NULL, &error);

    g_assert_no_error(error);
    return plan;
}

TuttiPlan *
support_wave_plan(gsize n_rows, guint n_classes)
{
    g_autofree char *csv = support_wave_csv(n_rows, n_classes, 7);

    return support_plan(csv, NULL,
                        n_classes > 0 ? TUTTI_TASK_CLASSIFICATION : TUTTI_TASK_REGRESSION);
}

TuttiRecipe *
support_recipe(const char *words)
{
    g_auto(GStrv) parts = g_strsplit_set(words, " =", -1);
    TuttiRecipe *recipe = tutti_recipe_new(tutti_learner_find(parts[0], NULL), NULL);

    for (guint i = 1; parts[i] != NULL; i += 2)
        g_assert_true(tutti_recipe_set(recipe, parts[i], parts[i + 1], NULL));
    return recipe;
}

TuttiStudy *
support_study(TuttiPlan *plan, const char *words, TuttiModel **model)
{
    g_autoptr(TuttiRecipe) recipe = support_recipe(words);
    g_auto(TuttiSplit) split = tutti_plan_split(plan, 0);
    g_autoptr(GError) error = NULL;
    g_autoptr(TuttiModel) fitted =
        tutti_model_fit(&(TuttiFit){plan->train, split.train, NULL, recipe, 1}, &error);
    TuttiStudy *study;

    g_assert_no_error(error);
    study = tutti_study_new(plan, recipe, fitted, NULL, &error);
    g_assert_no_error(error);
    if (model != NULL)
        *model = g_steal_pointer(&fitted);
    return study;
}

double *
support_predict_held_out(const TuttiStudy *study, const TuttiModel *model)
{
    double *outputs = g_new(double, study->split.held_out.n * model->n_outputs);

    g_assert_true(tutti_model_predict(model, study->plan->scored, study->split.held_out, outputs,
                                      NULL, NULL));
    return outputs;
}

double
support_held_out_error(const TuttiStudy *study, const double *outputs)
{
    const TuttiTarget *target = study->plan->scored->target;
    TuttiRows rows = study->split.held_out;
    guint n_classes = target->n_classes;
    double total = 0;

    for (gsize i = 0; i < rows.n; i++) {
        gsize row = tutti_rows_at(rows, i);

        if (study->measure == TUTTI_MEASURE_MSE)
            total += pow(outputs[i] - target->values[row], 2);
        else if (study->measure == TUTTI_MEASURE_LOG_LOSS)
            total -= log(outputs[i * n_classes + target->classes[row]]);
        else
            total += (int)tutti_most_probable(outputs + i * n_classes, n_classes) !=
                     target->classes[row];
    }
    return total / rows.n;
}
