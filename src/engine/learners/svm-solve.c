#include "engine/learners/svm-solve.h"

#include "engine/base/memory.h"
#include "engine/learners/svm-table.h"

#define CACHE_MEGABYTES 200
#define POLL_MICROSECONDS 10000

/* A problem of this many values is solved before a thread would be worth starting. */
#define MAX_INSTANT_NODES 2000

/* libsvm cannot be interrupted, so it runs on a thread of its own with a copy of all it reads. A
 * cancelled caller lets go of the job, and whichever side is last frees it. */
typedef struct {
    struct svm_problem problem;
    struct svm_parameter parameter;
    struct svm_node *nodes;
    struct svm_model *model;
    GAsyncQueue *done;
} Job;

static void
job_clear(gpointer data)
{
    Job *self = data;

    svm_free_and_destroy_model(&self->model);
    g_free(self->problem.x);
    g_free(self->problem.y);
    g_free(self->nodes);
    g_async_queue_unref(self->done);
}

static void
job_unref(Job *self)
{
    g_atomic_rc_box_release_full(self, job_clear);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Job, job_unref)

static gpointer
job_run(gpointer data)
{
    g_autoptr(Job) self = data;

    self->model = svm_train(&self->problem, &self->parameter);
    g_async_queue_push(self->done, self);
    return NULL;
}

static int
compare_nodes(const void *a, const void *b)
{
    return ((const struct svm_node *)a)->index - ((const struct svm_node *)b)->index;
}

/* Gives the node after the last one written. */
static struct svm_node *
write_nodes(const TuttiSvmSpace *space, gsize point, struct svm_node *node)
{
    int n_numbers = (int)space->encoder->n_numbers, n_groups = (int)space->encoder->n_groups;
    struct svm_node *first_slot = node + n_numbers;

    for (int j = 0; j < n_numbers; j++)
        *node++ = (struct svm_node){j + 1, space->points.numbers[point * n_numbers + j]};
    for (int g = 0; g < n_groups; g++) {
        gint32 slot = space->points.slots[point * n_groups + g];

        if (slot >= 0)
            *node++ = (struct svm_node){n_numbers + slot + 1, 1};
    }
    qsort(first_slot, node - first_slot, sizeof *node, compare_nodes);
    node->index = -1;
    return node + 1;
}

static void
give_points(Job *self, const TuttiSvmSpace *space, const guint32 *chosen, gsize n_nodes)
{
    struct svm_node *node = self->nodes = g_new(struct svm_node, n_nodes);

    self->parameter.kernel_type = RBF;
    for (int i = 0; i < self->problem.l; i++) {
        self->problem.x[i] = node;
        node = write_nodes(space, chosen[i], node);
    }
}

static void
give_table(Job *self, const TuttiSvmSpace *space, const guint32 *chosen, const TuttiRun *run)
{
    gsize n_chosen = self->problem.l;

    self->parameter.kernel_type = PRECOMPUTED;
    self->nodes = tutti_svm_table_new(space, chosen, n_chosen, run);
    for (gsize i = 0; i < n_chosen; i++)
        self->problem.x[i] = self->nodes + i * (n_chosen + 1);
}

static Job *
job_new(const TuttiSvmSpace *space, const double *truths, guint n_chosen)
{
    Job *self = g_atomic_rc_box_new0(Job);

    self->done = g_async_queue_new();
    self->problem =
        (struct svm_problem){(int)n_chosen, g_memdup2(truths, n_chosen * sizeof *truths),
                             g_new(struct svm_node *, n_chosen)};
    self->parameter = (struct svm_parameter){
        .svm_type = space->regression ? EPSILON_SVR : C_SVC,
        .gamma = space->gamma,
        .cache_size = CACHE_MEGABYTES,
        .eps = 1e-3,
        .C = space->cost,
        .p = space->epsilon,
        .shrinking = TRUE,
    };
    return self;
}

static void
print_nothing(const char *text)
{
}

static gboolean
job_wait(Job *self, const TuttiRun *run, GError **error)
{
    GThread *thread = g_thread_try_new("libsvm", job_run, g_atomic_rc_box_acquire(self), error);

    if (thread == NULL) {
        job_unref(self);
        return FALSE;
    }
    g_thread_unref(thread);
    while (g_async_queue_timeout_pop(self->done, POLL_MICROSECONDS) == NULL) {
        if (!tutti_run_check(run, error))
            return FALSE;
    }
    return TRUE;
}

/* Gives the offset. Releases of libsvm that share a soname differ in where the model keeps its
 * labels and indices. `sv_coef` and `rho` have no accessors, but come before the fields that move.
 */
static double
read_solution(const struct svm_model *model, gboolean regression, double *coefficients,
              guint n_chosen)
{
    int n_vectors = svm_get_nr_sv(model), labels[2] = {1, -1};
    g_autofree int *positions = g_new(int, n_vectors + 1);

    if (!regression)
        svm_get_labels(model, labels);
    svm_get_sv_indices(model, positions);
    memset(coefficients, 0, n_chosen * sizeof *coefficients);
    for (int i = 0; i < n_vectors; i++)
        coefficients[positions[i] - 1] = labels[0] * model->sv_coef[0][i];
    return -labels[0] * model->rho[0];
}

gboolean
tutti_svm_solve(const TuttiSvmSpace *space, const guint32 *chosen, const double *truths,
                guint n_chosen, double *coefficients, double *offset, const TuttiRun *run,
                GError **error)
{
    static gsize silenced;
    gsize n_nodes = (gsize)n_chosen * (space->encoder->n_numbers + space->encoder->n_groups + 1);
    double cache_bytes = MIN(4.0 * n_chosen * n_chosen, CACHE_MEGABYTES << 20);
    g_autoptr(Job) job = NULL;

    if (g_once_init_enter(&silenced)) {
        svm_set_print_string_function(print_nothing);
        g_once_init_leave(&silenced, TRUE);
    }
    if (!tutti_run_check(run, error) ||
        !tutti_memory_check((double)n_nodes * sizeof(struct svm_node) + cache_bytes, error))
        return FALSE;

    job = job_new(space, truths, n_chosen);
    if (tutti_svm_table_pays(space, n_chosen))
        give_table(job, space, chosen, run);
    else
        give_points(job, space, chosen, n_nodes);
    if (!tutti_run_check(run, error))
        return FALSE;
    if (n_nodes <= MAX_INSTANT_NODES)
        job->model = svm_train(&job->problem, &job->parameter);
    else if (!job_wait(job, run, error))
        return FALSE;

    *offset = read_solution(job->model, space->regression, coefficients, n_chosen);
    return TRUE;
}
