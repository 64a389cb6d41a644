#include "engine/import/roles/guess.h"

#include "engine/table/twins.h"

#include <math.h>

/* Repeats among numbers are counted on this many leading rows. */
#define ROWS_FOR_REPEATS 20000

static gboolean
all_whole(const TuttiColumn *column)
{
    return column->type != TUTTI_COLUMN_NUMBER || tutti_sketch_column(column).whole;
}

static double
distinct_share(const TuttiColumn *column)
{
    gsize n_rows = MIN(column->n_rows, ROWS_FOR_REPEATS);
    g_autoptr(GHashTable) seen = NULL;

    if (column->n_rows == 0)
        return 0;
    if (column->numbers == NULL)
        return (double)column->n_levels / (double)column->n_rows;
    seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (gsize row = 0; row < n_rows; row++)
        if (!isnan(column->numbers[row]))
            g_hash_table_add(seen, tutti_column_dup_text(column, row));
    return g_hash_table_size(seen) / (double)n_rows;
}

gboolean
tutti_column_is_unique(const TuttiColumn *column)
{
    return column->n_missing == 0 && all_whole(column) && distinct_share(column) == 1;
}

gboolean
tutti_column_is_index(const TuttiTable *table, guint column)
{
    const TuttiColumn *candidate = &table->columns[column];

    if (candidate->named)
        return tutti_name_kind(candidate) == TUTTI_NAME_INDEX;
    return column == 0 && table->n_columns > 1 && table->columns[1].named;
}

static gboolean
counts_rows(const TuttiColumn *column)
{
    if (column->type != TUTTI_COLUMN_NUMBER || column->n_rows == 0 ||
        (column->numbers[0] != 0 && column->numbers[0] != 1))
        return FALSE;
    for (gsize row = 1; row < column->n_rows; row++)
        if (column->numbers[row] != column->numbers[row - 1] + 1)
            return FALSE;
    return TRUE;
}

gboolean
tutti_column_is_position(const TuttiTable *table, guint column)
{
    const TuttiColumn *candidate = &table->columns[column];
    gboolean leads_headerless =
        !candidate->named && column == 0 && table->n_columns > 1 && table->n_rows > 3;

    return counts_rows(candidate) && (leads_headerless || tutti_column_is_index(table, column));
}

/* 0 for a column that is no id; the higher, the surer. */
static int
id_rank(const TuttiTable *table, guint index)
{
    const TuttiColumn *column = &table->columns[index];
    TuttiNameKind kind;
    double share;

    if (!all_whole(column))
        return 0;
    kind = tutti_name_kind(column);
    if (kind == TUTTI_NAME_ID || kind == TUTTI_NAME_ROW_NUMBER)
        return kind == TUTTI_NAME_ID ? 7 : 6;
    if (kind == TUTTI_NAME_LIKELY_ID) {
        share = distinct_share(column);
        if (share == 1)
            return 5;
        /* A few repeats are a fault to report, and the first column is the likeliest id. */
        return share >= (index == 0 ? 0.5 : 0.9) ? 3 : 0;
    }
    if (kind == TUTTI_NAME_POSSIBLE_ID)
        return (index == 0 || column->n_rows > 20) && tutti_column_is_unique(column) ? 4 : 0;
    if (tutti_column_is_index(table, index))
        return !tutti_column_is_position(table, index) && distinct_share(column) > 0.5 ? 2 : 0;
    return index == 0 && table->n_columns > 1 && kind == TUTTI_NAME_UNKNOWN &&
           column->type == TUTTI_COLUMN_TEXT && tutti_column_is_unique(column);
}

gboolean
tutti_column_could_be_id(const TuttiTable *table, guint column)
{
    return id_rank(table, column) > 0;
}

int
tutti_guess_id(const TuttiTable *table, const gboolean *taken)
{
    int best = -1, best_rank = 0;

    for (guint i = 0; i < table->n_columns; i++) {
        int rank = taken != NULL && taken[i] ? 0 : id_rank(table, i);

        if (rank > best_rank) {
            best = (int)i;
            best_rank = rank;
        }
    }
    return best;
}

int
tutti_table_find_name_or_number(const TuttiTable *table, const char *text)
{
    int column = tutti_table_find(table, text);
    guint64 number;

    if (column < 0 && table->n_columns > 0 &&
        g_ascii_string_to_unsigned(text, 10, 1, table->n_columns, &number, NULL))
        return (int)number - 1;
    return column >= 0 ? column : tutti_find_twin(text, table);
}
