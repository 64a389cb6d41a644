#include "app/import/import-preview.h"

#include "app/job.h"
#include "app/widgets/text.h"
#include "engine/base/format.h"
#include "engine/table/summary.h"
#include "engine/table/write.h"

#include <glib/gi18n-lib.h>

#define FIRST_ROWS 100

TuttiPreviewRequest *
tutti_preview_request_new(const char *path, const TuttiReadOptions *options)
{
    TuttiPreviewRequest *self = g_new0(TuttiPreviewRequest, 1);

    self->path = g_strdup(path);
    tutti_read_options_copy(options, &self->options);
    return self;
}

void
tutti_preview_request_free(gpointer request)
{
    g_autofree TuttiPreviewRequest *self = request;

    g_free(self->path);
    tutti_read_options_clear(&self->options);
}

gpointer
tutti_preview_read(gpointer request, const TuttiRun *run, GError **error)
{
    const TuttiPreviewRequest *self = request;
    TuttiReadOptions first_rows = self->options;
    TuttiTable *start;

    first_rows.max_rows = FIRST_ROWS;
    start = tutti_table_read(self->path, &first_rows, run, NULL);
    if (start != NULL)
        tutti_job_post(run, start);
    return tutti_table_read(self->path, &self->options, run, error);
}

static void
append_cell(gpointer data, gsize row, guint index, GString *out)
{
    const TuttiTable *table = data;
    const TuttiColumn *column = index > 0 ? &table->columns[index - 1] : NULL;

    if (column == NULL)
        g_string_append(out, tutti_format_count(tutti_table_line(table, row)).text);
    else if (column->numbers == NULL || tutti_column_is_missing(column, row))
        tutti_column_append_text(column, row, out);
    else if (column->type == TUTTI_COLUMN_DATE)
        g_string_append(out, tutti_format_date(column->numbers[row]).text);
    else
        tutti_csv_append_number(out, column->numbers[row]);
}

TuttiTableSource *
tutti_preview_source_new(TuttiTable *table)
{
    static const TuttiTableCells cells = {append_cell,
                                          .free_data = (GDestroyNotify)tutti_table_unref};
    TuttiTableSource *source =
        tutti_table_source_new(&cells, tutti_table_ref(table), table->n_rows);

    /* Translators: the number of a line in a file. */
    tutti_table_source_add_column(source, _("Line"), NULL, TRUE);
    for (guint i = 0; i < table->n_columns; i++) {
        const TuttiColumn *column = &table->columns[i];

        tutti_table_source_add_column(source, column->name, tutti_column_type_title(column->type),
                                      column->type == TUTTI_COLUMN_NUMBER);
    }
    return source;
}
