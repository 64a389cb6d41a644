/* What a category of hundreds of levels does to the learners that grow CART trees. */
#include "generated.h"

#include "engine/base/random.h"
#include "engine/metrics/scores.h"

#include <math.h>

#define N_TRAINING 1500
#define N_ROWS 7500
#define N_LEVELS 300
#define N_TABLES 3

static const char *const recipes[][2] = {
    {"tree", ""}, {"bagging", "bags=5"}, {"forest", "trees=20"}, {"adaboost", ""}};

/* Three numbers and a category, whose levels move the target by about `effect`. Coarse numbers
 * leave many rows alike, which only the category could part. */
static TuttiDataset *
dataset_new(guint n_classes, double effect, gboolean coarse, guint64 seed)
{
    g_autoptr(TuttiTarget) target = generated_target(N_ROWS, n_classes);
    TuttiDataset *dataset = tutti_dataset_new_empty(N_ROWS, 4, target);
    double *x[] = {generated_numbers(dataset, 0), generated_numbers(dataset, 1),
                   generated_numbers(dataset, 2)};
    gint32 *codes = generated_codes(dataset, 3, N_LEVELS);
    TuttiRandom random = {seed};

    for (gsize row = 0; row < N_ROWS; row++) {
        double y = tutti_random_normal(&random) * 0.7;

        for (guint f = 0; f < 3; f++) {
            double value = tutti_random_normal(&random);

            x[f][row] = coarse ? round(value) : value;
            y += x[f][row] / (f + 1);
        }
        codes[row] = (gint32)(pow(tutti_random_uniform(&random), 2) * N_LEVELS);
        y += effect * sin(codes[row] * codes[row]);
        generated_set_truth(target, row,
                            n_classes == 0   ? y
                            : n_classes == 2 ? y > 0
                                             : (y > -0.6) + (y > 0.6));
    }
    return dataset;
}

/* R² or accuracy on the other rows. */
static double
score(const TuttiDataset *dataset, const TuttiRecipe *recipe)
{
    g_autofree double *out =
        generated_predict(&(TuttiFit){dataset, {NULL, N_TRAINING}, NULL, recipe});
    guint n_classes = dataset->target->n_classes;
    double n_right = 0;

    if (n_classes == 0)
        return generated_skill(dataset, out, N_TRAINING);
    for (gsize row = N_TRAINING; row < N_ROWS; row++)
        n_right += (gint32)tutti_most_probable(out + row * n_classes, n_classes) ==
                   dataset->target->classes[row];
    return n_right / (N_ROWS - N_TRAINING);
}

static double
gain_from_category(const TuttiRecipe *recipe, guint n_classes, double effect, gboolean coarse)
{
    double gain = 0;

    for (guint64 seed = 0; seed < N_TABLES; seed++) {
        g_autoptr(TuttiDataset) dataset = dataset_new(n_classes, effect, coarse, seed);

        gain += score(dataset, recipe);
        /* A constant keeps the number of features, and so the random draws. */
        memset((gint32 *)dataset->features[3].codes, 0, N_ROWS * sizeof(gint32));
        gain -= score(dataset, recipe);
    }
    return gain / N_TABLES;
}

static void
test_learner(gconstpointer data)
{
    const char *const *words = data;
    g_autoptr(TuttiRecipe) recipe = generated_recipe(words[0], words[1]);

    for (guint n_classes = 0; n_classes <= 3; n_classes += n_classes == 0 ? 2 : 1) {
        g_assert_cmpfloat(gain_from_category(recipe, n_classes, 0, FALSE), >, -0.01);
        g_assert_cmpfloat(gain_from_category(recipe, n_classes, 0, TRUE), >, -0.01);
        g_assert_cmpfloat(gain_from_category(recipe, n_classes, 2, FALSE), >, 0.05);
    }
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(recipes); i++) {
        g_autofree char *path = g_strdup_printf("/many-levels/%s", recipes[i][0]);

        g_test_add_data_func(path, recipes[i], test_learner);
    }
    return g_test_run();
}
