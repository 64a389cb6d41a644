/* The bytes of a project file: a header with the format version, then one compressed record. */
#pragma once

#include "engine/base/file.h"

gboolean tutti_container_write(GVariant *record, TuttiReplacement *file, const TuttiRun *run,
                               GError **error);

gboolean tutti_container_has_signature(const char *path);

/* The file's size and the checksum of its record, so alike only for the same contents; 0 where
 * there is no such file. */
guint64 tutti_container_read_stamp(const char *path);

/* The error's message is a sentence about "it", to follow one that names the file. */
GVariant *tutti_container_unpack(GBytes *bytes, guint *format, const TuttiRun *run, GError **error);
