/* A folder is one table where it holds part files, and else stands for the tables in it. */
#pragma once

#include <glib.h>

/* The paths of its part files in their order, which may be none. */
GPtrArray *tutti_folder_list_parts(const char *path, GError **error);

/* Adds `path` to `paths`, or in place of a folder of tables, those down to two folders deeper. */
void tutti_folder_expand(const char *path, GPtrArray *paths);

/* The model files in a folder, as deep as its tables are looked for; or `path` if it is one. */
GPtrArray *tutti_folder_list_models(const char *path);

/* As tutti_folder_expand(), but a model file, or a folder that holds some, is added to `models`. */
void tutti_folder_sort(const char *path, GPtrArray *tables, GPtrArray *models);
