/* Features that are worked out from one or two of a dataset's own, for what trees find hard: a
 * slanted boundary, or a small patch in which the target is unusual. */
#pragma once

#include "engine/data/dataset.h"

/* A statistic has no more cells, unless it is of one category alone. */
#define TUTTI_MAX_CELLS 70000

typedef enum {
    TUTTI_OPERATOR_RATIO,
    TUTTI_OPERATOR_PRODUCT,
    TUTTI_OPERATOR_SUM,
    TUTTI_N_OPERATORS,
} TuttiOperator;

typedef struct {
    guint32 kind; /* A TuttiOperator. */
    guint32 first, second;
    double first_scale, second_scale; /* These free it of units. A negative one subtracts. */
} TuttiFormula;

/* Gives a row one of `n_codes`: 0 where its value is missing, else by level or between knots. */
typedef struct {
    guint feature, n_codes;
    double *knots; /* `n_codes` − 2 of them, ascending. NULL for a category. */
} TuttiCoding;

/* A number for each pair of codes: a target statistic. The second coding may have a single code. */
typedef struct {
    TuttiCoding codings[2];
    float *cells; /* NaN where no training row fell. */
} TuttiStatistic;

typedef struct {
    GArray *formulas, *statistics;
} TuttiGenerated;

/* NaN where a value is missing. */
double tutti_formula_apply(const TuttiFormula *self, const TuttiDataset *dataset, gsize row);

/* Cuts `values`, which it sorts and may hold NaN, into at most `n_ranges` of about equal counts. */
TuttiCoding tutti_coding_of_numbers(guint feature, double *values, gsize n_values, guint n_ranges);
TuttiCoding tutti_coding_copy(const TuttiCoding *self);
guint tutti_coding_rank(const TuttiCoding *self, double value);
guint tutti_coding_apply(const TuttiCoding *self, const TuttiDataset *dataset, gsize row);
void tutti_coding_clear(TuttiCoding *self);

gsize tutti_statistic_n_cells(const TuttiStatistic *self);

TuttiGenerated tutti_generated_new(void);
void tutti_generated_clear(TuttiGenerated *self);
guint tutti_generated_count(const TuttiGenerated *self);
gsize tutti_generated_count_bytes(const TuttiGenerated *self);

/* The dataset from row `first` to the last of `rows`, with the formulas and then the statistics
 * after its own features. These are filled only on `rows`. It borrows the cells, and the target
 * where `first` is 0. */
TuttiDataset *tutti_generated_widen(const TuttiGenerated *self, const TuttiDataset *dataset,
                                    TuttiRows rows, gsize first);

void tutti_generated_store(const TuttiGenerated *self, GVariantBuilder *record);
/* Fills an empty `self`. FALSE unless the untrusted record suits `schema`. */
gboolean tutti_generated_restore(TuttiGenerated *self, GVariant *record, const TuttiSchema *schema);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TuttiCoding, tutti_coding_clear)
