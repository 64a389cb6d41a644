#include "engine/import/roles/guess.h"

#include "engine/base/limits.h"
#include "engine/table/twins.h"

#include <math.h>

/* Repeats among numbers are counted on this many leading rows. */
#define ROWS_FOR_REPEATS 20000

/* Names that datasets commonly give to what is predicted. */
static const char usual_targets[] =
    "^(?:survived|churn|exited|attrition|default|(?:is_?)?fraud|diagnosis|species|variety|"
    "quality|letter|digit|medv|mpg|charges|(?:.*[ _])?(?:target|label)|(?:sale[ _]?)?price|"
    "median_house_value|가격)$";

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
        return share == 1 ? 5 : share >= (index == 0 ? 0.5 : 0.9) ? 3 : 0;
    }
    if (kind == TUTTI_NAME_POSSIBLE_ID)
        return (index == 0 || column->n_rows > 20) && tutti_column_is_unique(column) ? 4 : 0;
    if (tutti_column_is_index(table, index))
        return !tutti_column_is_position(table, index) && distinct_share(column) > 0.5 ? 2 : 0;
    return index == 0 && table->n_columns > 1 && kind == TUTTI_NAME_UNKNOWN &&
           column->type == TUTTI_COLUMN_TEXT && tutti_column_is_unique(column);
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

static gboolean
could_be_target(const TuttiTable *table, const gboolean *taken, guint index)
{
    const TuttiColumn *column = &table->columns[index];

    return (taken == NULL || !taken[index]) && column->n_missing < column->n_rows &&
           column->type != TUTTI_COLUMN_DATE && column->n_levels <= TUTTI_MAX_CLASSES &&
           !tutti_column_is_position(table, index) && id_rank(table, index) == 0;
}

static int
name_rank(const TuttiColumn *column, const GRegex *usual)
{
    TuttiNameKind kind = tutti_name_kind(column);

    if (kind == TUTTI_NAME_FOLD || kind == TUTTI_NAME_LIKELY_ID || kind == TUTTI_NAME_PREDICTION)
        return -1;
    if (kind == TUTTI_NAME_TRUTH || g_ascii_strcasecmp(column->name, "target") == 0)
        return 3;
    /* A “class” or a “y” is often a feature: a passenger's class, a diamond's width. */
    if (column->named && g_regex_match(usual, column->name, 0, NULL))
        return 2;
    return kind == TUTTI_NAME_TARGET;
}

/* Logs of measurements begin with when they were taken, which can look like a label. */
static gboolean
tells_time(const TuttiColumn *column)
{
    return g_regex_match_simple(
               "^(?:time|hour|day|weekday|week|month|quarter|year|시간|요일|월|연도)$",
               column->name, G_REGEX_CASELESS, 0) ||
           (column->n_levels > 0 &&
            g_regex_match_simple("^\\d\\d?[:.]\\d\\d(?:[:.]\\d\\d)?$", column->levels[0], 0, 0));
}

/* Many tools put the label first, before columns that are all measurements. */
static gboolean
label_leads(const TuttiTable *table, guint first, guint last)
{
    if (table->columns[first].type == TUTTI_COLUMN_TEXT || tells_time(&table->columns[first]) ||
        tutti_task_guess(&table->columns[first]) != TUTTI_TASK_CLASSIFICATION ||
        (table->columns[first].named && last - first < 10))
        return FALSE;
    for (guint i = first + 1; i <= last; i++)
        if (table->columns[i].type != TUTTI_COLUMN_NUMBER)
            return FALSE;
    return tutti_task_guess(&table->columns[last]) == TUTTI_TASK_REGRESSION;
}

int
tutti_guess_target(const TuttiTable *table, const gboolean *taken)
{
    g_autoptr(GRegex) usual = g_regex_new(usual_targets, G_REGEX_CASELESS, 0, NULL);
    int first = -1, best = -1, best_rank = G_MININT;

    for (guint i = 0; i < table->n_columns; i++) {
        const TuttiColumn *column = &table->columns[i];
        int rank;

        if (!could_be_target(table, taken, i))
            continue;
        rank = name_rank(column, usual);
        if (rank == 0 &&
            (column->type == TUTTI_COLUMN_TEXT || column->n_missing > table->n_rows / 2 ||
             tutti_sketch_column(column).n_distinct < 2))
            rank = -1;
        if (first < 0)
            first = (int)i;
        if (rank >= best_rank) {
            best = (int)i;
            best_rank = rank;
        }
    }
    return best_rank == 0 && best - first > 2 && label_leads(table, first, best) ? first : best;
}

/* How closely a column with no telling name must follow a prediction to pass for its truth. Any
 * feature of two values suits a probability, and the model may well have leaned on it. */
static double
least_correlation(const TuttiSketch *truth, const TuttiSketch *prediction, gboolean is_favourite)
{
    if (truth->n_labels > 2 && prediction->labels != NULL)
        return -1;
    return is_favourite ? 0.3 : truth->n_distinct > 2 ? 0.5 : 0.9;
}

int
tutti_guess_truth(const TuttiTable *table, const gboolean *taken, int favourite,
                  const TuttiSketch *prediction, const guint32 *rows)
{
    g_autoptr(GRegex) usual = g_regex_new(usual_targets, G_REGEX_CASELESS, 0, NULL);
    double best_score = -INFINITY;
    int best = -1;

    for (guint i = 0; i < table->n_columns; i++) {
        const TuttiColumn *column = &table->columns[i];
        double correlation, score;
        TuttiSketch truth;
        int rank;

        if (!could_be_target(table, taken, i))
            continue;
        truth = tutti_sketch_column(column);
        rank = name_rank(column, usual);
        if (rank < 0 || !tutti_sketch_fits(prediction, &truth))
            continue;
        correlation = tutti_sketch_correlation(prediction, column, rows);
        if (rank == 0 && correlation < least_correlation(&truth, prediction, (int)i == favourite))
            continue;
        score = fmax(correlation, 0) + 0.25 * rank + ((int)i == favourite ? 0.1 : 0);
        if (score > best_score) {
            best = (int)i;
            best_score = score;
        }
    }
    return best;
}

gboolean
tutti_column_suits(const TuttiTable *table, int column, const TuttiSketch *prediction)
{
    TuttiSketch truth;

    if (column < 0 || !could_be_target(table, NULL, column))
        return FALSE;
    truth = tutti_sketch_column(&table->columns[column]);
    return tutti_sketch_fits(prediction, &truth);
}

int
tutti_guess_copy(const TuttiTable *table, const TuttiSketch *sketch, const guint32 *rows)
{
    for (guint i = table->n_columns; i-- > 0;)
        if (tutti_sketch_mirrors(sketch, &table->columns[i], rows) &&
            could_be_target(table, NULL, i))
            return (int)i;
    return -1;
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
