/* The lines above and below the rows, which are skipped unless the user keeps them. */
#pragma once

#include "engine/table/reader/records.h"

/* A record outside the rows that is to be a row all the same. */
typedef struct {
    const char *start, *next;
    gsize line;
} TuttiKeptRecord;

typedef struct {
    gsize count, first_line;
    const char *first; /* Where that line starts. */
} TuttiSkipped;

/* Sets the source's `kept_lines` from its options. */
gboolean tutti_read_source_find_kept(TuttiReadSource *self, GError **error);
gboolean tutti_read_source_keeps(const TuttiReadSource *self, gsize line);

/* Of the records from `start` to `end` that are not empty, adds those that the user keeps to
 * `kept`, an array of TuttiKeptRecord, and counts the rest. */
TuttiSkipped tutti_skip_records(const TuttiReadSource *source, TuttiSyntax syntax,
                                const char *start, const char *end, GArray *kept);
