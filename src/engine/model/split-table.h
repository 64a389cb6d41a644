/* The thresholds, or the levels, that an ensemble's splits on one feature ask about. Each is held
 * once, and a split names its own by rank, which keeps a node to eight bytes. Immutable.
 *
 * A row's value has a rank too: for a number, that of the first threshold that it does not exceed,
 * and for a level, its own. Ranks count from 1. */
#pragma once

#include <glib.h>

/* Of a missing value, and of a level that is not in the table. */
#define TUTTI_RANK_MISSING 0
/* A feature with more thresholds takes several tables. The last rank is kept for infinity. */
#define TUTTI_MAX_RANK 255
/* Rows are ranked and routed this many at a time, so their buffers need as much spare room. */
#define TUTTI_RANK_BATCH 256

typedef struct TuttiRankGrid TuttiRankGrid;

typedef struct {
    guint feature;
    gboolean is_category;
    guint n_values;
    double *values;           /* Thresholds or level codes, strictly ascending. */
    gboolean zero_is_missing; /* As LightGBM may have it. */

    /* These only make ranking quick. */
    TuttiRankGrid *grid;
    guint32 n_codes;
    guint32 *rank_of_code; /* The entry after the last serves every other code, -1 included. */
} TuttiSplitTable;

/* Copies `values`. */
TuttiSplitTable tutti_split_table_make(guint feature, gboolean is_category, const double *values,
                                       guint n_values);
void tutti_split_table_clear(TuttiSplitTable *self);
gsize tutti_split_table_count_bytes(const TuttiSplitTable *self);

static inline guint32
tutti_split_table_rank_level(const TuttiSplitTable *self, gint32 code)
{
    return self->rank_of_code[MIN((guint32)code, self->n_codes)];
}

/* Whether a number takes the side of missing values. */
static inline gboolean
tutti_split_table_misses(const TuttiSplitTable *self, double value)
{
    return __builtin_isnan(value) || (self->zero_is_missing && __builtin_fabs(value) <= 1e-35F);
}

/* The bytes in a set that has a bit for each rank. */
static inline gsize
tutti_split_table_set_size(const TuttiSplitTable *self)
{
    return self->n_values / 8 + 1;
}

/* These rank the values at `index`, or the first `n_rows` where that is NULL. */
void tutti_split_table_rank_numbers(const TuttiSplitTable *self, const double *numbers,
                                    const guint32 *index, gsize n_rows, guint8 *ranks);
/* Only for a table of at most TUTTI_MAX_RANK levels. */
void tutti_split_table_rank_levels(const TuttiSplitTable *self, const gint32 *codes,
                                   const guint32 *index, gsize n_rows, guint8 *ranks);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TuttiSplitTable, tutti_split_table_clear)
