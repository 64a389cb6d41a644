#include "engine/validation/identity.h"

#include "engine/table/label.h"
#include "engine/validation/formula.h"
#include "engine/validation/long-sum.h"

#define MOST_COLUMNS 2000

/* Six significant digits, as many programs write. */
#define RELATIVE_ROUNDING 5e-6

/* Whole numbers that span less than this are counts, and were not rounded. */
#define LEAST_SPAN_OF_ROUNDED 200

/* Gaps rule no pair out, so among many columns those with many gaps would take too long. */
#define FEW_COLUMNS 64
#define MOST_SHARE_MISSING_OF_FEW 0.8
#define MOST_SHARE_MISSING_OF_MANY 0.3

#define MOST_LOGARITHM 30
#define MOST_LOGARITHM_SLACK 0.01

static void
add_operand(TuttiFormulaSearch *self, const TuttiTable *table, guint column)
{
    TuttiOperand *operand = &self->operands[self->n_operands++];
    double values[TUTTI_FORMULA_ROWS] = {0}, least = INFINITY, most = -INFINITY;
    gsize n_repeats = 0;

    *operand = (TuttiOperand){column, table->columns[column].type == TUTTI_COLUMN_DATE,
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
    for (guint at = 0; at < TUTTI_FORMULA_PROBES; at++)
        operand->probes[at] =
            tutti_range_around(values[at], operand->slack, operand->relative_slack);
}

/* Zeros come last, as almost any product or sum of sparse columns gives them. */
static void
take_rows(TuttiFormulaSearch *self, const TuttiTarget *target, const guint32 *rows, gsize n_rows)
{
    for (int zeros = 0; zeros <= 1; zeros++)
        for (gsize i = 0; i < n_rows && self->n_rows < TUTTI_FORMULA_ROWS; i++)
            if ((target->values != NULL && target->values[rows[i]] == 0) == zeros)
                self->rows[self->n_rows++] = rows[i];
}

/* Whether the truths are numbers, as classes may be too. */
static gboolean
take_numbers(TuttiFormulaSearch *self, const TuttiTarget *target)
{
    double *values = self->numbers;

    for (gsize at = 0; at < self->n_rows; at++) {
        guint32 row = self->rows[at];

        values[at] = target->values != NULL
                         ? target->values[row]
                         : tutti_label_number(target->class_names[target->classes[row]]);
        if (isnan(values[at]))
            return FALSE;
    }
    self->slack = tutti_measure_rounding(values, self->n_rows);
    return TRUE;
}

/* `undo` is NULL, or undoes a logarithm. FALSE where the truths are too large or too coarse for
 * one. */
static gboolean
take_truths(TuttiFormulaSearch *self, double (*undo)(double))
{
    for (gsize at = 0; at < self->n_rows; at++) {
        TuttiRange y = tutti_range_around(self->numbers[at], self->slack,
                                          self->slack < 0.5 ? RELATIVE_ROUNDING : 0);

        if (undo != NULL && (fabs(y.low) > MOST_LOGARITHM || self->slack > MOST_LOGARITHM_SLACK))
            return FALSE;
        self->truths[at] = undo != NULL ? (TuttiRange){undo(y.low), undo(y.high)} : y;
    }
    return TRUE;
}

/* A gap may stand for 0, or hide a part of the sum. Gives the number of rows that were tried. */
static gsize
try_long_sum(const TuttiFormulaSearch *self, gboolean with_gaps, gboolean *found)
{
    g_autofree double *values = g_new(double, (self->n_operands + 1) * self->n_rows);
    double *truths = values + self->n_operands * self->n_rows;
    TuttiTerm terms[FEW_COLUMNS];
    gboolean parts[FEW_COLUMNS] = {FALSE};
    gsize n_rows = 0;

    for (gsize at = 0; at < self->n_rows; at++) {
        gboolean is_whole = TRUE;

        for (guint i = 0; i < self->n_operands; i++) {
            double value =
                self->operands[i].is_date ? 0 : self->operands[i].numbers[self->rows[at]];

            values[i * self->n_rows + n_rows] = value;
            is_whole &= !isnan(value);
        }
        truths[n_rows] = self->numbers[at];
        n_rows += with_gaps || is_whole;
    }
    for (guint i = 0; i < self->n_operands; i++)
        terms[i] = (TuttiTerm){values + i * self->n_rows, self->operands[i].slack};
    tutti_find_long_sum(terms, self->n_operands, (TuttiTerm){truths, self->slack}, n_rows, parts);
    for (guint i = 0; i < self->n_operands; i++)
        found[self->operands[i].column] |= parts[i];
    return n_rows;
}

static double
power_of_ten(double exponent)
{
    return pow(10, exponent);
}

static void
try_arithmetic(TuttiFormulaSearch *self, gboolean *found, const TuttiRun *run)
{
    static const TuttiFormula common[] = {
        {TUTTI_SUM, 1},
        {TUTTI_SUM, 0.5},
        {TUTTI_DIFFERENCE, 1},
        {TUTTI_PRODUCT, 1},
        {TUTTI_PRODUCT, 0.01},
        {TUTTI_RATIO, 1},
        {TUTTI_RATIO, 100},
        {TUTTI_DURATION, 1.0 / 86400},
        {TUTTI_DURATION, 1.0 / 3600},
        {TUTTI_DURATION, 1.0 / 60},
    };
    /* Growths, margins, rates, days that count both ends, and fractions that were cut off. */
    static const TuttiFormula rare[] = {
        {TUTTI_RATIO, 1, -1},
        {TUTTI_RATIO, 100, -100},
        {TUTTI_RATIO, -1, 1},
        {TUTTI_RATIO, -100, 100},
        {TUTTI_RATIO, 1e3},
        {TUTTI_RATIO, 1e5},
        {TUTTI_DURATION, 1.0 / 86400, 1},
        {TUTTI_PRODUCT, 1, -0.5},
        {TUTTI_RATIO, 1, -0.5},
        {TUTTI_RATIO, 100, -0.5},
    };
    static double (*const undoings[])(double) = {exp, expm1, power_of_ten};

    take_truths(self, NULL);
    for (guint i = 0; i < G_N_ELEMENTS(common); i++)
        tutti_formula_try(self, &common[i], found, run);
    if (self->n_operands > FEW_COLUMNS)
        return;
    for (guint i = 0; i < G_N_ELEMENTS(rare); i++)
        tutti_formula_try(self, &rare[i], found, run);
    if (try_long_sum(self, FALSE, found) < self->n_rows)
        try_long_sum(self, TRUE, found);
    for (guint k = 0; k < G_N_ELEMENTS(undoings) && take_truths(self, undoings[k]); k++)
        for (guint i = 0; i < G_N_ELEMENTS(common); i++)
            tutti_formula_try(self, &common[i], found, run);
}

/* Counts the different truths, up to four. */
static guint
take_classes(TuttiFormulaSearch *self, const TuttiTarget *target)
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
    static const TuttiFormula comparisons[] = {{TUTTI_COMPARISON, 1, 0, 0, 1},
                                               {TUTTI_COMPARISON, 1, 0, 0, 2},
                                               {TUTTI_COMPARISON, 1, 0, 1, 2}};
    g_autofree TuttiOperand *operands = g_new(TuttiOperand, MIN(table->n_columns, MOST_COLUMNS));
    TuttiFormulaSearch self = {.operands = operands};
    double most_missing =
        table->n_columns <= FEW_COLUMNS ? MOST_SHARE_MISSING_OF_FEW : MOST_SHARE_MISSING_OF_MANY;
    guint n_classes, n_comparisons;

    if (n_rows < TUTTI_FORMULA_PROBES)
        return;
    take_rows(&self, target, rows, n_rows);
    for (guint i = 0; i < table->n_columns && self.n_operands < MOST_COLUMNS; i++)
        if (candidates[i] && table->columns[i].numbers != NULL &&
            table->columns[i].n_missing <= most_missing * table->n_rows)
            add_operand(&self, table, i);

    n_classes = take_classes(&self, target);
    n_comparisons = n_classes <= 3 ? n_classes * (n_classes - 1) / 2 : 0;
    for (guint i = 0; i < n_comparisons; i++)
        tutti_formula_try(&self, &comparisons[i], found, run);
    if (n_classes > 3 && take_numbers(&self, target))
        try_arithmetic(&self, found, run);
}
