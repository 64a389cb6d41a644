/* Offering to read the files that have changed on disk again, and doing so as one step. */
#include "app/widgets/feedback.h"
#include "app/window/window-private.h"
#include "engine/analysis/reload.h"

#include <glib/gi18n-lib.h>

/* Leaves in `input` only the sources that it reads, and returns their new tables. */
static gpointer
read_again(gpointer input, const TuttiRun *run, GError **error)
{
    GPtrArray *sources = input;
    g_autoptr(GPtrArray) tables = g_ptr_array_new_with_free_func((GDestroyNotify)tutti_table_unref);

    for (guint i = sources->len; i-- > 0;)
        if (!tutti_source_is_touched(sources->pdata[i]))
            g_ptr_array_remove_index(sources, i);
    for (guint i = 0; i < sources->len; i++) {
        TuttiRun part =
            tutti_run_part(run, (double)i / sources->len, (i + 1.0) / sources->len, NULL);
        TuttiTable *table = tutti_source_read_again(sources->pdata[i], &part, error);

        if (table == NULL)
            return NULL;
        g_ptr_array_add(tables, table);
    }
    return g_steal_pointer(&tables);
}

static void
on_read(gpointer owner, gpointer input, gpointer result, const GError *error)
{
    TuttiSession *session = TUTTI_WINDOW(owner)->session;
    const GPtrArray *sources = input;
    g_autoptr(GPtrArray) tables = result;
    TuttiSettings *settings;

    if (tables == NULL) {
        tutti_show_error(owner, _("Could Not Read the File"), error);
        return;
    }
    if (tables->len == 0) {
        tutti_toast(owner, _("No file has changed on disk"));
        return;
    }
    settings = tutti_session_edit(session);
    for (guint i = 0; i < tables->len; i++)
        tutti_edit_reload(settings, tutti_session_get_analysis(session), sources->pdata[i],
                          tables->pdata[i]);
    tutti_session_submit(session, settings);
}

static const TuttiJobKind reloading = {read_again, on_read, (GDestroyNotify)g_ptr_array_unref,
                                       (GDestroyNotify)g_ptr_array_unref};

static void
reload(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    TuttiWindow *self = data;

    tutti_activity_stop(self->activity, &reloading);
    tutti_activity_start(self->activity, self, _("Reading"), &reloading,
                         tutti_settings_dup_sources(tutti_session_get_settings(self->session)));
}

static AdwToast *
offer_new(const GPtrArray *changed)
{
    g_autofree char *text =
        g_strdup_printf(_("“%s” has changed on disk"), ((TuttiTable *)changed->pdata[0])->name);
    AdwToast *toast =
        tutti_toast_new(changed->len == 1 ? text : _("Several files have changed on disk"));

    adw_toast_set_timeout(toast, 0);
    adw_toast_set_button_label(toast, _("Reload"));
    adw_toast_set_action_name(toast, "win.reload");
    return toast;
}

static void
on_change(gpointer self, const GPtrArray *changed)
{
    if (changed == NULL)
        tutti_activity_stop(TUTTI_WINDOW(self)->activity, &reloading);
    tutti_toast_replace(self, "tutti-reload", changed != NULL ? offer_new(changed) : NULL);
}

static void
on_active_changed(TuttiWindow *self)
{
    if (self->watch != NULL && gtk_window_is_active(GTK_WINDOW(self)))
        tutti_watch_check(self->watch);
}

void
tutti_window_init_reloading(TuttiWindow *self)
{
    static const GActionEntry actions[] = {{"reload", reload}};

    g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
    self->watch = tutti_watch_new(self->session, on_change, self);
    g_signal_connect(self, "notify::is-active", G_CALLBACK(on_active_changed), NULL);
}
