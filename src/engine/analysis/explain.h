/* Explains the entries that have a predictor. A scored row is explained by the models that
 * predicted it, and any other row by the final ones. `output` is a class, or 0 for numbers. */
#pragma once

#include "engine/analysis/explained.h"
#include "engine/inspect/explain/coefficients.h"
#include "engine/inspect/explain/contributions.h"
#include "engine/inspect/explain/importance.h"

/* Of all the scored rows with G_MAXSIZE, or for an overview of up to `most` of them. */
TuttiContributions *tutti_explain_scored(const TuttiAnalysis *analysis, const TuttiEntry *entry,
                                         guint output, gboolean allows_log_odds, gsize most,
                                         const TuttiRun *run, GError **error);

/* Of some rows of any table that has the features. `notes` may be NULL. */
TuttiContributions *tutti_explain_table(const TuttiAnalysis *analysis, const TuttiEntry *entry,
                                        guint output, gboolean allows_log_odds, TuttiTable *table,
                                        TuttiRows rows, GPtrArray *notes, const TuttiRun *run,
                                        GError **error);

/* The way from the mean baseline to one row's value or probability. */
typedef struct {
    const TuttiEntry *entry;
    guint output;
    TuttiTable *table; /* Borrowed. */
    gsize row;
    gssize position; /* Among the scored rows, or −1. */
    TuttiContributions *contributions;
    guint *order; /* The players, from the largest contribution. */
    double start, end;
    /* What no column accounts for: the model's mean prediction is not quite the baseline. */
    double rest;
    TuttiTable *cells; /* `table` with the columns that no file has, such as earlier targets. */
} TuttiRowExplanation;

/* A NULL `table` is the join's. */
gboolean tutti_explain_row(const TuttiAnalysis *analysis, const TuttiEntry *entry, guint output,
                           TuttiTable *table, gsize row, TuttiRowExplanation *result,
                           const TuttiRun *run, GError **error);
void tutti_row_explanation_clear(TuttiRowExplanation *self);

/* Over all folds, on a sample of the scored rows, which must have a truth. It is measured once, and
 * lives as long as the analysis. */
const TuttiImportance *tutti_entry_measure_importance(const TuttiAnalysis *analysis,
                                                      const TuttiEntry *entry, const TuttiRun *run,
                                                      GError **error);

/* Whether the entry is a linear model of the target itself, and then its final model's
 * TuttiCoefficient list. */
gboolean tutti_entry_is_linear(const TuttiAnalysis *analysis, const TuttiEntry *entry);
GArray *tutti_entry_dup_coefficients(const TuttiAnalysis *analysis, const TuttiEntry *entry,
                                     guint output, const TuttiRun *run, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TuttiRowExplanation, tutti_row_explanation_clear)
