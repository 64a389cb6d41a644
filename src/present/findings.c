/* The findings about the target and the baseline. Those about voting are in findings-voting.c. */
#include "present/findings.h"

#include "engine/base/format.h"

#include <glib/gi18n-lib.h>
#include <math.h>

static guint
commonest_class(const TuttiComparison *comparison)
{
    return tutti_most_probable(comparison->class_shares, comparison->target->n_classes);
}

static char *
describe_numbers(const TuttiComparison *comparison)
{
    const char *name = comparison->target->name;

    if (comparison->variance == 0)
        return g_strdup_printf(_("“%1$s” is %2$s on every row."), name,
                               tutti_format_number(comparison->mean).text);
    return g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE,
                    "Over %1$s row, “%2$s” has a mean of %3$s and a standard deviation of %4$s.",
                    "Over %1$s rows, “%2$s” has a mean of %3$s and a standard deviation of %4$s.",
                    comparison->n_rows),
        tutti_format_count(comparison->n_rows).text, name,
        tutti_format_number(comparison->mean).text,
        tutti_format_number(sqrt(comparison->variance)).text);
}

static char *
describe_classes(const TuttiComparison *comparison)
{
    const TuttiTarget *target = comparison->target;
    guint commonest = commonest_class(comparison), n_present = 0;

    for (guint k = 0; k < target->n_classes; k++)
        n_present += comparison->class_shares[k] > 0;
    if (n_present == 1)
        return g_strdup_printf(_("“%1$s” is “%2$s” on every row."), target->name,
                               target->class_names[commonest]);
    return g_strdup_printf(
        g_dngettext(
            GETTEXT_PACKAGE,
            "“%1$s” has %2$s class, and the commonest, “%3$s”, makes up %4$s of the rows.",
            "“%1$s” has %2$s classes, and the commonest, “%3$s”, makes up %4$s of the rows.",
            n_present),
        target->name, tutti_format_count(n_present).text, target->class_names[commonest],
        tutti_format_percent(comparison->class_shares[commonest]).text);
}

char *
tutti_finding_data(const TuttiComparison *comparison)
{
    if (comparison->baseline == NULL)
        return g_strdup_printf(
            g_dngettext(GETTEXT_PACKAGE, "There is %s row, and no true value to score against.",
                        "There are %s rows, and no true values to score against.",
                        comparison->n_rows),
            tutti_format_count(comparison->n_rows).text);
    return comparison->target->task == TUTTI_TASK_REGRESSION ? describe_numbers(comparison)
                                                             : describe_classes(comparison);
}

static char *
against_mean(const TuttiComparison *comparison, const TuttiEntry *entry)
{
    const char *title;
    double left;

    if (tutti_entry_overflows(comparison->baseline))
        return g_strdup(
            _("The true values are too large to be squared, so there is no MSE to beat."));
    if (entry == NULL || entry == comparison->baseline)
        return g_strdup_printf(
            _("Always guessing the mean, %1$s, gives an MSE of %2$s: that is the score to beat."),
            tutti_format_number(comparison->mean).text,
            tutti_format_number(comparison->variance).text);
    title = tutti_entry_title(entry);
    left = tutti_comparison_error_left(comparison, entry);
    if (tutti_entry_overflows(entry))
        return g_strdup_printf(
            _("%s has an error that is too large to be squared, so it has no MSE."), title);
    if (isnan(left))
        return g_strdup_printf(_("The target never varies, so there is no R²; %1$s has an MSE of "
                                 "%2$s."),
                               title, tutti_format_number(entry->scores.of[TUTTI_METRIC_MSE]).text);
    if (left > 1 + 1e-9)
        return g_strdup_printf(
            _("%1$s is worse than guessing the mean: it makes %2$s of that error."), title,
            tutti_format_percent(left).text);
    if (left > 1 - 1e-9)
        return g_strdup_printf(_("%s is no better than guessing the mean."), title);
    return g_strdup_printf(_("%1$s leaves %2$s of the error of guessing the mean."), title,
                           tutti_format_percent(left).text);
}

static char *
against_majority(const TuttiComparison *comparison, const TuttiEntry *entry)
{
    const char *commonest = comparison->target->class_names[commonest_class(comparison)];
    double share = comparison->baseline->scores.of[TUTTI_METRIC_ACCURACY], accuracy;

    if (entry == NULL || entry == comparison->baseline)
        return g_strdup_printf(
            _("Always guessing “%1$s” is right on %2$s of the rows: that is the score to beat."),
            commonest, tutti_format_percent(share).text);
    accuracy = entry->scores.of[TUTTI_METRIC_ACCURACY];
    return g_strdup_printf(
        accuracy > share
            ? _("%1$s is right on %2$s of the rows, where always guessing “%3$s” is right on %4$s.")
            : _("%1$s is right on %2$s of the rows, which does not beat the %4$s of always "
                "guessing “%3$s”."),
        tutti_entry_title(entry), tutti_format_percent(accuracy).text, commonest,
        tutti_format_percent(share).text);
}

char *
tutti_finding_baseline(const TuttiComparison *comparison, const TuttiEntry *entry)
{
    char *majority;

    if (comparison->baseline == NULL)
        return g_strdup(_("Without true values there is no baseline to compare with."));
    majority = entry == NULL ? tutti_finding_majority(comparison) : NULL;
    if (majority != NULL)
        return majority;
    if (entry == NULL)
        entry = tutti_comparison_leader(comparison);
    return comparison->target->task == TUTTI_TASK_REGRESSION ? against_mean(comparison, entry)
                                                             : against_majority(comparison, entry);
}

char *
tutti_finding_worked_r2(const TuttiComparison *comparison, const TuttiEntry *entry)
{
    gboolean numbers = comparison->target->task == TUTTI_TASK_REGRESSION;
    TuttiMetric squared = numbers ? TUTTI_METRIC_MSE : TUTTI_METRIC_BRIER;
    double left;

    if (entry == NULL)
        entry = tutti_comparison_leader(comparison);
    if (comparison->baseline == NULL || entry == NULL || tutti_entry_overflows(entry) ||
        tutti_entry_overflows(comparison->baseline))
        return NULL;
    left = tutti_comparison_error_left(comparison, entry);
    if (isnan(left))
        return g_strdup(numbers ? _("Var(y) = 0, so R² = 1 − MSE / Var(y) is not defined.")
                                : _("All rows are of one class, so the baseline makes no error to "
                                    "improve on."));
    return g_strdup_printf(numbers ? _("R² = 1 − MSE / Var(y) = 1 − %1$s / %2$s = %3$s")
                                   : _("1 − Brier score / baseline’s Brier score = 1 − %1$s / %2$s "
                                       "= %3$s"),
                           tutti_format_number(entry->scores.of[squared]).text,
                           tutti_format_number(comparison->baseline->scores.of[squared]).text,
                           tutti_format_number(1 - left).text);
}

char *
tutti_finding_majority(const TuttiComparison *comparison)
{
    double share, best = 0;

    if (comparison->class_shares == NULL || comparison->singles->len == 0)
        return NULL;
    share = comparison->baseline->scores.of[TUTTI_METRIC_ACCURACY];
    for (guint i = 0; i < comparison->singles->len; i++) {
        const TuttiEntry *entry = comparison->singles->pdata[i];

        best = MAX(best, entry->scores.of[TUTTI_METRIC_ACCURACY]);
    }
    if (best > share)
        return NULL;
    return g_strdup_printf(_("No model beats the majority share on accuracy: always guessing "
                             "“%1$s” is right on %2$s of the rows, and the best model on %3$s."),
                           comparison->target->class_names[commonest_class(comparison)],
                           tutti_format_percent(share).text, tutti_format_percent(best).text);
}
