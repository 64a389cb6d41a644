#include "app/dialogs/mapping/mapping-choices.h"

#include "app/widgets/amend.h"
#include "app/widgets/stock.h"
#include "present/notes.h"

#include <adwaita.h>

typedef struct {
    const TuttiReadingChoice *choice;
    TuttiChoiceFunc on_chosen;
    gpointer user_data;
} Answer;

static void
on_toggled(GtkCheckButton *button, const Answer *answer)
{
    if (gtk_check_button_get_active(button))
        answer->on_chosen(answer->choice, answer->user_data);
}

void
tutti_mapping_choices_fill(GtkListBox *list, const GPtrArray *choices, TuttiChoiceFunc on_chosen,
                           gpointer user_data)
{
    GtkWidget *first = NULL;

    for (guint i = 0; i < choices->len; i++) {
        const TuttiReadingChoice *choice = choices->pdata[i];
        g_autofree char *summary = tutti_note_dup_text(choice->summary);
        GtkWidget *button = g_object_new(GTK_TYPE_CHECK_BUTTON, "active", i == 0, "group", first,
                                         "valign", GTK_ALIGN_CENTER, NULL);
        GtkWidget *row = g_object_new(ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "title-lines", 2,
                                      "activatable-widget", button, "focusable", FALSE, NULL);
        Answer *answer = g_memdup2(&(Answer){choice, on_chosen, user_data}, sizeof *answer);

        adw_preferences_row_set_title(ADW_PREFERENCES_ROW(row), summary);
        adw_action_row_add_prefix(ADW_ACTION_ROW(row), button);
        tutti_widget_set_spoken_name(button, "%s", summary);
        g_object_set_data_full(G_OBJECT(button), "answer", answer, g_free);
        g_signal_connect(button, "toggled", G_CALLBACK(on_toggled), answer);
        gtk_list_box_append(list, tutti_amend(row));
        first = i == 0 ? button : first;
    }
}
