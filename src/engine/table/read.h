#pragma once

#include "engine/base/run.h"
#include "engine/table/table.h"

#define TUTTI_HEADER_NONE (-1)

/* Each field overrides a guess; zero leaves it to the reader. */
typedef struct {
    char *encoding; /* An iconv name. NULL is UTF-8. */
    char separator;
    char decimal_mark;
    int header_line;          /* From 1, or TUTTI_HEADER_NONE. */
    GHashTable *column_types; /* Column name to GINT_TO_POINTER(TuttiColumnType). */
    gsize max_rows;           /* For previews. */
} TuttiReadOptions;

/* `path` is a text file, a gzipped one, or a folder of part files. `options` may be NULL. */
TuttiTable *tutti_table_read(const char *path, const TuttiReadOptions *options, const TuttiRun *run,
                             GError **error);
TuttiTable *tutti_table_read_bytes(const char *path, GBytes *bytes, const TuttiReadOptions *options,
                                   const TuttiRun *run, GError **error);
