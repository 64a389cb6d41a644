/* The steps from a file's bytes to text. Each returns a new reference, or NULL with an error. */
#pragma once

#include "engine/table/reader/source.h"

/* All that `stream` holds. */
GBytes *tutti_source_drain(TuttiSource *self, GInputStream *stream, GError **error);

/* Decompresses, converts to UTF-8, checks, and drops the byte-order mark. */
GBytes *tutti_source_decode(TuttiSource *self, GBytes *bytes, GError **error);

/* Refuses `size` bytes of text if that is past the limit. */
gboolean tutti_source_check_size(const TuttiSource *self, guint64 size, GError **error);
