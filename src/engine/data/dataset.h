/* What learners see: features and a target. Nothing here is fitted, so one dataset serves every
 * fold. Immutable once built. */
#pragma once

#include "engine/data/schema.h"
#include "engine/data/target.h"

typedef struct {
    char *name;
    const double *numbers; /* NaN where missing; NULL for a category. */
    const gint32 *codes;   /* -1 where missing or unknown; NULL for a number. */
    guint n_levels;
    const char *const *levels;
    const char *column; /* The name of the column it comes from; NULL in generated data. */
    TuttiDatePart date_part;
} TuttiFeature;

typedef struct {
    gsize n_rows;
    guint n_features;
    TuttiFeature *features;
    TuttiTarget *target; /* May be NULL in a dataset that is only predicted. */

    /* These keep alive what the features point to. The first two may be NULL. */
    TuttiTable *table;
    TuttiSchema *schema;
    GPtrArray *storage;
} TuttiDataset;

/* Some of a dataset's rows, each once, ascending. */
typedef struct {
    const guint32 *index; /* NULL for rows 0 to n - 1. */
    gsize n;
} TuttiRows;

static inline gsize
tutti_rows_at(TuttiRows rows, gsize position)
{
    return rows.index != NULL ? rows.index[position] : position;
}

/* `used` has a flag for each column. Numbers are not copied. A date gives several features. */
TuttiDataset *tutti_dataset_new(TuttiTable *table, const gboolean *used, TuttiTarget *target,
                                GError **error);

/* In generated data, each feature stands for a column with no name. */
TuttiSchema *tutti_dataset_dup_schema(const TuttiDataset *self);

/* The features of `schema`, taken from another table. Columns and categories are matched by name.
 * `target` may be NULL. */
TuttiDataset *tutti_dataset_new_matched(TuttiSchema *schema, TuttiTable *table, TuttiTarget *target,
                                        GPtrArray *notes, GError **error);

/* The features of `part`, out of a dataset that has those of `whole`, a union that includes it. The
 * dataset must outlive the result. */
TuttiDataset *tutti_dataset_new_part(const TuttiDataset *self, const TuttiSchema *whole,
                                     TuttiSchema *part);

/* Matches the truth of a test file, which has just been filled from its `column`. `first` is
 * the column of the `training` truth, which lists the same classes. */
gboolean tutti_target_match(TuttiTarget *self, const TuttiTable *table, const TuttiColumn *column,
                            const TuttiTarget *training, const TuttiColumn *first, GPtrArray *notes,
                            GError **error);

/* For generated data: the caller fills `features`, with names to be freed and arrays that outlive
 * the dataset or that it passes to tutti_dataset_keep(), which frees them with g_free(). */
TuttiDataset *tutti_dataset_new_empty(gsize n_rows, guint n_features, TuttiTarget *target);
gpointer tutti_dataset_keep(TuttiDataset *self, gpointer memory);

TuttiDataset *tutti_dataset_ref(TuttiDataset *self);
void tutti_dataset_unref(TuttiDataset *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiDataset, tutti_dataset_unref)
