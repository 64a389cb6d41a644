#include "app/application.h"

#include "app/widgets/chart/chart-page.h"
#include "app/window/window.h"
#include "config.h"

#include <glib/gi18n-lib.h>

struct _TuttiApplication {
    AdwApplication parent_instance;
};

G_DEFINE_FINAL_TYPE(TuttiApplication, tutti_application, ADW_TYPE_APPLICATION)

static const struct {
    const char *action, *keys[3];
} shortcuts[] = {
    {"app.new-window", {"<Control>n"}},
    {"app.fill-window", {"F11"}},
    {"app.quit", {"<Control>q"}},
    {"window.close", {"<Control>w"}},
    {"win.open", {"<Control>o"}},
    {"win.add-outputs", {"<Control>i"}},
    {"win.reload", {"F5"}},
    {"win.save", {"<Control>s"}},
    {"win.save-as", {"<Control><Shift>s"}},
    {"win.train", {"<Control>t"}},
    {"win.choose-learners", {"<Control><Shift>t"}},
    {"win.apply", {"<Control>r"}},
    {"win.export-chart", {"<Control>e"}},
    {"win.export-report", {"<Control>p"}},
    {"win.cancel", {"<Control>period"}},
    {"win.show-terms", {"F1"}},
    {"win.show-sidebar", {"F9"}},
    {"win.show-panel::data", {"<Alt>1"}},
    {"win.show-panel::baseline", {"<Alt>2"}},
    {"win.show-panel::voting", {"<Alt>3"}},
    {"win.show-panel::bagging", {"<Alt>4"}},
    {"win.show-panel::boosting", {"<Alt>5"}},
    {"win.show-panel::explain", {"<Alt>6"}},
    {"win.show-panel::predict", {"<Alt>7"}},
};

static TuttiWindow *
present_window(gpointer application)
{
    TuttiWindow *window = tutti_window_new(application);

    gtk_window_present(GTK_WINDOW(window));
    return window;
}

static void
new_window(GSimpleAction *action, GVariant *parameter, gpointer application)
{
    present_window(application);
}

static void
show_about(GSimpleAction *action, GVariant *parameter, gpointer application)
{
    adw_show_about_window(
        gtk_application_get_active_window(application), "application-name", "Tutti",
        "application-icon", TUTTI_APP_ID, "version", TUTTI_VERSION, "license-type",
        GTK_LICENSE_MIT_X11, "comments",
        _("See whether a model beats guessing the mean, and whether combining models helps."),
        NULL);
}

static void
fill_window(GSimpleAction *action, GVariant *parameter, gpointer application)
{
    GtkWindow *window = gtk_application_get_active_window(application);
    TuttiChartView *chart = window != NULL ? tutti_page_find_foremost_chart(window) : NULL;

    if (chart != NULL)
        tutti_chart_view_toggle_fill(chart);
}

/* Each window closes in its own way, so that it can ask about unsaved work. */
static void
quit(GSimpleAction *action, GVariant *parameter, gpointer application)
{
    g_autoptr(GList) windows = g_list_copy(gtk_application_get_windows(application));

    for (GList *link = windows; link != NULL; link = link->next)
        gtk_window_close(link->data);
}

static void
tutti_application_startup(GApplication *application)
{
    static const GActionEntry actions[] = {{"new-window", new_window},
                                           {"about", show_about},
                                           {"fill-window", fill_window},
                                           {"quit", quit}};

    G_APPLICATION_CLASS(tutti_application_parent_class)->startup(application);
    gtk_window_set_default_icon_name(TUTTI_APP_ID);
    g_action_map_add_action_entries(G_ACTION_MAP(application), actions, G_N_ELEMENTS(actions),
                                    application);
    for (guint i = 0; i < G_N_ELEMENTS(shortcuts); i++)
        gtk_application_set_accels_for_action(GTK_APPLICATION(application), shortcuts[i].action,
                                              shortcuts[i].keys);
}

static void
tutti_application_activate(GApplication *application)
{
    tutti_window_offer_recovery(present_window(application));
}

static void
tutti_application_open(GApplication *application, GFile **files, int n_files, const char *hint)
{
    g_autoptr(GListStore) list = g_list_store_new(G_TYPE_FILE);
    TuttiWindow *window = present_window(application);

    g_list_store_splice(list, 0, 0, (gpointer *)files, n_files);
    tutti_window_open_files(window, G_LIST_MODEL(list));
    tutti_window_offer_recovery(window);
}

static int
tutti_application_handle_local_options(GApplication *application, GVariantDict *options)
{
    if (!g_variant_dict_contains(options, "version"))
        return -1;
    g_print("tutti %s\n", TUTTI_VERSION);
    return EXIT_SUCCESS;
}

static void
tutti_application_class_init(TuttiApplicationClass *klass)
{
    GApplicationClass *application_class = G_APPLICATION_CLASS(klass);

    application_class->startup = tutti_application_startup;
    application_class->activate = tutti_application_activate;
    application_class->open = tutti_application_open;
    application_class->handle_local_options = tutti_application_handle_local_options;
}

static void
tutti_application_init(TuttiApplication *self)
{
    GApplication *application = G_APPLICATION(self);

    g_set_application_name("Tutti");
    g_application_set_option_context_parameter_string(application, _("[FILE…]"));
    g_application_set_option_context_summary(
        application, _("Opens a dataset and model outputs, or a project, in a window."));
    g_application_add_main_option(application, "version", 0, G_OPTION_FLAG_NONE, G_OPTION_ARG_NONE,
                                  _("Show the version and exit"), NULL);
}

TuttiApplication *
tutti_application_new(void)
{
    /* Each launch is its own process, so that one analysis's memory is not another's problem. */
    return g_object_new(TUTTI_TYPE_APPLICATION, "application-id", TUTTI_APP_ID, "flags",
                        G_APPLICATION_HANDLES_OPEN | G_APPLICATION_NON_UNIQUE, NULL);
}
