#include "present/findings-ballot.h"

#include "engine/base/format.h"

#include <glib/gi18n-lib.h>

char *
tutti_finding_truth(const TuttiBallot *ballot)
{
    const TuttiTarget *target = ballot->comparison->target;

    if (target->n_known == 0)
        return NULL;
    if (target->n_classes > 0)
        return g_strdup_printf(_("The actual class is “%s”."),
                               target->class_names[target->classes[ballot->position]]);
    return g_strdup_printf(_("The actual value is %s."),
                           tutti_format_number(target->values[ballot->position]).text);
}

char *
tutti_finding_rule(const TuttiBallot *ballot, guint index)
{
    const TuttiTarget *target = ballot->comparison->target;
    const TuttiBallotRule *rule = &ballot->rules[index];
    const char *title = tutti_entry_title(rule->entry);

    if (target->n_classes == 0)
        /* Translators: a rule, such as “Average”, then a number. */
        return g_strdup_printf(_("With %1$s, the prediction is %2$s."), title,
                               tutti_format_number(rule->value).text);
    if (rule->entry->rule != NULL &&
        rule->sums[rule->winner] < rule->sums[tutti_most_probable(rule->sums, target->n_classes)])
        /* Translators: a rule, such as “Soft vote”, then the name of a class. */
        return g_strdup_printf(
            _("With %1$s, the threshold makes “%2$s” the answer, though it is behind."), title,
            target->class_names[rule->winner]);
    /* Translators: a rule, such as “Soft vote”, then the name of a class. */
    return g_strdup_printf(rule->tie ? _("With %1$s, “%2$s” wins a tie.")
                                     : _("With %1$s, “%2$s” wins."),
                           title, target->class_names[rule->winner]);
}
