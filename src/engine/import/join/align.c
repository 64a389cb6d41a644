#include "engine/import/join/align.h"

#include "engine/base/format.h"
#include "engine/base/note.h"
#include "engine/import/join/id-match.h"
#include "engine/import/join/shared-columns.h"
#include "engine/table/twins.h"

#include <glib/gi18n-lib.h>

typedef struct {
    const TuttiTable *table; /* Gives the join its rows. */
    const char *label;
    gboolean is_data;
    int id_column;

    /* Stands in for a table without ids, once its rows have been matched without them. */
    const TuttiSourceFile *anchor;
    const TuttiSourceFile *unchecked; /* Matched by position, with no truth to bear that out. */
    gboolean reordered;
    TuttiMatch match; /* Of the file at hand. */

    TuttiIdMatcher matcher;
    GPtrArray *notes;
    const TuttiRun *run;
} Aligner;

static const TuttiColumn *
ids_of(const TuttiSourceFile *file)
{
    return &file->outputs->table->columns[file->mapping->id];
}

static gboolean
is_in_order(const guint32 *rows, gsize n_rows)
{
    for (gsize row = 0; row < n_rows; row++)
        if (rows[row] != row)
            return FALSE;
    return TRUE;
}

/* A model may have predicted only a part of a dataset, but two files of outputs that differ in
 * their rows were not made for the same job. */
static gboolean
check_complete(const Aligner *self, const TuttiSourceFile *file, GError **error)
{
    gsize n_rows = file->outputs->table->n_rows, first = 0;
    gsize n_lacking = self->table->n_rows - n_rows;
    g_autofree guint8 *used = NULL;
    g_autofree char *id = NULL;

    if (n_lacking == 0)
        return TRUE;
    used = g_new0(guint8, self->table->n_rows + 1);
    for (gsize row = 0; row < n_rows; row++)
        used[file->rows[row]] = TRUE;
    while (used[first])
        first++;
    if (self->is_data) {
        tutti_note(self->notes, "rows-missing", tutti_arg_text(file->label),
                   tutti_arg_count(n_lacking), tutti_arg_text(self->label),
                   tutti_arg_count(tutti_table_line(self->table, first)), NULL);
        return TRUE;
    }
    id = tutti_column_dup_text(self->matcher.indexed, first);
    return tutti_source_file_fail(
        file, error,
        _("It is missing the id “%1$s”, which is on line %2$lu of “%3$s”. The files must be about "
          "the same rows."),
        id,
        (gulong)tutti_table_line(self->anchor != NULL ? self->anchor->outputs->table : self->table,
                                 first),
        self->anchor != NULL ? self->anchor->label : self->label);
}

static guint32 *
find_by_position(Aligner *self, const TuttiSourceFile *file, GError **error)
{
    gsize n_rows = file->outputs->table->n_rows;

    if (n_rows == self->table->n_rows + 1 &&
        file->outputs->table->dialect.header_line == TUTTI_HEADER_NONE) {
        tutti_source_file_fail(file, error,
                               _("It has one row more than “%s”. If its first line is a header, as "
                                 "the “0” that pandas writes is, make line 1 the header."),
                               self->label);
        return NULL;
    }
    if (n_rows != self->table->n_rows) {
        tutti_source_file_fail(file, error,
                               _("Its number of rows is %1$s, but that of “%2$s” is %3$s, and they "
                                 "share no id column to match rows by."),
                               tutti_format_count(n_rows).text, self->label,
                               tutti_format_count(self->table->n_rows).text);
        return NULL;
    }
    if (file->mapping->truth < 0) {
        self->unchecked = file;
        tutti_note(self->notes, "joined-by-order", NULL);
    }
    self->match = TUTTI_MATCH_POSITION;
    return tutti_match_in_order(n_rows);
}

static guint32 *
find_by_shared_columns(Aligner *self, const TuttiSourceFile *file, const TuttiColumn **reordered)
{
    guint32 *rows = NULL;

    if (self->is_data || file->outputs->table->n_rows == self->table->n_rows)
        rows = tutti_match_by_shared_columns(file->mapping, self->table, reordered, self->run);
    if (rows != NULL)
        self->match = TUTTI_MATCH_COLUMNS;
    if (rows != NULL && file->outputs->table != self->table)
        tutti_note(self->notes, "joined-by-columns", tutti_arg_text(file->label),
                   tutti_arg_text(self->label), NULL);
    return rows;
}

static gboolean
has_dates(const TuttiTable *table)
{
    for (guint i = 0; i < table->n_columns; i++)
        if (table->columns[i].type == TUTTI_COLUMN_DATE)
            return TRUE;
    return FALSE;
}

/* An id that repeats may be a part of the key, as a shop's is beside a date. Without a dataset or a
 * date to show that, the file is more likely to predict each row several times. */
static guint32 *
find_by_key(Aligner *self, const TuttiSourceFile *file, TuttiReference reference, GError **error)
{
    g_autoptr(GError) fault = NULL;
    guint32 *rows = tutti_id_matcher_find(&self->matcher, file, reference, &fault);

    if (rows == NULL && tutti_id_matcher_saw_repeats(&self->matcher) &&
        (self->is_data || has_dates(self->table)))
        rows = find_by_shared_columns(self, file, NULL);
    if (rows == NULL)
        g_propagate_error(error, g_steal_pointer(&fault));
    return rows;
}

static guint32 *
find_by_contents(Aligner *self, const TuttiSourceFile *file, GError **error)
{
    const TuttiColumn *reordered = NULL;
    guint32 *rows = find_by_shared_columns(self, file, &reordered);

    if (rows != NULL)
        return rows;
    if (reordered == NULL)
        return find_by_position(self, file, error);
    tutti_source_file_fail(file, error,
                           _("The column “%1$s” shows that its rows are in another order than "
                             "those of “%2$s”. Give both files an id column."),
                           reordered->name, self->label);
    return NULL;
}

static gboolean
truth_confirms(const Aligner *self, const TuttiSourceFile *file, const guint32 *rows)
{
    return tutti_source_file_find_truth(file, self->table, rows) >= 0;
}

/* A shuffled index holds the dataset's ids, or its row numbers from 0 (pandas) or from 1 (R). */
static guint32 *
find_by_index(Aligner *self, const TuttiSourceFile *file, GError **error)
{
    TuttiReference reference = {self->table, self->label, self->id_column};
    gsize size = file->outputs->table->n_rows * sizeof(guint32);
    g_autofree guint32 *from_id =
        reference.column >= 0 ? tutti_id_matcher_find(&self->matcher, file, reference, NULL) : NULL;
    g_autofree guint32 *from_0 = tutti_match_by_number(file, reference, 0, NULL);
    g_autofree guint32 *from_1 = tutti_match_by_number(file, reference, 1, NULL);
    const guint32 *readings[] = {from_id, from_0, from_1}, *found = NULL;
    gboolean ambiguous = FALSE;

    for (guint i = 0; i < G_N_ELEMENTS(readings); i++) {
        if (readings[i] == NULL)
            continue;
        self->match = i > 0 ? TUTTI_MATCH_ROW_NUMBER : TUTTI_MATCH_ID;
        if (truth_confirms(self, file, readings[i]))
            return g_memdup2(readings[i], size);
        ambiguous |= found != NULL && memcmp(found, readings[i], size) != 0;
        found = readings[i];
    }
    if (found == NULL)
        return reference.column >= 0 ? tutti_id_matcher_find(&self->matcher, file, reference, error)
                                     : tutti_match_by_number(file, reference, 0, error);
    if (!ambiguous)
        return g_memdup2(found, size);
    tutti_source_file_fail(file, error,
                           _("The column “%1$s” could point to the rows of “%2$s” in more than one "
                             "way, counting from 0 or from 1. Give both files an id column."),
                           ids_of(file)->name, self->label);
    return NULL;
}

static guint32 *
find_through_anchor(Aligner *self, const TuttiSourceFile *file, GError **error)
{
    const TuttiSourceFile *anchor = self->anchor;
    guint32 *rows = tutti_id_matcher_find(
        &self->matcher, file,
        (TuttiReference){anchor->outputs->table, anchor->label, anchor->mapping->id}, error);

    for (gsize row = 0; rows != NULL && row < file->outputs->table->n_rows; row++)
        rows[row] = anchor->rows[rows[row]];
    return rows;
}

/* Where the table has no ids, ids that are exactly its row numbers must mean those. */
static guint32 *
find_without_ids(Aligner *self, const TuttiSourceFile *file, GError **error)
{
    TuttiReference own = {file->outputs->table, file->label, file->mapping->id};
    TuttiReference reference = {self->table, self->label, -1};
    guint32 *rows;

    if (self->anchor != NULL)
        return find_through_anchor(self, file, error);
    rows = tutti_id_matcher_find(&self->matcher, file, own, error);
    if (rows == NULL)
        return NULL;
    g_clear_pointer(&rows, g_free);
    for (guint first = 0; first <= 1 && rows == NULL && self->is_data; first++) {
        rows = tutti_match_by_number(file, reference, first, NULL);
        if (rows != NULL && own.table->n_rows != self->table->n_rows &&
            !truth_confirms(self, file, rows))
            g_clear_pointer(&rows, g_free);
    }
    if (rows != NULL) {
        self->match = TUTTI_MATCH_ROW_NUMBER;
        tutti_note(self->notes, "ids-are-row-numbers", tutti_arg_text(file->label),
                   tutti_arg_text(self->label), NULL);
        return rows;
    }
    self->anchor = file;
    return find_by_contents(self, file, error);
}

static guint32 *
find_rows(Aligner *self, const TuttiSourceFile *file, GError **error)
{
    const TuttiTable *table = file->outputs->table;
    TuttiReference reference = {self->table, self->label, -1};
    gboolean is_index;

    if (file->mapping->id < 0)
        return table == self->table ? tutti_match_in_order(table->n_rows)
                                    : find_by_contents(self, file, error);
    is_index = tutti_column_is_index(table, file->mapping->id);
    if (ids_of(file)->named)
        reference.column = tutti_find_twin(ids_of(file)->name, self->table);
    if (reference.column < 0 && is_index && tutti_column_is_index(self->table, 0))
        reference.column = 0;
    if (reference.column < 0 && self->is_data) {
        if (file->mapping->names[file->mapping->id].kind == TUTTI_NAME_ROW_NUMBER) {
            self->match = TUTTI_MATCH_ROW_NUMBER;
            return tutti_match_by_number(file, reference, 1, error);
        }
        if (is_index)
            return find_by_index(self, file, error);
    }
    if (reference.column < 0)
        reference.column = self->id_column;
    if (reference.column < 0)
        return find_without_ids(self, file, error);
    if (!is_index || self->id_column < 0)
        self->id_column = reference.column;
    return find_by_key(self, file, reference, error);
}

static gboolean
align_files(Aligner *self, GPtrArray *files, GError **error)
{
    for (guint i = 0; i < files->len; i++) {
        TuttiSourceFile *file = files->pdata[i];

        g_free(file->rows);
        self->match = TUTTI_MATCH_ID;
        file->rows = find_rows(self, file, error);
        file->match = i == 0 && !self->is_data ? TUTTI_MATCH_FIRST : self->match;
        if (file->rows == NULL || !check_complete(self, file, error))
            return FALSE;
        if (!self->is_data || self->anchor != NULL)
            self->reordered |= !is_in_order(file->rows, file->outputs->table->n_rows);
        tutti_run_report(self->run, (i + 1.0) / files->len);
    }
    if (self->reordered && self->unchecked != NULL)
        return tutti_source_file_fail(
            self->unchecked, error,
            _("It shares no id column with “%s”, and the files that have ids list their rows in "
              "different orders, so the right order is unknown. Give every file the ids."),
            self->label);
    return TRUE;
}

gboolean
tutti_align(GPtrArray *files, const TuttiTable *data, int *id_column, GPtrArray *notes,
            const TuttiRun *run, GError **error)
{
    const TuttiSourceFile *first = data == NULL ? files->pdata[0] : NULL;
    Aligner self = {
        .table = data != NULL ? data : first->outputs->table,
        .label = data != NULL ? data->name : first->label,
        .is_data = data != NULL,
        .id_column = *id_column,
        .matcher = {notes, run},
        .notes = notes,
        .run = run,
    };
    gboolean aligned = align_files(&self, files, error);

    tutti_id_matcher_clear(&self.matcher);
    *id_column = self.id_column;
    return aligned;
}
