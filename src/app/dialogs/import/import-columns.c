#include "app/dialogs/import/import-columns.h"

#include "app/core/job.h"
#include "app/core/ui.h"
#include "app/widgets/amend.h"
#include "app/widgets/choices.h"
#include "app/widgets/text.h"
#include "engine/table/label.h"

struct _TuttiImportColumns {
    AdwBin parent_instance;

    AdwComboRow *column, *type;
    GtkEditable *codes;

    TuttiTable *table;
    TuttiReadOptions *options;
    gboolean showing; /* The controls are being set, so their signals are not the user's. */
};

G_DEFINE_FINAL_TYPE(TuttiImportColumns, tutti_import_columns, ADW_TYPE_BIN)

static guint changed_signal;

static const TuttiColumn *
chosen_column(TuttiImportColumns *self)
{
    guint index = self->table != NULL ? adw_combo_row_get_selected(self->column) : 0;

    return self->table != NULL && index < self->table->n_columns ? &self->table->columns[index]
                                                                 : NULL;
}

/* As they were typed, or else as they were found. */
static char *
dup_codes(const TuttiReadOptions *options, const TuttiColumn *column)
{
    GString *found;

    if (options->missing_codes != NULL &&
        g_hash_table_contains(options->missing_codes, column->name))
        return g_strdup(g_hash_table_lookup(options->missing_codes, column->name));
    found = g_string_new(NULL);
    for (char **word = column->notation.missing_words; word != NULL && *word != NULL; word++)
        if (!isnan(tutti_label_number(*word)))
            g_string_append_printf(found, found->len > 0 ? ", %s" : "%s", *word);
    return g_string_free(found, FALSE);
}

static void
show_column(TuttiImportColumns *self)
{
    const TuttiColumn *column = chosen_column(self);
    gboolean was_showing = self->showing, is_chosen;
    g_autofree char *codes = NULL;
    gpointer type = NULL;

    if (column == NULL)
        return;
    is_chosen =
        self->options->column_types != NULL &&
        g_hash_table_lookup_extended(self->options->column_types, column->name, NULL, &type);
    codes = dup_codes(self->options, column);
    self->showing = TRUE;
    adw_combo_row_set_selected(self->type, is_chosen ? GPOINTER_TO_INT(type) + 1 : 0);
    adw_action_row_set_subtitle(ADW_ACTION_ROW(self->type),
                                is_chosen ? "" : tutti_column_type_title(column->type));
    /* Setting the same text would move the cursor of someone who is typing. */
    if (!g_str_equal(codes, gtk_editable_get_text(self->codes)))
        gtk_editable_set_text(self->codes, codes);
    gtk_widget_set_sensitive(GTK_WIDGET(self->codes), column->type == TUTTI_COLUMN_NUMBER);
    self->showing = was_showing;
}

void
tutti_import_columns_show(TuttiImportColumns *self, TuttiTable *table, TuttiReadOptions *options)
{
    g_autofree const char **names = g_new0(const char *, table->n_columns + 1);
    guint selected = adw_combo_row_get_selected(self->column);

    tutti_free_later(self->table, (GDestroyNotify)tutti_table_unref);
    self->table = table;
    self->options = options;
    for (guint i = 0; i < table->n_columns; i++)
        names[i] = table->columns[i].name;
    tutti_choices_show(self->column, names, selected < table->n_columns ? (int)selected : 0);
    show_column(self);
    gtk_widget_set_sensitive(GTK_WIDGET(self), TRUE);
}

static void
on_type_changed(TuttiImportColumns *self)
{
    const TuttiColumn *column = chosen_column(self);
    guint selected;

    if (self->showing || column == NULL)
        return;
    selected = adw_combo_row_get_selected(self->type);
    if (selected > 0)
        tutti_read_options_set_type(self->options, column->name, selected - 1);
    else if (self->options->column_types != NULL)
        g_hash_table_remove(self->options->column_types, column->name);
    g_signal_emit(self, changed_signal, 0);
}

static void
on_codes_changed(TuttiImportColumns *self)
{
    const TuttiColumn *column = chosen_column(self);

    if (self->showing || column == NULL)
        return;
    tutti_read_options_set_codes(self->options, column->name, gtk_editable_get_text(self->codes));
    g_signal_emit(self, changed_signal, 0);
}

static void
tutti_import_columns_dispose(GObject *object)
{
    TuttiImportColumns *self = TUTTI_IMPORT_COLUMNS(object);

    tutti_free_later(g_steal_pointer(&self->table), (GDestroyNotify)tutti_table_unref);
    G_OBJECT_CLASS(tutti_import_columns_parent_class)->dispose(object);
}

static void
tutti_import_columns_class_init(TuttiImportColumnsClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = tutti_import_columns_dispose;
    changed_signal = g_signal_new("changed", G_TYPE_FROM_CLASS(klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                  NULL, NULL, G_TYPE_NONE, 0);
    gtk_widget_class_set_template_from_resource(widget_class, TUTTI_UI("import-columns.ui"));
    gtk_widget_class_bind_template_child(widget_class, TuttiImportColumns, column);
    gtk_widget_class_bind_template_child(widget_class, TuttiImportColumns, type);
    gtk_widget_class_bind_template_child(widget_class, TuttiImportColumns, codes);
    gtk_widget_class_bind_template_callback(widget_class, show_column);
    gtk_widget_class_bind_template_callback(widget_class, on_type_changed);
    gtk_widget_class_bind_template_callback(widget_class, on_codes_changed);
}

static void
tutti_import_columns_init(TuttiImportColumns *self)
{
    tutti_widget_init_template(self);
}
