#include "app/voting/voting-tables.h"
#include "engine/base/format.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* The columns are the row, the truth if there is one, each rule, and for numbers the spread. */
typedef struct {
    TuttiAnalysis *analysis;
    TuttiComparison *comparison;
    GArray *positions;
    guint first_rule_column;
} Answers;

static void
answers_free(gpointer data)
{
    g_autofree Answers *self = data;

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
    const GPtrArray *rules = self->comparison->combined;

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

    if (column == 0)
        return position;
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

TuttiTableSource *
tutti_voting_answers_new(TuttiAnalysis *analysis, GArray *positions)
{
    static const TuttiTableCells cells = {cell, number, is_right, answers_free};
    TuttiComparison *comparison = analysis->comparison;
    gboolean numbers = comparison->target->task == TUTTI_TASK_REGRESSION;
    Answers answers = {tutti_analysis_ref(analysis), comparison,
                       positions != NULL ? g_array_ref(positions) : NULL,
                       comparison->baseline != NULL ? 2 : 1};
    TuttiTableSource *source =
        tutti_table_source_new(&cells, g_memdup2(&answers, sizeof answers),
                               positions != NULL ? positions->len : comparison->n_rows);

    tutti_table_source_add_column(source, _("Row"), NULL, TRUE);
    if (comparison->baseline != NULL)
        tutti_table_source_add_column(source, _("Actual"), NULL, numbers);
    for (guint i = 0; i < comparison->combined->len; i++) {
        const TuttiEntry *rule = comparison->combined->pdata[i];

        tutti_table_source_add_column(source, tutti_entry_title(rule), _(rule->combiner->help),
                                      numbers);
    }
    if (numbers)
        tutti_table_source_add_column(source, _("Spread"),
                                      _("The largest answer minus the smallest."), TRUE);
    return source;
}
