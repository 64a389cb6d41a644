#include "app/panels/data/row-edits.h"

#include "app/widgets/feedback.h"
#include "engine/analysis/changes/change.h"

#include <glib/gi18n-lib.h>

gboolean
tutti_rows_any_kept(const TuttiJoin *join, const guint32 *rows, gsize n_rows)
{
    for (gsize i = 0; i < n_rows; i++)
        if (!tutti_join_leaves_out(join, rows[i]))
            return TRUE;
    return FALSE;
}

static gsize
count_named_rows(const TuttiSettings *settings)
{
    gsize count = 0;

    for (guint i = 0; i < settings->changes->len; i++)
        count += ((TuttiChange *)settings->changes->pdata[i])->rows->len;
    return count;
}

void
tutti_rows_toggle(GtkWidget *widget, TuttiSession *session, const guint32 *rows, gsize n_rows)
{
    const TuttiAnalysis *analysis = tutti_session_get_analysis(session);
    const TuttiJoin *join = analysis->join;
    gboolean in_test = analysis->settings->test != NULL;
    gboolean leaving = tutti_rows_any_kept(join, rows, n_rows);
    g_autoptr(TuttiSettings) settings = tutti_session_edit(session);
    g_autoptr(GArray) in_file = g_array_new(FALSE, FALSE, sizeof(guint32));
    g_autofree guint8 *flags = g_new0(guint8, join->table->n_rows);
    gsize n_before = count_named_rows(settings);

    /* Another table is on its way, in which these numbers would mean other rows. */
    if (tutti_settings_get_rows(settings, in_test) !=
        tutti_settings_get_rows(analysis->settings, in_test))
        return;
    for (gsize i = 0; i < n_rows; i++)
        flags[tutti_join_original(join, rows[i])] = TRUE;
    for (guint32 row = 0; row < join->table->n_rows; row++)
        if (flags[row])
            g_array_append_val(in_file, row);
    tutti_edit_rows(settings, in_test, (guint32 *)in_file->data, in_file->len, leaving);
    if (count_named_rows(settings) != n_before)
        tutti_session_submit(session, g_steal_pointer(&settings));
    else if (!leaving && !tutti_session_is_busy(session))
        tutti_toast(widget, "%s", _("A condition leaves this out. Take it back under the table."));
}
