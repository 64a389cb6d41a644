#include "engine/import/roles/target-column.h"

#include "engine/base/limits.h"
#include "engine/import/roles/guess.h"

/* Names that datasets commonly give to what is predicted. */
static const char usual_targets[] =
    "^(?:survived|churn|exited|attrition|default|(?:is_?)?fraud|diagnosis|species|variety|"
    "quality|letter|digit|medv|mpg|charges|(?:.*[ _])?(?:target|label)|(?:sale[ _]?)?price|"
    "median_house_value|가격)$";

gboolean
tutti_column_could_be_target(const TuttiTable *table, guint index)
{
    const TuttiColumn *column = &table->columns[index];

    return column->n_missing < column->n_rows && column->type != TUTTI_COLUMN_DATE &&
           column->n_levels <= TUTTI_MAX_CLASSES && !tutti_column_is_position(table, index) &&
           !tutti_column_could_be_id(table, index);
}

int
tutti_target_name_rank(const TuttiColumn *column)
{
    static GRegex *usual;
    TuttiNameKind kind = tutti_name_kind(column);

    if (g_once_init_enter(&usual))
        g_once_init_leave(&usual, g_regex_new(usual_targets, G_REGEX_CASELESS, 0, NULL));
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
    int first = -1, best = -1, best_rank = G_MININT;

    for (guint i = 0; i < table->n_columns; i++) {
        const TuttiColumn *column = &table->columns[i];
        int rank;

        if ((taken != NULL && taken[i]) || !tutti_column_could_be_target(table, i))
            continue;
        rank = tutti_target_name_rank(column);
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
