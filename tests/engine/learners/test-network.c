#include "engine/base/machine.h"
#include "engine/learners/generated.h"
#include "engine/learners/network/descent.h"

#include <math.h>

#define N_INPUTS 5
#define N_ROWS 3

/* Half the squared distance of each row's first score from the row's number. */
static double
find_loss(const TuttiDescent *descent, const float *weights)
{
    float room[2 * (72 + 8)];
    double loss = 0;

    for (int row = 0; row < N_ROWS; row++)
        loss += pow(*tutti_network_score(descent->shape, weights, descent->inputs + row * N_INPUTS,
                                         room) -
                        (float)row,
                    2) /
                2;
    return loss;
}

/* A rate of 0 leaves the weights where the gradient was taken. */
static void
test_gradient_equals_differences(void)
{
    TuttiNetworkShape shape = tutti_network_shape(N_INPUTS, 2, 72, 1);
    g_autoptr(TuttiDescent) descent =
        tutti_descent_new(&shape, (TuttiDescentSettings){0}, N_ROWS, &(float){0}, 1, 1);
    TuttiRandom random = {2};
    guint n_far = 0, n_large = 0;
    float *scores;

    for (gsize i = 0; i < shape.n_weights; i++)
        descent->weights[i] = (float)tutti_random_normal(&random) / 5;
    for (int i = 0; i < N_ROWS * N_INPUTS; i++)
        descent->inputs[i] = (float)(i % 4 - 1);
    scores = tutti_descent_score(descent);
    for (int row = 0; row < N_ROWS; row++, scores += shape.widest) {
        scores[0] -= (float)row;
        memset(scores + 1, 0, 7 * sizeof *scores);
    }
    tutti_descent_step(descent);
    for (gsize i = 0; i < shape.n_weights; i += 7) {
        float weight = descent->weights[i];
        double above, below;

        descent->weights[i] = weight + 0.001F;
        above = find_loss(descent, descent->weights);
        descent->weights[i] = weight - 0.001F;
        below = find_loss(descent, descent->weights);
        descent->weights[i] = weight;
        n_far += fabs((above - below) / 0.002 - descent->gradient[i]) > 0.003;
        n_large += fabsf(descent->gradient[i]) > 0.03;
    }
    /* A few differences straddle a unit's corner. */
    g_assert_cmpuint(n_far, <, 10);
    g_assert_cmpuint(n_large, >, 100);
}

/* No straight line and no sum of curves gets this: the class is the sign of a product. */
static void
test_learns_an_interaction(void)
{
    g_autoptr(TuttiTarget) target = generated_target(800, 2);
    g_autoptr(TuttiDataset) dataset = tutti_dataset_new_empty(800, 2, target);
    g_autoptr(TuttiRecipe) recipe = generated_recipe("network", "networks=1 steps=600");
    double *a = generated_numbers(dataset, 0), *b = generated_numbers(dataset, 1);
    g_autofree double *vector = NULL, *portable = NULL;
    gboolean had_vectors = tutti_vectors_enabled;
    TuttiRandom random = {3};

    for (gsize row = 0; row < 800; row++) {
        a[row] = tutti_random_normal(&random);
        b[row] = tutti_random_normal(&random);
        generated_set_truth(target, row, a[row] * b[row] > 0);
    }
    vector = generated_predict(&(TuttiFit){dataset, {NULL, 500}, NULL, recipe});
    g_assert_cmpfloat(generated_skill(dataset, vector, 500), >, 0.85);
    tutti_vectors_enabled = FALSE;
    portable = generated_predict(&(TuttiFit){dataset, {NULL, 500}, NULL, recipe});
    tutti_vectors_enabled = had_vectors;
    g_assert_cmpmem(vector, 1600 * sizeof *vector, portable, 1600 * sizeof *portable);
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/network/gradient", test_gradient_equals_differences);
    g_test_add_func("/network/interaction", test_learns_an_interaction);
    return g_test_run();
}
