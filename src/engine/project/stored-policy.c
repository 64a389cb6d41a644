#include "engine/analysis/deciding.h"
#include "engine/base/variant.h"
#include "engine/metrics/actions.h"
#include "engine/project/stored.h"

void
tutti_settings_put_policy(GVariantBuilder *record, const TuttiSettings *self)
{
    g_autofree gpointer *calibrated = g_hash_table_get_keys_as_array(self->calibrated, NULL);
    const TuttiActionPolicy *policy = &self->policy;

    tutti_variant_put(record, "calibrated",
                      g_variant_new_strv((const char *const *)calibrated, -1));
    tutti_variant_put(record, "cost-miss", g_variant_new_double(policy->costs.miss));
    tutti_variant_put(record, "cost-false-alarm", g_variant_new_double(policy->costs.false_alarm));
    if (policy->cut == TUTTI_CUT_THRESHOLD)
        tutti_variant_put(record, "threshold", g_variant_new_double(policy->threshold));
    if (policy->cut == TUTTI_CUT_CAPACITY)
        tutti_variant_put(record, "act-on", g_variant_new_uint64(policy->capacity));
}

void
tutti_settings_read_policy(GVariant *record, TuttiSettings *self)
{
    g_autoptr(GPtrArray) calibrated = tutti_variant_dup_strings(record, "calibrated");
    TuttiCosts costs = {0};
    double threshold = NAN;
    guint64 capacity;

    for (guint i = 0; i < calibrated->len; i++)
        tutti_edit_calibrated(self, calibrated->pdata[i], TRUE);
    tutti_variant_read(record, "cost-miss", "d", &costs.miss);
    tutti_variant_read(record, "cost-false-alarm", "d", &costs.false_alarm);
    if (tutti_cost_is_sound(costs.miss) && tutti_cost_is_sound(costs.false_alarm))
        tutti_edit_costs(self, costs);
    if (tutti_variant_read(record, "threshold", "d", &threshold) && threshold >= 0 &&
        threshold <= 1)
        tutti_edit_threshold(self, threshold);
    if (tutti_variant_read(record, "act-on", "t", &capacity))
        tutti_edit_capacity(self, capacity);
}
