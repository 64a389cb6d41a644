#include "present/export/contributions.h"

#include "present/export/sheet.h"

gboolean
tutti_export_contributions(const TuttiJoin *join, const TuttiContributions *contributions,
                           const char *path, const TuttiRun *run, GError **error)
{
    gsize n = contributions->n_rows, n_players = contributions->players.n;
    g_autoptr(TuttiSheet) sheet = tutti_sheet_new(join);
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(guint32));
    g_autofree gint32 *places = g_new0(gint32, join->table->n_rows);
    g_autofree TuttiPredictions *columns = g_new0(TuttiPredictions, n_players);
    TuttiPredictions bases = {n, .values = contributions->bases};
    TuttiPredictions sums = {n, .values = contributions->predictions};

    g_array_append_vals(rows, contributions->rows, n);
    for (gsize i = 0; i < n; i++)
        places[contributions->rows[i]] = (gint32)i;
    tutti_sheet_add_answers(sheet, "base", &bases, places);
    for (gsize player = 0; player < n_players; player++) {
        const char *name = contributions->players.names[player];

        /* The sum keeps its heading, though it comes later. */
        columns[player] = (TuttiPredictions){n, .values = contributions->values + player * n};
        tutti_sheet_add_answers(
            sheet, g_ascii_strcasecmp(name, "prediction") == 0 ? "prediction (column)" : name,
            &columns[player], places);
    }
    tutti_sheet_add_answers(sheet, "prediction", &sums, places);
    return tutti_sheet_write(sheet, rows, path, run, error);
}
