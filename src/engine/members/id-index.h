/* Looks rows up by their ids. Numbers match by value, so that 7, 7.0 and 7e0 are one id, while 007
 * and ids too long for a double match only as they are written. */
#pragma once

#include "engine/base/run.h"
#include "engine/table/table.h"

#define TUTTI_NO_ROW G_MAXUINT32
#define TUTTI_ID_INDEX_ROW_BYTES 64

typedef struct TuttiIdIndex TuttiIdIndex;

/* Where an id repeats, the first row that has it is the one found. */
TuttiIdIndex *tutti_id_index_new(const TuttiColumn *ids, const TuttiRun *run);
void tutti_id_index_free(TuttiIdIndex *self);

/* The first row whose id is missing or repeats an earlier one, or TUTTI_NO_ROW. `earlier` is that
 * earlier row, or TUTTI_NO_ROW. */
guint32 tutti_id_index_first_fault(const TuttiIdIndex *self, guint32 *earlier);

/* For each of `ids`, the indexed row that has it, or TUTTI_NO_ROW. */
guint32 *tutti_id_index_find_all(const TuttiIdIndex *self, const TuttiColumn *ids,
                                 const TuttiRun *run);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiIdIndex, tutti_id_index_free)
