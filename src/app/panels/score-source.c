/* The view's first column holds the names, and the table's columns follow. */
#include "app/panels/score-source.h"

static void
cell(gpointer data, gsize row, guint column, GString *out)
{
    const TuttiScoreTable *table = data;
    g_autofree char *text = column > 0 ? tutti_score_table_dup_text(table, row, column - 1)
                                       : g_strconcat(tutti_entry_title(table->rows[row]),
                                                     tutti_score_table_mark(table, row), NULL);

    g_string_append(out, text);
}

static double
number(gpointer data, gsize row, guint column)
{
    return tutti_score_table_number(data, row, MAX(column, 1) - 1);
}

/* A name is bold with its chosen score. */
static gboolean
is_strong(gpointer data, gsize row, guint column)
{
    const TuttiScoreTable *table = data;

    return table->n_columns > 0 && tutti_score_table_is_best(table, row, MAX(column, 1) - 1);
}

TuttiTableSource *
tutti_score_source_new(TuttiSession *session, TuttiScoreLayout layout)
{
    static const TuttiTableCells cells = {cell, number, is_strong,
                                          (GDestroyNotify)tutti_score_table_free};
    TuttiScoreTable *table =
        tutti_score_table_new(tutti_session_get_analysis(session)->comparison, layout);
    TuttiTableSource *source = tutti_table_source_new(&cells, table, table->n_rows);

    tutti_score_table_add_moves(table, tutti_session_get_standings_before(session));
    tutti_table_source_add_column(source, table->name_title, NULL, FALSE);
    for (guint i = 0; i < table->n_columns; i++)
        tutti_table_source_add_column(source, table->columns[i].title, table->columns[i].help,
                                      TRUE);
    return source;
}
