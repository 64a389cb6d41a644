#include "app/dialogs/import/import-preview.h"

#include "app/core/ui.h"
#include "app/widgets/amend.h"
#include "app/widgets/table-view.h"
#include "app/widgets/text.h"
#include "engine/base/format.h"
#include "engine/table/summary.h"
#include "engine/table/write.h"
#include "present/notes.h"

#include <glib/gi18n-lib.h>

struct _TuttiImportPreview {
    AdwBin parent_instance;

    GtkStack *stack;
    GtkLabel *size, *notes, *problem;
    GtkWidget *notes_box;
    TuttiTableView *view;
};

G_DEFINE_FINAL_TYPE(TuttiImportPreview, tutti_import_preview, ADW_TYPE_BIN)

/* Numbers and dates appear as they were understood, not as they were written. */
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

static TuttiTableSource *
source_new(TuttiTable *table)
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

void
tutti_import_preview_show_table(TuttiImportPreview *self, TuttiTable *table, gboolean whole)
{
    g_autofree char *notes = tutti_notes_join(table->notes, "\n");
    g_autofree char *size =
        /* Translators: the size of a table. */
        g_strdup_printf(_("Rows: %1$s · Columns: %2$s"), tutti_format_count(table->n_rows).text,
                        tutti_format_count(table->n_columns).text);

    gtk_label_set_text(self->size, whole ? size : _("Checking the rest of the file…"));
    gtk_label_set_text(self->notes, notes);
    gtk_widget_set_visible(self->notes_box, table->notes->len > 0);
    tutti_table_view_set_source(self->view, source_new(table));
    gtk_stack_set_visible_child_name(self->stack, "table");
}

void
tutti_import_preview_show_problem(TuttiImportPreview *self, const char *message)
{
    gtk_label_set_text(self->problem, message);
    gtk_stack_set_visible_child_name(self->stack, "problem");
}

static void
tutti_import_preview_class_init(TuttiImportPreviewClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    g_type_ensure(TUTTI_TYPE_TABLE_VIEW);
    gtk_widget_class_set_template_from_resource(widget_class, TUTTI_UI("import-preview.ui"));
    gtk_widget_class_bind_template_child(widget_class, TuttiImportPreview, stack);
    gtk_widget_class_bind_template_child(widget_class, TuttiImportPreview, size);
    gtk_widget_class_bind_template_child(widget_class, TuttiImportPreview, notes);
    gtk_widget_class_bind_template_child(widget_class, TuttiImportPreview, problem);
    gtk_widget_class_bind_template_child(widget_class, TuttiImportPreview, notes_box);
    gtk_widget_class_bind_template_child(widget_class, TuttiImportPreview, view);
}

static void
tutti_import_preview_init(TuttiImportPreview *self)
{
    tutti_widget_init_template(self);
}
