/* Looks rows up by their ids. Numbers match by value, so that 7, 7.0 and 7e0 are one id, while 007
 * and ids too long for a double match only as they are written. */
#pragma once

#include "engine/base/run.h"
#include "engine/table/table.h"

#define TUTTI_NO_ROW G_MAXUINT32
#define TUTTI_ID_INDEX_ROW_BYTES 64

typedef struct TuttiIdIndex TuttiIdIndex;

/* Where an id repeats, the first row that has it is the one found. A `loose` index overlooks what
 * spreadsheets do to ids: leading zeros, and the apostrophe that keeps `=A1` text. `ids` must
 * outlive the index. */
TuttiIdIndex *tutti_id_index_new(const TuttiColumn *ids, gboolean loose, const TuttiRun *run);
void tutti_id_index_free(TuttiIdIndex *self);

/* The first row whose id is missing or repeats an earlier one, or TUTTI_NO_ROW. `earlier` is that
 * earlier row, or TUTTI_NO_ROW; it may be NULL. */
guint32 tutti_id_index_first_fault(const TuttiIdIndex *self, guint32 *earlier);

/* For each of `ids`, the indexed row that has it, or TUTTI_NO_ROW. */
guint32 *tutti_id_index_find_all(const TuttiIdIndex *self, const TuttiColumn *ids,
                                 const TuttiRun *run);

/* The first of `rows` that is TUTTI_NO_ROW or repeats an earlier one; `n_rows` if none is. */
gsize tutti_find_unmatched(const guint32 *rows, gsize n_rows, gsize n_indexed);

/* For each of `ids`, its row in `other`; NULL unless each singles out a different one. */
guint32 *tutti_match_one_to_one(const TuttiColumn *ids, const TuttiColumn *other, gboolean loose,
                                const TuttiRun *run);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiIdIndex, tutti_id_index_free)
