#include "engine/data/task.h"

#include "engine/base/limits.h"
#include "engine/table/levels.h"

/* Whole numbers are guessed to be classes when there are few of them and they recur. */
#define MOST_GUESSED_CLASSES 12
#define LEAST_ROWS_PER_GUESSED_CLASS 3
#define LARGEST_SMALL_COUNT 40
#define FEWEST_COUNT_LEVELS 5
/* The largest of some counts is this many times rarer than the commonest. */
#define THIN_TAIL 10

#define WORD_START "(?:^|[ _.-]|(?<=[a-z])(?=[A-Z]))"

typedef enum {
    NAMES_COUNT,
    NAMES_CLASS,
    NAMES_LABEL, /* Spark and others call any target that. */
    NAMES_NOTHING,
} Name;

static Name
read_name(const char *name)
{
    static const char *const patterns[] = {
        [NAMES_COUNT] =
            "^(?i:n|no|nr|num|number|count|total)[ _.-]|" WORD_START
            "(?i:count|cnt|total|amount|quantity|qty|price|age|years|days|hours|visits|"
            "claims|goals|children|rooms|sales)$|(?:횟수|개수|건수|수량|인원|나이|가격)$",
        [NAMES_CLASS] =
            WORD_START "(?i:class|category|type|species|cluster)(?i:[ _.-]?(?:id|code))?$|"
                       "(?:클래스|분류|유형|종류)$",
        [NAMES_LABEL] = WORD_START "(?i:label)$|(?:레이블|라벨)$",
    };
    static GRegex *regexes[NAMES_NOTHING];

    for (Name kind = 0; kind < NAMES_NOTHING; kind++) {
        if (g_once_init_enter(&regexes[kind]))
            g_once_init_leave(&regexes[kind], g_regex_new(patterns[kind], 0, 0, NULL));
        if (g_regex_match(regexes[kind], name, 0, NULL))
            return kind;
    }
    return NAMES_NOTHING;
}

/* Sets `is_sure` unless the values are classes only because they are few. */
static TuttiTask
guess(const TuttiColumn *column, gboolean *is_sure)
{
    gsize n_values = column->n_rows - column->n_missing;
    g_autoptr(GArray) distinct = NULL;
    const double *values;
    guint limit, n_distinct;
    Name name;

    *is_sure = TRUE;
    if (column->type != TUTTI_COLUMN_NUMBER)
        return column->type == TUTTI_COLUMN_DATE ? TUTTI_TASK_REGRESSION
                                                 : TUTTI_TASK_CLASSIFICATION;
    name = read_name(column->name);
    limit = name == NAMES_CLASS || name == NAMES_LABEL ? TUTTI_MAX_CLASSES : MOST_GUESSED_CLASSES;
    distinct = tutti_column_distinct_numbers(column, limit);
    values = (const double *)distinct->data;
    n_distinct = distinct->len;
    if (n_distinct == 0 || n_distinct > limit)
        return TUTTI_TASK_REGRESSION;
    for (guint i = 0; i < n_distinct; i++)
        if (values[i] != floor(values[i]))
            return TUTTI_TASK_REGRESSION;
    if ((values[0] >= 0 && values[n_distinct - 1] <= 1) ||
        (name == NAMES_CLASS && n_values > n_distinct))
        return TUTTI_TASK_CLASSIFICATION;
    if (name == NAMES_COUNT || n_distinct == 1 ||
        n_values < (gsize)LEAST_ROWS_PER_GUESSED_CLASS * n_distinct)
        return TUTTI_TASK_REGRESSION;
    /* Many labels are classes only if they number them, from 0 or 1 and with no gap. */
    if (n_distinct > MOST_GUESSED_CLASSES && (values[0] < 0 || values[n_distinct - 1] > n_distinct))
        return TUTTI_TASK_REGRESSION;
    *is_sure = n_distinct == 2 || (name == NAMES_LABEL && n_distinct <= MOST_GUESSED_CLASSES);
    return TUTTI_TASK_CLASSIFICATION;
}

TuttiTask
tutti_task_guess(const TuttiColumn *column)
{
    gboolean is_sure;

    return guess(column, &is_sure);
}

/* Counts start at 0 or 1, rise to one peak, and fall from it to a thin tail, but for chance. */
static gboolean
looks_like_counts(const TuttiColumn *column)
{
    double rows[LARGEST_SMALL_COUNT + 1] = {0};
    guint peak = 0, top = 0, n_levels = 0;

    for (gsize row = 0; row < column->n_rows; row++) {
        double value = column->numbers[row];

        if (value < 0 || value > LARGEST_SMALL_COUNT)
            return FALSE;
        if (!isnan(value))
            rows[(guint)value]++;
    }
    for (guint i = 0; i <= LARGEST_SMALL_COUNT; i++) {
        peak = rows[i] > rows[peak] ? i : peak;
        top = rows[i] > 0 ? i : top;
        n_levels += rows[i] > 0;
    }
    for (guint i = 0; i < top; i++) {
        double wrong_way = i < peak ? rows[i] - rows[i + 1] : rows[i + 1] - rows[i];

        if (wrong_way > 2 * sqrt(rows[i] + rows[i + 1]))
            return FALSE;
    }
    return rows[0] + rows[1] > 0 && n_levels >= FEWEST_COUNT_LEVELS &&
           THIN_TAIL * rows[top] <= rows[peak];
}

TuttiTask
tutti_task_decide(const TuttiColumn *column, TuttiNote **doubt)
{
    gboolean is_sure;
    TuttiTask task = guess(column, &is_sure);

    if (is_sure)
        return task;
    task = looks_like_counts(column) ? TUTTI_TASK_REGRESSION : task;
    if (doubt != NULL)
        *doubt = tutti_note_new(task == TUTTI_TASK_REGRESSION ? "task-counts" : "task-few-values",
                                tutti_arg_text(column->name), NULL);
    return task;
}

const char *
tutti_task_id(TuttiTask task)
{
    return task == TUTTI_TASK_CLASSIFICATION ? "classification" : "regression";
}
