#include "app/dialogs/model-dialog.h"

#include "app/widgets/amend.h"
#include "app/widgets/choices.h"
#include "engine/table/label.h"

#include <glib/gi18n-lib.h>

#define MOST_LIST_HEIGHT 280

typedef struct {
    AdwMessageDialog *dialog;
    TuttiModelTopic topic;
    TuttiModelFile *file;
    GPtrArray *rows;
    TuttiModelAnswerFunc on_answer;
} Asking;

static void
asking_free(gpointer data)
{
    g_autofree Asking *self = data;

    tutti_model_file_unref(self->file);
    g_ptr_array_unref(self->rows);
}

static char ***
list_of(TuttiModelFile *file, TuttiModelTopic topic)
{
    return topic == TUTTI_ASK_CLASSES ? &file->classes : &file->columns;
}

/* No two may be the same. */
static void
on_chosen(Asking *self)
{
    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);

    for (guint i = 0; i < self->rows->len; i++)
        g_hash_table_add(taken, GUINT_TO_POINTER(adw_combo_row_get_selected(self->rows->pdata[i])));
    adw_message_dialog_set_response_enabled(self->dialog, "use",
                                            g_hash_table_size(taken) == self->rows->len);
}

static void
on_accepted(Asking *self)
{
    g_autofree const char **chosen = g_new0(const char *, self->rows->len + 1);
    GtkWindow *parent = gtk_window_get_transient_for(GTK_WINDOW(self->dialog));
    TuttiModelFile answer = *self->file;

    for (guint i = 0; i < self->rows->len; i++)
        chosen[i] = tutti_choices_get_label(self->rows->pdata[i]);
    *list_of(&answer, self->topic) = (char **)chosen;
    if (parent != NULL)
        self->on_answer(parent, &answer);
}

static GtkWidget *
list_new(Asking *self, const char *const *options)
{
    GtkWidget *list = g_object_new(GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);
    char **guesses = *list_of(self->file, self->topic);

    gtk_widget_add_css_class(list, "boxed-list");
    for (guint i = 0; guesses[i] != NULL; i++) {
        /* Translators: numbered from 0, as the model numbers them. */
        g_autofree char *title =
            g_strdup_printf(self->topic == TUTTI_ASK_CLASSES ? _("Class %u") : _("Feature %u"), i);
        GtkWidget *row = g_object_new(ADW_TYPE_COMBO_ROW, "title", title, NULL);

        tutti_choices_show(row, options,
                           tutti_label_find(options, g_strv_length((char **)options), guesses[i]));
        g_signal_connect_swapped(row, "notify::selected", G_CALLBACK(on_chosen), self);
        gtk_list_box_append(GTK_LIST_BOX(list), row);
        g_ptr_array_add(self->rows, row);
    }
    return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", list, "hscrollbar-policy",
                        GTK_POLICY_NEVER, "propagate-natural-height", TRUE, "max-content-height",
                        MOST_LIST_HEIGHT, NULL);
}

static void
on_response(Asking *self, const char *response)
{
    for (guint i = 0; i < self->rows->len; i++)
        g_signal_handlers_disconnect_by_data(self->rows->pdata[i], self);
    if (g_str_equal(response, "use"))
        on_accepted(self);
    g_ptr_array_set_size(self->rows, 0);
}

void
tutti_model_dialog_present(GtkWindow *parent, TuttiModelTopic topic,
                           const TuttiModelQuestion *question, const char *reason,
                           TuttiModelAnswerFunc on_answer)
{
    Asking *self = g_new(Asking, 1);
    AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(adw_message_dialog_new(
        parent,
        topic == TUTTI_ASK_CLASSES ? _("Which Class Is Which?") : _("Which Column Is Which?"),
        reason != NULL ? reason : question->guess->name));

    *self = (Asking){dialog, topic, tutti_model_file_ref(question->guess), g_ptr_array_new(),
                     on_answer};
    g_object_set_data_full(G_OBJECT(dialog), "tutti-asking", self, asking_free);
    adw_message_dialog_add_responses(dialog, "close", _("_Cancel"), "use", _("_Use These"), NULL);
    adw_message_dialog_set_response_appearance(dialog, "use", ADW_RESPONSE_SUGGESTED);
    adw_message_dialog_set_default_response(dialog, "use");
    adw_message_dialog_set_extra_child(dialog,
                                       list_new(self, (const char *const *)question->options));
    g_signal_connect_swapped(dialog, "response", G_CALLBACK(on_response), self);
    gtk_window_present(tutti_amend(dialog));
}
