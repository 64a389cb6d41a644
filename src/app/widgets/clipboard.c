#include "app/widgets/clipboard.h"

#include "app/core/job.h"
#include "app/widgets/feedback.h"
#include "engine/table/read.h"

#include <glib/gi18n-lib.h>

#define JOB_KEY "tutti-pasting"

typedef struct {
    GWeakRef owner;
    gboolean is_second;
    TuttiPastedFunc on_pasted;
    GBytes *text;
} Pasting;

static void
pasting_free(gpointer data)
{
    g_autofree Pasting *self = data;

    g_weak_ref_clear(&self->owner);
    g_bytes_unref(self->text);
}

/* Each is numbered, since a table of the same path would pass for its earlier self. */
static gpointer
read_table(gpointer input, const TuttiRun *run, GError **error)
{
    static int n_pasted;
    const Pasting *self = input;
    int number = g_atomic_int_add(&n_pasted, 1) + 1;
    /* Translators: the name of a table that came from the clipboard. */
    g_autofree char *name = number == 1 ? g_strdup(_("Pasted table"))
                                        : g_strdup_printf("%s %d", _("Pasted table"), number);

    return tutti_table_read_bytes(name, self->text,
                                  &(TuttiReadOptions){.is_second = self->is_second}, run, error);
}

static void
on_table_read(gpointer owner, gpointer input, gpointer result, const GError *error)
{
    g_autoptr(TuttiTable) table = result;

    if (gtk_widget_get_root(owner) == NULL)
        return;
    if (table != NULL)
        ((Pasting *)input)->on_pasted(owner, table);
    else
        tutti_show_error(owner, _("Could Not Paste the Table"), error);
}

static void
on_text_read(GObject *clipboard, GAsyncResult *result, gpointer data)
{
    static const TuttiJobKind reading = {read_table, on_table_read, pasting_free,
                                         (GDestroyNotify)tutti_table_unref};
    Pasting *self = data;
    g_autoptr(GtkWidget) owner = g_weak_ref_get(&self->owner);
    g_autofree char *text = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);
    gsize length = text != NULL ? strlen(text) : 0;
    TuttiJob *job;

    if (owner == NULL || length == 0) {
        if (owner != NULL)
            tutti_toast(owner, _("Copy a table first, such as cells of a spreadsheet"));
        pasting_free(self);
        return;
    }
    self->text = g_bytes_new_take(g_steal_pointer(&text), length);
    job = tutti_job_new(owner);
    g_object_set_data_full(G_OBJECT(owner), JOB_KEY, job, (GDestroyNotify)tutti_job_free);
    tutti_job_start(job, &reading, self);
}

void
tutti_paste_table(GtkWidget *owner, gboolean is_second, TuttiPastedFunc on_pasted)
{
    Pasting *self = g_new0(Pasting, 1);

    g_weak_ref_init(&self->owner, owner);
    self->is_second = is_second;
    self->on_pasted = on_pasted;
    gdk_clipboard_read_text_async(gtk_widget_get_clipboard(owner), NULL, on_text_read, self);
}
