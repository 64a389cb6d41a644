#include "present/summary.h"

#include "engine/analysis/log-target.h"
#include "engine/validation/uses.h"
#include "present/findings.h"
#include "present/notes.h"
#include "present/scope.h"

#include <glib/gi18n-lib.h>

char *
tutti_summarise_question(const TuttiAnalysis *analysis)
{
    const char *target = analysis->comparison->target->name;
    gsize n_features = 0;

    if (analysis->comparison->baseline == NULL)
        return g_strdup(_("What do these models predict together?"));
    if (analysis->trained->len == 0)
        return g_strdup_printf(_("How well can “%s” be predicted?"), target);
    for (guint i = 0; i < analysis->plan->n_columns; i++)
        n_features += tutti_use_is_feature(analysis->plan->uses[i]);
    return g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "How well can “%1$s” be predicted from %2$s other column?",
                    "How well can “%1$s” be predicted from %2$s other columns?", n_features),
        target, tutti_format_count(n_features).text);
}

static char *
describe_table(const TuttiTable *table)
{
    if (table == NULL)
        return NULL;
    /* Translators: a file's name, then its size. */
    return g_strdup_printf(_("%1$s has %2$s rows and %3$s columns."), table->name,
                           tutti_format_count(table->n_rows).text,
                           tutti_format_count(table->n_columns).text);
}

char *
tutti_summarise_data(const TuttiAnalysis *analysis)
{
    const TuttiSettings *settings = analysis->settings;
    gsize n_imported = analysis->join->members->len, n_scored = analysis->comparison->n_rows;
    char *text =
        tutti_findings_join(describe_table(settings->data), describe_table(settings->test));

    if (n_imported > 0)
        text = tutti_findings_join(
            text,
            g_strdup_printf(
                g_dngettext(GETTEXT_PACKAGE, "The predictions of %s model were read from a file.",
                            "The predictions of %s models were read from files.", n_imported),
                tutti_format_count(n_imported).text));
    if (analysis->comparison->baseline != NULL && n_scored < analysis->join->table->n_rows)
        text = tutti_findings_join(
            text,
            g_strdup_printf(_("Of %2$s rows, %1$s are scored."), tutti_format_count(n_scored).text,
                            tutti_format_count(analysis->join->table->n_rows).text));
    return text;
}

char *
tutti_summarise_left_out_columns(const TuttiAnalysis *analysis)
{
    GString *text = g_string_new(NULL);

    for (TuttiUse use = 0; analysis->trained->len > 0 && use <= TUTTI_USE_KEPT_PART; use++) {
        g_autofree char *columns = tutti_plan_list_columns(analysis->plan, use);

        if (columns != NULL && !tutti_use_is_feature(use) && use != TUTTI_USE_TARGET)
            g_string_append_printf(text, "%s%s — %s", text->len > 0 ? "\n" : "", columns,
                                   tutti_use_describe(use));
    }
    return g_string_free(text, text->len == 0);
}

char *
tutti_summarise_validation(const TuttiAnalysis *analysis)
{
    TuttiValidationChoice choice = tutti_analysis_validation(analysis);
    char *method;

    if (analysis->comparison->baseline == NULL || analysis->members->len == 0)
        return NULL;
    if (analysis->trained->len == 0)
        return g_strdup(_("The predictions were made elsewhere, so their scores hold only if the "
                          "models had not seen these rows."));
    if (choice.kind == TUTTI_VALIDATION_TEST)
        method = g_strdup(_("The models learned from one file and were scored on another."));
    else
        method = g_strdup_printf(_("%s-fold cross-validation: each row is scored by a model that "
                                   "did not learn from it."),
                                 tutti_format_count(analysis->plan->folds->n_folds).text);
    if (tutti_settings_have_log_target(analysis->settings))
        method = tutti_findings_join(
            method,
            g_strdup(_("Models that learned the target’s logarithm are scored in its own units.")));
    if (choice.evidence != NULL)
        method = tutti_findings_join(method, tutti_note_dup_text(choice.evidence));
    return tutti_findings_join(method, tutti_finding_scope_and_leak(analysis));
}
