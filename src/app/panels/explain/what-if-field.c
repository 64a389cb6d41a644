#include "app/panels/explain/what-if-field.h"

#include "app/core/ui.h"
#include "app/widgets/amend.h"
#include "app/widgets/choices.h"
#include "app/widgets/stock.h"
#include "app/widgets/wheel.h"
#include "engine/analysis/what-if.h"
#include "engine/inspect/explain/effect.h"
#include "engine/table/summary.h"

#include <glib/gi18n-lib.h>

/* Smaller numbers are shown to five digits, and larger ones whole. */
#define LEAST_WHOLE 1e4

struct _TuttiWhatIfField {
    GtkBox parent_instance;

    GtkLabel *name, *problem;
    GtkEditable *entry;
    GtkRange *slider;
    GtkDropDown *levels;

    const TuttiColumn *column;
    GArray *stops; /* Rows, by ascending value. */
    gsize row;
    gboolean showing;
};

G_DEFINE_FINAL_TYPE(TuttiWhatIfField, tutti_what_if_field, GTK_TYPE_BOX)

static guint edited_signal;

static TuttiFigure
format_cell(const TuttiColumn *column, gsize row)
{
    double value = column->numbers[row];
    char rounded[G_ASCII_DTOSTR_BUF_SIZE];

    if (column->type == TUTTI_COLUMN_DATE && !isnan(value))
        return tutti_format_date(value);
    g_ascii_formatd(rounded, sizeof rounded, "%.5g", value);
    return tutti_format_exact(fabs(value) < LEAST_WHOLE ? g_ascii_strtod(rounded, NULL)
                                                        : round(value));
}

static void
show_problem(TuttiWhatIfField *self, const GError *error)
{
    gtk_label_set_text(self->problem, error != NULL ? error->message : "");
    gtk_widget_set_visible(GTK_WIDGET(self->problem), error != NULL);
    tutti_widget_set_css_class(self->entry, "error", error != NULL);
}

static void
show_number(TuttiWhatIfField *self, const char *changed, double value)
{
    TuttiFigure own = format_cell(self->column, self->row);
    const char *text = changed != NULL ? changed : own.text;
    guint stop = 0;

    if (!g_str_equal(gtk_editable_get_text(self->entry), text))
        gtk_editable_set_text(self->entry, text);
    show_problem(self, NULL);
    while (stop + 1 < self->stops->len &&
           value > (self->column->numbers[g_array_index(self->stops, guint32, stop)] +
                    self->column->numbers[g_array_index(self->stops, guint32, stop + 1)]) /
                       2)
        stop++;
    gtk_range_set_value(self->slider, stop);
}

void
tutti_what_if_field_show(TuttiWhatIfField *self, gsize row, const char *changes)
{
    const TuttiColumn *column = self->column;
    g_autofree char *changed = tutti_what_if_dup_text(changes, row, column->name);
    double value = column->numbers != NULL ? column->numbers[row] : column->codes[row];

    if (changed != NULL)
        tutti_what_if_read(column, changed, &value, NULL);
    self->row = row;
    self->showing = TRUE;
    tutti_widget_set_css_class(self->name, "accent", changed != NULL);
    tutti_widget_set_css_class(self->name, "heading", changed != NULL);
    if (column->numbers != NULL)
        show_number(self, changed, value);
    else
        gtk_drop_down_set_selected(self->levels, value >= 0 ? (guint)value : column->n_levels);
    self->showing = FALSE;
}

static void
on_typed(TuttiWhatIfField *self)
{
    g_autofree char *text = g_strdup(gtk_editable_get_text(self->entry));
    g_autoptr(GError) error = NULL;
    double value;

    if (self->showing)
        return;
    tutti_what_if_read(self->column, text, &value, &error);
    show_problem(self, error);
    if (error == NULL)
        g_signal_emit(self, edited_signal, 0, self->column->name,
                      g_str_equal(text, format_cell(self->column, self->row).text) ? NULL : text);
}

static void
on_slid(TuttiWhatIfField *self)
{
    guint stop = (guint)lround(gtk_range_get_value(self->slider));

    if (!self->showing && stop < self->stops->len)
        g_signal_emit(self, edited_signal, 0, self->column->name,
                      format_cell(self->column, g_array_index(self->stops, guint32, stop)).text);
}

/* The item after the categories is for a missing cell. */
static void
on_level_chosen(TuttiWhatIfField *self)
{
    const TuttiColumn *column = self->column;
    guint chosen = gtk_drop_down_get_selected(self->levels);
    gint32 code = chosen < column->n_levels ? (gint32)chosen : -1;

    if (!self->showing)
        g_signal_emit(self, edited_signal, 0, column->name,
                      code == column->codes[self->row] ? NULL
                      : code >= 0                      ? column->levels[code]
                                                       : "");
}

static void
list_levels(TuttiWhatIfField *self)
{
    guint n = self->column->n_levels;
    g_autofree const char **labels = g_new0(const char *, n + 2);

    for (guint i = 0; i < n; i++)
        labels[i] = self->column->levels[i];
    labels[n] = _("missing");
    tutti_choices_show(self->levels, labels, 0);
}

GtkWidget *
tutti_what_if_field_new(const TuttiColumn *column, TuttiRows rows)
{
    TuttiWhatIfField *self = g_object_new(TUTTI_TYPE_WHAT_IF_FIELD, NULL);
    gboolean is_number = column->numbers != NULL;

    self->column = column;
    self->stops = tutti_effect_choose_stops(column, rows);
    self->showing = TRUE;
    gtk_label_set_text(self->name, column->name);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->name), column->name);
    tutti_widget_set_spoken_name(is_number ? (gpointer)self->entry : self->levels, "%s",
                                 column->name);
    tutti_widget_set_spoken_name(self->slider, "%s", column->name);
    gtk_widget_set_visible(GTK_WIDGET(self->levels), !is_number);
    gtk_widget_set_visible(GTK_WIDGET(self->entry), is_number);
    gtk_widget_set_visible(GTK_WIDGET(self->slider), is_number && self->stops->len > 1);
    gtk_range_set_range(self->slider, 0, MAX(self->stops->len, 2) - 1);
    if (!is_number)
        list_levels(self);
    return GTK_WIDGET(self);
}

static void
tutti_what_if_field_finalize(GObject *object)
{
    g_array_unref(TUTTI_WHAT_IF_FIELD(object)->stops);
    G_OBJECT_CLASS(tutti_what_if_field_parent_class)->finalize(object);
}

static void
tutti_what_if_field_class_init(TuttiWhatIfFieldClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->finalize = tutti_what_if_field_finalize;
    edited_signal = g_signal_new("edited", TUTTI_TYPE_WHAT_IF_FIELD, G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_STRING);
    gtk_widget_class_set_template_from_resource(widget_class, TUTTI_UI("what-if-field.ui"));
    gtk_widget_class_bind_template_child(widget_class, TuttiWhatIfField, name);
    gtk_widget_class_bind_template_child(widget_class, TuttiWhatIfField, problem);
    gtk_widget_class_bind_template_child(widget_class, TuttiWhatIfField, entry);
    gtk_widget_class_bind_template_child(widget_class, TuttiWhatIfField, slider);
    gtk_widget_class_bind_template_child(widget_class, TuttiWhatIfField, levels);
    gtk_widget_class_bind_template_callback(widget_class, on_typed);
    gtk_widget_class_bind_template_callback(widget_class, on_slid);
    gtk_widget_class_bind_template_callback(widget_class, on_level_chosen);
}

static void
tutti_what_if_field_init(TuttiWhatIfField *self)
{
    tutti_widget_init_template(self);
    tutti_ignore_wheel(GTK_WIDGET(self->slider));
}
