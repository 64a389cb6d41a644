#include "engine/base/format.h"
#include "engine/inspect/ballot.h"
#include "engine/inspect/diversity.h"
#include "present/findings.h"
#include "present/score-text.h"

#include <glib/gi18n-lib.h>
#include <math.h>

const char *
tutti_outcome_id(TuttiOutcome outcome)
{
    static const char *const ids[] = {NULL, "better", "worse", "unclear"};

    return ids[outcome];
}

char *
tutti_finding_outcome(const TuttiComparison *comparison)
{
    const TuttiVerdict *verdict = &comparison->verdict;
    const char *format;

    if (verdict->outcome == TUTTI_OUTCOME_NONE)
        return NULL;
    if (isnan(verdict->interval[0]))
        format = _("There are too few independent rows to tell the best combination, %1$s, from "
                   "the best model, %2$s.");
    else if (verdict->outcome == TUTTI_OUTCOME_BETTER)
        /* Translators: a way of combining, such as “Soft vote”, then a member's name. */
        format = _("Combining helps: %1$s is better than the best model, %2$s.");
    else if (verdict->outcome == TUTTI_OUTCOME_WORSE)
        format = _("Combining does not help: even %1$s is worse than the best model, %2$s.");
    else
        format = _("There is no clear difference between the best combination, %1$s, and the best "
                   "model, %2$s.");
    return g_strdup_printf(format, tutti_entry_title(verdict->combined),
                           tutti_entry_title(verdict->single));
}

char *
tutti_finding_evidence(const TuttiComparison *comparison)
{
    const TuttiVerdict *verdict = &comparison->verdict;
    const char *metric = _(tutti_metric_info(comparison->metric)->title);
    g_autofree char *interval = NULL;
    TuttiFigure combined, single;

    if (verdict->outcome == TUTTI_OUTCOME_NONE)
        return NULL;
    combined = tutti_format_score(comparison, verdict->combined, comparison->metric);
    single = tutti_format_score(comparison, verdict->single, comparison->metric);
    if (verdict->interval[1] - verdict->interval[0] + fabs(verdict->difference) <=
        1e-9 * fabs(verdict->single->scores.of[comparison->metric]))
        return g_strdup_printf(_("%1$s is %2$s for both."), metric, single.text);
    if (!isfinite(verdict->interval[1] - verdict->interval[0]))
        return g_strdup_printf(_("%1$s is %2$s against %3$s."), metric, combined.text, single.text);
    interval = tutti_interval_dup_text(comparison, verdict->interval, verdict->single);
    return g_strdup_printf(
        _("%1$s is %2$s against %3$s, a difference of %4$s (95%% interval %5$s)."), metric,
        combined.text, single.text, tutti_format_difference(comparison, verdict->difference).text,
        interval);
}

/* NULL unless a guess that needs no model may do as well as `entry`. */
static const char *
get_doubtful_advice(const TuttiComparison *comparison, const TuttiEntry *entry)
{
    const TuttiEntry *last = tutti_comparison_last_value(comparison);
    TuttiMetric metric = comparison->metric;

    if (last != NULL &&
        tutti_metric_gain(metric, entry->scores.of[metric], last->scores.of[metric]) <= 0)
        return _("If you need a model, use %s, which scores best; but repeating the last value "
                 "does at least as well.");
    if (!isnan(entry->against_baseline[0]) &&
        tutti_interval_outcome(metric, entry->against_baseline) != TUTTI_OUTCOME_BETTER)
        return _("If you need a model, use %s, which scores best; but it is not clearly better "
                 "than guessing.");
    return NULL;
}

char *
tutti_finding_advice(const TuttiComparison *comparison)
{
    const TuttiEntry *entry = comparison->recommended;
    const TuttiVerdict *verdict = &comparison->verdict;
    const char *format, *title;

    if (comparison->singles->len < 2 || entry == NULL)
        return NULL;
    title = tutti_entry_title(entry);
    if (isnan(entry->scores.of[comparison->metric]))
        return entry->combiner == NULL
                   ? NULL
                   : g_strdup_printf(
                         _("Use %s: with no scores to go by, it counts every model alike."), title);
    format = get_doubtful_advice(comparison, entry);
    if (format != NULL)
        return g_strdup_printf(format, title);
    if (verdict->outcome == TUTTI_OUTCOME_NONE)
        return g_strdup_printf(_("Use %s: it scores best."), title);
    if (verdict->outcome != TUTTI_OUTCOME_UNCLEAR)
        return g_strdup_printf(_("Use %s: its lead is more than chance explains."), title);
    if (entry->combiner == NULL)
        return g_strdup_printf(_("Use %s: it scores at least as well, and one model is simpler."),
                               title);
    return g_strdup_printf(
        _("Use %1$s: it scores best, so it is the better bet, though %2$s alone may do as well."),
        title, tutti_entry_title(verdict->single));
}

/* NULL where there is no verdict. */
static char *
dup_outcome_and_evidence(const TuttiComparison *comparison)
{
    return tutti_findings_join(tutti_finding_outcome(comparison),
                               tutti_finding_evidence(comparison));
}

char *
tutti_finding_verdict(const TuttiComparison *comparison)
{
    if (comparison->verdict.outcome == TUTTI_OUTCOME_NONE)
        return NULL;
    return tutti_findings_join(dup_outcome_and_evidence(comparison),
                               tutti_finding_advice(comparison));
}

char *
tutti_finding_hard_and_soft(const TuttiComparison *comparison)
{
    const TuttiEntry *hard = tutti_comparison_find(comparison, "hard-vote");
    const TuttiEntry *soft = tutti_comparison_find(comparison, "soft-vote");
    gsize count;

    if (hard == NULL || soft == NULL)
        return NULL;
    count = tutti_entries_count_differences(hard, soft);
    if (count == 0)
        return g_strdup(_("The hard and the soft vote agree on every row."));
    return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE,
                                       "The hard and the soft vote differ on %s row.",
                                       "The hard and the soft vote differ on %s rows.", count),
                           tutti_format_count(count).text);
}

char *
tutti_finding_disagreements(const TuttiComparison *comparison, gsize count)
{
    if (count == 0)
        return g_strdup(_("All the rules agree on every row."));
    if (comparison->target->task == TUTTI_TASK_REGRESSION)
        return g_strdup(_("The rows on which the rules lie furthest apart come first."));
    return tutti_findings_join(
        g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "The rules disagree on %1$s of %2$s row.",
                                    "The rules disagree on %1$s of %2$s rows.", comparison->n_rows),
                        tutti_format_count(count).text,
                        tutti_format_count(comparison->n_rows).text),
        tutti_finding_hard_and_soft(comparison));
}

static gboolean
any_overflows(const TuttiComparison *comparison)
{
    for (guint i = 0; i < comparison->entries->len; i++)
        if (tutti_entry_overflows(comparison->entries->pdata[i]))
            return TRUE;
    return FALSE;
}

static char *
explain_missing_verdict(const TuttiComparison *comparison)
{
    if (comparison->voters->len < 2)
        return g_strdup(_("A vote needs at least two models."));
    if (comparison->baseline != NULL && any_overflows(comparison))
        return g_strdup(_("There is no verdict, because some errors are too large to be squared. "
                          "Correct the rows that the notes name, or compare by MAE."));
    if (comparison->baseline != NULL)
        return g_strdup_printf(_("There is no verdict, because no model has a score on the chosen "
                                 "metric, %s. Choose another."),
                               _(tutti_metric_info(comparison->metric)->title));
    if (comparison->target->task == TUTTI_TASK_REGRESSION)
        return g_strdup(_("Without true values the models can be combined, but not scored."));
    return g_strdup_printf(_("The models all agree on %s of the rows. Without true values they "
                             "can be combined, but not scored."),
                           tutti_format_percent(tutti_unanimous_share(comparison)).text);
}

char *
tutti_finding_voting(const TuttiComparison *comparison)
{
    char *verdict = dup_outcome_and_evidence(comparison);

    return tutti_findings_join(
        verdict != NULL ? verdict : explain_missing_verdict(comparison),
        tutti_findings_join(tutti_finding_majority(comparison), tutti_finding_advice(comparison)));
}
