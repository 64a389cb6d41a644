#pragma once

#include <glib.h>

/* Replaces `path` atomically and keeps its permissions. On failure the earlier file is whole. */
gboolean tutti_file_replace(const char *path, const void *contents, gsize size, GError **error);
