/* A written number stands for all that round to it, so every cell is a range. Given the target and
 * one column, a formula says in what range the other column must lie. An identity is a pair for
 * which it nearly always does, and often no longer does once either column is moved to other rows:
 * that rules out a column that adds nothing, and two classes that merely lie far apart. */
#include "engine/validation/identity.h"

#include "engine/table/label.h"
#include "engine/validation/range.h"

#define MOST_ROWS 400
#define MOST_COLUMNS 2000
#define PROBES 8

/* Six significant digits, as many programs write. */
#define RELATIVE_ROUNDING 5e-6

/* Whole numbers that span less than this are counts, and were not rounded. */
#define LEAST_SPAN_OF_ROUNDED 200

/* Gaps rule no pair out, so among many columns those with many gaps would take too long. */
#define FEW_COLUMNS 64
#define MOST_SHARE_MISSING_OF_FEW 0.8
#define MOST_SHARE_MISSING_OF_MANY 0.3

#define MOST_SHARE_OF_TYPOS 0.02
#define MOST_SHARE_OF_TIES 0.15

/* Beyond the logarithm of the number of pairs that are tried. */
#define LEAST_MISSES_WHEN_MOVED 6

typedef enum {
    SUM,
    PRODUCT,
    DIFFERENCE,
    RATIO,
    DURATION,
    COMPARISON
} Operation;

/* The target is `scale` times the result. A comparison's `above` is the class where the first
 * column is the greater, `below` where it is the less, and any third class is a draw. */
typedef struct {
    Operation operation;
    double scale;
    int above, below;
} Formula;

typedef struct {
    guint column;
    gboolean is_date, is_mostly_one_value;
    TuttiRange probes[PROBES];
    const double *numbers;
    double slack, relative_slack;
} Operand;

typedef struct {
    guint32 rows[MOST_ROWS];
    TuttiRange truths[MOST_ROWS];
    gint32 classes[MOST_ROWS];
    guint32 next_in_class[MOST_ROWS]; /* Positions, as the indices of all these are. */
    gsize n_rows;
    Operand *operands;
    guint n_operands;
} Search;

static TuttiRange
cell(const Search *self, const Operand *operand, gsize at, const Formula *formula)
{
    double value = operand->numbers[self->rows[at]];

    return formula->operation == COMPARISON
               ? (TuttiRange){value, value}
               : tutti_range_around(value, operand->slack, operand->relative_slack);
}

/* Where the second column must lie, given the first. */
static TuttiRange
solve(const Search *self, const Formula *formula, gsize at, TuttiRange a)
{
    TuttiRange y = {self->truths[at].low / formula->scale, self->truths[at].high / formula->scale};

    switch (formula->operation) {
    case SUM:
        return (TuttiRange){y.low - a.high, y.high - a.low};
    case PRODUCT:
        return tutti_range_divide(y, a);
    case DIFFERENCE:
        return (TuttiRange){a.low - y.high, a.high - y.low};
    case RATIO: /* Nothing divides 0 into more than 0. */
        return a.low == 0 && a.high == 0 && y.low * y.high > 0 ? (TuttiRange){INFINITY, INFINITY}
                                                               : tutti_range_divide(a, y);
    case DURATION: /* Whole days are as often cut off as rounded. */
        return (TuttiRange){a.low - y.high - (y.high - y.low) / 2, a.high - y.low};
    default:
        return (TuttiRange){self->classes[at] == formula->above ? -INFINITY : a.low,
                            self->classes[at] == formula->below ? INFINITY : a.high};
    }
}

static guint
misses_at(const Search *self, const Formula *formula, gsize at, const Operand *a, gsize a_at,
          const Operand *b, gsize b_at)
{
    return tutti_ranges_miss(solve(self, formula, at, cell(self, a, a_at, formula)),
                             cell(self, b, b_at, formula));
}

/* Rounding makes a few ties, which may go either way. More must all go one way. */
static gboolean
settles_ties(const Search *self, const Formula *formula, const Operand *a, const Operand *b)
{
    double n_rows[3] = {0}, n_ties[3] = {0};
    int above = formula->above, below = formula->below;

    for (gsize at = 0; at < self->n_rows; at++) {
        n_rows[self->classes[at]]++;
        n_ties[self->classes[at]] += a->numbers[self->rows[at]] == b->numbers[self->rows[at]];
    }
    return (n_ties[above] <= MOST_SHARE_OF_TIES * n_rows[above] &&
            n_ties[below] <= MOST_SHARE_OF_TIES * n_rows[below]) ||
           (n_rows[2] == 0 && MIN(n_ties[0], n_ties[1]) == 0);
}

static gboolean
holds(const Search *self, const Formula *formula, const Operand *a, const Operand *b)
{
    double n_misses = 0, n_without_a = 0, n_without_b = 0, n_when_moved;

    for (gsize at = 0; at < self->n_rows; at++) {
        n_misses += misses_at(self, formula, at, a, at, b, at);
        if (n_misses > 2 + MOST_SHARE_OF_TYPOS * (double)at)
            return FALSE;
    }
    for (gsize at = 0; at < self->n_rows; at++) {
        gsize other =
            formula->operation == COMPARISON ? self->next_in_class[at] : (at + 1) % self->n_rows;

        n_without_a += misses_at(self, formula, at, a, other, b, at);
        n_without_b += misses_at(self, formula, at, a, at, b, other);
    }
    n_when_moved = MIN(n_without_a, n_without_b);
    return n_when_moved >= LEAST_MISSES_WHEN_MOVED + 2 * log(self->n_operands) &&
           n_misses <= MOST_SHARE_OF_TYPOS * n_when_moved &&
           (formula->operation != COMPARISON || settles_ties(self, formula, a, b));
}

static gboolean
suits(const Formula *formula, const Operand *operand)
{
    if (formula->operation == COMPARISON)
        return !operand->is_mostly_one_value;
    return operand->is_date == (formula->operation == DURATION);
}

static void
try_formula(const Search *self, const Formula *formula, gboolean *found, const TuttiRun *run)
{
    for (guint i = 0; i < self->n_operands && !tutti_run_is_cancelled(run); i++) {
        const Operand *a = &self->operands[i];
        TuttiRange wanted[PROBES];

        if (!suits(formula, a))
            continue;
        for (guint at = 0; at < PROBES; at++)
            wanted[at] = solve(self, formula, at, cell(self, a, at, formula));
        for (guint j = formula->operation <= PRODUCT ? i + 1 : 0; j < self->n_operands; j++) {
            const Operand *b = &self->operands[j];
            guint n_misses = 0;

            /* One typo among the probes must not hide a pair. */
            for (guint at = 0; at < PROBES && n_misses < 2; at += 2)
                n_misses += tutti_ranges_miss(wanted[at], b->probes[at]) +
                            tutti_ranges_miss(wanted[at + 1], b->probes[at + 1]);
            if (n_misses < 2 && j != i && suits(formula, b) && holds(self, formula, a, b))
                found[a->column] = found[b->column] = TRUE;
        }
    }
}

static void
add_operand(Search *self, const TuttiTable *table, guint column)
{
    Operand *operand = &self->operands[self->n_operands++];
    double values[MOST_ROWS] = {0}, least = INFINITY, most = -INFINITY;
    gsize n_repeats = 0;

    *operand = (Operand){column, table->columns[column].type == TUTTI_COLUMN_DATE,
                         .numbers = table->columns[column].numbers};
    for (gsize at = 0; at < self->n_rows; at++) {
        values[at] = operand->numbers[self->rows[at]];
        least = values[at] < least ? values[at] : least;
        most = values[at] > most ? values[at] : most;
        n_repeats += at > 0 && (values[at] == values[at - 1] || isnan(values[at]));
    }
    operand->is_mostly_one_value = 5 * n_repeats > 2 * self->n_rows;
    operand->slack = tutti_measure_rounding(values, self->n_rows);
    if (operand->slack < 0.5)
        operand->relative_slack = RELATIVE_ROUNDING;
    /* The zeros of a sparse column are exact. */
    if (operand->is_mostly_one_value ||
        (operand->slack == 0.5 && most - least < LEAST_SPAN_OF_ROUNDED))
        operand->slack = 0;
    for (guint at = 0; at < PROBES; at++)
        operand->probes[at] =
            tutti_range_around(values[at], operand->slack, operand->relative_slack);
}

/* Zeros come last, as almost any product or sum of sparse columns gives them. */
static void
take_rows(Search *self, const TuttiTarget *target, const guint32 *rows, gsize n_rows)
{
    for (int zeros = 0; zeros <= 1; zeros++)
        for (gsize i = 0; i < n_rows && self->n_rows < MOST_ROWS; i++)
            if ((target->values != NULL && target->values[rows[i]] == 0) == zeros)
                self->rows[self->n_rows++] = rows[i];
}

/* Whether the truths are numbers, as classes may be too. */
static gboolean
take_numbers(Search *self, const TuttiTarget *target)
{
    double values[MOST_ROWS], slack;

    for (gsize at = 0; at < self->n_rows; at++) {
        guint32 row = self->rows[at];

        values[at] = target->values != NULL
                         ? target->values[row]
                         : tutti_label_number(target->class_names[target->classes[row]]);
        if (isnan(values[at]))
            return FALSE;
    }
    slack = tutti_measure_rounding(values, self->n_rows);
    for (gsize at = 0; at < self->n_rows; at++)
        self->truths[at] =
            tutti_range_around(values[at], slack, slack < 0.5 ? RELATIVE_ROUNDING : 0);
    return TRUE;
}

/* Counts the different truths, up to four. */
static guint
take_classes(Search *self, const TuttiTarget *target)
{
    double seen[4] = {0};
    guint n_seen = 0;

    for (gsize at = 0; at < self->n_rows && n_seen < G_N_ELEMENTS(seen); at++) {
        guint32 row = self->rows[at], k = 0;

        seen[n_seen] = target->values != NULL ? target->values[row] : target->classes[row];
        while (seen[k] != seen[n_seen])
            k++;
        self->classes[at] = (gint32)k;
        n_seen += k == n_seen;
    }
    for (gsize at = 0; at < self->n_rows && n_seen < G_N_ELEMENTS(seen); at++) {
        gsize next = (at + 1) % self->n_rows;

        while (self->classes[next] != self->classes[at])
            next = (next + 1) % self->n_rows;
        self->next_in_class[at] = next;
    }
    return n_seen;
}

void
tutti_find_identities(const TuttiTable *table, const TuttiTarget *target, const guint32 *rows,
                      gsize n_rows, const gboolean *candidates, gboolean *found,
                      const TuttiRun *run)
{
    static const Formula arithmetic[] = {
        {SUM, 1},
        {SUM, 0.5},
        {DIFFERENCE, 1},
        {PRODUCT, 1},
        {PRODUCT, 0.01},
        {RATIO, 1},
        {RATIO, 100},
        {DURATION, 1.0 / 86400},
        {DURATION, 1.0 / 3600},
        {DURATION, 1.0 / 60},
    };
    static const Formula comparisons[] = {
        {COMPARISON, 1, 0, 1}, {COMPARISON, 1, 0, 2}, {COMPARISON, 1, 1, 2}};
    g_autofree Operand *operands = g_new(Operand, MIN(table->n_columns, MOST_COLUMNS));
    Search self = {.operands = operands};
    double most_missing =
        table->n_columns <= FEW_COLUMNS ? MOST_SHARE_MISSING_OF_FEW : MOST_SHARE_MISSING_OF_MANY;
    guint n_classes, n_comparisons;

    if (n_rows < PROBES)
        return;
    take_rows(&self, target, rows, n_rows);
    for (guint i = 0; i < table->n_columns && self.n_operands < MOST_COLUMNS; i++)
        if (candidates[i] && table->columns[i].numbers != NULL &&
            table->columns[i].n_missing <= most_missing * table->n_rows)
            add_operand(&self, table, i);

    n_classes = take_classes(&self, target);
    n_comparisons = n_classes <= 3 ? n_classes * (n_classes - 1) / 2 : 0;
    for (guint i = 0; i < n_comparisons; i++)
        try_formula(&self, &comparisons[i], found, run);
    if (n_classes <= 3 || !take_numbers(&self, target))
        return;
    for (guint i = 0; i < G_N_ELEMENTS(arithmetic); i++)
        try_formula(&self, &arithmetic[i], found, run);
}
