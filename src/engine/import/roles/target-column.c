#include "engine/import/roles/target-column.h"

#include "engine/base/limits.h"
#include "engine/import/roles/guess.h"

/* What many datasets predict, though as many use it as a feature. */
static const char usual_targets[] =
    "^(?:survived|churn(?:ed)?|attrition|default|(?:is_?)?fraud|diagnosis|species|"
    "(?:.*[ _])?(?:target|label)|(?:sale[ _]?)?price|가격)$";

enum {
    RANK_OTHER = -1, /* The name or the values are those of something else. */
    RANK_NONE,
    RANK_POSSIBLE, /* Such as “class”, which may be a passenger's. */
    RANK_USUAL,
    RANK_SURE,
};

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
        return RANK_OTHER;
    if (kind == TUTTI_NAME_TRUTH || g_ascii_strcasecmp(column->name, "target") == 0 ||
        g_ascii_strcasecmp(column->name, "y") == 0)
        return RANK_SURE;
    if (column->named && g_regex_match(usual, column->name, 0, NULL))
        return RANK_USUAL;
    return kind == TUTTI_NAME_TARGET ? RANK_POSSIBLE : RANK_NONE;
}

static gboolean
is_named(const TuttiTable *table, guint index, const char *name)
{
    return index < table->n_columns && g_ascii_strcasecmp(table->columns[index].name, name) == 0;
}

static int
rank_column(const TuttiTable *table, guint index)
{
    const TuttiColumn *column = &table->columns[index];
    int rank = tutti_target_name_rank(column);

    /* Between x and z, y is a coordinate; after x and before other columns, it may be one. */
    if (is_named(table, index, "y") && is_named(table, index - 1, "x") &&
        index + 1 < table->n_columns)
        rank = is_named(table, index + 1, "z") ? RANK_NONE : RANK_POSSIBLE;
    if (rank == RANK_NONE &&
        (column->type == TUTTI_COLUMN_TEXT || column->n_missing > table->n_rows / 2 ||
         tutti_sketch_column(column).n_distinct < 2))
        return RANK_OTHER;
    return rank;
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
        int rank;

        if ((taken != NULL && taken[i]) || !tutti_column_could_be_target(table, i))
            continue;
        rank = rank_column(table, i);
        if (first < 0)
            first = (int)i;
        if (rank >= best_rank) {
            best = (int)i;
            best_rank = rank;
        }
    }
    return best_rank == RANK_NONE && best - first > 2 && label_leads(table, first, best) ? first
                                                                                         : best;
}

static gboolean
is_candidate(const TuttiTable *table, guint index)
{
    return tutti_column_could_be_target(table, index) && rank_column(table, index) >= RANK_NONE;
}

/* The candidate nearest to `from`, going by `step`. There must be one. */
static guint
find_candidate(const TuttiTable *table, int from, int step)
{
    while (!is_candidate(table, from))
        from += step;
    return from;
}

/* Nobody predicts a label that no two rows share. */
static gboolean
is_only_candidate(const TuttiTable *table, guint column)
{
    for (guint i = 0; i < table->n_columns; i++)
        if (i != column && table->columns[i].n_levels < table->n_rows && is_candidate(table, i))
            return FALSE;
    return TRUE;
}

gboolean
tutti_target_guess_is_sure(const TuttiTable *table, guint column, GPtrArray *notes)
{
    const char *name = table->columns[column].name;
    int rank = is_candidate(table, column) ? rank_column(table, column) : RANK_OTHER, rival = -1;
    guint last;

    if (is_only_candidate(table, column))
        return TRUE;
    if (rank <= RANK_NONE) {
        tutti_note(notes, "target-by-place", tutti_arg_text(name), NULL);
        return FALSE;
    }
    /* A name that features have too convinces only at either end, where targets stand. */
    last = find_candidate(table, (int)table->n_columns - 1, -1);
    if (rank < RANK_SURE && column != last && column != find_candidate(table, 0, 1))
        rival = (int)last;
    for (guint i = 0; i < table->n_columns; i++) {
        int other = i != column ? tutti_target_name_rank(&table->columns[i]) : RANK_OTHER;

        if ((other >= rank || (other > RANK_NONE && i == last && rank < RANK_SURE)) &&
            is_candidate(table, i) && rank_column(table, i) == other)
            rival = (int)i;
    }
    if (rival >= 0)
        tutti_note(notes, "target-unsure", tutti_arg_text(name),
                   tutti_arg_text(table->columns[rival].name), NULL);
    return rival < 0;
}
