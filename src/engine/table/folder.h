/* A folder is one table where it holds part files, and else stands for the tables in it. */
#pragma once

#include <glib.h>

/* The paths of its part files in their order, which may be none. */
GPtrArray *tutti_folder_list_parts(const char *path, GError **error);

/* Adds `path` to `paths`, or in place of a folder of tables, those down to two folders deeper. */
void tutti_folder_expand(const char *path, GPtrArray *paths);
