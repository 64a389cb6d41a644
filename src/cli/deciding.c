#include "cli/deciding.h"

#include "cli/options.h"
#include "engine/analysis/deciding.h"
#include "engine/metrics/actions.h"

static gboolean
read_cost(const char *option, const char *text, double *cost, GError **error)
{
    return tutti_option_number(option, text, cost, error) &&
           (tutti_cost_is_sound(*cost) ||
            tutti_fail(error, TUTTI_ERROR_USAGE,
                       _("%1$s needs a cost above 0, such as 10, but has “%2$s”."), option, text));
}

gboolean
tutti_deciding_apply(const TuttiDecidingChoices *self, TuttiSettings *settings, GError **error)
{
    TuttiCosts costs =
        settings->policy.costs.miss > 0 ? settings->policy.costs : (TuttiCosts){1, 1};
    double threshold = 0;
    guint64 capacity = 0;

    if (!read_cost("--cost-miss", self->cost_miss, &costs.miss, error) ||
        !read_cost("--cost-false-alarm", self->cost_false_alarm, &costs.false_alarm, error) ||
        !tutti_options_exclude("--threshold", self->threshold, "--act-on", self->act_on, error) ||
        !tutti_option_number("--threshold", self->threshold, &threshold, error) ||
        !tutti_option_count("--act-on", self->act_on, 1, G_MAXUINT32, &capacity, error))
        return FALSE;
    if (threshold < 0 || threshold > 1)
        return tutti_fail(error, TUTTI_ERROR_USAGE,
                          _("--threshold needs a probability from 0 to 1, but has “%s”."),
                          self->threshold);
    if (self->cost_miss != NULL || self->cost_false_alarm != NULL)
        tutti_edit_costs(settings, costs);
    if (self->threshold != NULL)
        tutti_edit_threshold(settings, threshold);
    if (self->act_on != NULL)
        tutti_edit_capacity(settings, capacity);
    return TRUE;
}

static gboolean
calibrate(TuttiAnalysis *begun, const char *name, GError **error)
{
    const TuttiTarget *target = begun->join->target;

    if (target->n_classes < 2 || target->n_known == 0)
        return tutti_fail(error, TUTTI_ERROR_INPUT,
                          _("Calibration needs true classes, and “%s” has none."), target->name);
    for (guint i = 0; i < begun->join->members->len; i++) {
        const TuttiMember *member = begun->join->members->pdata[i];

        if (g_str_equal(member->name, name) && member->predictions.probabilities == NULL)
            return tutti_fail(error, TUTTI_ERROR_INPUT,
                              _("“%s” gives only labels, so it has no probabilities to calibrate."),
                              name);
    }
    tutti_edit_calibrated(begun->settings, name, TRUE);
    return TRUE;
}

gboolean
tutti_deciding_apply_members(const TuttiDecidingChoices *self, TuttiAnalysis *begun, GError **error)
{
    g_autoptr(GPtrArray) names = tutti_option_items(self->calibrate);
    gboolean is_asked = self->cost_miss != NULL || self->cost_false_alarm != NULL ||
                        self->threshold != NULL || self->act_on != NULL;

    if (is_asked && begun->join->target->n_classes != 2)
        return tutti_fail(
            error, TUTTI_ERROR_INPUT,
            _("Costs and thresholds need a target of two classes, and “%s” is not one."),
            begun->join->target->name);
    for (guint i = 0; i < names->len; i++)
        if (!calibrate(begun, names->pdata[i], error))
            return FALSE;
    return TRUE;
}
