#include "engine/table/origin.h"

#include "engine/base/variant.h"
#include "engine/table/folder.h"
#include "engine/table/patch.h"

#include <sys/stat.h>

static void
add_file(gpointer path, gpointer data)
{
    TuttiFileStamp *stamp = data;
    struct stat status;

    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return;
    stamp->size += status.st_size;
    /* The last bit is set so that a file dated 1970 is not taken for none. */
    stamp->modified =
        MAX(stamp->modified,
            ((guint64)status.st_mtim.tv_sec * 1000000000 + status.st_mtim.tv_nsec) | 1);
}

TuttiFileStamp
tutti_file_stamp(const char *path)
{
    g_autoptr(GPtrArray) parts =
        g_file_test(path, G_FILE_TEST_IS_DIR) ? tutti_folder_list_parts(path, NULL) : NULL;
    TuttiFileStamp stamp = {0};

    if (parts != NULL)
        g_ptr_array_foreach(parts, add_file, &stamp);
    else
        add_file((gpointer)path, &stamp);
    return stamp;
}

static void
put_type(gpointer column, gpointer type, gpointer list)
{
    g_variant_builder_add(list, "{ss}", column, tutti_column_type_id(GPOINTER_TO_INT(type)));
}

static void
put_codes(gpointer column, gpointer codes, gpointer list)
{
    g_variant_builder_add(list, "{ss}", column, codes);
}

static void
put_by_column(GVariantBuilder *record, const char *key, GHashTable *table, GHFunc put)
{
    GVariantBuilder list = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a{ss}"));

    if (table != NULL)
        g_hash_table_foreach(table, put, &list);
    tutti_variant_put(record, key, g_variant_builder_end(&list));
}

static void
put_options(GVariantBuilder *record, const TuttiReadOptions *options)
{
    tutti_variant_put_string(record, "encoding", options->encoding);
    tutti_variant_put_string(record, "kept-lines", options->kept_lines);
    tutti_variant_put(record, "separator", g_variant_new_byte(options->separator));
    tutti_variant_put(record, "decimal-mark", g_variant_new_byte(options->decimal_mark));
    tutti_variant_put(record, "header-line", g_variant_new_int32(options->header_line));
    tutti_variant_put(record, "date-order", g_variant_new_byte(options->date_order));
    tutti_variant_put(record, "second", g_variant_new_boolean(options->is_second));
    put_by_column(record, "types", options->column_types, put_type);
    put_by_column(record, "missing-codes", options->missing_codes, put_codes);
}

GVariant *
tutti_origin_new(const char *path, const TuttiReadOptions *options)
{
    TuttiFileStamp stamp = tutti_file_stamp(path);
    GVariantBuilder record = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_VARDICT);

    if (stamp.modified == 0)
        return NULL;
    tutti_variant_put(&record, "size", g_variant_new_uint64(stamp.size));
    tutti_variant_put(&record, "modified", g_variant_new_uint64(stamp.modified));
    if (options != NULL)
        put_options(&record, options);
    return g_variant_ref_sink(g_variant_builder_end(&record));
}

TuttiFileStamp
tutti_table_get_stamp(const TuttiTable *self)
{
    TuttiFileStamp stamp = {0};

    tutti_variant_read(self->origin, "size", "t", &stamp.size);
    tutti_variant_read(self->origin, "modified", "t", &stamp.modified);
    return stamp;
}

static void
set_type(TuttiReadOptions *options, const char *column, const char *id)
{
    TuttiColumnType type;

    if (tutti_column_type_from_id(id, &type))
        tutti_read_options_set_type(options, column, type);
}

static void
read_by_column(GVariant *record, const char *key, TuttiReadOptions *options,
               void (*set)(TuttiReadOptions *, const char *, const char *))
{
    g_autoptr(GVariant) list = tutti_variant_get(record, key, "a{ss}");
    GVariantIter iter;
    char *column, *text;

    if (list == NULL)
        return;
    g_variant_iter_init(&iter, list);
    while (g_variant_iter_loop(&iter, "{ss}", &column, &text))
        set(options, column, text);
}

void
tutti_table_copy_options(const TuttiTable *self, TuttiReadOptions *options)
{
    GVariant *record = self->origin;
    guint8 date_order = 0;

    /* Projects of earlier formats know only the encoding to have been a choice. */
    *options =
        (TuttiReadOptions){.encoding = record == NULL ? g_strdup(self->dialect.encoding) : NULL};
    /* By name, so that a sheet that was added or moved does not take its place. */
    options->sheet = g_strdup(self->dialect.sheet);
    tutti_variant_read(record, "encoding", "s", &options->encoding);
    tutti_variant_read(record, "kept-lines", "s", &options->kept_lines);
    tutti_variant_read(record, "separator", "y", &options->separator);
    tutti_variant_read(record, "decimal-mark", "y", &options->decimal_mark);
    tutti_variant_read(record, "header-line", "i", &options->header_line);
    tutti_variant_read(record, "date-order", "y", &date_order);
    tutti_variant_read(record, "second", "b", &options->is_second);
    options->header_line = MAX(options->header_line, TUTTI_HEADER_NONE);
    options->date_order = date_order <= TUTTI_DATES_YEAR_FIRST ? date_order : 0;
    read_by_column(record, "types", options, set_type);
    read_by_column(record, "missing-codes", options, tutti_read_options_set_codes);
}

gboolean
tutti_tables_have_same_cells(const TuttiTable *a, const TuttiTable *b)
{
    if (a->n_rows != b->n_rows || a->n_columns != b->n_columns)
        return FALSE;
    for (guint i = 0; i < a->n_columns; i++)
        if (!tutti_columns_are_equal(&a->columns[i], &b->columns[i]))
            return FALSE;
    return TRUE;
}
