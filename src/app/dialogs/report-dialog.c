#include "app/dialogs/report-dialog.h"

#include "app/core/ui.h"
#include "app/widgets/amend.h"
#include "app/widgets/file-dialog.h"
#include "app/widgets/saving.h"
#include "charts/report/report.h"

#include <glib/gi18n-lib.h>

/* What a window last asked for. The window keeps it, for the file dialog and the next report. */
typedef struct {
    TuttiSession *session;
    TuttiSectionSet sections;
    guint format;
} Choice;

typedef struct {
    TuttiAnalysis *analysis;
    TuttiView view;
    TuttiSectionSet sections;
} Writing;

struct _TuttiReportDialog {
    AdwWindow parent_instance;

    AdwComboRow *format;
    GtkBox *sections;
    GtkWidget *accept;
    Choice *choice;
};

G_DEFINE_FINAL_TYPE(TuttiReportDialog, tutti_report_dialog, ADW_TYPE_WINDOW)

static Choice *
get_choice(gpointer window)
{
    return g_object_get_data(window, "report-choice");
}

static gboolean
write_report(gpointer input, const char *path, const TuttiRun *run, GError **error)
{
    Writing *self = input;

    return tutti_report_export(self->analysis, &self->view, self->sections, path, run, error);
}

static void
writing_free(gpointer data)
{
    g_autofree Writing *self = data;

    tutti_analysis_unref(self->analysis);
}

static void
on_path_chosen(GtkWidget *window, const char *path)
{
    static const TuttiSaver saver = {write_report, writing_free};
    const Choice *choice = get_choice(window);
    Writing writing = {tutti_analysis_ref(tutti_session_get_analysis(choice->session)),
                       *tutti_session_get_view(choice->session), choice->sections};

    tutti_save(window, &saver, g_memdup2(&writing, sizeof writing), path);
}

static void
on_accept(TuttiReportDialog *self)
{
    GtkWidget *window = GTK_WIDGET(gtk_window_get_transient_for(GTK_WINDOW(self)));
    GtkWidget *tick = gtk_widget_get_first_child(GTK_WIDGET(self->sections));
    Choice *choice = self->choice;
    g_autofree char *stem = tutti_session_dup_name(choice->session), *name = NULL;

    choice->format = adw_combo_row_get_selected(self->format);
    choice->sections = 0;
    for (guint i = 0; tick != NULL; i++, tick = gtk_widget_get_next_sibling(tick))
        choice->sections |= (guint)gtk_check_button_get_active(GTK_CHECK_BUTTON(tick)) << i;
    name = g_strconcat(stem, choice->format == 0 ? "-report.pdf" : "-report.html", NULL);
    gtk_window_destroy(GTK_WINDOW(self));
    tutti_choose_to_save(window, _("Export Report"), name, on_path_chosen);
}

void
tutti_report_dialog_present(GtkWindow *parent, TuttiSession *session)
{
    TuttiReportDialog *self = g_object_new(TUTTI_TYPE_REPORT_DIALOG, "transient-for", parent, NULL);
    TuttiSectionSet available = tutti_sections_available(tutti_session_get_analysis(session));

    if (get_choice(parent) == NULL)
        g_object_set_data_full(
            G_OBJECT(parent), "report-choice",
            g_memdup2(&(Choice){session, tutti_sections_default()}, sizeof(Choice)), g_free);
    self->choice = get_choice(parent);
    adw_combo_row_set_selected(self->format, self->choice->format);
    for (guint i = 0; tutti_sections()[i].id != NULL; i++) {
        GtkWidget *tick = gtk_check_button_new_with_label(_(tutti_sections()[i].title));

        gtk_check_button_set_active(GTK_CHECK_BUTTON(tick), (self->choice->sections >> i & 1) != 0);
        gtk_widget_set_visible(tick, (available >> i & 1) != 0);
        gtk_box_append(self->sections, tutti_amend(tick));
    }
    gtk_widget_grab_focus(self->accept);
    gtk_window_present(GTK_WINDOW(self));
}

static void
tutti_report_dialog_class_init(TuttiReportDialogClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
    gtk_widget_class_set_template_from_resource(widget_class, TUTTI_UI("report-dialog.ui"));
    gtk_widget_class_bind_template_child(widget_class, TuttiReportDialog, format);
    gtk_widget_class_bind_template_child(widget_class, TuttiReportDialog, sections);
    gtk_widget_class_bind_template_child(widget_class, TuttiReportDialog, accept);
    gtk_widget_class_bind_template_callback(widget_class, on_accept);
}

static void
tutti_report_dialog_init(TuttiReportDialog *self)
{
    tutti_widget_init_template(self);
}
