#include "engine/import/join/id-match.h"

#include "engine/base/limits.h"
#include "engine/base/memory.h"
#include "engine/base/note.h"
#include "engine/table/levels.h"

#include <glib/gi18n-lib.h>
#include <math.h>

static const TuttiColumn *
ids_of(const TuttiSourceFile *file)
{
    return &file->outputs->table->columns[file->mapping->id];
}

guint32 *
tutti_match_in_order(gsize n_rows)
{
    guint32 *rows = g_new(guint32, n_rows + 1);

    for (gsize row = 0; row < n_rows; row++)
        rows[row] = row;
    return rows;
}

static gboolean
fail_missing_id(const TuttiSourceFile *file, gsize row, GError **error)
{
    return tutti_source_file_fail(file, error,
                                  _("Line %1$lu has no id in the column “%2$s”. Fill it in, or "
                                    "ignore that column to match the rows by position."),
                                  tutti_source_file_line(file, row), ids_of(file)->name);
}

static gboolean
has_at_most(const TuttiColumn *column, gsize n_values)
{
    g_autoptr(TuttiLevels) levels = tutti_column_levels(column, n_values);

    return levels != NULL;
}

static gboolean
tells_apart(const TuttiColumn *column, gsize row, gsize other)
{
    g_autofree char *own = tutti_column_dup_text(column, row);
    g_autofree char *others = tutti_column_dup_text(column, other);

    return !g_str_equal(own, others) &&
           has_at_most(column, MIN(column->n_rows / 2, TUTTI_MAX_MEMBERS));
}

/* Where the ids repeat throughout, the column that says which run each row is from; else -1. */
static int
find_run_column(const TuttiMapping *mapping, gsize row, gsize earlier)
{
    const TuttiTable *table = mapping->table;

    if (!has_at_most(&table->columns[mapping->id], table->n_rows / 2))
        return -1;
    for (guint i = 0; i < table->n_columns; i++)
        if ((mapping->roles[i].role == TUTTI_ROLE_IGNORED || (int)i == mapping->repeat) &&
            tells_apart(&table->columns[i], row, earlier))
            return (int)i;
    return mapping->fold;
}

static gboolean
fail_duplicate_id(const TuttiSourceFile *file, gsize row, gsize earlier, GError **error)
{
    g_autofree char *id = tutti_column_dup_text(ids_of(file), row);
    int runs = find_run_column(file->mapping, row, earlier);

    if (runs >= 0)
        return tutti_source_file_fail(
            file, error,
            _("It predicts each row several times, as tuning does: the id “%1$s” is on lines %2$lu "
              "and %3$lu. Keep one setting, going by the column “%4$s”. If that column counts "
              "repeats, give it that role; if it names models, rename it “model”."),
            id, tutti_source_file_line(file, earlier), tutti_source_file_line(file, row),
            file->outputs->table->columns[runs].name);
    return tutti_source_file_fail(
        file, error,
        _("The id “%1$s” on line %2$lu is a duplicate of the one on line %3$lu. Remove one of "
          "them, or ignore the column “%4$s” to match the rows by position."),
        id, tutti_source_file_line(file, row), tutti_source_file_line(file, earlier),
        ids_of(file)->name);
}

/* The id in `row` is empty, or the same as in `earlier`, or else not in the file called `label`. */
static gboolean
fail_id(const TuttiSourceFile *file, gsize row, guint32 earlier, const char *label, GError **error)
{
    g_autofree char *id = tutti_column_dup_text(ids_of(file), row);

    if (tutti_column_is_missing(ids_of(file), row))
        return fail_missing_id(file, row, error);
    if (g_regex_match_simple("^\\d[.,]\\d+E\\+\\d\\d$", id, 0, 0))
        return tutti_source_file_fail(
            file, error,
            _("The id “%1$s” on line %2$lu has lost digits, as long ids do in a spreadsheet. Use "
              "the file as it was before a spreadsheet saved it."),
            id, tutti_source_file_line(file, row));
    if (earlier != TUTTI_NO_ROW)
        return fail_duplicate_id(file, row, earlier, error);
    return tutti_source_file_fail(file, error,
                                  _("The id “%1$s” on line %2$lu is missing from “%3$s”. The "
                                    "files must be about the same rows."),
                                  id, tutti_source_file_line(file, row), label);
}

static gboolean
index_reference(TuttiIdMatcher *self, const TuttiSourceFile *file, TuttiReference reference,
                GError **error)
{
    const TuttiColumn *ids = &reference.table->columns[reference.column];
    g_autofree char *id = NULL;
    guint32 row, earlier;

    if (self->indexed != ids) {
        if (!tutti_memory_check(TUTTI_ID_INDEX_ROW_BYTES * (double)ids->n_rows, error))
            return FALSE;
        g_clear_pointer(&self->index, tutti_id_index_free);
        self->index = tutti_id_index_new(ids, FALSE, self->run);
        self->indexed = ids;
    }
    row = tutti_id_index_first_fault(self->index, &earlier);
    if (row == TUTTI_NO_ROW)
        return tutti_run_check(self->run, error);
    if (ids == ids_of(file))
        return fail_id(file, row, earlier, reference.label, error);
    if (earlier == TUTTI_NO_ROW)
        return tutti_source_file_fail(
            file, error,
            _("Its rows cannot be matched by id, since line %1$lu of “%2$s” has none."),
            (gulong)tutti_table_line(reference.table, row), reference.label);
    id = tutti_column_dup_text(ids, row);
    return tutti_source_file_fail(file, error,
                                  _("Its rows cannot be matched by id, since “%1$s” has the "
                                    "duplicate id “%2$s” on lines %3$lu and %4$lu."),
                                  reference.label, id,
                                  (gulong)tutti_table_line(reference.table, earlier),
                                  (gulong)tutti_table_line(reference.table, row));
}

/* Each row must have been found, and no two may have found the same one. */
static gboolean
check_found(const TuttiSourceFile *file, const guint32 *rows, TuttiReference reference,
            GError **error)
{
    gsize row = tutti_find_unmatched(rows, ids_of(file)->n_rows, reference.table->n_rows);
    guint32 earlier = 0;

    if (row == ids_of(file)->n_rows)
        return TRUE;
    while (rows[earlier] != rows[row])
        earlier++;
    return fail_id(file, row, earlier < row ? earlier : TUTTI_NO_ROW, reference.label, error);
}

/* An index holds plain numbers, so no spreadsheet can have changed it. */
static guint32 *
find_loosely(const TuttiIdMatcher *self, const TuttiSourceFile *file, const char *label)
{
    guint32 *rows = tutti_column_is_index(file->outputs->table, file->mapping->id)
                        ? NULL
                        : tutti_match_one_to_one(ids_of(file), self->indexed, TRUE, self->run);

    if (rows != NULL)
        tutti_note(self->notes, "ids-matched-loosely", tutti_arg_text(file->label),
                   tutti_arg_text(label), NULL);
    return rows;
}

guint32 *
tutti_id_matcher_find(TuttiIdMatcher *self, const TuttiSourceFile *file, TuttiReference reference,
                      GError **error)
{
    g_autoptr(GError) fault = NULL;
    guint32 *rows;

    if (!index_reference(self, file, reference, error))
        return NULL;
    if (self->indexed == ids_of(file))
        return tutti_match_in_order(self->indexed->n_rows);
    rows = tutti_id_index_find_all(self->index, ids_of(file), self->run);
    if (tutti_run_check(self->run, &fault) && check_found(file, rows, reference, &fault))
        return rows;
    g_free(rows);
    rows = find_loosely(self, file, reference.label);
    if (!tutti_run_check(self->run, error))
        g_clear_pointer(&rows, g_free);
    else if (rows == NULL)
        g_propagate_error(error, g_steal_pointer(&fault));
    return rows;
}

gboolean
tutti_id_matcher_saw_repeats(const TuttiIdMatcher *self)
{
    guint32 earlier = TUTTI_NO_ROW;

    if (self->index != NULL)
        tutti_id_index_first_fault(self->index, &earlier);
    return earlier != TUTTI_NO_ROW;
}

void
tutti_id_matcher_clear(TuttiIdMatcher *self)
{
    g_clear_pointer(&self->index, tutti_id_index_free);
}

guint32 *
tutti_match_by_number(const TuttiSourceFile *file, TuttiReference reference, guint first,
                      GError **error)
{
    const TuttiColumn *ids = ids_of(file);
    g_autofree guint32 *rows = g_new(guint32, ids->n_rows + 1);

    for (gsize row = 0; row < ids->n_rows; row++) {
        double place = ids->numbers != NULL ? ids->numbers[row] - first : NAN;

        rows[row] = place >= 0 && place < (double)reference.table->n_rows && place == floor(place)
                        ? (guint32)place
                        : TUTTI_NO_ROW;
    }
    return check_found(file, rows, reference, error) ? g_steal_pointer(&rows) : NULL;
}
