/* A CSV file with a line for each row of a join: its id, then whichever columns are added. */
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
void tutti_sheet_add_member(TuttiSheet *self, const TuttiMember *member, const gint32 *places);

/* Writes the given rows, or all of them where `rows` is NULL. */
gboolean tutti_sheet_write(const TuttiSheet *self, const GArray *rows, const char *path,
                           const TuttiRun *run, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiSheet, tutti_sheet_free)
