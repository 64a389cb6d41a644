#include "engine/learners/network/descent.h"

#include "engine/base/machine.h"

#include <math.h>

#define MOMENTUM 0.9F
#define VARIANCE_MEMORY 0.99F
#define EPSILON 1e-8F
/* Added to every gradient, so that an idle weight's moments never become subnormal and slow. */
#define HUM 1e-15F
#define WARM_UP_STEPS 20
/* The average looks back over about this share of the steps so far. */
#define AVERAGED_SHARE 0.2F

static float *
new_floats(gsize count)
{
    return g_aligned_alloc0(count + 1, sizeof(float), 64);
}

static gsize
layer_size(const TuttiDescent *self)
{
    return (gsize)self->batch_size * self->shape->widest;
}

double
tutti_descent_bytes(const TuttiNetworkShape *shape, guint batch_size)
{
    return sizeof(float) * (6.0 * (double)shape->n_weights +
                            (double)batch_size * (shape->layers[0].n_inputs +
                                                  2.0 * shape->n_layers * shape->widest));
}

/* The last layer starts at 0, so that learning sets out from the baseline. */
static void
draw_weights(TuttiDescent *self, const float *start, guint n_scores)
{
    const TuttiDenseLayer *last = &self->shape->layers[self->shape->n_layers - 1];

    for (const TuttiDenseLayer *layer = self->shape->layers; layer < last; layer++) {
        double bound = 0.5 / sqrt(layer->n_inputs);

        for (gsize i = 0; i < (gsize)layer->n_inputs * layer->n_outputs; i++)
            self->weights[layer->start + i] =
                (float)(bound * (2 * tutti_random_uniform(&self->random) - 1));
    }
    memcpy(self->weights + self->shape->n_weights - last->n_outputs, start,
           n_scores * sizeof *start);
    memcpy(self->average, self->weights, self->shape->n_weights * sizeof(float));
}

TuttiDescent *
tutti_descent_new(const TuttiNetworkShape *shape, TuttiDescentSettings settings, guint batch_size,
                  const float *start, guint n_scores, guint64 seed)
{
    TuttiDescent *self = g_new(TuttiDescent, 1);

    *self = (TuttiDescent){shape, settings, batch_size, .random = {seed}};
    self->inputs = new_floats((gsize)batch_size * shape->layers[0].n_inputs);
    self->outputs = new_floats(shape->n_layers * layer_size(self));
    self->slopes = new_floats(layer_size(self));
    self->weights = new_floats(5 * shape->n_weights);
    self->average = self->weights + shape->n_weights;
    self->gradient = self->average + shape->n_weights;
    self->momentum = self->gradient + shape->n_weights;
    self->variance = self->momentum + shape->n_weights;
    self->transposed = new_floats((gsize)shape->widest * shape->widest);
    draw_weights(self, start, n_scores);
    return self;
}

void
tutti_descent_free(TuttiDescent *self)
{
    g_aligned_free(self->inputs);
    g_aligned_free(self->outputs);
    g_aligned_free(self->slopes);
    g_aligned_free(self->weights);
    g_aligned_free(self->transposed);
    g_free(self);
}

static const float *
find_inputs(const TuttiDescent *self, guint layer, gsize *stride)
{
    *stride = layer == 0 ? self->shape->layers[0].n_inputs : self->shape->widest;
    return layer == 0 ? self->inputs : self->outputs + (layer - 1) * layer_size(self);
}

/* Rectifies, and drops each unit by chance. */
TUTTI_INLINE void
activate_body(float *restrict units, guint count, guint32 seed, float dropout)
{
    gint32 least = (gint32)(dropout * 0x1p31F);
    float gain = 1 / (1 - dropout);

#pragma omp simd
    for (guint j = 0; j < count; j++) {
        guint32 mixed = (seed + j) * 0x9e3779b1U;
        gint32 bits = tutti_float_bits(units[j] * gain);

        mixed = (mixed ^ mixed >> 15) * 0x85ebca6bU;
        units[j] = tutti_bits_float(bits & -(bits > 0) & -((gint32)(mixed >> 1) >= least));
    }
    units[count] = 1;
}

TUTTI_KERNEL(activate, (float *units, guint count, guint32 seed, float dropout),
             (units, count, seed, dropout))

float *
tutti_descent_score(TuttiDescent *self)
{
    float *outputs = NULL;

    for (guint i = 0; i < self->shape->n_layers; i++) {
        const TuttiDenseLayer *layer = &self->shape->layers[i];
        gsize stride;
        const float *inputs = find_inputs(self, i, &stride);

        outputs = self->outputs + i * layer_size(self);
        for (gsize row = 0; row < self->batch_size; row++) {
            float *own = outputs + row * self->shape->widest;

            tutti_sum_rows(self->weights + layer->start, layer->n_outputs, inputs + row * stride, 1,
                           layer->n_inputs, own);
            if (i + 1 < self->shape->n_layers)
                activate(own, layer->n_outputs, (guint32)tutti_random_next(&self->random),
                         self->settings.dropout);
        }
    }
    return outputs;
}

/* Turns the outputs of the layer below into their slopes. A unit that was off has none. */
static void
pass_back(TuttiDescent *self, guint index)
{
    const TuttiDenseLayer *layer = &self->shape->layers[index];
    guint n_units = layer->n_inputs - 1;
    float gain = 1 / (1 - self->settings.dropout),
          *passed = self->outputs + index * layer_size(self);

    for (gsize j = 0; j < n_units; j++)
        for (gsize k = 0; k < layer->n_outputs; k++)
            self->transposed[k * n_units + j] =
                gain * self->weights[layer->start + j * layer->n_outputs + k];
    for (gsize row = 0; row < self->batch_size; row++) {
        float *units = self->outputs + (index - 1) * layer_size(self) + row * self->shape->widest;

        tutti_sum_rows(self->transposed, n_units, self->slopes + row * layer->n_outputs, 1,
                       layer->n_outputs, passed);
#pragma omp simd
        for (guint j = 0; j < n_units; j++)
            units[j] =
                tutti_bits_float(tutti_float_bits(passed[j]) & -(tutti_float_bits(units[j]) > 0));
    }
}

TUTTI_INLINE void
update_body(TuttiDescent *self, float rate, float kept, float averaged)
{
    float *restrict weights = self->weights, *restrict average = self->average;
    float *restrict momentum = self->momentum, *restrict variance = self->variance;
    const float *restrict gradient = self->gradient;
    gsize n_weights = self->shape->n_weights;

#pragma omp simd
    for (gsize i = 0; i < n_weights; i++) {
        float slope = gradient[i] + HUM;

        momentum[i] += (1 - MOMENTUM) * (slope - momentum[i]);
        variance[i] += (1 - VARIANCE_MEMORY) * (slope * slope - variance[i]);
        weights[i] = kept * weights[i] - rate * momentum[i] / (sqrtf(variance[i]) + EPSILON);
        average[i] += averaged * (weights[i] - average[i]);
    }
}

TUTTI_KERNEL(update, (TuttiDescent * self, float rate, float kept, float averaged),
             (self, rate, kept, averaged))

void
tutti_descent_step(TuttiDescent *self)
{
    float n_steps = (float)++self->n_steps;
    float rate = self->settings.rate * MIN(n_steps / WARM_UP_STEPS, 1);

    for (guint i = self->shape->n_layers; i-- > 0;) {
        const TuttiDenseLayer *layer = &self->shape->layers[i];
        gsize stride;
        const float *inputs = find_inputs(self, i, &stride);

        for (gsize row = 0; row < self->batch_size; row++)
            memcpy(self->slopes + row * layer->n_outputs,
                   self->outputs + i * layer_size(self) + row * self->shape->widest,
                   layer->n_outputs * sizeof(float));
        for (gsize j = 0; j < layer->n_inputs; j++)
            tutti_sum_rows(self->slopes, layer->n_outputs, inputs + j, stride, self->batch_size,
                           self->gradient + layer->start + j * layer->n_outputs);
        if (i > 0)
            pass_back(self, i);
    }
    update(self, rate, 1 - rate * self->settings.decay, 1 / (1 + AVERAGED_SHARE * n_steps));
}
