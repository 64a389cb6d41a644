#include "app/panels/voting/voting-answers.h"
#include "engine/base/format.h"
#include "present/changes.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* The columns are the row, the truth if there is one, each rule, and for numbers the spread.
 * Without a truth, each voter follows the rules. */
typedef struct {
    TuttiAnalysis *analysis;
    TuttiComparison *comparison;
    GArray *positions;
    guint first_rule_column;
    GPtrArray *rules;
} Answers;

static void
answers_free(gpointer data)
{
    g_autofree Answers *self = data;

    g_ptr_array_unref(self->rules);
    tutti_analysis_unref(self->analysis);
    g_clear_pointer(&self->positions, g_array_unref);
}

static gsize
position_of(const Answers *self, gsize row)
{
    return self->positions != NULL ? g_array_index(self->positions, guint32, row) : row;
}

static const TuttiEntry *
rule_of(const Answers *self, guint column)
{
    const GPtrArray *rules = self->rules;

    if (column < self->first_rule_column || column - self->first_rule_column >= rules->len)
        return NULL;
    return rules->pdata[column - self->first_rule_column];
}

static double
number(gpointer data, gsize row, guint column)
{
    const Answers *self = data;
    const TuttiEntry *rule = rule_of(self, column);
    gsize position = position_of(self, row);

    if (column == 0) {
        const TuttiJoin *join = self->analysis->join;
        guint32 own = self->comparison->rows[position];

        return join->id_column < 0 ? own : join->table->columns[join->id_column].numbers[own];
    }
    if (rule != NULL)
        return rule->member->predictions.values[position];
    return column < self->first_rule_column ? self->comparison->target->values[position]
                                            : tutti_rules_spread(self->comparison, position);
}

static void
cell(gpointer data, gsize row, guint column, GString *out)
{
    const Answers *self = data;
    const TuttiTarget *target = self->comparison->target;
    const TuttiEntry *rule = rule_of(self, column);
    gsize position = position_of(self, row);

    if (column == 0) {
        g_autofree char *name =
            tutti_analysis_dup_row_name(self->analysis, self->comparison->rows[position]);

        g_string_append(out, name);
    } else if (target->task == TUTTI_TASK_REGRESSION) {
        g_string_append(out, tutti_format_number(number(data, row, column)).text);
    } else if (rule == NULL) {
        g_string_append(out, target->class_names[target->classes[position]]);
    } else {
        g_string_append_printf(
            out, tutti_rule_is_tied(self->comparison, rule, position) ? _("%s (tie)") : "%s",
            target->class_names[rule->member->predictions.labels[position]]);
    }
}

static gboolean
is_right(gpointer data, gsize row, guint column)
{
    const Answers *self = data;
    const TuttiTarget *target = self->comparison->target;
    const TuttiEntry *rule = rule_of(self, column);
    gsize position = position_of(self, row);

    return rule != NULL && target->task == TUTTI_TASK_CLASSIFICATION &&
           rule->member->predictions.labels[position] == target->classes[position];
}

static gboolean
has_numbered_rows(const TuttiJoin *join)
{
    return join->id_column < 0 || join->table->columns[join->id_column].type == TUTTI_COLUMN_NUMBER;
}

TuttiTableSource *
tutti_voting_answers_new(TuttiAnalysis *analysis, GArray *positions)
{
    static const TuttiTableCells cells = {cell, number, is_right, answers_free};
    TuttiComparison *comparison = analysis->comparison;
    gboolean numbers = comparison->target->task == TUTTI_TASK_REGRESSION;
    Answers answers = {tutti_analysis_ref(analysis), comparison,
                       positions != NULL ? g_array_ref(positions) : NULL,
                       comparison->baseline != NULL ? 2 : 1, g_ptr_array_new()};
    TuttiTableSource *source =
        tutti_table_source_new(&cells, g_memdup2(&answers, sizeof answers),
                               positions != NULL ? positions->len : comparison->n_rows);

    tutti_table_source_add_column(source, tutti_row_heading(analysis->join), NULL,
                                  has_numbered_rows(analysis->join));
    if (comparison->baseline != NULL)
        tutti_table_source_add_column(source, _("Actual"), NULL, numbers);
    g_ptr_array_extend(answers.rules, comparison->combined, NULL, NULL);
    if (comparison->baseline == NULL)
        g_ptr_array_extend(answers.rules, comparison->voters, NULL, NULL);
    for (guint i = 0; i < answers.rules->len; i++) {
        const TuttiEntry *rule = answers.rules->pdata[i];

        tutti_table_source_add_column(source, tutti_entry_title(rule),
                                      rule->combiner != NULL ? _(rule->combiner->help) : NULL,
                                      numbers);
    }
    if (numbers)
        tutti_table_source_add_column(source, _("Spread"),
                                      _("The largest answer minus the smallest."), TRUE);
    return source;
}
