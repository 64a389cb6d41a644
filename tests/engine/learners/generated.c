#include "engine/learners/generated.h"

#include "engine/base/random.h"

#include <math.h>

TuttiTarget *
generated_target(gsize n_rows, guint n_classes)
{
    const char *names[] = {"a", "b", "c", "d", NULL};

    names[n_classes] = NULL;
    return tutti_target_new("y", n_rows, n_classes > 0 ? names : NULL);
}

void
generated_set_truth(TuttiTarget *target, gsize row, double truth)
{
    target->n_known += !tutti_target_is_known(target, row);
    if (target->n_classes > 0)
        target->classes[row] = (gint32)truth;
    else
        target->values[row] = truth;
}

double *
generated_numbers(TuttiDataset *dataset, guint index)
{
    double *numbers = tutti_dataset_keep(dataset, g_new0(double, dataset->n_rows));

    dataset->features[index] = (TuttiFeature){g_strdup_printf("x%u", index), numbers};
    return numbers;
}

gint32 *
generated_codes(TuttiDataset *dataset, guint index, guint n_levels)
{
    gint32 *codes = tutti_dataset_keep(dataset, g_new0(gint32, dataset->n_rows));
    const char **levels = tutti_dataset_keep(dataset, g_new0(const char *, n_levels + 1));

    for (guint level = 0; level < n_levels; level++)
        levels[level] = tutti_dataset_keep(dataset, g_strdup_printf("level %u", level));
    dataset->features[index] =
        (TuttiFeature){g_strdup_printf("x%u", index), NULL, codes, n_levels, levels};
    return codes;
}

TuttiDataset *
generated_dataset(gsize n_rows, guint n_classes, guint64 seed)
{
    static const double effects[] = {1, -1, 0.5, -0.5};
    g_autoptr(TuttiTarget) target = generated_target(n_rows, n_classes);
    TuttiDataset *dataset = tutti_dataset_new_empty(n_rows, 5, target);
    double *first = generated_numbers(dataset, 0), *second = generated_numbers(dataset, 1);
    gint32 *codes = generated_codes(dataset, 2, G_N_ELEMENTS(effects));
    double *noise = generated_numbers(dataset, 3);
    TuttiRandom random = {seed};

    generated_numbers(dataset, 4);
    for (gsize row = 0; row < n_rows; row++) {
        double sum;

        first[row] = tutti_random_normal(&random);
        second[row] = 1000 * tutti_random_normal(&random);
        codes[row] = (gint32)tutti_random_below(&random, G_N_ELEMENTS(effects));
        noise[row] = tutti_random_normal(&random);
        sum = 2 * first[row] + second[row] / 1000 + effects[codes[row]];
        generated_set_truth(target, row,
                            n_classes > 0 ? floor(n_classes / (1 + exp(-0.7 * sum))) : 50 + sum);
        if (tutti_random_below(&random, 20) == 0)
            first[row] = NAN;
        if (tutti_random_below(&random, 20) == 0)
            second[row] = NAN;
        if (tutti_random_below(&random, 20) == 0)
            codes[row] = -1;
    }
    return dataset;
}

TuttiRecipe *
generated_recipe(const char *learner, const char *settings)
{
    TuttiRecipe *recipe = tutti_recipe_new(tutti_learner_find(learner, NULL), NULL);
    g_auto(GStrv) words = g_strsplit_set(settings, " =", -1);

    for (guint i = 0; words[i] != NULL; i += 2)
        g_assert_true(tutti_recipe_set(recipe, words[i], words[i + 1], NULL));
    return recipe;
}

double *
generated_predict(const TuttiFit *fit)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(TuttiModel) model = tutti_model_fit(fit, &error);
    gsize n_rows = fit->dataset->n_rows, n_outputs = tutti_fit_n_outputs(fit);
    double *out = g_malloc_n(n_rows, n_outputs * sizeof *out);

    g_assert_no_error(error);
    g_assert_cmpuint(model->n_outputs, ==, n_outputs);
    memset(out, -1, n_rows * n_outputs * sizeof *out);
    g_assert_true(
        tutti_model_predict(model, fit->dataset, (TuttiRows){NULL, n_rows}, out, fit->run, NULL));

    for (gsize row = 0; row < n_rows; row++) {
        double sum = 0;

        for (gsize k = 0; k < n_outputs; k++) {
            g_assert_true(n_outputs == 1 || out[row * n_outputs + k] >= 0);
            sum += out[row * n_outputs + k];
        }
        g_assert_true(isfinite(sum));
        g_assert_true(n_outputs == 1 || fabs(sum - 1) < 1e-9);
    }
    return out;
}

double
generated_skill(const TuttiDataset *dataset, const double *predictions, gsize first)
{
    const TuttiTarget *target = dataset->target;
    gsize n_outputs = MAX(target->n_classes, 1);
    double error = 0, spread = 0;

    for (gsize k = 0; k < n_outputs; k++) {
        double sum = 0;

        for (gsize row = first; row < target->n_rows; row++) {
            double truth =
                target->n_classes > 0 ? target->classes[row] == (gint32)k : target->values[row];

            error += pow(predictions[row * n_outputs + k] - truth, 2);
            spread += truth * truth;
            sum += truth;
        }
        spread -= sum * sum / (target->n_rows - first);
    }
    return 1 - error / spread;
}
