/* What every entry answers for a row once some of its cells are changed. */
#pragma once

#include "engine/analysis/explained.h"

/* A view's changes, with a cell of `row` changed to `text` as a person types it: empty for missing,
 * NULL for as it was. Changes to another row are dropped. The result is interned. */
const char *tutti_what_if_change(const char *changes, gsize row, const char *column,
                                 const char *text);

/* NULL where that cell is not changed. */
char *tutti_what_if_dup_text(const char *changes, gsize row, const char *column);

/* The number, the date in seconds or the category's code that `text` spells; NaN for missing. */
gboolean tutti_what_if_read(const TuttiColumn *column, const char *text, double *value,
                            GError **error);

typedef struct {
    const TuttiEntry *entry;
    double before, after; /* The value, or the class's probability. */
    gint32 label_before, label_after;
} TuttiWhatIfAnswer;

/* A TuttiWhatIfAnswer for each member and combiner that has a predictor, for a row of the join's
 * table. A scored row is answered by the models that predicted it. */
GArray *tutti_what_if_ask(const TuttiAnalysis *analysis, gsize row, const char *changes,
                          guint output, const TuttiRun *run, GError **error);
