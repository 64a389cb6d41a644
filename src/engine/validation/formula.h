/* A written number stands for all that round to it, so every cell is a range. Given the target and
 * one column, a formula says in what range the other column must lie. An identity is a pair for
 * which it nearly always does, and often no longer does once either column is moved to other rows:
 * that rules out a column that adds nothing, and two classes that merely lie far apart. */
#pragma once

#include "engine/base/run.h"
#include "engine/validation/range.h"

#define TUTTI_FORMULA_ROWS 400
#define TUTTI_FORMULA_PROBES 8

typedef enum {
    TUTTI_SUM,
    TUTTI_PRODUCT,
    TUTTI_DIFFERENCE,
    TUTTI_RATIO,
    TUTTI_DURATION,
    TUTTI_COMPARISON
} TuttiOperation;

/* The target is `scale` times the result, plus `offset`. A comparison's `above` is the class where
 * the first column is the greater, `below` where it is the less, and any third class is a draw. */
typedef struct {
    TuttiOperation operation;
    double scale, offset;
    int above, below;
} TuttiFormula;

typedef struct {
    guint column;
    gboolean is_date, is_mostly_one_value;
    TuttiRange probes[TUTTI_FORMULA_PROBES];
    const double *numbers;
    double slack, relative_slack;
} TuttiOperand;

typedef struct {
    guint32 rows[TUTTI_FORMULA_ROWS];
    TuttiRange truths[TUTTI_FORMULA_ROWS];
    gint32 classes[TUTTI_FORMULA_ROWS];
    guint32 next_in_class[TUTTI_FORMULA_ROWS]; /* Positions, as the indices of all these are. */
    double numbers[TUTTI_FORMULA_ROWS], slack; /* The truths as written. */
    gsize n_rows;
    TuttiOperand *operands;
    guint n_operands;
} TuttiFormulaSearch;

/* Flags the columns of each pair that the formula fits. */
void tutti_formula_try(const TuttiFormulaSearch *self, const TuttiFormula *formula, gboolean *found,
                       const TuttiRun *run);
