#include "present/scope.h"

#include "engine/validation/uses.h"
#include "present/findings-learning.h"
#include "present/findings.h"

#include <glib/gi18n-lib.h>

const char *
tutti_validation_column_name(const TuttiAnalysis *analysis)
{
    int column = tutti_analysis_validation(analysis).column;

    return column >= 0 ? analysis->training_join->table->columns[column].name : NULL;
}

static char *
describe_shuffled(const TuttiAnalysis *analysis, const TuttiValidationChoice *choice)
{
    const TuttiColumn *columns = analysis->training_join->table->columns;
    gboolean overruled = analysis->settings->validation == TUTTI_VALIDATION_SHUFFLED;

    if (overruled && choice->group_column >= 0)
        return g_strdup_printf(_("The scores are for a “%s” that the models have already seen, not "
                                 "for a new one."),
                               columns[choice->group_column].name);
    if (overruled && choice->time_column >= 0)
        return g_strdup_printf(_("The scores are for rows from the same span of “%s”, not for "
                                 "later ones."),
                               columns[choice->time_column].name);
    return g_strdup(_("The scores are for new rows like these."));
}

static char *
describe_validation(const TuttiAnalysis *analysis)
{
    TuttiValidationChoice choice = tutti_analysis_validation(analysis);
    const char *column = tutti_validation_column_name(analysis);

    if (analysis->trained->len == 0)
        return NULL;
    if (choice.kind == TUTTI_VALIDATION_TEST)
        return g_strdup_printf(_("The scores are for the rows of %s."),
                               analysis->settings->test->name);
    if (choice.kind == TUTTI_VALIDATION_ORDERED && column == NULL)
        return g_strdup(
            _("The scores are for rows that come after those the models learned from."));
    if (choice.kind == TUTTI_VALIDATION_ORDERED)
        return g_strdup_printf(
            _("The scores are for the future: a later “%s” than the models have seen."), column);
    if (column != NULL)
        return g_strdup_printf(_("The scores are for a “%s” that the models have not seen."),
                               column);
    return describe_shuffled(analysis, &choice);
}

char *
tutti_finding_scope(const TuttiAnalysis *analysis)
{
    g_autofree char *ahead = tutti_horizon_dup_text(analysis);

    return tutti_findings_join(
        describe_validation(analysis),
        /* Translators: %s is such as “24 hours ahead”. */
        ahead != NULL
            ? g_strdup_printf(_("Each row is forecast %s, from the targets known by then."), ahead)
            : NULL);
}

char *
tutti_finding_leak(const TuttiAnalysis *analysis)
{
    g_autofree char *alone = NULL, *together = NULL;

    if (analysis->trained->len == 0)
        return NULL;
    alone = tutti_plan_list_columns(analysis->plan, TUTTI_USE_GIVES_AWAY);
    together = tutti_plan_list_columns(analysis->plan, TUTTI_USE_KEPT_PART);
    return tutti_findings_join(
        /* Translators: in these two, %s is a list of columns. */
        alone != NULL ? g_strdup_printf(_("The target is nearly given away by %s: unless that is "
                                          "known in time to predict, the scores are too good."),
                                        alone)
                      : NULL,
        together != NULL ? g_strdup_printf(_("The target follows exactly from %s, so the scores "
                                             "only show that the models found the formula."),
                                           together)
                         : NULL);
}

char *
tutti_finding_scope_and_leak(const TuttiAnalysis *analysis)
{
    return tutti_findings_join(tutti_finding_scope(analysis), tutti_finding_leak(analysis));
}
