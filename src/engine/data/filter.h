/* What a row must meet to be kept, such as “price < 1000”. */
#pragma once

#include "engine/table/table.h"

typedef enum {
    TUTTI_EQUAL,
    TUTTI_UNEQUAL,
    TUTTI_LESS,
    TUTTI_AT_MOST,
    TUTTI_MORE,
    TUTTI_AT_LEAST,
} TuttiOperator;

/* As they are typed and stored, by the value of the enum. The list ends with NULL. */
extern const char *const tutti_operator_ids[];

typedef struct {
    char *column;
    TuttiOperator op;
    char *value; /* As typed. */
} TuttiFilter;

void tutti_filter_clear(TuttiFilter *self);

/* Splits “COLUMN OP VALUE” after the longest name that `first` or `second` has, so that names may
 * hold operators. `second` may be NULL. */
gboolean tutti_filter_parse(TuttiFilter *self, const char *text, const TuttiTable *first,
                            const TuttiTable *second, GError **error);
char *tutti_filter_dup_text(const TuttiFilter *self);

/* A table, and what a condition made of it. */
typedef struct {
    const TuttiTable *table; /* May be NULL. */
    guint8 *left_out;        /* The flags of the rows that fail are set. May be NULL. */
    gssize n_failed;         /* -1 where it lacks the column. */
} TuttiSifting;

/* The second table, such as a test file, is read in the units of the first. A missing cell differs
 * from every value, and is neither less nor more. Fails where neither has the column, or where the
 * value does not suit it. */
gboolean tutti_filter_sift(const TuttiFilter *self, TuttiSifting tables[2], GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TuttiFilter, tutti_filter_clear)
