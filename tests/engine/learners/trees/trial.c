#include "trial.h"

#include <math.h>

#define N_UNTIDY 9

/* The minimal standard generator, which tests/references/learners.py repeats. */
static guint
next(guint64 *state, guint bound)
{
    *state = *state * 48271 % 2147483647;
    return *state % bound;
}

void
trial_name_levels(TuttiDataset *dataset, TuttiFeature *feature)
{
    const char **levels = tutti_dataset_keep(dataset, g_new0(char *, feature->n_levels + 1));

    for (guint i = 0; i < feature->n_levels; i++)
        levels[i] = tutti_dataset_keep(dataset, g_strdup_printf("%u", i));
    feature->levels = levels;
}

static void
add_untidy(TuttiDataset *dataset, guint index, const double *signal)
{
    TuttiFeature *feature = &dataset->features[index];
    double *numbers = tutti_dataset_keep(dataset, g_new(double, dataset->n_rows));
    gint32 *codes = tutti_dataset_keep(dataset, g_new(gint32, dataset->n_rows));
    guint64 state = index;

    for (gsize row = 0; row < dataset->n_rows; row++) {
        numbers[row] = next(&state, 8) == 0 ? NAN : signal[row] + next(&state, 100000) / 4000.0;
        codes[row] = isnan(numbers[row]) ? -1 : (gint32)numbers[row] * 7 % 45;
    }
    if (index % 3 == 0)
        *feature = (TuttiFeature){.codes = codes, .n_levels = 45};
    else
        feature->numbers = numbers;
    trial_name_levels(dataset, feature);
}

TuttiDataset *
trial_dataset(gsize n_rows, guint n_classes, gboolean untidy)
{
    static const char *const names[] = {"a", "b", "c", NULL};
    g_autoptr(TuttiTarget) target =
        tutti_target_new("y", n_rows, n_classes > 0 ? names + 3 - n_classes : NULL);
    TuttiDataset *dataset = tutti_dataset_new_empty(n_rows, untidy ? 3 + N_UNTIDY : 3, target);
    double *x = tutti_dataset_keep(dataset, g_new(double, 3 * n_rows));
    g_autofree double *y = g_new(double, n_rows);
    guint64 state = 1;

    target->n_known = n_rows;
    for (gsize row = 0; row < n_rows; row++) {
        double a = x[row] = next(&state, 100);
        double b = x[n_rows + row] = next(&state, 100);
        double c = x[2 * n_rows + row] = next(&state, 100);

        y[row] = a / 10 + (b > 50) * 3 + c * a / 2000 + next(&state, 1000) / 250.0;
        if (n_classes == 0)
            target->values[row] = y[row];
        else
            target->classes[row] = n_classes == 2 ? y[row] > 9 : (y[row] > 7.5) + (y[row] > 11.5);
    }
    for (guint i = 0; i < dataset->n_features; i++) {
        if (i < 3)
            dataset->features[i].numbers = x + i * n_rows;
        else
            add_untidy(dataset, i, y);
    }
    return dataset;
}

TuttiModel *
trial_try(const TuttiDataset *dataset, const char *settings, TuttiFit fit, GError **error)
{
    g_auto(GStrv) words = g_strsplit_set(settings, " =", -1);
    g_autoptr(TuttiRecipe) recipe = tutti_recipe_new(tutti_learner_find(words[0], NULL), NULL);

    for (guint i = 1; words[i] != NULL; i += 2)
        g_assert_true(tutti_recipe_set(recipe, words[i], words[i + 1], NULL));
    fit.dataset = dataset;
    fit.recipe = recipe;
    fit.rows.n = fit.rows.n > 0 ? fit.rows.n : dataset->n_rows;
    return tutti_model_fit(&fit, error);
}

TuttiModel *
trial_fit(const TuttiDataset *dataset, const char *settings)
{
    g_autoptr(GError) error = NULL;
    TuttiModel *model = trial_try(dataset, settings, (TuttiFit){0}, &error);

    g_assert_no_error(error);
    return model;
}

double *
trial_predict(const TuttiModel *model, const TuttiDataset *dataset)
{
    double *out = g_new(double, dataset->n_rows * model->n_outputs);

    g_assert_true(
        tutti_model_predict(model, dataset, (TuttiRows){NULL, dataset->n_rows}, out, NULL, NULL));
    return out;
}

void
trial_assert_close(const double *values, const double *expected, gsize n, double tolerance)
{
    for (gsize i = 0; i < n; i++)
        if (!(fabs(values[i] - expected[i]) <= tolerance))
            g_error("Value %zu is %.17g, not %.17g", i, values[i], expected[i]);
}
