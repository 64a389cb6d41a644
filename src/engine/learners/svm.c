/* Support vector machines with an RBF kernel. There is a machine for each pair of classes, or one
 * for a number. Calling libsvm pair by pair lets the pairs share the threads and the seed decide
 * the probabilities, which libsvm itself would draw from rand(). */
#include "engine/learners/builtin.h"

#include "engine/base/memory.h"
#include "engine/base/note.h"
#include "engine/learners/jobs.h"
#include "engine/learners/recipe.h"
#include "engine/learners/svm-kernel.h"
#include "engine/learners/svm-platt.h"
#include "engine/learners/svm-sample.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* No pair is ever certain, so that the odds against a class stay finite. */
#define MAX_LOG_ODDS 16

#define MOST_TABLE_BYTES 2e9

typedef struct {
    guint first, second; /* Places among the present classes. */
    double offset;
    TuttiSigmoid sigmoid; /* Of the first. */
} Machine;

typedef struct {
    TuttiModel model;
    TuttiEncoder *encoder;
    TuttiKernel kernel; /* Of the support vectors, class by class. */
    guint n_present;
    guint *present; /* NULL for a number. */
    guint *starts;  /* Where each present class's support vectors start, and the last's end. */
    guint n_machines;
    Machine *machines;
    /* By opposing class, then by point: a point's coefficient in its machine against that class. */
    float *coefficients;
    double mean, scale; /* Of a numeric target. */
} Svm;

typedef struct {
    Svm *model;
    const TuttiTarget *target;
    const TuttiSvmSample *sample;
    TuttiSvmSpace space;
} Training;

/* Lists the copies that a machine trains on, and counts them. */
static guint
gather(const Training *self, const Machine *machine, guint32 *chosen, double *truths)
{
    const TuttiSvmSample *sample = self->sample;
    guint n = 0;

    for (guint side = 0; side < (self->space.regression ? 1 : 2); side++) {
        guint place = side == 0 ? machine->first : machine->second;

        for (guint i = sample->starts[place]; i < sample->starts[place + 1]; i++, n++) {
            chosen[n] = sample->copies[i];
            truths[n] = side == 0 ? 1 : -1;
            if (self->space.regression)
                truths[n] = (self->target->values[sample->rows[chosen[n]]] - self->model->mean) /
                            self->model->scale;
        }
    }
    return n;
}

static gboolean
train_machine(guint index, const TuttiRun *run, gpointer data, GError **error)
{
    const Training *self = data;
    Machine *machine = &self->model->machines[index];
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
keep_support(Svm *self, const TuttiSvmSpace *space, const TuttiSvmSample *sample)
{
    g_autofree guint32 *kept = g_new0(guint32, sample->n_points);
    gsize n_kept = 0;

    self->starts = g_new0(guint, self->n_present + 1);
    for (guint point = 0, place = 0; point < sample->n_points; point++) {
        gboolean supports = FALSE;

        place += place + 1 < self->n_present && point == sample->copies[sample->starts[place + 1]];
        for (gsize other = 0; other < self->n_present && !supports; other++)
            supports = self->coefficients[other * sample->n_points + point] != 0;
        if (supports)
            kept[n_kept++] = point;
        self->starts[place + 1] = n_kept;
    }
    for (gsize other = 0; other < self->n_present; other++) {
        for (gsize i = 0; i < n_kept; i++)
            self->coefficients[other * n_kept + i] =
                self->coefficients[other * sample->n_points + kept[i]];
    }
    self->kernel = tutti_kernel_new(space, kept, n_kept);
}

/* What the support vectors of one class add to its machine against another. */
static double
pull(const Svm *self, guint place, gsize opponent, const float *closeness)
{
    gsize start = self->starts[place];

    return tutti_kernel_weigh(self->coefficients + opponent * self->kernel.n_points + start,
                              closeness + start, self->starts[place + 1] - start);
}

/* A class's probability is 1 / (1 + the sum of the odds against it in its pairs), normalised. That
 * is exact where the pairs agree with each other (Price, Knerr, Personnaz and Dreyfus, 1994). */
static void
couple_pairs(const Svm *self, const float *closeness, double *out)
{
    double total = 0;

    memset(out, 0, self->model.n_outputs * sizeof *out);
    for (guint m = 0; m < self->n_machines; m++) {
        const Machine *machine = &self->machines[m];
        double decision = machine->offset + pull(self, machine->first, machine->second, closeness) +
                          pull(self, machine->second, machine->first, closeness);
        double logit = machine->sigmoid.slope * decision + machine->sigmoid.intercept;
        double odds = exp(CLAMP(logit, -MAX_LOG_ODDS, MAX_LOG_ODDS));

        out[self->present[machine->first]] += 1 / odds;
        out[self->present[machine->second]] += odds;
    }
    for (guint k = 0; k < self->n_present; k++) {
        out[self->present[k]] = 1 / (1 + out[self->present[k]]);
        total += out[self->present[k]];
    }
    for (guint k = 0; k < self->n_present; k++)
        out[self->present[k]] /= total;
}

static void
predict_block(const Svm *self, const TuttiDataset *dataset, TuttiRows rows, gsize start,
              double *out)
{
    const TuttiKernel *kernel = &self->kernel;
    gsize n = MIN(rows.n - start, TUTTI_KERNEL_ROWS);
    g_auto(TuttiEncodedRows) points = tutti_encoded_rows_new(self->encoder, n);
    g_autofree float *closeness = g_new(float, n * kernel->stride + 1);

    tutti_encoder_write(self->encoder, dataset, rows, start, n, points);
    tutti_kernel_evaluate(kernel, &points, (TuttiRows){NULL, n}, closeness);
    for (gsize i = 0; i < n; i++) {
        const float *own = closeness + i * kernel->stride;

        if (self->present != NULL)
            couple_pairs(self, own, out + (start + i) * self->model.n_outputs);
        else
            out[start + i] =
                self->mean + self->scale * (self->machines->offset + pull(self, 0, 0, own));
    }
}

static void
svm_model_predict(const TuttiModel *model, const TuttiDataset *dataset, TuttiRows rows, double *out,
                  const TuttiRun *run)
{
#pragma omp parallel for num_threads(tutti_run_threads(run)) if (rows.n > 4 * TUTTI_KERNEL_ROWS)
    for (gsize start = 0; start < rows.n; start += TUTTI_KERNEL_ROWS)
        if (!tutti_run_is_cancelled(run))
            predict_block((const Svm *)model, dataset, rows, start, out);
}

static void
svm_model_clear(TuttiModel *model)
{
    Svm *self = (Svm *)model;

    tutti_encoder_free(self->encoder);
    tutti_kernel_clear(&self->kernel);
    g_free(self->present);
    g_free(self->starts);
    g_free(self->machines);
    g_free(self->coefficients);
}

static void
list_machines(Svm *self, const TuttiFit *fit, const TuttiSvmSample *sample)
{
    const TuttiTarget *target = fit->dataset->target;

    self->n_present = sample->n_present;
    self->machines = g_new0(Machine, self->n_present * (self->n_present - 1) / 2 + 1);
    if (target->n_classes == 0) {
        TuttiWeightedMoments spread = tutti_fit_moments(fit, target->values);

        self->n_machines = 1;
        self->mean = spread.mean;
        self->scale = spread.variance > 0 ? sqrt(spread.variance) : 1;
        return;
    }
    self->present = g_memdup2(sample->present, self->n_present * sizeof *self->present);
    for (guint first = 0; first < self->n_present; first++) {
        for (guint second = first + 1; second < self->n_present; second++)
            self->machines[self->n_machines++] = (Machine){first, second};
    }
}

/* What each machine may spend on a table. A fit with one thread may be one of many. */
static double
share_memory(const Svm *self, const TuttiRun *run)
{
    guint n_threads = tutti_run_threads(run);
    guint n_at_once =
        n_threads > 1 ? CLAMP(self->n_machines, 1, n_threads) : g_get_num_processors();

    return MIN(MOST_TABLE_BYTES, (double)tutti_memory_available() / 2 / n_at_once);
}

static TuttiModel *
svm_model_fit(const TuttiFit *fit, GError **error)
{
    static const TuttiModelClass klass = {svm_model_predict, svm_model_clear};
    guint max_rows = (guint)tutti_fit_number(fit, "max-rows");
    g_auto(TuttiSvmSample) sample = tutti_svm_sample_new(fit, max_rows);
    Svm *self = tutti_model_new(sizeof *self, &klass, tutti_fit_n_outputs(fit));
    g_autoptr(TuttiModel) model = &self->model;
    g_auto(TuttiEncodedRows) points = {0};
    Training training = {self, fit->dataset->target, &sample};

    self->encoder = tutti_encoder_new(fit);
    if (!tutti_encoder_apply(self->encoder, fit->dataset, (TuttiRows){sample.rows, sample.n_points},
                             fit->run, &points, error) ||
        !tutti_memory_check((double)sample.n_points * sample.n_present * sizeof(float), error))
        return NULL;
    list_machines(self, fit, &sample);
    self->coefficients = g_malloc0_n(sample.n_points, sample.n_present * sizeof(float));

    training.space = (TuttiSvmSpace){self->encoder, points, self->present == NULL,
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
             TUTTI_PARAM_REAL, "1", .min = 0.001, .max = 10000},
            {"gamma", N_("Gamma"),
             N_("Larger values shorten the reach of each row. 0 chooses it from the data."),
             TUTTI_PARAM_REAL, "0", .min = 0, .max = 1000},
            {"epsilon", N_("Epsilon"),
             N_("Errors smaller than this, in standard deviations of the target, cost nothing."),
             TUTTI_PARAM_REAL, "0.1", .min = 0, .max = 10, .only_for = TUTTI_TASK_REGRESSION},
            {"max-rows", N_("Most rows"), N_("With more rows than this, it trains on a sample."),
             TUTTI_PARAM_INTEGER, "20000", .min = 100, .max = 1e6},
            {NULL},
        },
    .fit = svm_model_fit,
};
