#include "engine/learners/svm-model.h"

#include "engine/base/variant.h"

#include <math.h>

/* No pair is ever certain, so that the odds against a class stay finite. */
#define MAX_LOG_ODDS 16

/* For a machine: its offset, and its sigmoid's slope and intercept. */
#define N_STORED_NUMBERS 3

static guint
count_machines(const TuttiOutcomes *outcomes)
{
    return outcomes->present != NULL ? outcomes->n_present * (outcomes->n_present - 1) / 2 : 1;
}

void
tutti_svm_list_machines(TuttiSvm *self)
{
    TuttiSvmMachine *machine;

    self->n_machines = count_machines(&self->outcomes);
    self->machines = machine = g_new0(TuttiSvmMachine, self->n_machines + 1);
    for (guint first = 0; first < self->outcomes.n_present; first++) {
        for (guint second = first + 1; second < self->outcomes.n_present; second++)
            *machine++ = (TuttiSvmMachine){first, second};
    }
}

/* What the support vectors of one class add to its machine against another. */
static double
pull(const TuttiSvm *self, guint place, gsize opponent, const float *closeness)
{
    gsize start = self->starts[place];

    return tutti_kernel_weigh(self->coefficients + opponent * self->kernel.n_points + start,
                              closeness + start, self->starts[place + 1] - start);
}

/* A class's probability is 1 / (1 + the sum of the odds against it in its pairs), normalised. That
 * is exact where the pairs agree with each other (Price, Knerr, Personnaz and Dreyfus, 1994). */
static void
couple_pairs(const TuttiSvm *self, const float *closeness, double *out)
{
    double total = 0;

    memset(out, 0, self->model.n_outputs * sizeof *out);
    for (guint m = 0; m < self->n_machines; m++) {
        const TuttiSvmMachine *machine = &self->machines[m];
        double decision = machine->offset + pull(self, machine->first, machine->second, closeness) +
                          pull(self, machine->second, machine->first, closeness);
        double logit = machine->sigmoid.slope * decision + machine->sigmoid.intercept;
        double odds = exp(CLAMP(logit, -MAX_LOG_ODDS, MAX_LOG_ODDS));

        out[self->outcomes.present[machine->first]] += 1 / odds;
        out[self->outcomes.present[machine->second]] += odds;
    }
    for (guint k = 0; k < self->outcomes.n_present; k++) {
        out[self->outcomes.present[k]] = 1 / (1 + out[self->outcomes.present[k]]);
        total += out[self->outcomes.present[k]];
    }
    for (guint k = 0; k < self->outcomes.n_present; k++)
        out[self->outcomes.present[k]] /= total;
}

static void
predict_block(const TuttiSvm *self, const TuttiDataset *dataset, TuttiRows rows, gsize start,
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

        if (self->outcomes.present != NULL)
            couple_pairs(self, own, out + (start + i) * self->model.n_outputs);
        else
            out[start + i] = tutti_outcomes_value(&self->outcomes,
                                                  self->machines->offset + pull(self, 0, 0, own));
    }
}

static void
svm_model_predict(const TuttiModel *model, const TuttiDataset *dataset, TuttiRows rows, double *out,
                  const TuttiRun *run)
{
#pragma omp parallel for num_threads(tutti_run_threads(run)) if (rows.n > 4 * TUTTI_KERNEL_ROWS)
    for (gsize start = 0; start < rows.n; start += TUTTI_KERNEL_ROWS)
        if (!tutti_run_is_cancelled(run))
            predict_block((const TuttiSvm *)model, dataset, rows, start, out);
}

static void
svm_model_clear(TuttiModel *model)
{
    TuttiSvm *self = (TuttiSvm *)model;

    g_clear_pointer(&self->encoder, tutti_encoder_free);
    tutti_outcomes_clear(&self->outcomes);
    tutti_kernel_clear(&self->kernel);
    g_free(self->starts);
    g_free(self->machines);
    g_free(self->coefficients);
}

static gsize
svm_model_count_bytes(const TuttiModel *model)
{
    const TuttiSvm *self = (const TuttiSvm *)model;
    const TuttiKernel *kernel = &self->kernel;

    return sizeof *self + tutti_encoder_count_bytes(self->encoder) +
           self->n_machines * sizeof *self->machines +
           kernel->stride * sizeof(float) *
               (kernel->n_numbers + kernel->n_groups + self->outcomes.n_present);
}

/* GVariant has no single precision, so floats are stored as their bits. */
static void
svm_model_store(const TuttiModel *model, GVariantBuilder *record)
{
    const TuttiSvm *self = (const TuttiSvm *)model;
    const TuttiKernel *kernel = &self->kernel;
    g_auto(TuttiEncodedRows) points = tutti_encoded_rows_new(self->encoder, kernel->n_points);
    gsize n_numbers = (gsize)N_STORED_NUMBERS * self->n_machines;
    g_autofree double *numbers = g_new(double, n_numbers + 1);

    tutti_kernel_copy_points(kernel, points);
    for (gsize m = 0; m < self->n_machines; m++) {
        numbers[N_STORED_NUMBERS * m] = self->machines[m].offset;
        numbers[N_STORED_NUMBERS * m + 1] = self->machines[m].sigmoid.slope;
        numbers[N_STORED_NUMBERS * m + 2] = self->machines[m].sigmoid.intercept;
    }
    tutti_encoder_store(self->encoder, record);
    tutti_outcomes_store(&self->outcomes, record);
    tutti_variant_put(record, "gamma", g_variant_new_double(kernel->gamma));
    tutti_variant_put_array(record, "starts", "u", self->starts, self->outcomes.n_present + 1);
    tutti_variant_put_array(record, "vector-numbers", "u", points.numbers,
                            kernel->n_points * kernel->n_numbers);
    tutti_variant_put_array(record, "vector-slots", "i", points.slots,
                            kernel->n_points * kernel->n_groups);
    tutti_variant_lend_array(record, "coefficients", "u", self->coefficients,
                             kernel->n_points * self->outcomes.n_present);
    tutti_variant_put_array(record, "machines", "d", numbers, n_numbers);
}

static float *
dup_finite_floats(GVariant *record, const char *key, gsize n)
{
    g_autofree float *floats = tutti_variant_dup_array(record, key, "u", n);

    for (gsize i = 0; floats != NULL && i < n; i++)
        if (!isfinite(floats[i]))
            return NULL;
    return g_steal_pointer(&floats);
}

/* A vector's slots are only ever compared, so any numbers will do for them. */
static gboolean
restore_vectors(TuttiSvm *self, GVariant *record)
{
    const TuttiEncoder *encoder = self->encoder;
    guint n_present = self->outcomes.n_present;
    g_auto(TuttiEncodedRows) points = {0};
    double gamma = NAN;
    gsize n_points;

    tutti_variant_read(record, "gamma", "d", &gamma);
    self->starts = tutti_variant_dup_array(record, "starts", "u", n_present + 1);
    if (self->starts == NULL || self->starts[0] != 0 || !(gamma >= 0 && gamma <= G_MAXFLOAT))
        return FALSE;
    for (guint place = 0; place < n_present; place++)
        if (self->starts[place] > self->starts[place + 1])
            return FALSE;

    n_points = self->starts[n_present];
    self->coefficients = dup_finite_floats(record, "coefficients", n_points * n_present);
    points.numbers = dup_finite_floats(record, "vector-numbers", n_points * encoder->n_numbers);
    points.slots =
        tutti_variant_dup_array(record, "vector-slots", "i", n_points * encoder->n_groups);
    if (self->coefficients == NULL || points.numbers == NULL || points.slots == NULL)
        return FALSE;
    self->kernel = tutti_kernel_new(&(TuttiSvmSpace){encoder, points, .gamma = gamma},
                                    (TuttiRows){NULL, n_points});
    return TRUE;
}

static gboolean
restore_machines(TuttiSvm *self, GVariant *record)
{
    g_autofree double *numbers = tutti_variant_dup_bounded(
        record, "machines", (gsize)N_STORED_NUMBERS * count_machines(&self->outcomes), G_MAXDOUBLE);

    if (numbers == NULL)
        return FALSE;
    tutti_svm_list_machines(self);
    for (gsize m = 0; m < self->n_machines; m++) {
        const double *own = numbers + N_STORED_NUMBERS * m;

        self->machines[m].offset = own[0];
        self->machines[m].sigmoid = (TuttiSigmoid){own[1], own[2]};
    }
    return TRUE;
}

static TuttiModel *
svm_model_restore(GVariant *record, const TuttiSchema *schema)
{
    TuttiSvm *self =
        tutti_model_new(sizeof *self, &tutti_svm_class, tutti_schema_n_outputs(schema));
    g_autoptr(TuttiModel) model = &self->model;

    self->encoder = tutti_encoder_restore(record, schema);
    if (self->encoder == NULL || !tutti_outcomes_restore(&self->outcomes, record, schema) ||
        !restore_vectors(self, record) || !restore_machines(self, record))
        return NULL;
    return g_steal_pointer(&model);
}

const TuttiModelClass tutti_svm_class = {
    .predict = svm_model_predict,
    .clear = svm_model_clear,
    .count_bytes = svm_model_count_bytes,
    .id = "svm",
    .store = svm_model_store,
    .restore = svm_model_restore,
};
