#include "engine/learners/network/inputs.h"

#include "engine/base/variant.h"
#include "engine/metrics/sort.h"

#include <math.h>

/* In standard deviations. */
#define CLIP 3.0F
#define MOST_SLOTS 512
#define MOST_RAMPS_IN_ALL 256
#define MOST_QUANTILE_ROWS 2000
#define NARROWEST_RAMP 1e-6F

static void
lay_out(TuttiNetworkInputs *self)
{
    self->n_slots = MIN(self->encoder->n_slots, MOST_SLOTS);
    self->width = self->encoder->n_numbers * (1 + self->n_ramps) + self->n_slots + 1;
}

static gsize
count_knots(const TuttiNetworkInputs *self)
{
    return (gsize)self->encoder->n_numbers * (self->n_ramps + 1);
}

TuttiNetworkInputs
tutti_network_inputs_fit(const TuttiFit *fit, TuttiEncoder *encoder, const TuttiEncodedRows *points,
                         guint most_ramps)
{
    guint n_numbers = encoder->n_numbers;
    TuttiNetworkInputs self = {encoder, MIN(most_ramps, MOST_RAMPS_IN_ALL / MAX(n_numbers, 1))};
    gsize step = fit->rows.n / MOST_QUANTILE_ROWS | 1;
    g_autofree double *values = g_new(double, fit->rows.n / step + 1);

    self.n_ramps = self.n_ramps > 1 ? self.n_ramps : 0;
    self.knots = g_new0(float, count_knots(&self) + 1);
    for (guint j = 0; self.n_ramps > 0 && j < n_numbers; j++) {
        gsize count = 0;

        for (gsize i = 0; i < fit->rows.n; i += step)
            if (tutti_fit_weight(fit, i) > 0)
                values[count++] = points->numbers[i * n_numbers + j];
        qsort(values, count, sizeof *values, tutti_compare_doubles);
        for (guint k = 0; count > 0 && k <= self.n_ramps; k++)
            self.knots[j * (self.n_ramps + 1) + k] = (float)values[k * (count - 1) / self.n_ramps];
    }
    lay_out(&self);
    return self;
}

void
tutti_network_inputs_clear(TuttiNetworkInputs *self)
{
    g_clear_pointer(&self->encoder, tutti_encoder_free);
    g_clear_pointer(&self->knots, g_free);
}

/* The ramps below the median fall from it, so that most are 0 and cost nothing. */
static void
write_ramps(const float *knots, guint n_ramps, float value, float *out)
{
    for (guint k = 0; k < n_ramps; k++) {
        float span = knots[k + 1] - knots[k], height = (value - knots[k]) / span;

        out[k] = span > NARROWEST_RAMP ? CLAMP(height, 0, 1) - (float)(2 * k < n_ramps) : 0;
    }
}

void
tutti_network_inputs_write(const TuttiNetworkInputs *self, TuttiEncodedRows point, float *out)
{
    for (guint j = 0; j < self->encoder->n_numbers; j++, out += 1 + self->n_ramps) {
        float value = point.numbers[j];

        out[0] = value / sqrtf(1 + value * value / (CLIP * CLIP));
        write_ramps(self->knots + j * (self->n_ramps + 1), self->n_ramps, value, out + 1);
    }
    memset(out, 0, self->n_slots * sizeof *out);
    for (guint g = 0; g < self->encoder->n_groups; g++)
        if (point.slots[g] >= 0 && (guint)point.slots[g] < self->n_slots)
            out[point.slots[g]] = 1;
    out[self->n_slots] = 1;
}

void
tutti_network_inputs_store(const TuttiNetworkInputs *self, GVariantBuilder *record)
{
    tutti_encoder_store(self->encoder, record);
    tutti_variant_put(record, "ramps", g_variant_new_uint32(self->n_ramps));
    tutti_variant_lend_array(record, "knots", "u", self->knots, count_knots(self));
}

gboolean
tutti_network_inputs_restore(TuttiNetworkInputs *self, GVariant *record, const TuttiSchema *schema)
{
    self->encoder = tutti_encoder_restore(record, schema);
    if (self->encoder == NULL || !tutti_variant_read(record, "ramps", "u", &self->n_ramps) ||
        self->n_ramps > MOST_RAMPS_IN_ALL)
        return FALSE;
    self->knots = tutti_variant_dup_array(record, "knots", "u", count_knots(self));
    for (gsize i = 0; self->knots != NULL && i < count_knots(self); i++)
        if (!(fabsf(self->knots[i]) < 1e30F))
            return FALSE;
    lay_out(self);
    return self->knots != NULL;
}
