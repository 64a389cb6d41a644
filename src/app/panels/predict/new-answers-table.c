/* The table of new rows beside their answers. */
#include "app/panels/predict/new-answers.h"

#include "engine/base/format.h"
#include "present/findings-applied.h"

#include <glib/gi18n-lib.h>

#define MOST_DECIMALS 8

/* A column shows one of these, or the input that a number from 0 names. */
enum {
    SHOWS_NUMBER = -7,
    SHOWS_RANK,
    SHOWS_ANSWER,
    SHOWS_PROBABILITY,
    SHOWS_LOW,
    SHOWS_HIGH,
    SHOWS_WARNING,
};

typedef struct {
    TuttiNewAnswers *answers;
    GArray *shows; /* int, for each column. */
    int decimals;  /* -1 for the usual four digits. */
} Table;

static double
number(gpointer data, gsize row, guint column)
{
    const Table *self = data;
    const TuttiApplied *applied = &self->answers->applied;
    int shows = g_array_index(self->shows, int, column);

    switch (shows) {
    case SHOWS_NUMBER:
        return (double)tutti_table_count_place(applied->join->table, row) + 1;
    case SHOWS_RANK:
        return self->answers->ranks[row];
    case SHOWS_ANSWER:
    case SHOWS_PROBABILITY:
        return tutti_applied_get_strength(applied, row);
    case SHOWS_LOW:
        return applied->low[row];
    case SHOWS_HIGH:
        return applied->high[row];
    default:
        return applied->join->table->columns[shows].numbers[row];
    }
}

static TuttiFigure
format(const Table *self, int shows, double value)
{
    if (shows == SHOWS_NUMBER || shows == SHOWS_RANK)
        return tutti_format_fixed(value, 0);
    if (shows == SHOWS_PROBABILITY)
        return tutti_format_percent(value);
    return self->decimals >= 0 ? tutti_format_fixed(value, self->decimals)
                               : tutti_format_number(value);
}

static void
cell(gpointer data, gsize row, guint column, GString *out)
{
    const Table *self = data;
    const TuttiApplied *applied = &self->answers->applied;
    const gint32 *labels = applied->member->predictions.labels;
    int shows = g_array_index(self->shows, int, column);

    if (shows >= 0)
        tutti_column_append_text(&applied->join->table->columns[shows], row, out);
    else if (shows == SHOWS_WARNING)
        tutti_applied_append_warning(applied, row, out);
    else if (shows == SHOWS_ANSWER && applied->join->target->n_classes > 0)
        g_string_append(out,
                        labels[row] >= 0 ? applied->join->target->class_names[labels[row]] : "");
    else
        g_string_append(out, format(self, shows, number(data, row, column)).text);
}

static gboolean
is_strong(gpointer data, gsize row, guint column)
{
    return g_array_index(((Table *)data)->shows, int, column) == SHOWS_ANSWER;
}

static void
table_free(gpointer data)
{
    g_autofree Table *self = data;

    tutti_new_answers_unref(self->answers);
    g_array_unref(self->shows);
}

/* Enough to show the model's usual error to two digits. More would be noise. */
static int
choose_decimals(const TuttiEntry *entry)
{
    double decimals = 1 - floor(log10(entry->scores.of[TUTTI_METRIC_RMSE]));

    return fabs(decimals) <= MOST_DECIMALS ? (int)fmax(decimals, 0) : -1;
}

static void
add(TuttiTableSource *source, int shows, const char *title, const char *help, gboolean numeric)
{
    g_array_append_val(((Table *)source->data)->shows, shows);
    tutti_table_source_add_column(source, title, help, numeric);
}

static void
add_input(TuttiTableSource *source, const TuttiTable *table, int column)
{
    add(source, column, table->columns[column].name, NULL, table->columns[column].numbers != NULL);
}

static void
add_answers(TuttiTableSource *source, const TuttiApplied *applied)
{
    const TuttiTarget *target = applied->join->target;
    g_autofree char *interval =
        g_strdup_printf(_("An interval like this holds the true value for %s of the rows."),
                        tutti_format_percent(applied->level).text);
    g_autofree char *chance =
        applied->positive_class >= 0
            ? g_strdup_printf(_("Chance of “%s”"), target->class_names[applied->positive_class])
            : g_strdup(_("Probability"));
    g_autofree char *answer = g_strdup_printf(_("Predicted %s"), target->name);

    add(source, SHOWS_ANSWER, answer, NULL, target->n_classes == 0);
    if (applied->member->predictions.probabilities != NULL)
        add(source, SHOWS_PROBABILITY, chance, NULL, TRUE);
    if (applied->low != NULL) {
        add(source, SHOWS_LOW, C_("end of an interval", "Low"), interval, TRUE);
        add(source, SHOWS_HIGH, C_("end of an interval", "High"), interval, TRUE);
    }
    add(source, SHOWS_RANK, _("Rank"), _("1 is the highest number or chance."), TRUE);
    if (applied->novelty->n_marked > 0)
        add(source, SHOWS_WARNING, _("Warning: How the Row Is Unlike the Training Data"), NULL,
            FALSE);
}

/* A submission has one member's predictions under the target's name, where they would pass for the
 * truth. */
static gboolean
is_prediction(const TuttiApplied *applied, int column)
{
    const TuttiJoin *join = applied->join;
    const TuttiColumnRole *role =
        join->table == applied->first_outputs
            ? g_hash_table_lookup(join->roles->pdata[0], join->table->columns[column].name)
            : NULL;

    return role != NULL && role->role >= TUTTI_ROLE_PREDICTION;
}

TuttiTableSource *
tutti_new_answers_list(TuttiNewAnswers *self)
{
    static const TuttiTableCells cells = {cell, number, is_strong, table_free};
    const TuttiJoin *join = self->applied.join;
    Table table = {tutti_new_answers_ref(self), g_array_new(FALSE, FALSE, sizeof(int)),
                   choose_decimals(self->applied.entry)};
    TuttiTableSource *source =
        tutti_table_source_new(&cells, g_memdup2(&table, sizeof table), join->table->n_rows);

    if (join->id_column >= 0)
        add_input(source, join->table, join->id_column);
    else
        add(source, SHOWS_NUMBER, "#", _("Row number"), TRUE);
    add_answers(source, &self->applied);
    for (int i = 0; i < (int)join->table->n_columns; i++)
        if (i != join->id_column && !is_prediction(&self->applied, i))
            add_input(source, join->table, i);
    return source;
}
