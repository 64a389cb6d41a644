#include "app/dialogs/target-dialog.h"

#include "app/core/ui.h"
#include "app/widgets/amend.h"
#include "app/widgets/choices.h"
#include "engine/analysis/edits.h"

#include <adwaita.h>
#include <glib/gi18n-lib.h>

#define TUTTI_TYPE_TARGET_DIALOG (tutti_target_dialog_get_type())
G_DECLARE_FINAL_TYPE(TuttiTargetDialog, tutti_target_dialog, TUTTI, TARGET_DIALOG, AdwMessageDialog)

struct _TuttiTargetDialog {
    AdwMessageDialog parent_instance;

    AdwComboRow *target, *task;

    TuttiSession *session;
    TuttiJoin *guess;
    guint document;
};

G_DEFINE_FINAL_TYPE(TuttiTargetDialog, tutti_target_dialog, ADW_TYPE_MESSAGE_DIALOG)

static const TuttiColumn *
chosen_column(TuttiTargetDialog *self)
{
    return &self->guess->table->columns[adw_combo_row_get_selected(self->target)];
}

static void
on_target_chosen(TuttiTargetDialog *self)
{
    const TuttiColumn *column = chosen_column(self);

    adw_combo_row_set_selected(self->task,
                               tutti_task_decide(column, NULL) == TUTTI_TASK_CLASSIFICATION);
    gtk_widget_set_sensitive(GTK_WIDGET(self->task), column->numbers != NULL);
}

static void
on_answered(TuttiTargetDialog *self)
{
    TuttiTask task = adw_combo_row_get_selected(self->task) == 0 ? TUTTI_TASK_REGRESSION
                                                                 : TUTTI_TASK_CLASSIFICATION;
    TuttiSettings *settings;

    if (self->document != tutti_session_get_document(self->session) ||
        (chosen_column(self) == &self->guess->table->columns[self->guess->target_column] &&
         task == self->guess->target->task))
        return;
    settings = tutti_session_edit(self->session);
    tutti_edit_target(settings, chosen_column(self)->name, task, NULL);
    tutti_session_submit(self->session, settings);
}

static void
tutti_target_dialog_finalize(GObject *object)
{
    TuttiTargetDialog *self = TUTTI_TARGET_DIALOG(object);

    g_object_unref(self->session);
    tutti_free_later(self->guess, (GDestroyNotify)tutti_join_unref);
    G_OBJECT_CLASS(tutti_target_dialog_parent_class)->finalize(object);
}

static void
tutti_target_dialog_class_init(TuttiTargetDialogClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->finalize = tutti_target_dialog_finalize;
    gtk_widget_class_set_template_from_resource(widget_class, TUTTI_UI("target-dialog.ui"));
    gtk_widget_class_bind_template_child(widget_class, TuttiTargetDialog, target);
    gtk_widget_class_bind_template_child(widget_class, TuttiTargetDialog, task);
}

static void
tutti_target_dialog_init(TuttiTargetDialog *self)
{
    tutti_widget_init_template(self);
}

void
tutti_target_dialog_present(GtkWindow *parent, TuttiSession *session)
{
    TuttiTargetDialog *self = g_object_new(TUTTI_TYPE_TARGET_DIALOG, "transient-for", parent, NULL);
    TuttiJoin *guess = tutti_session_get_analysis(session)->training_join;
    g_autofree const char **names = g_new0(const char *, guess->table->n_columns + 1);

    self->session = g_object_ref(session);
    self->guess = tutti_join_ref(guess);
    self->document = tutti_session_get_document(session);
    for (guint i = 0; i < guess->table->n_columns; i++)
        names[i] = guess->table->columns[i].name;
    tutti_choices_show(self->target, names, guess->target_column);
    on_target_chosen(self);
    g_signal_connect_object(self->target, "notify::selected", G_CALLBACK(on_target_chosen), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect(self, "response::continue", G_CALLBACK(on_answered), NULL);
    adw_message_dialog_format_body(ADW_MESSAGE_DIALOG(self),
                                   _("“%s” does not make it clear. Check the guess below; you can "
                                     "change it later in the sidebar."),
                                   guess->table->name);
    gtk_window_present(GTK_WINDOW(self));
}
