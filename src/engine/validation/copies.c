#include "engine/validation/copies.h"

#include "engine/base/random.h"
#include "engine/validation/keyed.h"
#include "engine/validation/screen.h"

/* Fewer copies flatter a model too little to matter, and folds stay as other tools make them. */
#define LEAST_SHARE 0.02
#define MOST_SHARE_BY_CHANCE 0.02
#define FEWEST_ROWS 50
#define SAMPLED_PAIRS 500
#define SAMPLED_ROWS 10000

/* How often two rows have the same value. */
static double
estimate_agreement(const TuttiColumn *column)
{
    TuttiRandom random = {0};
    guint n_alike = 1;

    for (guint i = 0; i < SAMPLED_PAIRS; i++) {
        double first = tutti_column_key(column, tutti_random_below(&random, column->n_rows));

        n_alike += first == tutti_column_key(column, tutti_random_below(&random, column->n_rows));
    }
    return n_alike / (SAMPLED_PAIRS + 1.0);
}

static guint64
extend_print(guint64 print, const TuttiColumn *column, gsize row)
{
    double key = tutti_column_key(column, row);
    guint64 bits;

    memcpy(&bits, &key, sizeof bits);
    return tutti_seed_derive(print ^ bits, 0);
}

/* Rows are sampled by their prints, so that copies are taken or left together. */
static double
estimate_share_of_copies(const guint64 *prints, const TuttiTarget *target)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_int64_hash, g_int64_equal);
    guint64 highest = G_MAXUINT64 / (target->n_rows / SAMPLED_ROWS + 1);
    gsize n_sampled = 0, n_copies = 0;

    for (gsize row = 0; row < target->n_rows; row++) {
        if (prints[row] <= highest && tutti_target_is_known(target, row)) {
            n_sampled++;
            n_copies += !g_hash_table_add(seen, (gpointer)&prints[row]);
        }
    }
    return n_sampled > 0 ? (double)n_copies / n_sampled : 1;
}

double *
tutti_find_copies(const TuttiPlanRequest *request)
{
    const TuttiTable *table = request->table;
    g_autofree guint64 *prints = g_new0(guint64, table->n_rows);
    double by_chance = table->n_rows, *keys;

    for (guint i = 0; i < table->n_columns && table->n_rows >= FEWEST_ROWS; i++) {
        const TuttiColumn *column = &table->columns[i];

        if ((int)i != request->target_column && tutti_screen_column(column) != TUTTI_USE_FEATURE)
            continue;
        by_chance *= estimate_agreement(column);
        for (gsize row = 0; row < table->n_rows; row++)
            prints[row] = extend_print(prints[row], column, row);
        /* Further columns can only tell more rows apart, so most tables need no more than a few. */
        if (estimate_share_of_copies(prints, request->target) < LEAST_SHARE)
            return NULL;
    }
    if (by_chance > MOST_SHARE_BY_CHANCE || request->target->n_known < FEWEST_ROWS)
        return NULL;
    keys = g_new(double, table->n_rows);
    for (gsize row = 0; row < table->n_rows; row++)
        keys[row] = (double)(prints[row] >> 11);
    return keys;
}
