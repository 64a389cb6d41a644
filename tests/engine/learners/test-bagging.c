#include "engine/learners/generated.h"

#include "engine/metrics/scores.h"

#define N_ROWS 200
#define N_BAGS 5

typedef struct {
    TuttiDataset *dataset;
    TuttiModel *model;
    double whole[N_ROWS * 3], bags[N_BAGS][N_ROWS * 3];
} Fixture;

static const TuttiRows all_rows = {NULL, N_ROWS};

static void
set_up(Fixture *self, gconstpointer settings)
{
    g_autoptr(TuttiRecipe) recipe = generated_recipe("bagging", settings);

    self->dataset = generated_dataset(N_ROWS, 3, 1);
    self->model = tutti_model_fit(&(TuttiFit){self->dataset, all_rows, NULL, recipe}, NULL);
    g_assert_cmpuint(self->model->n_bags, ==, N_BAGS);
    tutti_model_predict(self->model, self->dataset, all_rows, self->whole, NULL, NULL);
    for (guint bag = 0; bag < N_BAGS; bag++)
        self->model->klass->predict_bag(self->model, bag, self->dataset, all_rows, self->bags[bag],
                                        NULL);
}

static void
tear_down(Fixture *self, gconstpointer settings)
{
    tutti_model_unref(self->model);
    tutti_dataset_unref(self->dataset);
}

static void
test_vote(Fixture *self, gconstpointer settings)
{
    gboolean hard = strstr(settings, "hard") != NULL;

    for (guint i = 0; i < N_ROWS * 3; i++) {
        double sum = 0;

        for (guint bag = 0; bag < N_BAGS; bag++)
            sum += hard ? tutti_most_probable(self->bags[bag] + i - i % 3, 3) == i % 3
                        : self->bags[bag][i];
        g_assert_cmpfloat_with_epsilon(self->whole[i], sum / N_BAGS, 1e-6);
    }
}

/* The learners take turns, and each equals a lone fit that weighs the rows by its bag's draws. */
static void
test_draws(Fixture *self, gconstpointer settings)
{
    for (guint bag = 0; bag < N_BAGS; bag++) {
        g_autoptr(TuttiRecipe) recipe =
            bag % 2 == 0 ? generated_recipe("bayes", "") : generated_recipe("linear", "l2=50");
        g_autofree double *alone = NULL;
        double weights[N_ROWS], total = 0;
        guint32 counts[N_ROWS];

        self->model->klass->count_draws(self->model, bag, counts);
        for (gsize row = 0; row < N_ROWS; row++)
            total += weights[row] = counts[row];
        g_assert_cmpfloat(total, ==, 100);
        alone = generated_predict(&(TuttiFit){self->dataset, all_rows, weights, recipe});
        for (guint i = 0; i < N_ROWS * 3; i++)
            g_assert_cmpfloat_with_epsilon(self->bags[bag][i], alone[i], 1e-6);
    }
}

/* A stump has two leaves. A bag has about 126 different rows, too few for three leaves of 50. */
static void
test_small_trees(Fixture *self, gconstpointer settings)
{
    for (guint bag = 0; bag < N_BAGS; bag++) {
        const double *first = self->bags[bag], *second = NULL;

        for (const double *answer = first; answer < first + 3 * (gsize)N_ROWS; answer += 3) {
            if (answer[0] == first[0] && answer[1] == first[1])
                continue;
            second = second != NULL ? second : answer;
            g_assert_cmpmem(answer, 3 * sizeof(double), second, 3 * sizeof(double));
        }
        g_assert_nonnull(second);
    }
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add("/bagging/soft-mix", Fixture, "bags=5 base=svm+tree+bayes", set_up, test_vote,
               tear_down);
    g_test_add("/bagging/hard-mix", Fixture, "bags=5 base=svm+tree+bayes vote=hard", set_up,
               test_vote, tear_down);
    g_test_add("/bagging/hard-trees", Fixture, "bags=5 vote=hard", set_up, test_vote, tear_down);
    g_test_add("/bagging/draws", Fixture, "bags=5 base=bayes+linear sample=0.5 linear.l2=50",
               set_up, test_draws, tear_down);
    g_test_add("/bagging/stumps", Fixture, "bags=5 tree.depth=1", set_up, test_small_trees,
               tear_down);
    g_test_add("/bagging/large-leaves", Fixture, "bags=5 tree.min-leaf=50", set_up,
               test_small_trees, tear_down);
    g_test_add("/bagging/mixed-stumps", Fixture, "bags=5 base=tree+tree tree.depth=1", set_up,
               test_small_trees, tear_down);
    return g_test_run();
}
