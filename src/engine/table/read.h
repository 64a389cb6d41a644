#pragma once

#include "engine/base/run.h"
#include "engine/table/table.h"

typedef enum {
    TUTTI_DATES_GUESS,
    TUTTI_DATES_DAY_FIRST,
    TUTTI_DATES_MONTH_FIRST,
    TUTTI_DATES_YEAR_FIRST,
} TuttiDateOrder;

/* Each field overrides a guess; zero leaves it to the reader. */
typedef struct {
    char *encoding; /* An iconv name. NULL is UTF-8. */
    char separator;
    char decimal_mark;
    int header_line;           /* From 1, or TUTTI_HEADER_NONE. */
    GHashTable *column_types;  /* Column name to GINT_TO_POINTER(TuttiColumnType). */
    gsize max_rows;            /* For previews. */
    TuttiDateOrder date_order; /* Of dates such as 01/02/2024. */
} TuttiReadOptions;

/* Fills `copy`, whose earlier contents are not freed, from `self`, which may be NULL. */
void tutti_read_options_copy(const TuttiReadOptions *self, TuttiReadOptions *copy);
void tutti_read_options_clear(TuttiReadOptions *self);
void tutti_read_options_set_type(TuttiReadOptions *self, const char *column, TuttiColumnType type);

/* For project files. What is absent is left to the reader. */
GVariant *tutti_read_options_to_variant(const TuttiReadOptions *self);
void tutti_read_options_from_variant(GVariant *variant, TuttiReadOptions *options);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TuttiReadOptions, tutti_read_options_clear)

/* `path` is a text file, a gzipped one, or a folder of part files. `options` may be NULL. */
TuttiTable *tutti_table_read(const char *path, const TuttiReadOptions *options, const TuttiRun *run,
                             GError **error);
TuttiTable *tutti_table_read_bytes(const char *path, GBytes *bytes, const TuttiReadOptions *options,
                                   const TuttiRun *run, GError **error);
