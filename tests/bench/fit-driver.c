/* Fits one learner on arrays that fit.py wrote, and prints the seconds to fit and to predict.
 *
 * Usage: fit-driver FOLDER N_TRAIN N_CLASSES THREADS LEARNER [PARAM=VALUE…]
 *
 * FOLDER holds doubles: `y`; `x`, by column; and `levels`, each column's number of categories or 0.
 * The rows after the first N_TRAIN are predicted into `predictions`. */
#include "engine/learners/recipe.h"

#include <math.h>
#include <stdio.h>

static double *
read_doubles(const char *folder, const char *name, gsize *n_values)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(GError) error = NULL;
    char *bytes;

    if (!g_file_get_contents(path, &bytes, n_values, &error))
        g_error("%s", error->message);
    *n_values /= sizeof(double);
    return (double *)bytes;
}

static gint32 *
to_codes(const double *values, gsize n_values, gint32 *codes)
{
    for (gsize i = 0; i < n_values; i++)
        codes[i] = isnan(values[i]) ? -1 : (gint32)values[i];
    return codes;
}

static TuttiTarget *
read_target(const char *folder, guint n_classes)
{
    gsize n_rows;
    g_autofree double *values = read_doubles(folder, "y", &n_rows);
    g_auto(GStrv) names = g_new0(char *, n_classes + 1);
    TuttiTarget *target;

    for (guint c = 0; c < n_classes; c++)
        names[c] = g_strdup_printf("%u", c);
    target = tutti_target_new("y", n_rows, n_classes > 0 ? (const char *const *)names : NULL);
    target->n_known = n_rows;
    if (n_classes > 0)
        to_codes(values, n_rows, target->classes);
    else
        memcpy(target->values, values, n_rows * sizeof *values);
    return target;
}

static TuttiDataset *
read_dataset(const char *folder, guint n_classes)
{
    g_autoptr(TuttiTarget) target = read_target(folder, n_classes);
    gsize n_rows = target->n_rows, n_features, n_cells;
    g_autofree double *levels = read_doubles(folder, "levels", &n_features);
    TuttiDataset *dataset = tutti_dataset_new_empty(n_rows, n_features, target);
    const double *cells = tutti_dataset_keep(dataset, read_doubles(folder, "x", &n_cells));

    g_assert(n_cells == n_rows * n_features);
    for (gsize i = 0; i < n_features; i++) {
        TuttiFeature *feature = &dataset->features[i];

        feature->name = g_strdup_printf("x%zu", i);
        feature->n_levels = (guint)levels[i];
        if (feature->n_levels > 0)
            feature->codes = to_codes(cells + i * n_rows, n_rows,
                                      tutti_dataset_keep(dataset, g_new(gint32, n_rows)));
        else
            feature->numbers = cells + i * n_rows;
    }
    return dataset;
}

static TuttiRecipe *
read_recipe(char **words, GError **error)
{
    const TuttiLearner *learner = tutti_learner_find(words[0], error);
    g_autoptr(TuttiRecipe) recipe = learner != NULL ? tutti_recipe_new(learner, NULL) : NULL;

    for (guint i = 1; recipe != NULL && words[i] != NULL; i++) {
        g_auto(GStrv) setting = g_strsplit(words[i], "=", 2);

        if (!tutti_recipe_set(recipe, setting[0], setting[1] != NULL ? setting[1] : "", error))
            return NULL;
    }
    return g_steal_pointer(&recipe);
}

static gboolean
fit_and_predict(const TuttiFit *fit, const char *folder, GError **error)
{
    gsize n_test = fit->dataset->n_rows - fit->rows.n, n_out = n_test * tutti_fit_n_outputs(fit);
    g_autofree char *path = g_build_filename(folder, "predictions", NULL);
    g_autofree guint32 *test = g_new(guint32, n_test);
    g_autofree double *out = g_new(double, n_out);
    g_autoptr(GTimer) timer = g_timer_new();
    g_autoptr(TuttiModel) model = tutti_model_fit(fit, error);
    double fit_seconds = g_timer_elapsed(timer, NULL);

    for (gsize i = 0; i < n_test; i++)
        test[i] = fit->rows.n + i;
    g_timer_start(timer);
    if (model == NULL ||
        !tutti_model_predict(model, fit->dataset, (TuttiRows){test, n_test}, out, fit->run, error))
        return FALSE;
    printf("%f %f\n", fit_seconds, g_timer_elapsed(timer, NULL));
    return g_file_set_contents_full(path, (const char *)out, n_out * sizeof *out,
                                    G_FILE_SET_CONTENTS_NONE, 0600, error);
}

int
main(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(TuttiDataset) dataset = NULL;
    g_autoptr(TuttiRecipe) recipe = NULL;
    TuttiRun run = {0};
    TuttiFit fit = {.seed = 1, .run = &run};

    if (argc < 6) {
        g_printerr("Usage: %s FOLDER N_TRAIN N_CLASSES THREADS LEARNER [PARAM=VALUE…]\n", argv[0]);
        return 2;
    }
    fit.dataset = dataset = read_dataset(argv[1], g_ascii_strtoull(argv[3], NULL, 10));
    fit.rows.n = g_ascii_strtoull(argv[2], NULL, 10);
    run.n_threads = (int)g_ascii_strtoull(argv[4], NULL, 10);
    fit.recipe = recipe = read_recipe(argv + 5, &error);
    if (recipe == NULL || !fit_and_predict(&fit, argv[1], &error)) {
        g_printerr("%s\n", error->message);
        return 1;
    }
    return 0;
}
