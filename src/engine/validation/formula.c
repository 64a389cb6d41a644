#include "engine/validation/formula.h"

#include <math.h>

#define MOST_SHARE_OF_TYPOS 0.02
#define MOST_SHARE_OF_TIES 0.15

/* Beyond the logarithm of the number of pairs that are tried. */
#define LEAST_MISSES_WHEN_MOVED 6

static TuttiRange
cell(const TuttiFormulaSearch *self, const TuttiOperand *operand, gsize at,
     const TuttiFormula *formula)
{
    double value = operand->numbers[self->rows[at]];

    return formula->operation == TUTTI_COMPARISON
               ? (TuttiRange){value, value}
               : tutti_range_around(value, operand->slack, operand->relative_slack);
}

/* Where the second column must lie, given the first. */
static TuttiRange
solve(const TuttiFormulaSearch *self, const TuttiFormula *formula, gsize at, TuttiRange a)
{
    double from = (self->truths[at].low - formula->offset) / formula->scale;
    double to = (self->truths[at].high - formula->offset) / formula->scale;
    TuttiRange y = {MIN(from, to), MAX(from, to)};

    switch (formula->operation) {
    case TUTTI_SUM:
        return (TuttiRange){y.low - a.high, y.high - a.low};
    case TUTTI_PRODUCT:
        return tutti_range_divide(y, a);
    case TUTTI_DIFFERENCE:
        return (TuttiRange){a.low - y.high, a.high - y.low};
    case TUTTI_RATIO: /* Nothing divides 0 into more than 0. */
        return a.low == 0 && a.high == 0 && y.low * y.high > 0 ? (TuttiRange){INFINITY, INFINITY}
                                                               : tutti_range_divide(a, y);
    case TUTTI_DURATION: /* Whole days are as often cut off as rounded. */
        return (TuttiRange){a.low - y.high - (y.high - y.low) / 2, a.high - y.low};
    default:
        return (TuttiRange){self->classes[at] == formula->above ? -INFINITY : a.low,
                            self->classes[at] == formula->below ? INFINITY : a.high};
    }
}

static guint
misses_at(const TuttiFormulaSearch *self, const TuttiFormula *formula, gsize at,
          const TuttiOperand *a, gsize a_at, const TuttiOperand *b, gsize b_at)
{
    return tutti_ranges_miss(solve(self, formula, at, cell(self, a, a_at, formula)),
                             cell(self, b, b_at, formula));
}

/* Rounding makes a few ties, which may go either way. More must all go one way. */
static gboolean
settles_ties(const TuttiFormulaSearch *self, const TuttiFormula *formula, const TuttiOperand *a,
             const TuttiOperand *b)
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
holds(const TuttiFormulaSearch *self, const TuttiFormula *formula, const TuttiOperand *a,
      const TuttiOperand *b)
{
    double n_misses = 0, n_without_a = 0, n_without_b = 0, n_when_moved;

    for (gsize at = 0; at < self->n_rows; at++) {
        n_misses += misses_at(self, formula, at, a, at, b, at);
        if (n_misses > 2 + MOST_SHARE_OF_TYPOS * (double)at)
            return FALSE;
    }
    for (gsize at = 0; at < self->n_rows; at++) {
        gsize other = formula->operation == TUTTI_COMPARISON ? self->next_in_class[at]
                                                             : (at + 1) % self->n_rows;

        n_without_a += misses_at(self, formula, at, a, other, b, at);
        n_without_b += misses_at(self, formula, at, a, at, b, other);
    }
    n_when_moved = MIN(n_without_a, n_without_b);
    return n_when_moved >= LEAST_MISSES_WHEN_MOVED + 2 * log(self->n_operands) &&
           n_misses <= MOST_SHARE_OF_TYPOS * n_when_moved &&
           (formula->operation != TUTTI_COMPARISON || settles_ties(self, formula, a, b));
}

static gboolean
suits(const TuttiFormula *formula, const TuttiOperand *operand)
{
    if (formula->operation == TUTTI_COMPARISON)
        return !operand->is_mostly_one_value;
    return operand->is_date == (formula->operation == TUTTI_DURATION);
}

void
tutti_formula_try(const TuttiFormulaSearch *self, const TuttiFormula *formula, gboolean *found,
                  const TuttiRun *run)
{
    for (guint i = 0; i < self->n_operands && !tutti_run_is_cancelled(run); i++) {
        const TuttiOperand *a = &self->operands[i];
        TuttiRange wanted[TUTTI_FORMULA_PROBES];

        if (!suits(formula, a))
            continue;
        for (guint at = 0; at < TUTTI_FORMULA_PROBES; at++)
            wanted[at] = solve(self, formula, at, cell(self, a, at, formula));
        for (guint j = formula->operation <= TUTTI_PRODUCT ? i + 1 : 0; j < self->n_operands; j++) {
            const TuttiOperand *b = &self->operands[j];
            guint n_misses = 0;

            /* One typo among the probes must not hide a pair. */
            for (guint at = 0; at < TUTTI_FORMULA_PROBES && n_misses < 2; at += 2)
                n_misses += tutti_ranges_miss(wanted[at], b->probes[at]) +
                            tutti_ranges_miss(wanted[at + 1], b->probes[at + 1]);
            if (n_misses < 2 && j != i && suits(formula, b) && holds(self, formula, a, b))
                found[a->column] = found[b->column] = TRUE;
        }
    }
}
