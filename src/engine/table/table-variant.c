#include "engine/base/limits.h"
#include "engine/base/note.h"
#include "engine/base/variant.h"
#include "engine/table/table.h"

#include <math.h>

static void
put_words(GVariantBuilder *record, const char *key, char **words, guint n_words)
{
    if (words != NULL)
        tutti_variant_put(record, key, g_variant_new_strv((const char *const *)words, n_words));
}

static GVariant *
column_to_variant(const TuttiColumn *self)
{
    GVariantBuilder record = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_VARDICT);

    tutti_variant_put_string(&record, "name", self->name);
    tutti_variant_put(&record, "named", g_variant_new_boolean(self->named));
    tutti_variant_put_string(&record, "type", tutti_column_type_id(self->type));
    tutti_variant_lend_array(&record, "numbers", "d", self->numbers, self->n_rows);
    tutti_variant_lend_array(&record, "codes", "i", self->codes, self->n_rows);
    put_words(&record, "levels", self->levels, self->n_levels);
    tutti_variant_lend_array(&record, "spelling-codes", "i", self->spelling_codes, self->n_rows);
    put_words(&record, "spellings", self->spellings, self->n_spellings);
    tutti_variant_put(&record, "point-zero", g_variant_new_boolean(self->point_zero));
    tutti_notation_put(&record, &self->notation);
    if (self->assumed_mark != '\0')
        tutti_variant_put(&record, "assumed-mark", g_variant_new_byte(self->assumed_mark));
    if (self->hidden_cells != NULL) {
        tutti_variant_lend_array(&record, "hidden-cells", "u", self->hidden_cells->data,
                                 2 * (gsize)self->hidden_cells->len);
        tutti_variant_put_strings(&record, "hidden-words", self->hidden_words);
    }
    return g_variant_builder_end(&record);
}

GVariant *
tutti_table_to_variant(const TuttiTable *self, const char *path)
{
    GVariantBuilder record = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_VARDICT);
    GVariantBuilder columns = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("aa{sv}"));

    for (guint i = 0; i < self->n_columns; i++)
        g_variant_builder_add_value(&columns, column_to_variant(&self->columns[i]));
    tutti_variant_put(&record, "path", g_variant_new_bytestring(path));
    tutti_variant_put(&record, "rows", g_variant_new_uint64(self->n_rows));
    tutti_variant_put(&record, "columns", g_variant_builder_end(&columns));
    tutti_notes_put(&record, self->notes);
    tutti_variant_put(&record, "read-from", self->origin);
    tutti_variant_put_string(&record, "encoding", self->dialect.encoding);
    tutti_variant_put_string(&record, "sheet", self->dialect.sheet);
    tutti_variant_put(&record, "separator", g_variant_new_byte(self->dialect.separator));
    tutti_variant_put(&record, "decimal-mark", g_variant_new_byte(self->dialect.decimal_mark));
    tutti_variant_put(&record, "header-line", g_variant_new_int32(self->dialect.header_line));
    tutti_variant_put_array(&record, "line-marks", "t", self->line_marks->data,
                            2 * (gsize)self->line_marks->len);
    if (self->empty_rows->len > 0)
        tutti_variant_put_array(&record, "empty-rows", "u", self->empty_rows->data,
                                self->empty_rows->len);
    return g_variant_builder_end(&record);
}

static char **
restore_words(TuttiColumn *self, GVariant *record, const char *key, guint *n_words)
{
    g_autoptr(GVariant) stored = tutti_variant_get(record, key, "as");
    gsize length = 0;
    char **words =
        stored != NULL ? (char **)g_variant_get_strv(stored, &length) : g_new0(char *, 1);

    self->strings = g_string_chunk_new(256);
    for (gsize i = 0; i < length; i++)
        words[i] = g_string_chunk_insert(self->strings, words[i]);
    *n_words = length;
    return words;
}

static gboolean
codes_are_valid(const gint32 *codes, gsize n_rows, guint n_words)
{
    for (gsize row = 0; row < n_rows; row++)
        if (codes[row] < -1 || codes[row] >= (gint64)n_words)
            return FALSE;
    return TRUE;
}

static gboolean
restore_numbers(TuttiColumn *self, GVariant *record)
{
    self->numbers = tutti_variant_dup_array(record, "numbers", "d", self->n_rows);
    if (self->numbers == NULL)
        return FALSE;
    for (gsize row = 0; row < self->n_rows; row++)
        if (isinf(self->numbers[row]))
            return FALSE;
    self->spelling_codes = tutti_variant_dup_array(record, "spelling-codes", "i", self->n_rows);
    if (self->spelling_codes == NULL)
        return TRUE;
    self->spellings = restore_words(self, record, "spellings", &self->n_spellings);
    return codes_are_valid(self->spelling_codes, self->n_rows, self->n_spellings);
}

static gboolean
restore_levels(TuttiColumn *self, GVariant *record)
{
    self->codes = tutti_variant_dup_array(record, "codes", "i", self->n_rows);
    self->levels = restore_words(self, record, "levels", &self->n_levels);
    return self->codes != NULL && codes_are_valid(self->codes, self->n_rows, self->n_levels);
}

static gboolean
restore_hidden(TuttiColumn *self, GVariant *record)
{
    g_autoptr(GVariant) stored = tutti_variant_get(record, "hidden-cells", "au");
    gsize length = 0;
    const TuttiHiddenCell *cells =
        stored != NULL ? g_variant_get_fixed_array(stored, &length, sizeof(guint32)) : NULL;

    if (length == 0)
        return TRUE;
    self->hidden_words = tutti_variant_dup_strings(record, "hidden-words");
    self->hidden_cells =
        g_array_append_vals(g_array_new(FALSE, FALSE, sizeof *cells), cells, length / 2);
    for (gsize i = 0; i < length / 2; i++)
        if (cells[i].row >= self->n_rows || cells[i].word >= self->hidden_words->len)
            return FALSE;
    return TRUE;
}

static gboolean
restore_column(TuttiColumn *self, GVariant *record, gsize n_rows)
{
    g_autofree char *type = NULL;
    gboolean numeric;

    self->n_rows = n_rows;
    tutti_variant_read(record, "named", "b", &self->named);
    tutti_variant_read(record, "point-zero", "b", &self->point_zero);
    tutti_variant_read(record, "assumed-mark", "y", &self->assumed_mark);
    self->notation = tutti_notation_read(record);
    if (!tutti_variant_read(record, "name", "s", &self->name) || *self->name == '\0' ||
        !tutti_variant_read(record, "type", "s", &type) ||
        !tutti_column_type_from_id(type, &self->type))
        return FALSE;
    numeric = self->type == TUTTI_COLUMN_NUMBER || self->type == TUTTI_COLUMN_DATE;
    if (!(numeric ? restore_numbers(self, record) : restore_levels(self, record)))
        return FALSE;
    for (gsize row = 0; row < n_rows; row++)
        self->n_missing += tutti_column_is_missing(self, row);
    /* Only a column of numbers has a mark to settle. */
    if (self->type != TUTTI_COLUMN_NUMBER)
        self->assumed_mark = '\0';
    return restore_hidden(self, record);
}

static void
restore_origin(TuttiTable *self, GVariant *record)
{
    g_autoptr(GVariant) marks = tutti_variant_get(record, "line-marks", "at");
    guint n_empty = 0;
    g_autofree guint32 *empty =
        tutti_variant_dup_indices(record, "empty-rows", TUTTI_MAX_ROWS, &n_empty);
    g_autoptr(GVariant) origin = tutti_variant_get(record, "read-from", "a{sv}");

    /* A copy, since a part of the record would keep all of it in memory. */
    if (origin != NULL) {
        g_autoptr(GBytes) bytes =
            g_bytes_new(g_variant_get_data(origin), g_variant_get_size(origin));

        self->origin =
            g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE_VARDICT, bytes, FALSE));
    }
    tutti_notes_read(record, self->notes);
    tutti_variant_read(record, "encoding", "s", &self->dialect.encoding);
    tutti_variant_read(record, "sheet", "s", &self->dialect.sheet);
    tutti_variant_read(record, "separator", "y", &self->dialect.separator);
    tutti_variant_read(record, "decimal-mark", "y", &self->dialect.decimal_mark);
    tutti_variant_read(record, "header-line", "i", &self->dialect.header_line);
    if (empty != NULL)
        g_array_append_vals(self->empty_rows, empty, n_empty);
    if (marks != NULL) {
        gsize length;
        const void *figures = g_variant_get_fixed_array(marks, &length, sizeof(guint64));

        g_array_append_vals(self->line_marks, figures, MIN(length / 2, self->n_rows));
    }
}

TuttiTable *
tutti_table_from_variant(GVariant *variant, const char *folder, GError **error)
{
    g_autoptr(GVariant) columns = tutti_variant_get(variant, "columns", "aa{sv}");
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(TuttiTable) self = NULL;
    g_autofree char *path = NULL, *whole_path = NULL;
    gsize n_columns = columns != NULL ? g_variant_n_children(columns) : 0;
    guint64 n_rows;

    if (n_columns == 0 || n_columns > TUTTI_MAX_COLUMNS ||
        !tutti_variant_read(variant, "path", "^ay", &path) ||
        !tutti_variant_read(variant, "rows", "t", &n_rows) || n_rows == 0 ||
        n_rows > TUTTI_MAX_ROWS)
        return tutti_variant_damaged(error, "table");

    whole_path = g_canonicalize_filename(path, folder);
    self = tutti_table_new(whole_path, n_columns);
    self->from_project = TRUE;
    self->n_rows = n_rows;
    for (guint i = 0; i < n_columns; i++) {
        g_autoptr(GVariant) record = g_variant_get_child_value(columns, i);

        if (!restore_column(&self->columns[i], record, n_rows) ||
            !g_hash_table_add(names, self->columns[i].name))
            return tutti_variant_damaged(error, "columns");
    }
    restore_origin(self, variant);
    return g_steal_pointer(&self);
}
