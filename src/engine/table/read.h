#pragma once

#include "engine/base/run.h"
#include "engine/table/table.h"

/* Each field overrides a guess; zero leaves it to the reader. */
typedef struct {
    char *encoding; /* An iconv name. NULL is UTF-8. */
    char separator;
    char decimal_mark;
    int header_line;           /* From 1, or TUTTI_HEADER_NONE. */
    GHashTable *column_types;  /* Column name to GINT_TO_POINTER(TuttiColumnType). */
    gsize max_rows;            /* For previews. */
    TuttiDateOrder date_order; /* Of dates such as 01/02/2024. */
    char *kept_lines;          /* Rows, whatever they look like: such as "2,40-42". */
    GHashTable *missing_codes; /* Column name to all its codes, such as "-999,9999" or "none". */
    /* A second file, whose numbers tutti_column_conform() will settle, needs no decimal mark. */
    gboolean is_second;
    char *sheet; /* Of a workbook, or a table of a zip archive: its name, or its place from 1. */
} TuttiReadOptions;

/* Fills `copy`, whose earlier contents are not freed, from `self`, which may be NULL. */
void tutti_read_options_copy(const TuttiReadOptions *self, TuttiReadOptions *copy);
void tutti_read_options_clear(TuttiReadOptions *self);
void tutti_read_options_set_type(TuttiReadOptions *self, const char *column, TuttiColumnType type);
void tutti_read_options_set_codes(TuttiReadOptions *self, const char *column, const char *codes);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TuttiReadOptions, tutti_read_options_clear)

/* `path` is a file of any format in formats/format.c, or a folder of part files. `options` may be
 * NULL. */
TuttiTable *tutti_table_read(const char *path, const TuttiReadOptions *options, const TuttiRun *run,
                             GError **error);
TuttiTable *tutti_table_read_bytes(const char *path, GBytes *bytes, const TuttiReadOptions *options,
                                   const TuttiRun *run, GError **error);

/* What the option `sheet` could name, the likeliest first. Empty for most files, and on any fault.
 */
GStrv tutti_table_list_sheets(const char *path, const TuttiRun *run);
