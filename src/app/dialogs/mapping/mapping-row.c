#include "app/dialogs/mapping/mapping-row.h"

#include "app/core/ui.h"
#include "app/widgets/amend.h"
#include "app/widgets/stock.h"
#include "engine/base/format.h"

#include <glib/gi18n-lib.h>

#define SHOWN_VALUES 5
#define LONGEST_SHOWN_TEXT 120

struct _TuttiMappingRow {
    GtkListBoxRow parent_instance;
    GtkLabel *name, *values;
    GtkDropDown *role; /* Its items are in the order of TuttiRole. */
    GtkEditable *model, *class_name;

    const TuttiColumn *column;
    GHashTable *roles;
    gboolean refreshing;
};

G_DEFINE_FINAL_TYPE(TuttiMappingRow, tutti_mapping_row, GTK_TYPE_LIST_BOX_ROW)

static guint changed_signal;

/* A field that does not apply keeps its place, so that the columns stay in line. */
static void
offer_field(GtkEditable *field, gboolean offered)
{
    gtk_widget_set_sensitive(GTK_WIDGET(field), offered);
    gtk_widget_set_opacity(GTK_WIDGET(field), offered ? 1 : 0);
}

static void
offer_fields(TuttiMappingRow *self, TuttiRole role)
{
    offer_field(self->model, role >= TUTTI_ROLE_PREDICTION);
    offer_field(self->class_name, role == TUTTI_ROLE_PROBABILITY);
}

static void
on_edited(TuttiMappingRow *self)
{
    TuttiRole role = gtk_drop_down_get_selected(self->role);

    if (self->roles == NULL || self->refreshing)
        return;
    offer_fields(self, role);
    tutti_roles_set(self->roles, self->column->name, role, gtk_editable_get_text(self->model),
                    gtk_editable_get_text(self->class_name));
    g_signal_emit(self, changed_signal, 0, self->column->name);
}

void
tutti_mapping_row_refresh(TuttiMappingRow *self)
{
    const TuttiColumnRole *role = g_hash_table_lookup(self->roles, self->column->name);

    self->refreshing = TRUE;
    gtk_drop_down_set_selected(self->role, role->role);
    self->refreshing = FALSE;
    offer_fields(self, role->role);
}

static void
show_text(GtkLabel *label, const char *text)
{
    g_autofree char *shown =
        g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), LONGEST_SHOWN_TEXT));

    gtk_label_set_text(label, g_strdelimit(shown, "\r\n\t", ' '));
    gtk_widget_set_tooltip_text(GTK_WIDGET(label), shown);
}

static void
show_values(TuttiMappingRow *self)
{
    const TuttiColumn *column = self->column;
    g_autoptr(GString) text = g_string_new(NULL);

    for (gsize row = 0; row < MIN(column->n_rows, SHOWN_VALUES); row++) {
        g_string_append(text, row > 0 ? " · " : "");
        if (tutti_column_is_missing(column, row))
            g_string_append(text, "–");
        else if (column->type == TUTTI_COLUMN_NUMBER && ABS(column->numbers[row]) < 1000)
            g_string_append(text, tutti_format_significant(column->numbers[row], 4).text);
        else
            tutti_column_append_text(column, row, text);
    }
    show_text(self->values, text->str);
}

GtkWidget *
tutti_mapping_row_new(const TuttiColumn *column, GHashTable *roles)
{
    TuttiMappingRow *self = g_object_new(TUTTI_TYPE_MAPPING_ROW, NULL);
    const TuttiColumnRole *role = g_hash_table_lookup(roles, column->name);
    const char *name;

    self->column = column;
    show_text(self->name, column->name);
    show_values(self);
    gtk_editable_set_text(self->model, role->model != NULL ? role->model : "");
    gtk_editable_set_text(self->class_name, role->class_name != NULL ? role->class_name : "");
    self->roles = g_hash_table_ref(roles);
    tutti_mapping_row_refresh(self);

    name = gtk_label_get_text(self->name);
    /* Translators: in these three, %s is the name of a column. */
    tutti_widget_set_spoken_name(self->role, _("Role of %s"), name);
    tutti_widget_set_spoken_name(self->model, _("Model of %s"), name);
    tutti_widget_set_spoken_name(self->class_name, _("Class of %s"), name);
    return GTK_WIDGET(self);
}

static void
tutti_mapping_row_dispose(GObject *object)
{
    g_clear_pointer(&TUTTI_MAPPING_ROW(object)->roles, g_hash_table_unref);
    G_OBJECT_CLASS(tutti_mapping_row_parent_class)->dispose(object);
}

static void
tutti_mapping_row_class_init(TuttiMappingRowClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = tutti_mapping_row_dispose;
    changed_signal = g_signal_new("changed", G_TYPE_FROM_CLASS(klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                  NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
    gtk_widget_class_set_template_from_resource(widget_class, TUTTI_UI("mapping-row.ui"));
    gtk_widget_class_bind_template_child(widget_class, TuttiMappingRow, name);
    gtk_widget_class_bind_template_child(widget_class, TuttiMappingRow, values);
    gtk_widget_class_bind_template_child(widget_class, TuttiMappingRow, role);
    gtk_widget_class_bind_template_child(widget_class, TuttiMappingRow, model);
    gtk_widget_class_bind_template_child(widget_class, TuttiMappingRow, class_name);
    gtk_widget_class_bind_template_callback(widget_class, on_edited);
}

static void
tutti_mapping_row_init(TuttiMappingRow *self)
{
    tutti_widget_init_template(self);
}
