#include "engine/metrics/counts.h"
#include "present/findings.h"
#include "present/score-text.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* A share of the baseline's error this near to 1 differs from it only by rounding. */
#define SAME_ERROR 1e-9

static const char *
baseline_answer(const TuttiComparison *comparison)
{
    return comparison->target->class_names[comparison->baseline->member->predictions.labels[0]];
}

static const char *
metric_title(TuttiMetric metric)
{
    return _(tutti_metric_info(metric)->title);
}

static char *
against_mean(const TuttiComparison *comparison, const TuttiEntry *entry)
{
    TuttiMetric metric =
        comparison->metric == TUTTI_METRIC_R2 ? TUTTI_METRIC_MSE : comparison->metric;
    const char *title = tutti_entry_title(entry), *error = metric_title(metric);
    double score = entry->scores.of[metric];
    double left = tutti_comparison_error_left(comparison, entry, metric);

    if (!isfinite(comparison->baseline->scores.of[metric]))
        return g_strdup(
            _("The true values are too large to be squared, so there is no MSE to beat."));
    if (entry == comparison->baseline)
        /* Translators: %2$s is “MSE”, “RMSE” or “MAE”. */
        return g_strdup_printf(
            _("Always guessing the mean, %1$s, gives an %2$s of %3$s: that is the score to beat."),
            tutti_format_number(comparison->mean).text, error,
            tutti_format_score(comparison, entry, metric).text);
    if (!isfinite(score))
        return g_strdup_printf(
            _("%s has an error that is too large to be squared, so it has no MSE."), title);
    if (isnan(left))
        return g_strdup_printf(
            _("The target never varies, so there is no R²; %1$s has an %2$s of %3$s."), title,
            error, tutti_format_score(comparison, entry, metric).text);
    if (left > 1 + SAME_ERROR)
        return g_strdup_printf(
            _("%1$s is worse than guessing the mean: it has %2$s of that guess’s %3$s."), title,
            tutti_format_percent(left).text, error);
    if (left > 1 - SAME_ERROR)
        return g_strdup_printf(_("%1$s has the same %2$s as guessing the mean."), title, error);
    if (comparison->metric == TUTTI_METRIC_R2)
        return g_strdup_printf(
            _("%1$s has an R² of %2$s: it leaves %3$s of the MSE of guessing the mean."), title,
            tutti_format_score(comparison, entry, TUTTI_METRIC_R2).text,
            tutti_format_percent(left).text);
    return g_strdup_printf(_("%1$s leaves %2$s of the %3$s of guessing the mean."), title,
                           tutti_format_percent(left).text, error);
}

static TuttiFigure
format_in_sentence(const TuttiComparison *comparison, const TuttiEntry *entry)
{
    return tutti_format_score(comparison, entry, comparison->metric);
}

static char *
against_shares(const TuttiComparison *comparison, const TuttiEntry *entry)
{
    TuttiMetric metric = comparison->metric;
    /* Translators: this and the next fill the sentences below. */
    g_autofree char *guess =
        tutti_metric_counts_labels(metric) || metric >= TUTTI_METRIC_PRECISION
            ? g_strdup_printf(_("always guessing “%s”"), baseline_answer(comparison))
            : g_strdup(_("always guessing the class shares"));
    TuttiFigure to_beat = format_in_sentence(comparison, comparison->baseline);

    if (isnan(entry->scores.of[metric]))
        return g_strdup_printf(_("%1$s has no score on the chosen metric, %2$s. Choose another."),
                               tutti_entry_title(entry), metric_title(metric));
    if (entry == comparison->baseline)
        return g_strdup_printf(_("%1$s is %2$s for %3$s: that is the score to beat."),
                               metric_title(metric), to_beat.text, guess);
    return g_strdup_printf(tutti_comparison_error_left(comparison, entry, metric) < 1 - SAME_ERROR
                               ? _("%1$s is %2$s for %3$s, which beats the %4$s of %5$s.")
                               : _("%1$s is %2$s for %3$s, which does not beat the %4$s of %5$s."),
                           metric_title(metric), format_in_sentence(comparison, entry).text,
                           tutti_entry_title(entry), to_beat.text, guess);
}

static const TuttiEntry *
entry_or_leader(const TuttiComparison *comparison, const TuttiEntry *entry)
{
    if (entry == NULL)
        entry = tutti_comparison_leader(comparison);
    return entry != NULL ? entry : comparison->baseline;
}

static char *
doubt_lead(const TuttiComparison *comparison, const TuttiEntry *entry)
{
    TuttiMetric metric = comparison->metric;
    gboolean leads = tutti_comparison_error_left(comparison, entry, metric) < 1 - SAME_ERROR;

    return leads && !isnan(entry->against_baseline[0]) &&
                   tutti_interval_outcome(metric, entry->against_baseline) != TUTTI_OUTCOME_BETTER
               ? g_strdup(_("That lead may be chance."))
               : NULL;
}

char *
tutti_finding_headline(const TuttiComparison *comparison, const TuttiEntry *entry)
{
    if (comparison->baseline == NULL)
        return g_strdup(_("Without true values there is no baseline to compare with."));
    entry = entry_or_leader(comparison, entry);
    if (entry->member->is_in_sample)
        return g_strdup_printf(_("%s was trained on these rows, so it has no score here. Give it "
                                 "rows that it has not seen."),
                               tutti_entry_title(entry));
    return tutti_findings_join(comparison->target->task == TUTTI_TASK_REGRESSION
                                   ? against_mean(comparison, entry)
                                   : against_shares(comparison, entry),
                               doubt_lead(comparison, entry));
}

static char *
describe_rare_class(const TuttiComparison *comparison, const TuttiEntry *entry)
{
    gint32 rare = tutti_comparison_rare_class(comparison);
    g_autofree TuttiClassCounts *counts = NULL;
    guint64 n_rows, n_found, n_false;

    if (rare < 0)
        return NULL;
    counts = tutti_counts_new(comparison->target, entry->member->predictions.labels);
    n_rows = (guint64)counts[rare].actual;
    n_found = (guint64)counts[rare].right;
    n_false = (guint64)counts[rare].predicted - n_found;
    return tutti_findings_join(
        g_strdup_printf(
            g_dngettext(GETTEXT_PACKAGE, "It finds %1$s of the %2$s row of the rare class “%3$s”.",
                        "It finds %1$s of the %2$s rows of the rare class “%3$s”.", n_rows),
            tutti_format_count(n_found).text, tutti_format_count(n_rows).text,
            comparison->target->class_names[rare]),
        n_false == 0 ? NULL
                     : g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "It raises %s false alarm.",
                                                   "It raises %s false alarms.", n_false),
                                       tutti_format_count(n_false).text));
}

char *
tutti_finding_last_value(const TuttiComparison *comparison, const TuttiEntry *entry)
{
    const TuttiEntry *last = tutti_comparison_last_value(comparison),
                     *best = comparison->recommended;
    TuttiMetric metric = comparison->metric;
    double gain = last != NULL
                      ? tutti_metric_gain(metric, entry->scores.of[metric], last->scores.of[metric])
                      : NAN;

    if (last == NULL || isnan(gain))
        return NULL;
    if (best != NULL &&
        tutti_metric_gain(metric, best->scores.of[metric], last->scores.of[metric]) <= 0)
        return g_strdup_printf(_("No model beats repeating the last value: its %1$s is %2$s, and "
                                 "the best model’s %3$s."),
                               metric_title(metric), format_in_sentence(comparison, last).text,
                               format_in_sentence(comparison, best).text);
    return g_strdup_printf(
        gain > 0 ? _("It scores better than repeating the last value (%1$s %2$s against %3$s).")
                 : _("It does not beat repeating the last value (%1$s %2$s against %3$s)."),
        metric_title(metric), format_in_sentence(comparison, entry).text,
        format_in_sentence(comparison, last).text);
}

char *
tutti_finding_details(const TuttiComparison *comparison, const TuttiEntry *entry)
{
    entry = entry_or_leader(comparison, entry);
    if (comparison->baseline == NULL || entry->member->source == TUTTI_SOURCE_BASELINE ||
        entry->member->is_in_sample)
        return NULL;
    return tutti_findings_join(describe_rare_class(comparison, entry),
                               tutti_finding_last_value(comparison, entry));
}

char *
tutti_finding_baseline(const TuttiComparison *comparison, const TuttiEntry *entry)
{
    return tutti_findings_join(tutti_finding_headline(comparison, entry),
                               tutti_finding_details(comparison, entry));
}

char *
tutti_finding_worked_r2(const TuttiComparison *comparison, const TuttiEntry *entry)
{
    gboolean numbers = comparison->target->task == TUTTI_TASK_REGRESSION;
    TuttiMetric squared = numbers ? TUTTI_METRIC_MSE : TUTTI_METRIC_BRIER;
    double left;

    if (entry == NULL)
        entry = tutti_comparison_leader(comparison);
    if (comparison->baseline == NULL || entry == NULL || entry->member->is_in_sample ||
        tutti_entry_overflows(entry) || tutti_entry_overflows(comparison->baseline))
        return NULL;
    left = tutti_comparison_error_left(comparison, entry, squared);
    if (isnan(left))
        return g_strdup(numbers ? _("Var(y) = 0, so R² = 1 − MSE / Var(y) is not defined.")
                                : _("All rows are of one class, so the baseline makes no error to "
                                    "improve on."));
    return g_strdup_printf(numbers ? _("R² = 1 − MSE / Var(y) = 1 − %1$s / %2$s = %3$s")
                                   : _("1 − Brier score / baseline’s Brier score = 1 − %1$s / %2$s "
                                       "= %3$s"),
                           tutti_format_score(comparison, entry, squared).text,
                           tutti_format_score(comparison, comparison->baseline, squared).text,
                           tutti_format_metric(comparison, TUTTI_METRIC_R2, 1 - left).text);
}

char *
tutti_finding_majority(const TuttiComparison *comparison)
{
    double share, best = NAN;

    /* A threshold gives up accuracy on purpose. */
    if (comparison->class_shares == NULL || comparison->singles->len == 0 ||
        tutti_policy_is_set(&comparison->request.policy))
        return NULL;
    share = comparison->baseline->scores.of[TUTTI_METRIC_ACCURACY];
    for (guint i = 0; i < comparison->singles->len; i++) {
        const TuttiEntry *entry = comparison->singles->pdata[i];

        best = fmax(best, entry->scores.of[TUTTI_METRIC_ACCURACY]);
    }
    if (!(best <= share))
        return NULL;
    return g_strdup_printf(_("No model beats the majority share on accuracy: always guessing "
                             "“%1$s” is right on %2$s of the rows, and the best model on %3$s."),
                           baseline_answer(comparison),
                           tutti_format_metric(comparison, TUTTI_METRIC_ACCURACY, share).text,
                           tutti_format_metric(comparison, TUTTI_METRIC_ACCURACY, best).text);
}
