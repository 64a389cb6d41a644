/* Reading goes from bytes to text (formats, source), finds the table in it (layout), parses its
 * rows into drafts (body), and lets each whole column decide what its cells mean (columns). */
#include "engine/table/read.h"

#include "engine/base/note.h"
#include "engine/table/formats/load.h"
#include "engine/table/formats/twin.h"
#include "engine/table/origin.h"
#include "engine/table/reader/body.h"
#include "engine/table/reader/columns.h"

static gboolean
any_wanted(const TuttiColumns *columns)
{
    for (guint i = 0; i < columns->layout->n_columns; i++)
        if (columns->drafts[i].wanted)
            return TRUE;
    return FALSE;
}

static gboolean
fill_table(TuttiTable *table, const TuttiReadSource *source, const TuttiLayout *layout,
           GError **error)
{
    g_auto(TuttiColumns) columns = {source, layout, table};
    g_autoptr(GArray) chunks = tutti_body_split(source, layout, error);

    if (chunks == NULL || !tutti_columns_start(&columns, error) ||
        !tutti_body_parse(chunks, source, layout, columns.drafts, table, error) ||
        !tutti_columns_survey(&columns, error))
        return FALSE;
    /* Rarely, cells that were taken as plain numbers turn out to need their text after all. */
    if (any_wanted(&columns) &&
        !tutti_body_parse(chunks, source, layout, columns.drafts, table, error))
        return FALSE;
    return tutti_columns_finish(&columns, error);
}

static void
keep_first_rows(TuttiTable *table, gsize n_rows)
{
    table->n_rows = n_rows;
    for (guint i = 0; i < table->n_columns; i++) {
        TuttiColumn *column = &table->columns[i];

        column->n_rows = n_rows;
        column->n_missing = 0;
        for (gsize row = 0; row < n_rows; row++)
            column->n_missing += tutti_column_is_missing(column, row);
        for (guint k = column->hidden_cells != NULL ? column->hidden_cells->len : 0; k-- > 0;)
            if (g_array_index(column->hidden_cells, TuttiHiddenCell, k).row >= n_rows)
                g_array_remove_index_fast(column->hidden_cells, k);
    }
}

static TuttiTable *
read_text(const char *path, TuttiReadSource *source, GError **error)
{
    const TuttiReadOptions *options = source->options;
    g_auto(TuttiLayout) layout = {0};
    g_autoptr(TuttiTable) table = NULL;

    if (!tutti_read_source_find_kept(source, error) || !tutti_layout_find(&layout, source, error))
        return NULL;
    table = tutti_table_new(path, layout.n_columns);
    if (!fill_table(table, source, &layout, error))
        return NULL;
    if (options->max_rows > 0 && options->max_rows < table->n_rows)
        keep_first_rows(table, options->max_rows);
    table->dialect.encoding = g_strdup(options->encoding);
    table->dialect.separator = layout.syntax.separator;
    table->dialect.header_line = layout.header != NULL
                                     ? (int)tutti_read_source_line(source, layout.header->start)
                                     : TUTTI_HEADER_NONE;
    tutti_notes_extend(table->notes, source->notes);
    tutti_run_report(source->run, 1);
    return g_steal_pointer(&table);
}

static TuttiTable *
read_book(const char *path, TuttiBook *book, GError **error)
{
    g_autoptr(TuttiTable) table = read_text(path, book->source, error);

    if (table == NULL ||
        (book->grid != NULL && !tutti_twin_check_formulas(book->grid, table, error)))
        return NULL;
    if (book->grid != NULL)
        table->dialect.separator = '\0';
    table->dialect.sheet = g_steal_pointer(&book->sheet_name);
    return g_steal_pointer(&table);
}

GStrv
tutti_table_list_sheets(const char *path, const TuttiRun *run)
{
    g_auto(TuttiReadSource) source = {0};
    g_auto(TuttiBook) book = {0};

    tutti_read_source_init(&source, path, NULL, run);
    tutti_book_init(&book, &source, TRUE);
    if (g_str_equal(tutti_file_format_of_path(path)->id, "zip"))
        tutti_book_load_path(&book, path, NULL);
    return tutti_book_list_sheets(&book);
}

TuttiTable *
tutti_table_read(const char *path, const TuttiReadOptions *options, const TuttiRun *run,
                 GError **error)
{
    g_auto(TuttiReadSource) source = {0};
    g_auto(TuttiBook) book = {0};
    g_autoptr(GVariant) origin = tutti_origin_new(path, options);
    TuttiTable *table;

    tutti_read_source_init(&source, path, options, run);
    tutti_book_init(&book, &source, FALSE);
    table = tutti_book_load_path(&book, path, error) ? read_book(path, &book, error) : NULL;
    if (table != NULL)
        table->origin = g_steal_pointer(&origin);
    return table;
}

TuttiTable *
tutti_table_read_bytes(const char *path, GBytes *bytes, const TuttiReadOptions *options,
                       const TuttiRun *run, GError **error)
{
    g_auto(TuttiReadSource) source = {0};
    g_auto(TuttiBook) book = {0};

    tutti_read_source_init(&source, path, options, run);
    tutti_book_init(&book, &source, FALSE);
    return tutti_book_load_bytes(&book, bytes, error) ? read_book(path, &book, error) : NULL;
}
