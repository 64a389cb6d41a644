/* What explanations show, as translated plain text. */
#pragma once

#include "engine/analysis/explain.h"
#include "engine/base/format.h"

/* A value, or a probability in per cent; and a change of one, with its sign. Changes that are read
 * together have the same `largest`, which sets their digits. */
TuttiFigure tutti_format_output(const TuttiTarget *target, double output);
char *tutti_change_dup_text(const TuttiTarget *target, double change, double largest);
char *tutti_number_dup_change(double change, double largest);

/* A cell, shortened for reading; NULL where it is missing. */
char *tutti_cell_dup_text(const TuttiColumn *column, gsize row);

/* “age = 23”. */
char *tutti_explanation_dup_cell(const TuttiRowExplanation *self, guint player);

/* The size of the largest step. */
double tutti_explanation_largest(const TuttiRowExplanation *self);

/* “forest predicts 12.5”, to begin a sentence with. */
char *tutti_finding_answer(const TuttiEntry *entry, const TuttiTarget *target, guint output,
                           double answer);

/* A sentence, and on a second line its details. */
char *tutti_finding_row(const TuttiAnalysis *analysis, const TuttiRowExplanation *explanation);

/* What drives an entry, in one sentence; and how that was measured. */
char *tutti_finding_drivers(const TuttiEntry *entry, const TuttiImportance *importance);
char *tutti_finding_shuffling(const TuttiComparison *comparison, const TuttiImportance *importance);

/* That only some rows were used, that only the top columns are shown, and that contributions were
 * sampled. Each is NULL where that is not so. */
char *tutti_finding_rows_used(gsize n_used, gsize n_rows);
char *tutti_finding_top(guint n_shown, guint n_columns);
char *tutti_finding_estimate(const TuttiContributions *contributions);

/* What the contributions to a class are in; NULL for numbers. */
char *tutti_finding_scale(const TuttiContributions *contributions, const TuttiTarget *target,
                          guint output);

/* Why the view's entry has no held-out errors, though there are true values; NULL where it has. */
const char *tutti_why_not_held_out(const TuttiAnalysis *analysis, const TuttiView *view);

/* Why the view's entry has no predictor; NULL where it has. */
const char *tutti_why_not_explained(const TuttiAnalysis *analysis, const TuttiView *view);
