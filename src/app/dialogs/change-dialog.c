#include "app/dialogs/change-dialog.h"

#include "app/core/ui.h"
#include "app/widgets/amend.h"
#include "app/widgets/choices.h"
#include "app/widgets/stock.h"
#include "engine/analysis/changes/changed-join.h"
#include "engine/base/format.h"
#include "engine/table/typed.h"
#include "present/changes.h"

#include <adwaita.h>
#include <glib/gi18n-lib.h>

#define TUTTI_TYPE_CHANGE_DIALOG (tutti_change_dialog_get_type())
G_DECLARE_FINAL_TYPE(TuttiChangeDialog, tutti_change_dialog, TUTTI, CHANGE_DIALOG, AdwMessageDialog)

struct _TuttiChangeDialog {
    AdwMessageDialog parent_instance;

    AdwComboRow *column, *comparison;
    GtkEditable *value;
    GtkLabel *outcome;

    TuttiSession *session;
    TuttiAnalysis *analysis;
    gssize row;
};

G_DEFINE_FINAL_TYPE(TuttiChangeDialog, tutti_change_dialog, ADW_TYPE_MESSAGE_DIALOG)

/* A condition may name what only the training data has. */
static const TuttiJoin *
join_of(TuttiChangeDialog *self)
{
    return self->row >= 0 ? self->analysis->join : self->analysis->training_join;
}

static const TuttiColumn *
chosen_column(TuttiChangeDialog *self)
{
    return &join_of(self)->table->columns[adw_combo_row_get_selected(self->column)];
}

static TuttiFilter
read_entries(TuttiChangeDialog *self)
{
    return (TuttiFilter){g_strdup(chosen_column(self)->name),
                         adw_combo_row_get_selected(self->comparison),
                         g_strstrip(g_strdup(gtk_editable_get_text(self->value)))};
}

static char *
try_condition(TuttiChangeDialog *self, const TuttiFilter *condition, gboolean *usable,
              GError **error)
{
    const TuttiAnalysis *analysis = self->analysis;
    TuttiSifting tables[] = {{analysis->training_join->table},
                             {analysis->settings->test != NULL ? analysis->join->table : NULL}};
    gsize n_rows = tables[0].table->n_rows;

    if (!tutti_filter_sift(condition, tables, error))
        return NULL;
    *usable = (gsize)tables[0].n_failed < n_rows;
    /* An empty field is how the dialog opens, so it is explained and not judged. */
    if (*condition->value == '\0' && !*usable)
        return g_strdup(_("Type a value. An empty one, like NA, stands for a missing cell."));
    return g_strdup_printf(_("Rows that meet it: %1$s of %2$s."),
                           tutti_format_count(n_rows - tables[0].n_failed).text,
                           tutti_format_count(n_rows).text);
}

static char *
try_correction(TuttiChangeDialog *self, const TuttiFilter *cell, gboolean *usable, GError **error)
{
    const TuttiJoin *join = join_of(self);
    const TuttiColumn *column = chosen_column(self);
    TuttiTypedValue value;

    *usable = tutti_join_check_correctable(join, self->analysis->settings,
                                           (int)adw_combo_row_get_selected(self->column), error) &&
              tutti_typed_value_read(&value, join->table, column, cell->value, error);
    if (!*usable)
        return NULL;
    if (value.is_missing)
        return g_strdup(_("The cell will count as missing."));
    return g_strdup(column->type == TUTTI_COLUMN_CATEGORY && value.level < 0
                        ? _("No row has this value yet.")
                        : "");
}

static void
show_outcome(TuttiChangeDialog *self)
{
    g_auto(TuttiFilter) entered = read_entries(self);
    g_autoptr(GError) error = NULL;
    gboolean usable = FALSE;
    g_autofree char *text =
        (self->row < 0 ? try_condition : try_correction)(self, &entered, &usable, &error);
    gboolean is_fault = error != NULL && *entered.value != '\0';

    gtk_label_set_text(self->outcome, error != NULL ? error->message : text);
    tutti_widget_set_css_class(self->outcome, "error", is_fault);
    tutti_widget_set_description(self->value, gtk_label_get_text(self->outcome));
    adw_message_dialog_set_response_enabled(ADW_MESSAGE_DIALOG(self), "apply", usable);
}

static void
on_column_chosen(TuttiChangeDialog *self)
{
    if (self->row >= 0) {
        g_autofree char *text =
            tutti_typed_value_dup_text(join_of(self)->table, chosen_column(self), self->row);

        gtk_editable_set_text(self->value, text);
    }
    show_outcome(self);
}

static void
on_entered(TuttiChangeDialog *self)
{
    if (!adw_message_dialog_get_response_enabled(ADW_MESSAGE_DIALOG(self), "apply"))
        return;
    adw_message_dialog_response(ADW_MESSAGE_DIALOG(self), "apply");
    gtk_window_destroy(GTK_WINDOW(self));
}

static void
on_answered(TuttiChangeDialog *self)
{
    g_autoptr(TuttiSettings) settings = tutti_session_edit(self->session);
    g_auto(TuttiFilter) entered = read_entries(self);
    gboolean in_test = self->analysis->settings->test != NULL;

    /* In a table that was opened meanwhile, this would mean something else. */
    if (tutti_settings_get_rows(settings, in_test) !=
        tutti_settings_get_rows(self->analysis->settings, in_test))
        return;
    if (self->row < 0)
        tutti_edit_condition(settings, &entered);
    else
        tutti_edit_cell(settings, in_test, tutti_join_original(join_of(self), self->row),
                        entered.column, entered.value);
    tutti_session_submit(self->session, g_steal_pointer(&settings));
}

static void
tutti_change_dialog_finalize(GObject *object)
{
    TuttiChangeDialog *self = TUTTI_CHANGE_DIALOG(object);

    g_object_unref(self->session);
    tutti_free_later(self->analysis, (GDestroyNotify)tutti_analysis_unref);
    G_OBJECT_CLASS(tutti_change_dialog_parent_class)->finalize(object);
}

static void
tutti_change_dialog_class_init(TuttiChangeDialogClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->finalize = tutti_change_dialog_finalize;
    gtk_widget_class_set_template_from_resource(widget_class, TUTTI_UI("change-dialog.ui"));
    gtk_widget_class_bind_template_child(widget_class, TuttiChangeDialog, column);
    gtk_widget_class_bind_template_child(widget_class, TuttiChangeDialog, comparison);
    gtk_widget_class_bind_template_child(widget_class, TuttiChangeDialog, value);
    gtk_widget_class_bind_template_child(widget_class, TuttiChangeDialog, outcome);
}

static void
tutti_change_dialog_init(TuttiChangeDialog *self)
{
    tutti_widget_init_template(self);
}

static void
ask_for_correction(TuttiChangeDialog *self)
{
    AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(self);
    g_autofree char *title = tutti_row_dup_title(join_of(self), self->row);

    /* Translators: %s is a row, such as “Row 12” or “id 526”. */
    adw_message_dialog_format_heading(dialog, _("Correct %s"), title);
    adw_message_dialog_set_response_label(dialog, "apply", _("C_orrect"));
    gtk_widget_set_visible(GTK_WIDGET(self->comparison), FALSE);
}

void
tutti_change_dialog_present(GtkWidget *parent, TuttiSession *session, gssize row, int column)
{
    TuttiChangeDialog *self =
        g_object_new(TUTTI_TYPE_CHANGE_DIALOG, "transient-for", gtk_widget_get_root(parent), NULL);
    const char *shown = tutti_session_get_view(session)->column;

    self->session = g_object_ref(session);
    self->analysis = tutti_analysis_ref(tutti_session_get_analysis(session));
    self->row = row;

    const TuttiTable *table = join_of(self)->table;
    g_autofree const char **names = g_new0(const char *, table->n_columns + 1);

    for (guint i = 0; i < table->n_columns; i++)
        names[i] = table->columns[i].name;
    if (column < 0)
        column = shown != NULL ? tutti_table_find(table, shown) : join_of(self)->target_column;
    tutti_choices_show(self->column, names, column);
    if (row >= 0)
        ask_for_correction(self);
    on_column_chosen(self);
    g_signal_connect_object(self->column, "notify::selected", G_CALLBACK(on_column_chosen), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(self->comparison, "notify::selected", G_CALLBACK(show_outcome), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(self->value, "changed", G_CALLBACK(show_outcome), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(self->value, "entry-activated", G_CALLBACK(on_entered), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect(self, "response::apply", G_CALLBACK(on_answered), NULL);
    gtk_window_present(GTK_WINDOW(self));
    gtk_widget_grab_focus(GTK_WIDGET(self->value));
}
