/* The questions about work that could be lost, which all have the same three answers. */
#include "app/widgets/amend.h"
#include "app/window/window-private.h"

#define DATA_KEY "tutti-on-answer"

static void
on_response(AdwMessageDialog *dialog, const char *response, TuttiWindow *self)
{
    TuttiAnswerFunc *on_answer = g_object_get_data(G_OBJECT(dialog), DATA_KEY);

    g_signal_handlers_disconnect_by_data(dialog, self);
    /* The window may be gone before the dialog is, and GTK would still reach for it. */
    gtk_window_set_transient_for(GTK_WINDOW(dialog), NULL);
    (*on_answer)(self, g_str_equal(response, "keep")   ? TUTTI_ANSWER_KEEP
                       : g_str_equal(response, "lose") ? TUTTI_ANSWER_LOSE
                                                       : TUTTI_ANSWER_NONE);
}

void
tutti_window_ask(TuttiWindow *self, const char *heading, const char *body,
                 const char *const labels[3], TuttiAnswerFunc on_answer)
{
    AdwMessageDialog *dialog =
        ADW_MESSAGE_DIALOG(adw_message_dialog_new(GTK_WINDOW(self), heading, body));

    adw_message_dialog_add_responses(dialog, "close", labels[TUTTI_ANSWER_NONE], "lose",
                                     labels[TUTTI_ANSWER_LOSE], "keep", labels[TUTTI_ANSWER_KEEP],
                                     NULL);
    adw_message_dialog_set_response_appearance(dialog, "lose", ADW_RESPONSE_DESTRUCTIVE);
    adw_message_dialog_set_response_appearance(dialog, "keep", ADW_RESPONSE_SUGGESTED);
    adw_message_dialog_set_default_response(dialog, "keep");
    g_object_set_data_full(G_OBJECT(dialog), DATA_KEY, g_memdup2(&on_answer, sizeof on_answer),
                           g_free);
    g_signal_connect_object(dialog, "response", G_CALLBACK(on_response), self, 0);
    gtk_window_present(tutti_amend(dialog));
}
