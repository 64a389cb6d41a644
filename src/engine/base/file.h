#pragma once

#include "engine/base/run.h"

/* Up to `most_bytes` of a regular file, as a copy: a mapping would kill the program if another one
 * cut the file short. A file that changes during the reading is an error. */
GBytes *tutti_file_read(const char *path, gsize most_bytes, const TuttiRun *run, GError **error);

/* Replaces `path` atomically and keeps its permissions. On failure the earlier file is whole. */
gboolean tutti_file_replace(const char *path, const void *contents, gsize size, GError **error);
