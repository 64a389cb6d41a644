/* Support vector machines with an RBF kernel. There is a machine for each pair of classes, or one
 * for a number. Calling libsvm pair by pair lets the pairs share the threads and the seed decide
 * the probabilities, which libsvm itself would draw from rand(). */
#include "engine/learners/builtin.h"

#include "engine/base/memory.h"
#include "engine/base/note.h"
#include "engine/learners/jobs.h"
#include "engine/learners/recipe.h"
#include "engine/learners/svm-model.h"
#include "engine/learners/svm-sample.h"

#include <glib/gi18n-lib.h>

#define MOST_TABLE_BYTES 2e9

typedef struct {
    TuttiSvm *model;
    const TuttiTarget *target;
    const TuttiSvmSample *sample;
    TuttiSvmSpace space;
} Training;

/* Lists the copies that a machine trains on, and counts them. */
static guint
gather(const Training *self, const TuttiSvmMachine *machine, guint32 *chosen, double *truths)
{
    const TuttiSvmSample *sample = self->sample;
    guint n = 0;

    for (guint side = 0; side < (self->space.regression ? 1 : 2); side++) {
        guint place = side == 0 ? machine->first : machine->second;

        for (guint i = sample->starts[place]; i < sample->starts[place + 1]; i++, n++) {
            chosen[n] = sample->copies[i];
            truths[n] = side == 0 ? 1 : -1;
            if (self->space.regression)
                truths[n] =
                    (self->target->values[sample->rows[chosen[n]]] - self->model->outcomes.mean) /
                    self->model->outcomes.scale;
        }
    }
    return n;
}

static gboolean
train_machine(guint index, const TuttiRun *run, gpointer data, GError **error)
{
    const Training *self = data;
    TuttiSvmMachine *machine = &self->model->machines[index];
    g_autofree guint32 *chosen = g_new(guint32, self->sample->n_copies);
    g_autofree double *truths = g_new(double, self->sample->n_copies);
    guint n = gather(self, machine, chosen, truths);
    g_autofree double *coefficients = g_new0(double, n);

    if (!tutti_svm_solve(&self->space, chosen, truths, n, coefficients, &machine->offset, run,
                         error))
        return FALSE;
    for (guint i = 0; i < n; i++) {
        gsize opponent = truths[i] > 0 ? machine->second : machine->first;

        self->model->coefficients[opponent * self->sample->n_points + chosen[i]] +=
            (float)coefficients[i];
    }
    return self->space.regression ||
           tutti_svm_calibrate(&self->space, chosen, truths, n, &machine->sigmoid, run, error);
}

/* 1 / (the number of axes × the variance of all coordinates), as scikit-learn's "scale". */
static double
usual_gamma(const TuttiSvmSpace *space, const TuttiSvmSample *sample)
{
    const TuttiEncoder *encoder = space->encoder;
    double sum = 0, squares = 0, spread;

    for (guint i = 0; i < sample->n_copies; i++) {
        gsize point = sample->copies[i];

        for (guint j = 0; j < encoder->n_numbers; j++) {
            double value = space->points.numbers[point * encoder->n_numbers + j];

            sum += value;
            squares += value * value;
        }
        for (guint g = 0; g < encoder->n_groups; g++) {
            sum += space->points.slots[point * encoder->n_groups + g] >= 0;
            squares += space->points.slots[point * encoder->n_groups + g] >= 0;
        }
    }
    sum /= sample->n_copies;
    spread = squares / sample->n_copies - sum * sum / (encoder->n_numbers + encoder->n_slots);
    return spread > 1e-12 ? 1 / spread : 1;
}

/* Drops the points that no machine leans on. */
static void
keep_support(TuttiSvm *self, const TuttiSvmSpace *space, const TuttiSvmSample *sample)
{
    g_autofree guint32 *kept = g_new0(guint32, sample->n_points);
    gsize n_kept = 0;

    self->starts = g_new0(guint, self->outcomes.n_present + 1);
    for (guint point = 0, place = 0; point < sample->n_points; point++) {
        gboolean supports = FALSE;

        place += place + 1 < self->outcomes.n_present &&
                 point == sample->copies[sample->starts[place + 1]];
        for (gsize other = 0; other < self->outcomes.n_present && !supports; other++)
            supports = self->coefficients[other * sample->n_points + point] != 0;
        if (supports)
            kept[n_kept++] = point;
        self->starts[place + 1] = n_kept;
    }
    for (gsize other = 0; other < self->outcomes.n_present; other++) {
        for (gsize i = 0; i < n_kept; i++)
            self->coefficients[other * n_kept + i] =
                self->coefficients[other * sample->n_points + kept[i]];
    }
    self->coefficients = g_renew(float, self->coefficients, self->outcomes.n_present *n_kept + 1);
    self->kernel = tutti_kernel_new(space, (TuttiRows){kept, n_kept});
}

static TuttiOutcomes
describe_target(const TuttiFit *fit, const TuttiSvmSample *sample)
{
    if (fit->dataset->target->n_classes == 0)
        return tutti_outcomes_of_numbers(fit);
    return (TuttiOutcomes){sample->n_present,
                           g_memdup2(sample->present, sample->n_present * sizeof *sample->present)};
}

/* What each machine may spend on a table. A fit with one thread may be one of many. */
static double
share_memory(const TuttiSvm *self, const TuttiRun *run)
{
    guint n_threads = tutti_run_threads(run);
    guint n_at_once =
        n_threads > 1 ? CLAMP(self->n_machines, 1, n_threads) : g_get_num_processors();

    return MIN(MOST_TABLE_BYTES, (double)tutti_memory_available() / 2 / n_at_once);
}

static TuttiModel *
svm_model_fit(const TuttiFit *fit, GError **error)
{
    guint max_rows = (guint)tutti_fit_number(fit, "max-rows");
    g_auto(TuttiSvmSample) sample = tutti_svm_sample_new(fit, max_rows);
    TuttiSvm *self = tutti_model_new(sizeof *self, &tutti_svm_class, tutti_fit_n_outputs(fit));
    g_autoptr(TuttiModel) model = &self->model;
    g_auto(TuttiEncodedRows) points = {0};
    Training training = {self, fit->dataset->target, &sample};

    self->encoder = tutti_encoder_new(fit);
    if (!tutti_encoder_apply(self->encoder, fit->dataset, (TuttiRows){sample.rows, sample.n_points},
                             fit->run, &points, error) ||
        !tutti_memory_check((double)sample.n_points * sample.n_present * sizeof(float), error))
        return NULL;
    self->outcomes = describe_target(fit, &sample);
    tutti_svm_list_machines(self);
    self->coefficients = g_malloc0_n(sample.n_points, sample.n_present * sizeof(float));

    training.space = (TuttiSvmSpace){self->encoder, points, self->outcomes.present == NULL,
                                     .cost = tutti_fit_number(fit, "cost") * sample.copy_weight,
                                     .epsilon = tutti_fit_number(fit, "epsilon")};
    training.space.most_table_bytes = share_memory(self, fit->run);
    training.space.gamma = tutti_fit_number(fit, "gamma") ?: usual_gamma(&training.space, &sample);
    if (!tutti_jobs_run(self->n_machines, TRUE, train_machine, &training, fit->run, error))
        return NULL;
    keep_support(self, &training.space, &sample);
    if (sample.partial)
        tutti_note(model->notes, "trained-on-sample", tutti_arg_count(max_rows), NULL);
    return g_steal_pointer(&model);
}

const TuttiLearner tutti_learner_svm = {
    .id = "svm",
    .title = N_("Support vector machine"),
    .help = N_("Predicts from the training rows that lie nearby, with smooth borders. Slow on many "
               "rows."),
    .params =
        (const TuttiParam[]){
            {"cost", N_("Cost (C)"), N_("Larger values follow the training rows more closely."),
             TUTTI_PARAM_REAL, "1", .min = 0.001, .max = 10000, .tuned = {0.1, 100}},
            {"gamma", N_("Gamma"),
             N_("Larger values shorten the reach of each row. 0 chooses it from the data."),
             TUTTI_PARAM_REAL, "0", .min = 0, .max = 1000, .tuned = {0.001, 1}},
            {"epsilon", N_("Epsilon"),
             N_("Errors smaller than this, in standard deviations of the target, cost nothing."),
             TUTTI_PARAM_REAL, "0.1", .min = 0, .max = 10, .only_for = TUTTI_TASK_REGRESSION,
             .tuned = {0.02, 0.4}},
            {"max-rows", N_("Most rows"), N_("With more rows than this, it trains on a sample."),
             TUTTI_PARAM_INTEGER, "20000", .min = 100, .max = 1e6},
            {NULL},
        },
    .fit = svm_model_fit,
};
