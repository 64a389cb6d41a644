/* Each network sets aside another fifth of the rows, and keeps the weights that predicted it best.
 * So together they learn from every row. */
#include "engine/base/memory.h"
#include "engine/learners/builtin.h"
#include "engine/learners/held-out.h"
#include "engine/learners/jobs.h"
#include "engine/learners/network/descent.h"
#include "engine/learners/network/model.h"
#include "engine/learners/recipe.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define N_PARTS 5
#define MOST_CHECKED_ROWS 4000
#define LEAST_STEPS_A_CHECK 8
#define MOST_STEPS_A_CHECK 200
/* It stops once it has gone this share of its steps, and this many checks, without getting better.
 */
#define PATIENCE_SHARE 0.5
#define LEAST_PATIENCE 10

typedef struct {
    const TuttiFit *fit;
    TuttiNetwork *model;
    TuttiEncodedRows points;
    TuttiDescentSettings settings;
    guint batch_size;
    float *truths; /* By position: a standardised value, or a place among the present classes. */
    float *start;
    double mean_weight;
} Training;

static void
write_inputs(const Training *self, gsize position, float *inputs)
{
    tutti_network_inputs_write(
        &self->model->inputs,
        tutti_encoded_rows_from(&self->points, self->model->inputs.encoder, position), inputs);
}

/* Returns the row's loss, and writes its slope by each score. `room` is for a number a score. */
static double
find_loss(const Training *self, gsize position, const float *scores, double *room)
{
    guint n_scores = self->model->outcomes.n_present, truth;
    double top, total;

    if (self->model->outcomes.present == NULL) {
        room[0] = scores[0] - self->truths[position];
        return room[0] * room[0];
    }
    truth = (guint)self->truths[position];
    for (guint k = 0; k < n_scores; k++)
        room[k] = scores[k];
    total = tutti_softmax_and_sum(room, n_scores, &top);
    room[truth] -= 1;
    return top + log(total) - scores[truth];
}

static void
learn_batch(const Training *self, TuttiDescent *descent, const guint32 *positions, double *room)
{
    const TuttiNetworkShape *shape = descent->shape;
    guint n_scores = self->model->outcomes.n_present;
    float *scores;

    for (gsize i = 0; i < descent->batch_size; i++)
        write_inputs(self, positions[i], descent->inputs + i * self->model->inputs.width);
    scores = tutti_descent_score(descent);
    for (gsize i = 0; i < descent->batch_size; i++, scores += shape->widest) {
        double weight =
            tutti_fit_weight(self->fit, positions[i]) / self->mean_weight / descent->batch_size;

        find_loss(self, positions[i], scores, room);
        memset(scores, 0, shape->layers[shape->n_layers - 1].n_outputs * sizeof *scores);
        /* A slope too small to matter is 0, which is quicker. */
        for (guint k = 0; k < n_scores; k++)
            scores[k] = fabs(room[k]) > 1e-6 ? (float)(weight * room[k]) : 0;
    }
    tutti_descent_step(descent);
}

static double
check(const Training *self, TuttiDescent *descent, const GArray *positions, double *room)
{
    double loss = 0;

    for (guint i = 0; i < MIN(positions->len, MOST_CHECKED_ROWS); i++) {
        gsize position = g_array_index(positions, guint32, i);

        write_inputs(self, position, descent->inputs);
        loss += tutti_fit_weight(self->fit, position) *
                find_loss(self, position,
                          tutti_network_score(descent->shape, descent->average, descent->inputs,
                                              descent->outputs),
                          room);
    }
    return loss;
}

static GArray *
list_positions(const TuttiFit *fit, const gboolean *held, gboolean wanted, TuttiRandom *random)
{
    GArray *positions = g_array_new(FALSE, FALSE, sizeof(guint32));

    /* Too few rows to set any aside are both learned from and checked on. */
    for (guint32 i = 0; i < fit->rows.n; i++)
        if (tutti_fit_weight(fit, i) > 0 && (held == NULL || held[i] == wanted))
            g_array_append_val(positions, i);
    tutti_random_shuffle(random, (guint32 *)positions->data, positions->len);
    return positions;
}

static gboolean
train_network(guint index, const TuttiRun *run, gpointer data, GError **error)
{
    const Training *self = data;
    const TuttiNetwork *model = self->model;
    TuttiRandom random = {tutti_seed_derive(self->fit->seed, index)};
    g_autofree gboolean *held = tutti_fit_hold_out(self->fit, index, N_PARTS);
    g_autoptr(GArray) learned = list_positions(self->fit, held, FALSE, &random);
    g_autoptr(GArray) checked = list_positions(self->fit, held, TRUE, &random);
    guint batch_size = MIN(self->batch_size, learned->len), n_batches = learned->len / batch_size;
    guint period = CLAMP(n_batches, LEAST_STEPS_A_CHECK, MOST_STEPS_A_CHECK);
    guint64 n_steps = (guint64)tutti_fit_number(self->fit, "steps"), best_step = 0;
    g_autoptr(TuttiDescent) descent =
        tutti_descent_new(&model->shape, self->settings, batch_size, self->start,
                          model->outcomes.n_present, tutti_random_next(&random));
    g_autofree double *room = g_new(double, model->outcomes.n_present);
    float *best = model->weights + index * model->shape.n_weights;
    double least_loss = INFINITY;

    for (guint64 step = 0; !tutti_run_is_cancelled(run); step++) {
        if (step % period == 0 || step == n_steps) {
            double loss = check(self, descent, checked, room);

            if (loss < least_loss) {
                least_loss = loss;
                best_step = step;
                for (gsize i = 0; i < model->shape.n_weights; i++)
                    best[i] = CLAMP(descent->average[i], -TUTTI_MAX_NETWORK_WEIGHT,
                                    TUTTI_MAX_NETWORK_WEIGHT);
            }
            if (step == n_steps || (double)(step - best_step) >=
                                       MAX(PATIENCE_SHARE * (double)step, LEAST_PATIENCE * period))
                break;
            tutti_run_report(run, (double)step / (double)n_steps);
        }
        if (step % n_batches == 0)
            tutti_random_shuffle(&random, (guint32 *)learned->data, learned->len);
        learn_batch(self, descent, (guint32 *)learned->data + step % n_batches * batch_size, room);
    }

    return tutti_run_check(run, error);
}

/* Fills the model's outcomes, the truths and the scores of the baseline. */
static void
read_target(Training *self)
{
    const TuttiFit *fit = self->fit;
    const TuttiTarget *target = fit->dataset->target;
    TuttiOutcomes *outcomes = &self->model->outcomes;
    g_autofree double *shares = g_new(double, tutti_fit_n_outputs(fit));
    g_autofree guint *places = g_new(guint, tutti_fit_n_outputs(fit));

    *outcomes = target->n_classes > 0 ? tutti_outcomes_of_classes(fit, places, shares)
                                      : tutti_outcomes_of_numbers(fit);
    for (guint k = 0; target->n_classes > 0 && k < outcomes->n_present; k++)
        self->start[k] = (float)log(MAX(shares[k], 1e-15));
    for (gsize i = 0; i < fit->rows.n; i++) {
        gsize row = tutti_rows_at(fit->rows, i);

        self->truths[i] = target->n_classes > 0
                              ? (float)places[target->classes[row]]
                              : (float)((target->values[row] - outcomes->mean) / outcomes->scale);
        self->mean_weight += tutti_fit_weight(fit, i) / (double)fit->rows.n;
    }
}

static TuttiModel *
fit_network(const TuttiFit *fit, GError **error)
{
    TuttiNetwork *network =
        tutti_model_new(sizeof *network, &tutti_network_class, tutti_fit_n_outputs(fit));
    g_autoptr(TuttiModel) model = &network->model;
    TuttiEncoder *encoder = network->inputs.encoder = tutti_encoder_new(fit);
    g_auto(TuttiEncodedRows) points = {0};
    g_autofree float *truths = g_new(float, fit->rows.n), *start = g_new0(float, model->n_outputs);
    Training self = {fit,
                     network,
                     .settings = {(float)tutti_fit_number(fit, "rate"),
                                  (float)tutti_fit_number(fit, "decay"),
                                  (float)tutti_fit_number(fit, "dropout")},
                     .batch_size = CLAMP((guint)(1.5 * sqrt((double)fit->rows.n)), 32, 256),
                     .truths = truths,
                     .start = start};

    if (!tutti_encoder_apply(encoder, fit->dataset, fit->rows, fit->run, &points, error))
        return NULL;
    self.points = points;
    read_target(&self);
    network->inputs =
        tutti_network_inputs_fit(fit, encoder, &points, (guint)tutti_fit_number(fit, "ramps"));
    network->shape =
        tutti_network_shape(network->inputs.width, (guint)tutti_fit_number(fit, "layers"),
                            (guint)tutti_fit_number(fit, "units"), network->outcomes.n_present);
    network->n_networks = (guint)tutti_fit_number(fit, "networks");
    if (!tutti_memory_check(
            (double)(network->n_networks * network->shape.n_weights * sizeof(float)) +
                tutti_run_threads(fit->run) *
                    (tutti_descent_bytes(&network->shape, self.batch_size) +
                     16.0 * (double)fit->rows.n),
            error))
        return NULL;
    network->weights = g_new0(float, network->n_networks * network->shape.n_weights);
    return tutti_jobs_run(network->n_networks, TRUE, train_network, &self, fit->run, error)
               ? g_steal_pointer(&model)
               : NULL;
}

static const TuttiParam params[] = {
    {"networks", N_("Networks"), N_("How many are trained and averaged."), TUTTI_PARAM_INTEGER, "5",
     NULL, 1, TUTTI_MAX_NETWORKS},
    {"layers", N_("Hidden layers"), N_("How many layers lie between the features and the answer."),
     TUTTI_PARAM_INTEGER, "2", NULL, 1, TUTTI_MAX_HIDDEN_LAYERS, .tuned = {1, 3}},
    {"units", N_("Units"), N_("In each hidden layer; rounded up to a multiple of 8."),
     TUTTI_PARAM_INTEGER, "64", NULL, 8, TUTTI_MAX_UNITS},
    {"ramps", N_("Ramps"),
     N_("Cuts each number into this many ranges, so that sharp turns are easier to learn."),
     TUTTI_PARAM_INTEGER, "8", NULL, 0, 64, .tuned = {0, 16}},
    {"rate", N_("Learning rate"), N_("How far each step moves the weights."), TUTTI_PARAM_REAL,
     "0.004", NULL, 0.00001, 0.1, .tuned = {0.001, 0.015}},
    {"dropout", N_("Dropout"), N_("The share of the units that each training row goes without."),
     TUTTI_PARAM_REAL, "0.05", NULL, 0, 0.9, .tuned = {0, 0.4}},
    {"decay", N_("Weight decay"), N_("Draws the weights towards 0."), TUTTI_PARAM_REAL, "0.05",
     NULL, 0, 5, .tuned = {0.005, 1}},
    {"steps", N_("Most steps"),
     N_("A network stops sooner once the rows that it set aside get no better."),
     TUTTI_PARAM_INTEGER, "3000", NULL, 1, 1e7},
    {NULL},
};

const TuttiLearner tutti_learner_network = {
    .id = "network",
    .title = N_("Neural network"),
    .help = N_("Layers of simple units learn smooth curves and mixtures of features, which trees "
               "can only approach in steps."),
    .family = TUTTI_FAMILY_SINGLE,
    .params = params,
    .fit = fit_network,
};
