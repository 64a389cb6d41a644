/* The finding about the target. The others are in the files beside this one. */
#include "present/findings.h"

#include "engine/base/format.h"
#include "present/score-text.h"

#include <glib/gi18n-lib.h>
#include <math.h>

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
    guint commonest = tutti_most_probable(comparison->class_shares, target->n_classes),
          n_present = 0;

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

char *
tutti_findings_join(char *first, char *second)
{
    char *both;

    if (first == NULL || second == NULL)
        return first != NULL ? first : second;
    both = g_strjoin(" ", first, second, NULL);
    g_free(first);
    g_free(second);
    return both;
}
