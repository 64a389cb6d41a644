#include "app/dialogs/row-dialog.h"

#include "app/core/ui.h"
#include "app/widgets/amend.h"
#include "app/widgets/choices.h"
#include "app/widgets/stock.h"
#include "engine/table/read.h"
#include "engine/table/twins.h"
#include "engine/table/write.h"

#include <adwaita.h>
#include <glib/gi18n-lib.h>

/* A category with more levels is typed. */
#define MOST_LISTED_LEVELS 40

#define TUTTI_TYPE_ROW_DIALOG (tutti_row_dialog_get_type())
G_DECLARE_FINAL_TYPE(TuttiRowDialog, tutti_row_dialog, TUTTI, ROW_DIALOG, AdwWindow)

struct _TuttiRowDialog {
    AdwWindow parent_instance;

    GtkListBox *form;
    GtkLabel *failure;

    TuttiSchema *schema;
    GString *earlier; /* As CSV: the headings, and the rows that were typed before. */
    TuttiPastedFunc on_typed;
};

G_DEFINE_FINAL_TYPE(TuttiRowDialog, tutti_row_dialog, ADW_TYPE_WINDOW)

/* The row is read as a file's would be, so it may be typed in the same ways. */
static void
add_row(TuttiRowDialog *self)
{
    g_autoptr(GString) text = g_string_new(self->earlier->str);
    TuttiReadOptions options = {.separator = ',', .header_line = 1, .is_second = TRUE};
    g_autoptr(GBytes) bytes = NULL;
    g_autoptr(TuttiTable) table = NULL;
    g_autoptr(TuttiDataset) features = NULL;
    g_autoptr(GError) error = NULL;
    GtkListBoxRow *field;

    for (int i = 0; (field = gtk_list_box_get_row_at_index(self->form, i)) != NULL; i++)
        tutti_csv_append_verbatim(g_string_append(text, i > 0 ? "," : ""),
                                  ADW_IS_COMBO_ROW(field) ? tutti_choices_get_label(field)
                                                          : gtk_editable_get_text(tutti_widget_find(
                                                                GTK_WIDGET(field), GTK_TYPE_ENTRY)),
                                  ',');
    bytes = g_bytes_new(text->str, text->len);
    table = tutti_table_read_bytes(_("Typed rows"), bytes, &options, NULL, &error);
    if (table != NULL)
        features = tutti_dataset_new_matched(self->schema, table, NULL, NULL, &error);
    if (features == NULL) {
        gtk_label_set_text(self->failure, error->message);
        gtk_widget_set_visible(GTK_WIDGET(self->failure), TRUE);
        return;
    }
    self->on_typed(GTK_WIDGET(gtk_window_get_transient_for(GTK_WINDOW(self))), table);
    gtk_window_destroy(GTK_WINDOW(self));
}

/* Screen readers cannot find the text of an AdwEntryRow. */
static GtkWidget *
typed_field_new(const char *name, const char *value)
{
    GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "text", value, "activates-default", TRUE,
                                    "valign", GTK_ALIGN_CENTER, NULL);
    GtkWidget *field = g_object_new(ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "title", name,
                                    "focusable", FALSE, NULL);

    tutti_widget_set_spoken_name(entry, "%s", name);
    adw_action_row_add_suffix(ADW_ACTION_ROW(field), entry);
    return field;
}

static GtkWidget *
field_new(const char *name, const TuttiFeatureSchema *feature, const char *value)
{
    g_autoptr(GPtrArray) labels = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    GtkWidget *field;
    guint chosen = 0;

    if (!feature->is_category || feature->n_levels > MOST_LISTED_LEVELS)
        return typed_field_new(name, value);
    field = g_object_new(ADW_TYPE_COMBO_ROW, "use-markup", FALSE, "title", name, NULL);
    for (guint level = 0; level < feature->n_levels; level++)
        g_ptr_array_add(labels, feature->levels[level]);
    g_ptr_array_add(labels, "");
    g_ptr_array_find_with_equal_func(labels, value, g_str_equal, &chosen);
    tutti_choices_show(field, (const char *const *)labels->pdata, (int)chosen);
    return field;
}

static void
append_cells(GString *out, const TuttiTable *table, const GArray *columns, gsize row)
{
    for (guint i = 0; i < columns->len; i++) {
        if (g_array_index(columns, int, i) >= 0)
            tutti_csv_append_cell(out, &table->columns[g_array_index(columns, int, i)], row, ',');
        g_string_append_c(out, i + 1 < columns->len ? ',' : '\n');
    }
}

/* The fields start as the last row that was typed, or else as the first training row. */
static void
fill(TuttiRowDialog *self, const TuttiTable *training, const TuttiTable *typed)
{
    const TuttiSchema *schema = self->schema;
    const TuttiTable *model = typed != NULL ? typed : training;
    g_autofree int *twins = tutti_find_named_twins((const char *const *)schema->columns, model);
    g_autoptr(GArray) columns = g_array_new(FALSE, FALSE, sizeof(int));

    for (guint i = 0; i < schema->n_features; i++) {
        guint column = schema->features[i].column;
        g_autofree char *value = NULL;

        /* Earlier targets are looked up, not typed. */
        if ((i > 0 && schema->features[i - 1].column == column) ||
            (schema->deriver != NULL && column >= training->n_columns))
            continue;
        value = twins[column] < 0 ? g_strdup("")
                                  : tutti_column_dup_text(&model->columns[twins[column]],
                                                          typed != NULL ? typed->n_rows - 1 : 0);
        gtk_list_box_append(self->form, tutti_amend(field_new(schema->columns[column],
                                                              &schema->features[i], value)));
        tutti_csv_append_verbatim(g_string_append(self->earlier, i > 0 ? "," : ""),
                                  schema->columns[column], ',');
        g_array_append_val(columns, twins[column]);
    }
    g_string_append_c(self->earlier, '\n');
    for (gsize row = 0; typed != NULL && row < typed->n_rows; row++)
        append_cells(self->earlier, typed, columns, row);
}

static void
tutti_row_dialog_finalize(GObject *object)
{
    TuttiRowDialog *self = TUTTI_ROW_DIALOG(object);

    tutti_schema_unref(self->schema);
    g_string_free(self->earlier, TRUE);
    G_OBJECT_CLASS(tutti_row_dialog_parent_class)->finalize(object);
}

static void
tutti_row_dialog_class_init(TuttiRowDialogClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->finalize = tutti_row_dialog_finalize;
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
    gtk_widget_class_set_template_from_resource(widget_class, TUTTI_UI("row-dialog.ui"));
    gtk_widget_class_bind_template_child(widget_class, TuttiRowDialog, form);
    gtk_widget_class_bind_template_child(widget_class, TuttiRowDialog, failure);
    gtk_widget_class_bind_template_callback(widget_class, add_row);
}

static void
tutti_row_dialog_init(TuttiRowDialog *self)
{
    tutti_widget_init_template(self);
    self->earlier = g_string_new(NULL);
}

void
tutti_row_dialog_present(GtkWindow *parent, const TuttiAnalysis *analysis, TuttiPastedFunc on_typed)
{
    TuttiRowDialog *self = g_object_new(TUTTI_TYPE_ROW_DIALOG, "transient-for", parent, NULL);
    const TuttiTable *rows = analysis->settings->new_rows;
    GtkWidget *first;

    self->schema = tutti_schema_ref(analysis->plan->schema);
    self->on_typed = on_typed;
    fill(self, analysis->plan->request.table,
         rows != NULL && g_str_equal(rows->name, _("Typed rows")) ? rows : NULL);
    first = gtk_widget_get_first_child(GTK_WIDGET(self->form));
    gtk_window_set_focus(GTK_WINDOW(self),
                         ADW_IS_COMBO_ROW(first) ? first : tutti_widget_find(first, GTK_TYPE_TEXT));
    gtk_window_present(GTK_WINDOW(self));
}
