/* The rows of a file, parsed in parallel chunks. */
#pragma once

#include "engine/table/reader/draft.h"
#include "engine/table/reader/layout.h"

/* Of TuttiChunk: the rows, cut at the ends of records, without any totals or footnotes. */
GArray *tutti_body_split(const TuttiReadSource *source, const TuttiLayout *layout, GError **error);

/* Fills the wanted ones of the layout's `drafts`, and the table's row count and lines. */
gboolean tutti_body_parse(const GArray *chunks, const TuttiReadSource *source,
                          const TuttiLayout *layout, TuttiDraft *drafts, TuttiTable *table,
                          GError **error);
