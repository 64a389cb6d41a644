/* Reads another file's times, series and targets as the training file wrote them. */
#pragma once

#include "engine/validation/past.h"

/* For each row; NULL for `series` where there is only one. The caller frees both. */
gboolean tutti_past_place_rows(const TuttiPast *self, const TuttiTable *table, double **times,
                               double **series, GError **error);

/* NULL where the table has no such column. */
TuttiTarget *tutti_past_read_target(const TuttiPast *self, const TuttiTable *table);
