/* Unpacks a large member on a thread of its own, a few blocks ahead of its reader. */
#pragma once

#include "engine/table/codecs/archive.h"

typedef struct TuttiPrefetch TuttiPrefetch;

/* For the member that was just started. The archive is not to be used until this is freed. */
TuttiPrefetch *tutti_prefetch_new(TuttiArchive *archive);
void tutti_prefetch_free(TuttiPrefetch *self);

/* As tutti_archive_read(). */
gssize tutti_prefetch_read(TuttiPrefetch *self, char *buffer, gsize size, GError **error);
