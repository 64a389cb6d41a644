/* What every learner is trained on and scored on. Immutable. */
#pragma once

#include "engine/base/run.h"
#include "engine/data/dataset.h"
#include "engine/data/folds.h"
#include "engine/validation/choice.h"

/* Why a column is a feature or is not. */
typedef enum {
    TUTTI_USE_FEATURE,
    TUTTI_USE_GIVES_AWAY, /* A feature, but by itself it nearly tells the target. */
    TUTTI_USE_TARGET,
    TUTTI_USE_SWITCHED_OFF,
    TUTTI_USE_ROW_NUMBER,
    TUTTI_USE_ID,
    TUTTI_USE_FREE_TEXT,
    TUTTI_USE_CONSTANT,
    TUTTI_USE_GROUPS,         /* The folds are grouped by it. */
    TUTTI_USE_TARGET_AGAIN,   /* The target in other words, or its logarithm. */
    TUTTI_USE_PART_OF_TARGET, /* With one other column it makes up the target exactly. */
    TUTTI_USE_KEPT_PART,      /* The same, but a feature. */
} TuttiUse;

gboolean tutti_use_is_feature(TuttiUse use);
const char *tutti_use_describe(TuttiUse use);

typedef struct {
    TuttiTable *table;
    TuttiTarget *target; /* Of `table`. */
    int target_column;   /* In `table`, or -1. */
    TuttiTable *test; /* With `test_target`, which has the same classes: train once, score here. */
    TuttiTarget *test_target;
    TuttiValidation validation;
    guint n_folds;
    const char *fold_column;   /* The groups or the times. NULL with ORDERED is the file's order. */
    const gint32 *given_folds; /* From an imported fold column; replaces shuffled folds. */
    guint n_given_folds;
    const gint32 *originals;     /* For each row, the first of its repeats. May be NULL. */
    gboolean folds_only;         /* Nothing will be trained, so no column is a feature. */
    GHashTable *feature_choices; /* Column name to GINT_TO_POINTER(on or off). May be NULL. */
    guint64 seed;
    guint horizon; /* Under time order, earlier targets from so many steps back are features. */
} TuttiPlanRequest;

typedef struct TuttiPast TuttiPast;

typedef struct {
    TuttiPlanRequest request;
    TuttiValidationChoice choice;
    TuttiUse *uses; /* For each column of the table. */
    guint n_columns;
    TuttiSchema *schema;
    TuttiDataset *train;  /* May have no features; training then says so. */
    TuttiDataset *scored; /* The test file's, else `train` again. */
    TuttiFolds *folds;    /* Of `train`; NULL with a test file, or `folds_only` and shuffled. */
    guint8 *copied;       /* Flags the test rows that copy training rows. May be NULL. */
    guint64 seed;
    GPtrArray *notes;

    gboolean is_for_file;  /* Nothing is trained: `train` and `scored` are both the scored rows. */
    gboolean is_in_sample; /* And the file's model learned from those. */
    TuttiPast *past;       /* The schema's deriver; NULL without a horizon or a time order. */
} TuttiPlan;

TuttiPlan *tutti_plan_new(const TuttiPlanRequest *request, const TuttiRun *run, GError **error);
/* For a model that comes trained, with the features of `schema`. `notes` may be NULL. */
TuttiPlan *tutti_plan_new_for_file(const TuttiPlanRequest *request, TuttiSchema *schema,
                                   GPtrArray *notes, GError **error);

/* The folds that the training rows have, or would have without a test file. */
TuttiFolds *tutti_plan_dup_training_folds(const TuttiPlan *self, const TuttiRun *run,
                                          GError **error);

/* Whether the plan is what `request` asks for. Targets are compared by content, so that adding a
 * file of outputs retrains nothing. */
gboolean tutti_plan_answers(const TuttiPlan *self, const TuttiPlanRequest *request);

TuttiPlan *tutti_plan_ref(TuttiPlan *self);
void tutti_plan_unref(TuttiPlan *self);

/* One training run: a fold, or the only fit with a test file. Ordered folds have one split fewer
 * than folds, since nothing precedes the first. */
typedef struct {
    guint fold;
    TuttiRows train;    /* Of the plan's `train`. */
    TuttiRows held_out; /* Of the plan's `scored`. */
    guint64 seed;       /* Of every fit on this split, whatever the recipe. */
} TuttiSplit;

/* All the training rows that have a truth, as a split that holds none out. */
TuttiSplit tutti_plan_whole(const TuttiPlan *self);

guint tutti_plan_n_splits(const TuttiPlan *self);
TuttiSplit tutti_plan_split(const TuttiPlan *self, guint index);
void tutti_split_clear(TuttiSplit *self);

/* For project files: keeps the uses and the folds, so that later releases need not guess alike. */
GVariant *tutti_plan_to_variant(const TuttiPlan *self);
TuttiPlan *tutti_plan_from_variant(GVariant *variant, const TuttiPlanRequest *request,
                                   GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiPlan, tutti_plan_unref)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TuttiSplit, tutti_split_clear)
