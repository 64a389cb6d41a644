/* Which version of its file a table was read from, and with which options, so that a change on disk
 * can be noticed and the file read again alike. */
#pragma once

#include "engine/table/read.h"

typedef struct {
    guint64 size;
    guint64 modified; /* In nanoseconds. 0 for what cannot be read twice, or is not there. */
} TuttiFileStamp;

/* Of a file, or of all the parts in a folder. */
TuttiFileStamp tutti_file_stamp(const char *path);

/* For a table's `origin`. Take it before reading, so that a change meanwhile is noticed too. NULL
 * where `path` is no file or folder. `options` may be NULL. */
GVariant *tutti_origin_new(const char *path, const TuttiReadOptions *options);

TuttiFileStamp tutti_table_get_stamp(const TuttiTable *self);

/* Fills `options`, whose earlier contents are not freed, with those that the table was read with.
 */
void tutti_table_copy_options(const TuttiTable *self, TuttiReadOptions *options);

gboolean tutti_tables_have_same_cells(const TuttiTable *a, const TuttiTable *b);
