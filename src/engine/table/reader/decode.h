/* The steps from a file's bytes to text. Each returns a new reference, or NULL with an error. */
#pragma once

#include "engine/table/reader/source.h"

#define TUTTI_PREVIEW_BYTES ((gsize)4 << 20)

/* All that `stream` holds. */
GBytes *tutti_read_source_drain(TuttiReadSource *self, GInputStream *stream, GError **error);

/* The bytes as they are, unless they are gzipped. */
GBytes *tutti_read_source_gunzip(TuttiReadSource *self, GBytes *bytes, GError **error);

/* Decompresses, converts to UTF-8, checks, and drops the byte-order mark. */
GBytes *tutti_read_source_decode(TuttiReadSource *self, GBytes *bytes, GError **error);

/* Refuses `size` bytes of text if that is past the limit. */
gboolean tutti_read_source_check_size(const TuttiReadSource *self, guint64 size, GError **error);
