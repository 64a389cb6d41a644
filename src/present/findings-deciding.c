#include "present/findings-deciding.h"

#include "present/findings.h"
#include "present/score-text.h"

#include <glib/gi18n-lib.h>

double
tutti_entry_threshold(const TuttiEntry *entry)
{
    double threshold = tutti_answer_rule_threshold(entry->rule);

    return isnan(threshold) ? 0.5 : threshold;
}

TuttiFigure
tutti_format_threshold(double threshold)
{
    return tutti_format_significant(threshold, 3);
}

char *
tutti_finding_actions(const TuttiComparison *comparison, const TuttiEntry *entry,
                      TuttiActions actions)
{
    const TuttiTarget *target = comparison->target;

    return g_strdup_printf(
        _("%1$s picks %2$s of %3$s rows to act on, and finds %4$s of the %5$s that are “%6$s”."),
        tutti_entry_title(entry), tutti_format_count((guint64)tutti_actions_n_acted(actions)).text,
        tutti_format_count(comparison->n_rows).text,
        tutti_format_count((guint64)actions.found).text,
        tutti_format_count((guint64)(actions.found + actions.missed)).text,
        target->class_names[tutti_target_positive(target)]);
}

static TuttiFigure
format_total(TuttiActions actions, TuttiCosts costs)
{
    return tutti_format_number(tutti_actions_total_cost(actions, costs));
}

char *
tutti_finding_costs(TuttiActions actions, TuttiCosts costs)
{
    if (costs.miss == 0)
        return NULL;
    return g_strdup_printf(
        _("That costs %1$s, against %2$s for acting on all and %3$s for acting on none."),
        format_total(actions, costs).text, format_total(tutti_actions_all(actions), costs).text,
        format_total(tutti_actions_none(actions), costs).text);
}

char *
tutti_finding_threshold(const TuttiComparison *comparison, const TuttiEntry *entry)
{
    const TuttiActionPolicy *policy = &comparison->request.policy;
    double threshold = tutti_answer_rule_threshold(entry->rule);

    if (isnan(threshold))
        return NULL;
    if (policy->cut == TUTTI_CUT_CAPACITY)
        return g_strdup_printf(
            _("New rows are picked from a probability of %1$s up, and at most %2$s of them."),
            tutti_format_threshold(threshold).text, tutti_format_count(policy->capacity).text);
    if (threshold > 1)
        return g_strdup(_("No threshold costs less than acting on none, so no new row is picked."));
    return g_strdup_printf(
        policy->cut == TUTTI_CUT_NATURAL
            ? _("New rows are picked from a probability of %s up, where the cost is least.")
            : _("New rows are picked from a probability of %s up."),
        tutti_format_threshold(threshold).text);
}

char *
tutti_finding_calibration(const TuttiComparison *comparison, const TuttiEntry *entry)
{
    gboolean is_calibrated = entry->rule != NULL && entry->rule->calibrations != NULL;

    if (!is_calibrated &&
        !(tutti_comparison_error_left(comparison, entry, TUTTI_METRIC_LOG_LOSS) > 1))
        return NULL;
    return g_strdup_printf(
        is_calibrated
            ? _("Calibrated, its log loss is %1$s against the baseline’s %2$s.")
            : _("Its log loss, %1$s, is worse than the baseline’s %2$s, so calibrating may help."),
        tutti_format_score(comparison, entry, TUTTI_METRIC_LOG_LOSS).text,
        tutti_format_score(comparison, comparison->baseline, TUTTI_METRIC_LOG_LOSS).text);
}

char *
tutti_finding_decision(const TuttiComparison *comparison)
{
    const TuttiEntry *entry = comparison->recommended;
    TuttiActions actions;

    if (!tutti_policy_is_set(&comparison->request.policy) || entry == NULL ||
        comparison->baseline == NULL)
        return NULL;
    actions = tutti_actions_count(comparison->target, entry->member->predictions.labels);
    return tutti_findings_join(
        tutti_findings_join(tutti_finding_actions(comparison, entry, actions),
                            tutti_finding_costs(actions, comparison->target->costs)),
        tutti_finding_threshold(comparison, entry));
}
