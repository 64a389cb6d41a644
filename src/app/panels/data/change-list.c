#include "app/panels/data/change-list.h"

#include "app/widgets/amend.h"
#include "app/widgets/stock.h"
#include "engine/analysis/changes/change.h"
#include "present/changes.h"

#include <adwaita.h>
#include <glib/gi18n-lib.h>

static void
on_take_back_clicked(GtkWidget *button, TuttiSession *session)
{
    GtkWidget *row = gtk_widget_get_ancestor(button, GTK_TYPE_LIST_BOX_ROW);
    const GPtrArray *shown = tutti_session_get_analysis(session)->settings->changes;
    TuttiSettings *settings = tutti_session_edit(session);

    tutti_edit_take_back(settings, shown->pdata[gtk_list_box_row_get_index(GTK_LIST_BOX_ROW(row))]);
    tutti_session_submit(session, settings);
}

static GtkWidget *
row_new(TuttiSession *session)
{
    GtkWidget *row =
        g_object_new(ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "focusable", FALSE, NULL);
    GtkWidget *button =
        g_object_new(GTK_TYPE_BUTTON, "label", _("Take Back"), "valign", GTK_ALIGN_CENTER, NULL);

    g_signal_connect_object(button, "clicked", G_CALLBACK(on_take_back_clicked), session, 0);
    adw_action_row_add_suffix(ADW_ACTION_ROW(row), button);
    return tutti_amend(row);
}

/* Rows are reused, so that the keyboard focus stays while the models are trained again. */
void
tutti_change_list_show(GtkListBox *list, TuttiSession *session)
{
    const TuttiAnalysis *analysis = tutti_session_get_analysis(session);
    const GPtrArray *changes = analysis->settings->changes;

    tutti_list_box_truncate(list, changes->len);
    for (guint i = 0; i < changes->len; i++) {
        g_autofree char *text = tutti_change_describe(analysis, i);

        if (gtk_list_box_get_row_at_index(list, (int)i) == NULL)
            gtk_list_box_append(list, row_new(session));

        gpointer row = gtk_list_box_get_row_at_index(list, (int)i);

        adw_preferences_row_set_title(row, text);
        tutti_widget_set_description(tutti_widget_find(row, GTK_TYPE_BUTTON), text);
        tutti_widget_set_css_class(row, "warning", ((TuttiChange *)changes->pdata[i])->lapsed);
    }
}
