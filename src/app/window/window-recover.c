/* Offering the work that a crash left unsaved. */
#include "app/widgets/feedback.h"
#include "app/window/window-private.h"

#include <glib/gi18n-lib.h>

typedef struct {
    TuttiRecovery *recovery;
    TuttiWork work;
} Reading;

static void
reading_free(gpointer data)
{
    g_autofree Reading *self = data;

    tutti_recovery_unref(self->recovery);
    tutti_work_clear(&self->work);
}

static gpointer
read_work(gpointer input, const TuttiRun *run, GError **error)
{
    Reading *reading = input;

    tutti_recovery_read(reading->recovery, &reading->work, run, error);
    return NULL;
}

static void
on_read(gpointer owner, gpointer input, gpointer result, const GError *error)
{
    TuttiWindow *self = owner;
    Reading *reading = input;

    if (error != NULL) {
        g_autofree char *heading = g_strdup_printf(_("Could Not Recover “%s”"),
                                                   tutti_recovery_get_name(reading->recovery));

        tutti_show_error(owner, heading, error);
        return;
    }
    if (self->has_files || tutti_session_get_analysis(self->session) != NULL ||
        tutti_session_is_busy(self->session)) {
        self = tutti_window_new(gtk_window_get_application(owner));
        gtk_window_present(GTK_WINDOW(self));
    }
    tutti_autosave_resume(self->autosave, reading->recovery, &reading->work);
}

static void
on_answered(TuttiWindow *self, TuttiAnswer answer)
{
    static const TuttiJobKind reading = {read_work, on_read, reading_free};
    GPtrArray *abandoned = g_steal_pointer(&self->abandoned);

    for (guint i = 0; abandoned != NULL && i < abandoned->len; i++) {
        if (answer == TUTTI_ANSWER_LOSE)
            tutti_recovery_discard(abandoned->pdata[i]);
        if (answer == TUTTI_ANSWER_KEEP)
            tutti_activity_start(
                self->activity, self, _("Recovering unsaved work"), &reading,
                g_memdup2(&(Reading){tutti_recovery_ref(abandoned->pdata[i])}, sizeof(Reading)));
    }
    tutti_free_later(abandoned, (GDestroyNotify)g_ptr_array_unref);
}

void
tutti_window_offer_recovery(TuttiWindow *self)
{
    g_autoptr(GString) body = NULL;

    self->abandoned = tutti_recovery_claim_abandoned();
    if (self->abandoned->len == 0)
        return;
    body = g_string_new(_("Tutti ended before this work was saved:"));
    g_string_append_c(body, '\n');
    for (guint i = 0; i < self->abandoned->len; i++) {
        const TuttiRecovery *recovery = self->abandoned->pdata[i];
        g_autofree char *time = g_date_time_format(tutti_recovery_get_time(recovery), "%F %R");

        g_string_append_printf(body, "\n%s (%s)", tutti_recovery_get_name(recovery), time);
    }
    tutti_window_ask(self, _("Recover Unsaved Work?"), body->str,
                     (const char *[]){_("_Not Now"), _("_Discard"), _("_Recover")}, on_answered);
}

static void
on_autosave_failed(gpointer self, const GError *error)
{
    tutti_toast(self, _("Unsaved work would not survive a crash. %s"), error->message);
}

void
tutti_window_init_recovery(TuttiWindow *self)
{
    self->autosave = tutti_autosave_new(self->session, on_autosave_failed, self);
}
