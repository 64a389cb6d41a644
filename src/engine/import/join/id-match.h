/* Matches the rows of a file by its ids, and explains the ids that cannot be matched. */
#pragma once

#include "engine/import/join/id-index.h"
#include "engine/import/join/source.h"

/* What a file is matched against. */
typedef struct {
    const TuttiTable *table;
    const char *label;
    int column; /* Its ids. */
} TuttiReference;

/* Keeps the index of the last reference, which the next file is likely to need too. */
typedef struct {
    GPtrArray *notes;
    const TuttiRun *run;
    const TuttiColumn *indexed;
    TuttiIdIndex *index;
} TuttiIdMatcher;

/* For each row of `file`, a different row of `reference`, which may be the file itself. */
guint32 *tutti_id_matcher_find(TuttiIdMatcher *self, const TuttiSourceFile *file,
                               TuttiReference reference, GError **error);

/* Whether the last reference has some id twice. */
gboolean tutti_id_matcher_saw_repeats(const TuttiIdMatcher *self);
void tutti_id_matcher_clear(TuttiIdMatcher *self);

/* The same where the ids count the rows of `reference` from `first`. */
guint32 *tutti_match_by_number(const TuttiSourceFile *file, TuttiReference reference, guint first,
                               GError **error);

/* Each row is its own match. */
guint32 *tutti_match_in_order(gsize n_rows);
