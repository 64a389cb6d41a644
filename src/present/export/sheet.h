/* A CSV file with a line for each row of a join: its id, then whichever columns are added. A
 * heading that is taken gets a number. */
#pragma once

#include "engine/import/join/join.h"

typedef struct TuttiSheet TuttiSheet;

/* Borrows `join` and all that is added. */
TuttiSheet *tutti_sheet_new(const TuttiJoin *join);
void tutti_sheet_free(TuttiSheet *self);

/* `places` gives the position in `predictions` of each row of the join, or -1. It may be NULL where
 * they have the same rows. */
void tutti_sheet_add_answers(TuttiSheet *self, const char *heading,
                             const TuttiPredictions *predictions, const gint32 *places);
void tutti_sheet_add_probabilities(TuttiSheet *self, const char *heading,
                                   const TuttiPredictions *predictions, const gint32 *places,
                                   guint class_index);

/* NAME, and NAME:CLASS for each probability that it has. */
void tutti_sheet_add_predictions(TuttiSheet *self, const char *name,
                                 const TuttiPredictions *predictions, const gint32 *places);

/* One number for each row of the join; NaN is an empty cell. */
void tutti_sheet_add_numbers(TuttiSheet *self, const char *heading, const double *numbers);

/* Appends plain text, on any thread. */
typedef void (*TuttiSheetText)(gconstpointer data, gsize row, GString *out);

void tutti_sheet_add_texts(TuttiSheet *self, const char *heading, TuttiSheetText append,
                           gconstpointer data);

/* The columns of the join's table as they were written, but for its id and for column `except`. */
void tutti_sheet_add_inputs(TuttiSheet *self, int except);

/* Counts the empty rows that the file had in the rows' numbers, and where all rows are written,
 * leaves an empty one for each, so that the result lines up with the file. */
void tutti_sheet_keep_empty_rows(TuttiSheet *self);

/* Writes the given rows, or all of them where `rows` is NULL. */
gboolean tutti_sheet_write(const TuttiSheet *self, const GArray *rows, const char *path,
                           const TuttiRun *run, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiSheet, tutti_sheet_free)
