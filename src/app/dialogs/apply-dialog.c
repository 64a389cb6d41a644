#include "app/dialogs/apply-dialog.h"

#include "app/core/ui.h"
#include "app/widgets/amend.h"
#include "app/widgets/choices.h"
#include "app/widgets/feedback.h"
#include "app/widgets/file-dialog.h"
#include "app/widgets/saving.h"
#include "app/widgets/stock.h"
#include "app/window/loader.h"
#include "engine/analysis/edits.h"
#include "engine/analysis/predictors.h"
#include "present/export/applied.h"
#include "present/notes.h"

#include <glib/gi18n-lib.h>

struct _TuttiApplyDialog {
    AdwWindow parent_instance;

    GtkWidget *form, *save_button;
    AdwComboRow *model, *layout;
    AdwActionRow *data_row, *outputs_row;
    TuttiActivity *activity;

    TuttiAnalysis *analysis;
    GPtrArray *entries; /* TuttiEntry: the combiners, then the members. */
    TuttiLoader *loader;
    TuttiTable *data;
    GPtrArray *outputs;
};

G_DEFINE_FINAL_TYPE(TuttiApplyDialog, tutti_apply_dialog, ADW_TYPE_WINDOW)

typedef struct {
    TuttiAnalysis *analysis;
    TuttiApplyRequest request;
    TuttiApplyLayout layout;
    char *path;
    GPtrArray *notes;
} Applying;

static void
applying_free(gpointer data)
{
    g_autofree Applying *self = data;

    tutti_analysis_unref(self->analysis);
    g_clear_pointer(&self->request.data, tutti_table_unref);
    g_ptr_array_unref(self->request.outputs);
    g_ptr_array_unref(self->notes);
    g_free(self->path);
}

static const TuttiEntry *
chosen_entry(TuttiApplyDialog *self)
{
    return self->entries->pdata[adw_combo_row_get_selected(self->model)];
}

static gboolean
needs(TuttiApplyDialog *self, TuttiSource source)
{
    return tutti_entry_draws_on(self->analysis, chosen_entry(self), source);
}

static void
update(TuttiApplyDialog *self)
{
    gboolean needs_data = needs(self, TUTTI_SOURCE_TRAINED);
    gboolean needs_outputs = needs(self, TUTTI_SOURCE_IMPORTED);
    gboolean busy = tutti_activity_is_running(self->activity, NULL);

    gtk_widget_set_visible(GTK_WIDGET(self->data_row), needs_data);
    gtk_widget_set_visible(GTK_WIDGET(self->outputs_row), needs_outputs);
    gtk_widget_set_sensitive(self->form, !busy);
    gtk_widget_set_sensitive(self->save_button, !busy && (!needs_data || self->data != NULL) &&
                                                    (!needs_outputs || self->outputs->len > 0));
}

static void
set_data(TuttiApplyDialog *self, TuttiTable *data)
{
    tutti_free_later(self->data, (GDestroyNotify)tutti_table_unref);
    self->data = tutti_table_ref(data);
    adw_action_row_set_subtitle(self->data_row, data->name);
}

static void
on_data_read(GtkWindow *window, const GPtrArray *tables, const TuttiSettings *sorted)
{
    set_data(TUTTI_APPLY_DIALOG(window), tables->pdata[0]);
    update(TUTTI_APPLY_DIALOG(window));
}

/* Takes `outputs`. */
static void
set_outputs(TuttiApplyDialog *self, GPtrArray *outputs)
{
    g_autoptr(GString) names = g_string_new(NULL);

    tutti_free_later(self->outputs, (GDestroyNotify)g_ptr_array_unref);
    self->outputs = outputs;
    for (guint i = 0; i < outputs->len; i++)
        g_string_append_printf(names, "%s%s", i > 0 ? ", " : "",
                               ((TuttiOutputs *)outputs->pdata[i])->table->name);
    adw_action_row_set_subtitle(self->outputs_row, names->str);
}

static void
on_outputs_read(GtkWindow *window, const GPtrArray *tables, const TuttiSettings *sorted)
{
    set_outputs(TUTTI_APPLY_DIALOG(window), tutti_outputs_list_new(tables));
    update(TUTTI_APPLY_DIALOG(window));
}

static void
read_data(GtkWidget *self, const char *const *paths)
{
    tutti_loader_read_second(TUTTI_APPLY_DIALOG(self)->loader, paths, on_data_read);
    update(TUTTI_APPLY_DIALOG(self));
}

static void
read_outputs(GtkWidget *self, const char *const *paths)
{
    tutti_loader_read(TUTTI_APPLY_DIALOG(self)->loader, paths, on_outputs_read);
    update(TUTTI_APPLY_DIALOG(self));
}

static void
choose_data(GtkWidget *self)
{
    tutti_choose_to_open(self, _("Choose the New Data"), TUTTI_CHOOSE_TABLE, read_data);
}

static void
choose_outputs(GtkWidget *self)
{
    tutti_choose_to_open(self, _("Choose the New Predictions"), TUTTI_CHOOSE_TABLES, read_outputs);
}

static gpointer
apply(gpointer input, const TuttiRun *run, GError **error)
{
    Applying *self = input;
    g_auto(TuttiApplied) applied = {0};

    if (tutti_apply(self->analysis, &self->request, &applied, self->notes, run, error))
        tutti_export_applied(self->analysis, &applied, &(TuttiApplyOutput){self->layout},
                             self->path, run, error);
    return NULL;
}

static void
on_applied(gpointer owner, gpointer input, gpointer result, const GError *error)
{
    const Applying *applying = input;
    GtkWindow *parent = gtk_window_get_transient_for(owner);
    g_autofree char *name = g_filename_display_basename(applying->path);
    g_autofree char *saved = g_strdup_printf(_("Saved “%s”"), name);
    g_autofree char *notes = tutti_notes_join(applying->notes, "\n\n");

    if (error != NULL) {
        tutti_show_error(owner, _("Could Not Predict the New Data"), error);
        return;
    }
    gtk_window_destroy(owner);
    if (applying->notes->len > 0)
        tutti_show_message(GTK_WIDGET(parent), saved, notes);
    else
        tutti_toast(GTK_WIDGET(parent), "%s", saved);
}

static gboolean
may_write(TuttiApplyDialog *self, const char *path)
{
    g_autoptr(GPtrArray) inputs = g_ptr_array_new();

    if (self->data != NULL)
        g_ptr_array_add(inputs, self->data->path);
    for (guint i = 0; i < self->outputs->len; i++)
        g_ptr_array_add(inputs, ((TuttiOutputs *)self->outputs->pdata[i])->table->path);
    return tutti_saving_allows(GTK_WINDOW(self), path, inputs);
}

static void
start_applying(GtkWidget *widget, const char *path)
{
    static const TuttiJobKind kind = {apply, on_applied, applying_free};
    static const TuttiApplyLayout layouts[] = {
        TUTTI_APPLY_LAYOUT_ANSWER, TUTTI_APPLY_LAYOUT_PROBABILITIES, TUTTI_APPLY_LAYOUT_FULL};
    TuttiApplyDialog *self = TUTTI_APPLY_DIALOG(widget);

    if (!may_write(self, path))
        return;

    Applying applying = {
        .analysis = tutti_analysis_ref(self->analysis),
        .request.model = chosen_entry(self)->member->name,
        .request.data = needs(self, TUTTI_SOURCE_TRAINED) ? tutti_table_ref(self->data) : NULL,
        .request.outputs =
            needs(self, TUTTI_SOURCE_IMPORTED) ? g_ptr_array_ref(self->outputs) : g_ptr_array_new(),
        .layout = layouts[adw_combo_row_get_selected(self->layout)],
        .path = g_strdup(path),
        .notes = tutti_notes_new(),
    };

    tutti_activity_start(self->activity, self, _("Predicting"), &kind,
                         g_memdup2(&applying, sizeof applying));
    update(self);
}

static void
choose_path(GtkWidget *self)
{
    tutti_choose_to_save(self, _("Save Predictions"), "predictions.csv", start_applying);
}

static void
tutti_apply_dialog_finalize(GObject *object)
{
    TuttiApplyDialog *self = TUTTI_APPLY_DIALOG(object);

    tutti_loader_free(self->loader);
    g_ptr_array_unref(self->entries);
    tutti_free_later(self->analysis, (GDestroyNotify)tutti_analysis_unref);
    tutti_free_later(self->data, (GDestroyNotify)tutti_table_unref);
    tutti_free_later(self->outputs, (GDestroyNotify)g_ptr_array_unref);
    G_OBJECT_CLASS(tutti_apply_dialog_parent_class)->finalize(object);
}

static void
tutti_apply_dialog_class_init(TuttiApplyDialogClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->finalize = tutti_apply_dialog_finalize;

    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
    gtk_widget_class_set_template_from_resource(widget_class, TUTTI_UI("apply-dialog.ui"));
    gtk_widget_class_bind_template_child(widget_class, TuttiApplyDialog, form);
    gtk_widget_class_bind_template_child(widget_class, TuttiApplyDialog, save_button);
    gtk_widget_class_bind_template_child(widget_class, TuttiApplyDialog, model);
    gtk_widget_class_bind_template_child(widget_class, TuttiApplyDialog, layout);
    gtk_widget_class_bind_template_child(widget_class, TuttiApplyDialog, data_row);
    gtk_widget_class_bind_template_child(widget_class, TuttiApplyDialog, outputs_row);
    gtk_widget_class_bind_template_child(widget_class, TuttiApplyDialog, activity);
    gtk_widget_class_bind_template_callback(widget_class, update);
    gtk_widget_class_bind_template_callback(widget_class, choose_data);
    gtk_widget_class_bind_template_callback(widget_class, choose_outputs);
    gtk_widget_class_bind_template_callback(widget_class, choose_path);
}

static void
tutti_apply_dialog_init(TuttiApplyDialog *self)
{
    tutti_widget_init_template(self);
    self->loader = tutti_loader_new(GTK_WINDOW(self), self->activity);
    tutti_widget_set_spoken_name(adw_action_row_get_activatable_widget(self->data_row),
                                 _("Choose New Data"));
    tutti_widget_set_spoken_name(adw_action_row_get_activatable_widget(self->outputs_row),
                                 _("Choose New Predictions"));
    self->entries = g_ptr_array_new();
    self->outputs = g_ptr_array_new();
}

void
tutti_apply_dialog_present(GtkWindow *parent, TuttiAnalysis *analysis)
{
    TuttiApplyDialog *self = g_object_new(TUTTI_TYPE_APPLY_DIALOG, "transient-for", parent, NULL);
    const TuttiComparison *comparison = analysis->comparison;
    guint best = 0;

    self->analysis = tutti_analysis_ref(analysis);
    g_ptr_array_extend(self->entries, comparison->combined, NULL, NULL);
    g_ptr_array_extend(self->entries, comparison->singles, NULL, NULL);

    g_autofree const char **titles = g_new0(const char *, self->entries->len + 1);

    for (guint i = 0; i < self->entries->len; i++)
        titles[i] = tutti_entry_title(self->entries->pdata[i]);
    g_ptr_array_find(self->entries, comparison->recommended, &best);
    tutti_choices_show(self->model, titles, (int)best);
    gtk_widget_set_visible(GTK_WIDGET(self->layout), comparison->target->n_classes > 0);

    if (analysis->settings->new_rows != NULL)
        set_data(self, analysis->settings->new_rows);
    if (analysis->settings->new_outputs->len > 0)
        set_outputs(self, g_ptr_array_ref(analysis->settings->new_outputs));
    /* Files without true values are predictions for new rows already. */
    else if (comparison->baseline == NULL)
        set_outputs(self, g_ptr_array_ref(analysis->settings->outputs));
    update(self);
    gtk_widget_grab_focus(GTK_WIDGET(self->model));
    gtk_window_present(GTK_WINDOW(self));
}
