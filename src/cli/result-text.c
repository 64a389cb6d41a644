#include "cli/changes.h"
#include "cli/result-readings.h"
#include "cli/result.h"
#include "cli/terminal.h"
#include "engine/inspect/bias-variance.h"
#include "present/changes.h"
#include "present/findings-bias-variance.h"
#include "present/findings-deciding.h"
#include "present/findings.h"
#include "present/scope.h"
#include "present/score-table.h"

#include <glib/gi18n-lib.h>

#define MOST_BALLOT_CLASSES 6

/* A column of names, then `n_figures` of figures. */
static TuttiGrid *
grid_of_figures(guint n_figures)
{
    g_autofree char *sides = g_strnfill(n_figures + 1, 'r');

    sides[0] = 'l';
    g_print("\n");
    return tutti_grid_new(sides);
}

static void
print_scores(TuttiComparison *comparison)
{
    g_autoptr(TuttiScoreTable) table = tutti_score_table_new(comparison, TUTTI_SCORES_PRINTED);
    g_autoptr(TuttiGrid) grid = grid_of_figures(table->n_columns);

    tutti_grid_add(grid, table->name_title);
    for (guint column = 0; column < table->n_columns; column++)
        tutti_grid_add(grid, table->columns[column].title);
    for (guint row = 0; row < table->n_rows; row++) {
        const TuttiEntry *entry = comparison->entries->pdata[row];
        g_autofree char *name =
            g_strconcat(entry->member->name, tutti_score_table_mark(table, row), NULL);

        tutti_grid_add(grid, name);
        for (guint column = 0; column < table->n_columns; column++) {
            g_autofree char *text = tutti_score_table_dup_text(table, row, column);

            tutti_grid_add(grid, text);
        }
    }
    tutti_grid_print(grid);
}

static gboolean
has_own_weights(const TuttiEntry *entry)
{
    return entry->combiner != NULL && entry->combiner->weigh != NULL;
}

static void
print_weights(const TuttiComparison *comparison)
{
    g_autoptr(GPtrArray) rules = g_ptr_array_new();
    g_autoptr(TuttiGrid) grid = NULL;

    for (guint i = 0; i < comparison->combined->len; i++)
        if (has_own_weights(comparison->combined->pdata[i]))
            g_ptr_array_add(rules, comparison->combined->pdata[i]);
    if (rules->len == 0)
        return;
    grid = grid_of_figures(rules->len);
    tutti_grid_add(grid, _("Weights"));
    for (guint r = 0; r < rules->len; r++)
        tutti_grid_add(grid, ((TuttiEntry *)rules->pdata[r])->member->name);
    for (guint i = 0; i < comparison->voters->len; i++) {
        tutti_grid_add(grid, ((TuttiEntry *)comparison->voters->pdata[i])->member->name);
        for (guint r = 0; r < rules->len; r++)
            tutti_grid_add(grid,
                           tutti_format_fixed(((TuttiEntry *)rules->pdata[r])->weights[i], 3).text);
    }
    tutti_grid_print(grid);
}

static void
print_bias_variance(const TuttiBiasVariance *measured)
{
    g_autoptr(TuttiGrid) grid = grid_of_figures(3);

    tutti_grid_add_row(grid, _("Model"), _("Error"), _("Bias² + noise"), _("Variance"), NULL);
    for (guint i = 0; i < measured->parts->len; i++) {
        const TuttiDecomposition *part = &g_array_index(measured->parts, TuttiDecomposition, i);

        tutti_grid_add_row(
            grid, tutti_bias_variance_title(measured, i), tutti_format_number(part->error).text,
            tutti_format_number(part->bias).text, tutti_format_number(part->variance).text, NULL);
    }
    tutti_grid_print(grid);
    tutti_terminal_say(tutti_finding_bias_variance(measured));
}

static char *
dup_answer(const TuttiBallot *ballot, const TuttiPredictions *predictions)
{
    return g_strdup(
        predictions->n_classes > 0
            ? ballot->comparison->target->class_names[predictions->labels[ballot->position]]
            : tutti_format_number(predictions->values[ballot->position]).text);
}

static void
print_voters(const TuttiBallot *ballot, const GArray *classes)
{
    const TuttiComparison *comparison = ballot->comparison;
    g_autoptr(TuttiGrid) grid = grid_of_figures(classes->len + 1);

    tutti_grid_add_row(grid, _("Model"), _("Answer"), NULL);
    for (guint k = 0; k < classes->len; k++)
        tutti_grid_add(grid, comparison->target->class_names[g_array_index(classes, guint, k)]);
    for (guint i = 0; i < comparison->voters->len; i++) {
        const TuttiMember *member = ((TuttiEntry *)comparison->voters->pdata[i])->member;
        g_autofree char *answer = dup_answer(ballot, &member->predictions);

        tutti_grid_add_row(grid, member->name, answer, NULL);
        for (guint k = 0; k < classes->len; k++)
            tutti_grid_add(grid, tutti_format_number(tutti_predictions_probability(
                                                         &member->predictions, ballot->position,
                                                         g_array_index(classes, guint, k)))
                                     .text);
    }
    tutti_grid_print(grid);
}

static void
print_rule(const TuttiBallot *ballot, guint index, const GArray *classes)
{
    const TuttiBallotRule *rule = &ballot->rules[index];
    g_autofree char *answer = dup_answer(ballot, &rule->entry->member->predictions);

    g_print("\n");
    tutti_terminal_say(g_strdup_printf(rule->tie ? _("%1$s: %2$s, after a tie") : "%1$s: %2$s",
                                       rule->entry->member->name, answer));
    for (guint k = 0; k < MAX(classes->len, 1); k++) {
        guint class_index = classes->len > 0 ? g_array_index(classes, guint, k) : 0;
        g_autofree char *arithmetic = tutti_ballot_dup_arithmetic(ballot, index, class_index);

        tutti_terminal_say(
            classes->len > 0
                ? g_strdup_printf("  %s: %s", ballot->comparison->target->class_names[class_index],
                                  arithmetic)
                : g_strdup_printf("  %s", arithmetic));
    }
}

static void
print_ballot(const TuttiAnalysis *analysis, const TuttiBallot *ballot)
{
    const TuttiTarget *target = ballot->comparison->target;
    g_autofree char *row =
        tutti_row_dup_title(analysis->join, ballot->comparison->rows[ballot->position]);
    g_autoptr(GArray) classes = target->n_classes > 0
                                    ? tutti_ballot_dup_classes(ballot, MOST_BALLOT_CLASSES)
                                    : g_array_new(FALSE, FALSE, sizeof(guint));
    g_autofree char *truth =
        target->n_known > 0
            ? dup_answer(ballot, &(TuttiPredictions){target->n_rows, target->n_classes,
                                                     target->values, target->classes})
            : NULL;

    g_print("\n");
    tutti_terminal_say(
        truth != NULL
            ? g_strdup_printf(_("The ballot of %1$s, whose true value is %2$s:"), row, truth)
            : g_strdup_printf(_("The ballot of %s:"), row));
    print_voters(ballot, classes);
    for (guint i = 0; i < ballot->n_rules; i++)
        print_rule(ballot, i, classes);
}

void
tutti_result_print_text(const TuttiAnalysis *analysis, const TuttiBallot *ballot)
{
    const TuttiComparison *comparison = analysis->comparison;

    tutti_readings_print_text(analysis);
    tutti_changes_print_text(analysis);
    tutti_terminal_say(tutti_finding_data(comparison));
    print_scores(analysis->comparison);
    print_weights(comparison);
    g_print("\n");
    if (comparison->baseline != NULL)
        tutti_terminal_say(tutti_finding_baseline(comparison, NULL));
    tutti_terminal_say(tutti_finding_scope_and_leak(analysis));
    tutti_terminal_say(tutti_finding_worked_r2(comparison, NULL));
    tutti_terminal_say(tutti_finding_hard_and_soft(comparison));
    tutti_terminal_say(comparison->singles->len > 1 ? tutti_finding_voting(comparison)
                                                    : tutti_finding_majority(comparison));
    tutti_terminal_say(tutti_finding_decision(comparison));
    if (analysis->bias_variance != NULL)
        print_bias_variance(analysis->bias_variance);
    if (ballot != NULL)
        print_ballot(analysis, ballot);
}
