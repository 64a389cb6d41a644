#include "engine/validation/restate.h"

#include "engine/base/error.h"
#include "engine/table/conform.h"
#include "engine/table/label.h"
#include "engine/table/levels.h"
#include "engine/table/twins.h"
#include "engine/validation/series.h"

#include <glib/gi18n-lib.h>

/* For each row, its label's place among `names`. Other labels get a negative number each. */
static double *
number_labels(const TuttiColumn *column, char *const *names, guint n_names)
{
    g_autoptr(GHashTable) places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(TuttiLevels) levels = tutti_column_levels(column, column->n_rows + 1);
    g_autofree double *of_level = g_new(double, levels->n_levels);
    double *numbers = g_new(double, column->n_rows + 1);

    /* The same spelling wins over the same key. */
    for (guint i = 0; i < n_names; i++)
        g_hash_table_insert(places, tutti_label_key(names[i]), GUINT_TO_POINTER(i + 1));
    for (guint i = 0; i < n_names; i++)
        g_hash_table_insert(places, g_strdup(names[i]), GUINT_TO_POINTER(i + 1));
    for (guint level = 0; level < levels->n_levels; level++) {
        g_autofree char *key = tutti_label_key(levels->labels[level]);
        gpointer found = g_hash_table_lookup(places, levels->labels[level]);

        if (found == NULL)
            found = g_hash_table_lookup(places, key);
        of_level[level] = found != NULL ? GPOINTER_TO_UINT(found) - 1.0 : -1.0 - level;
    }
    for (gsize row = 0; row < column->n_rows; row++)
        numbers[row] = levels->codes[row] >= 0 ? of_level[levels->codes[row]] : NAN;
    return numbers;
}

/* `own` is set to whatever numbers had to be made. */
static gboolean
restate(const TuttiColumn *first, const TuttiTable *table, gboolean is_time, TuttiColumn *column,
        double **own, GError **error)
{
    int twin = tutti_find_twin(first->name, table);

    if (twin < 0)
        return tutti_fail(
            error, TUTTI_ERROR_INPUT,
            _("%1$s has no column “%2$s”, which is needed to find each row’s earlier targets."),
            table->name, first->name);
    *column = table->columns[twin];
    if (first->numbers != NULL &&
        !tutti_column_conform(column, table, first->type, &first->notation, own, NULL, error))
        return FALSE;
    if (first->numbers == NULL && is_time && column->type == TUTTI_COLUMN_DATE)
        return tutti_fail(error, TUTTI_ERROR_INPUT,
                          _("%1$s must write “%2$s” as the training data does, such as “%3$s”."),
                          table->name, first->name, first->levels[0]);
    if (first->numbers == NULL && !is_time)
        *own = number_labels(column, first->levels, first->n_levels);
    if (*own != NULL)
        *column = (TuttiColumn){first->name, TRUE, first->type, column->n_rows, .numbers = *own};
    return TRUE;
}

gboolean
tutti_past_place_rows(const TuttiPast *self, const TuttiTable *table, double **times,
                      double **series, GError **error)
{
    const TuttiTable *training = self->known[0].table;
    g_autoptr(GPtrArray) made = g_ptr_array_new_with_free_func(g_free);
    g_autofree TuttiColumn *columns =
        g_memdup2(training->columns, training->n_columns * sizeof *columns);
    TuttiTable restated = {
        .n_rows = table->n_rows, .n_columns = training->n_columns, .columns = columns};
    int needed[3 + TUTTI_N_PARTS] = {self->series.columns[0], self->series.columns[1],
                                     self->clock.column};
    gsize n_before = 0;

    memcpy(needed + 3, self->clock.parts, sizeof self->clock.parts);
    for (guint i = 0; table != training && i < G_N_ELEMENTS(needed); i++) {
        double *own = NULL;

        if (needed[i] >= 0 && !restate(&training->columns[needed[i]], table, i >= 2,
                                       &columns[needed[i]], &own, error))
            return FALSE;
        g_ptr_array_add(made, own);
    }

    /* Where the order of the rows is the time, each file goes on from the one before. */
    for (guint i = 0; self->clock.column < 0 && i < 2 && self->known[i].table != table; i++)
        n_before += self->known[i].table != NULL ? self->known[i].table->n_rows : 0;
    *times = tutti_clock_read(&self->clock, &restated);
    *series = self->series.columns[0] >= 0 ? g_new(double, table->n_rows + 1) : NULL;
    for (gsize row = 0; row < table->n_rows; row++) {
        (*times)[row] += (double)n_before;
        if (*series != NULL)
            (*series)[row] = tutti_series_key(self->series, &restated, row);
    }
    return TRUE;
}

TuttiTarget *
tutti_past_read_target(const TuttiPast *self, const TuttiTable *table)
{
    const TuttiTarget *known = self->known[0].target;
    int twin = self->target_column >= 0 ? tutti_find_twin(known->name, table) : -1;
    g_autofree double *own = NULL;
    TuttiTarget *target;
    TuttiColumn column;

    if (twin < 0)
        return NULL;
    if (known->n_classes > 0)
        own = number_labels(&table->columns[twin], known->class_names, known->n_classes);
    else if (!restate(&self->known[0].table->columns[self->target_column], table, TRUE, &column,
                      &own, NULL) ||
             column.numbers == NULL)
        return NULL;
    target = tutti_target_new(known->name, table->n_rows, (const char *const *)known->class_names);
    for (gsize row = 0; row < table->n_rows; row++) {
        if (known->n_classes == 0)
            target->values[row] = column.numbers[row];
        else if (own[row] >= 0)
            target->classes[row] = (gint32)own[row];
    }
    return target;
}
