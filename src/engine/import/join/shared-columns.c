#include "engine/import/join/shared-columns.h"

#include "engine/base/random.h"
#include "engine/import/join/id-index.h"
#include "engine/import/roles/guess.h"
#include "engine/table/twins.h"

#include <math.h>

/* Enough to tell rows apart, and quick on a file that repeats thousands of features. */
#define MOST_COLUMNS 32

/* Equal cells get equal prints, in any file. */
static guint64 *
print_cells(const TuttiColumn *column)
{
    guint64 *prints = g_new0(guint64, column->n_rows);
    g_autofree guint64 *of_level = g_new0(guint64, column->n_levels + 1);

    for (guint level = 0; level < column->n_levels; level++)
        for (const char *at = column->levels[level]; *at != '\0'; at++)
            of_level[level + 1] = tutti_seed_derive(of_level[level + 1], (guchar)*at);
    for (gsize row = 0; row < column->n_rows; row++) {
        if (column->numbers == NULL)
            prints[row] = of_level[column->codes[row] + 1];
        else if (!isnan(column->numbers[row]))
            memcpy(&prints[row], &(double){column->numbers[row] + 0.0}, sizeof *prints);
        prints[row] = tutti_seed_derive(prints[row], tutti_column_is_missing(column, row));
    }
    return prints;
}

static gboolean
have_same_values(const guint64 *own, const guint64 *other, gsize n_rows)
{
    guint64 balance = 0;

    for (gsize row = 0; row < n_rows; row++)
        balance += own[row] - other[row];
    return balance == 0;
}

/* A key is a whole number, so that it can be looked up as an id is. */
static void
extend_keys(TuttiColumn *keys, const guint64 *prints)
{
    if (keys->numbers == NULL)
        keys->numbers = g_new0(double, keys->n_rows);
    for (gsize row = 0; row < keys->n_rows; row++)
        keys->numbers[row] =
            (double)(tutti_seed_derive(prints[row] + (guint64)keys->numbers[row], 0) >> 11);
}

static gboolean
could_be_shared(const TuttiMapping *mapping, guint column)
{
    return mapping->roles[column].role <= TUTTI_ROLE_ID &&
           mapping->names[column].kind != TUTTI_NAME_EXTRA &&
           mapping->table->columns[column].named &&
           !tutti_column_is_position(mapping->table, column);
}

guint32 *
tutti_match_by_shared_columns(const TuttiMapping *mapping, const TuttiTable *table,
                              const TuttiColumn **reordered, const TuttiRun *run)
{
    TuttiColumn own_keys = {.type = TUTTI_COLUMN_NUMBER, .n_rows = mapping->table->n_rows};
    TuttiColumn other_keys = {.type = TUTTI_COLUMN_NUMBER, .n_rows = table->n_rows};
    gboolean as_many = own_keys.n_rows == other_keys.n_rows;
    g_autofree int *twins = tutti_find_twins(mapping->table, table);
    guint32 *rows = NULL;
    const TuttiColumn *moved = NULL;

    for (guint i = 0, n_seen = 0; i < mapping->table->n_columns && n_seen < MOST_COLUMNS; i++) {
        g_autofree guint64 *own = NULL, *other = NULL;

        if (twins[i] < 0 || !could_be_shared(mapping, i) || tutti_run_is_cancelled(run))
            continue;
        n_seen++;
        own = print_cells(&mapping->table->columns[i]);
        other = print_cells(&table->columns[twins[i]]);
        /* A feature that was scaled or filled in says nothing about the order. */
        if (as_many && !have_same_values(own, other, table->n_rows))
            continue;
        if (as_many && moved == NULL && memcmp(own, other, table->n_rows * sizeof *own) != 0)
            moved = &mapping->table->columns[i];
        extend_keys(&own_keys, own);
        extend_keys(&other_keys, other);
    }
    if (own_keys.numbers != NULL && (!as_many || moved != NULL || reordered == NULL))
        rows = tutti_match_one_to_one(&own_keys, &other_keys, FALSE, run);
    if (reordered != NULL)
        *reordered = moved;
    g_free(own_keys.numbers);
    g_free(other_keys.numbers);
    return rows;
}
