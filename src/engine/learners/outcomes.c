#include "engine/learners/outcomes.h"

#include "engine/base/variant.h"
#include "engine/learners/encoder.h"

#include <math.h>

TuttiOutcomes
tutti_outcomes_of_numbers(const TuttiFit *fit)
{
    TuttiWeightedMoments spread = tutti_fit_moments(fit, fit->dataset->target->values);
    double scale = sqrt(spread.variance) / spread.per_unit;

    return (TuttiOutcomes){1, NULL, spread.mean, scale > 0 && isfinite(scale) ? scale : 1};
}

TuttiOutcomes
tutti_outcomes_of_classes(const TuttiFit *fit, guint *places, double *shares)
{
    TuttiOutcomes self = {0, g_new(guint, tutti_fit_n_outputs(fit))};

    tutti_fit_baseline(fit, shares);
    for (guint k = 0; k < tutti_fit_n_outputs(fit); k++) {
        places[k] = shares[k] > 0 ? self.n_present : 0;
        if (shares[k] > 0) {
            shares[self.n_present] = shares[k];
            self.present[self.n_present++] = k;
        }
    }
    return self;
}

void
tutti_outcomes_store(const TuttiOutcomes *self, GVariantBuilder *record)
{
    if (self->present != NULL) {
        tutti_variant_put_array(record, "classes-present", "u", self->present, self->n_present);
        return;
    }
    tutti_variant_put(record, "target-mean", g_variant_new_double(self->mean));
    tutti_variant_put(record, "target-scale", g_variant_new_double(self->scale));
}

gboolean
tutti_outcomes_restore(TuttiOutcomes *self, GVariant *record, const TuttiSchema *schema)
{
    if (schema->n_classes > 0) {
        self->present = tutti_variant_dup_indices(record, "classes-present", schema->n_classes,
                                                  &self->n_present);
        return self->present != NULL && self->n_present > 0;
    }
    self->n_present = 1;
    return tutti_variant_read(record, "target-mean", "d", &self->mean) && isfinite(self->mean) &&
           tutti_variant_read(record, "target-scale", "d", &self->scale) && self->scale > 0 &&
           isfinite(self->scale);
}

void
tutti_outcomes_clear(TuttiOutcomes *self)
{
    g_clear_pointer(&self->present, g_free);
}
