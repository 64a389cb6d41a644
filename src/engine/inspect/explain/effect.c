#include "engine/inspect/explain/effect.h"

#include "engine/data/rows.h"
#include "engine/inspect/explain/players.h"
#include "engine/inspect/explain/splice.h"

#define MOST_NUMBERS 40
#define MOST_LEVELS 12
#define MOST_RANKED 20000
#define TAIL_SHARE 0.01

typedef struct {
    double key;
    guint32 row;
} Stop;

static int
compare_stops(gconstpointer a, gconstpointer b)
{
    double first = ((const Stop *)a)->key, second = ((const Stop *)b)->key;

    return (first > second) - (first < second);
}

/* A Stop for each row that has a number, from the lowest. Its `row` is the position among `rows`.
 */
static GArray *
rank_numbers(const TuttiColumn *column, TuttiRows rows)
{
    GArray *ranked = g_array_new(FALSE, FALSE, sizeof(Stop));

    for (gsize i = 0; column != NULL && column->numbers != NULL && i < rows.n; i++)
        if (!tutti_column_is_missing(column, tutti_rows_at(rows, i)))
            g_array_append_vals(ranked, &(Stop){column->numbers[tutti_rows_at(rows, i)], i}, 1);
    g_array_sort(ranked, compare_stops);
    return ranked;
}

static void
add_numbers(GArray *stops, const TuttiColumn *column, TuttiRows rows)
{
    g_auto(TuttiSample) sample = tutti_sample_rows(rows, MOST_RANKED, 0);
    g_autoptr(GArray) ranked = rank_numbers(column, sample.rows);
    const Stop *all = (const Stop *)ranked->data;
    guint n_distinct = 0, n_tried;

    for (guint i = 0; i < ranked->len; i++)
        n_distinct += i == 0 || all[i].key != all[i - 1].key;
    n_tried = n_distinct <= MOST_NUMBERS ? ranked->len : MOST_NUMBERS;
    for (guint i = 0; i < n_tried; i++) {
        double share = TAIL_SHARE + (1 - 2 * TAIL_SHARE) * i / (MOST_NUMBERS - 1);
        const Stop *stop = &all[n_distinct <= MOST_NUMBERS ? i : (guint)(share * ranked->len)];

        if (i == 0 || stop->key != column->numbers[g_array_index(stops, guint32, stops->len - 1)])
            g_array_append_val(stops, sample.rows.index[stop->row]);
    }
}

static void
add_levels(GArray *stops, const TuttiColumn *column, TuttiRows rows)
{
    g_autofree Stop *levels = g_new0(Stop, column->n_levels + 1);
    guint n = 0;

    for (gsize i = 0; i < rows.n; i++) {
        guint32 row = tutti_rows_at(rows, i);

        if (column->codes[row] >= 0)
            levels[column->codes[row]] = (Stop){levels[column->codes[row]].key - 1, row};
    }
    qsort(levels, column->n_levels, sizeof *levels, compare_stops);
    for (; n < MOST_LEVELS && levels[n].key < 0; n++)
        levels[n].key = column->codes[levels[n].row];
    qsort(levels, n, sizeof *levels, compare_stops);
    for (guint i = 0; i < n; i++)
        g_array_append_val(stops, levels[i].row);
}

GArray *
tutti_effect_choose_stops(const TuttiColumn *column, TuttiRows rows)
{
    GArray *stops = g_array_new(FALSE, FALSE, sizeof(guint32));

    (column->numbers != NULL ? add_numbers : add_levels)(stops, column, rows);
    return stops;
}

double *
tutti_effect_new(const TuttiPredictor *predictor, TuttiTable *table, TuttiRows rows,
                 const char *column, const GArray *stops, guint output, const TuttiRun *run,
                 GError **error)
{
    g_auto(TuttiPlayers) players = tutti_players_make(predictor->schema);
    int found = tutti_players_find(&players, column);
    guint player = found >= 0 ? (guint)found : players.n;
    g_autoptr(TuttiDataset) dataset =
        tutti_dataset_new_matched(predictor->schema, table, NULL, NULL, error);
    TuttiSplicer splicer = {predictor, dataset, dataset, players.of_feature};
    gsize n = rows.n * stops->len, width = tutti_schema_n_outputs(predictor->schema);
    g_autofree TuttiSplice *splices = g_new(TuttiSplice, n);
    g_autofree double *answers = NULL;
    double *means;

    for (gsize i = 0; i < n; i++)
        splices[i] =
            (TuttiSplice){tutti_rows_at(rows, i / stops->len),
                          g_array_index(stops, guint32, i % stops->len), player, player + 1};
    answers = dataset != NULL ? tutti_splicer_predict(&splicer, splices, n, run, error) : NULL;
    if (answers == NULL)
        return NULL;
    means = g_new0(double, stops->len + 1);
    for (gsize i = 0; i < n; i++)
        means[i % stops->len] += answers[i * width + output] / (double)rows.n;
    return means;
}

/* Equal values share a third. The least is always low and the greatest high, however common. */
guint8 *
tutti_effect_find_thirds(const TuttiColumn *column, TuttiRows rows)
{
    g_autoptr(GArray) ranked = rank_numbers(column, rows);
    const Stop *all = (const Stop *)ranked->data;
    guint8 *thirds = memset(g_malloc(rows.n + 1), TUTTI_THIRD_NONE, rows.n);
    guint n = ranked->len;

    for (guint first = 0, end = 0; first < n; first = end) {
        while (end < n && all[end].key == all[first].key)
            end++;
        for (guint i = first; i < end; i++)
            thirds[all[i].row] = first == 0 ? TUTTI_THIRD_LOW
                                 : end == n ? TUTTI_THIRD_HIGH
                                            : 3 * (first + end) / (2 * n);
    }
    return thirds;
}
