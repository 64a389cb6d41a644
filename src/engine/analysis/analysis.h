/* Settings and all that follows from them. An analysis never changes: a changed setting makes a
 * new one, which shares with the old one every stage that the change leaves alone. So a failed or
 * cancelled step cannot harm what is on screen, and threads need no locks. */
#pragma once

#include "engine/analysis/fit-cache.h"
#include "engine/analysis/settings.h"
#include "engine/base/memo.h"
#include "engine/import/join/join.h"
#include "engine/inference/comparison.h"
#include "engine/inspect/bias-variance.h"

typedef struct {
    TuttiSettings *settings;
    TuttiJoin *join;        /* Its table's rows are what "row" means everywhere. */
    TuttiPlan *plan;        /* NULL where there is no data with a truth to train on. */
    GPtrArray *trained;     /* TuttiTrained, one for each recipe. */
    GPtrArray *model_files; /* TuttiTrained, one for each of the settings' model files. */
    TuttiMember *train_mean, *last_value; /* May be NULL. */
    TuttiBiasVariance *bias_variance;     /* May be NULL. */
    GPtrArray *members; /* TuttiMember on all rows: imported, model files, trained. */
    TuttiComparison *comparison;
    GPtrArray *notes; /* Of all the above. */

    TuttiJoin *training_join; /* Of the data where a test file is scored; else `join` again. */
    GHashTable *colors;       /* A member's name to GUINT_TO_POINTER(its place in the palette). */
    TuttiPlan *fold_plan;     /* Holds the folds of the join's rows, if any. May be NULL. */
    TuttiFitCache *fits;
    TuttiMemo *memo; /* What is worked out on demand, such as explanations. */
} TuttiAnalysis;

/* Called on the computing thread with a whole analysis of the members finished so far. */
typedef void (*TuttiPartialFunc)(TuttiAnalysis *partial, gpointer user_data);

/* `previous` and `on_partial` may be NULL. In the analysis's own settings, a recipe that has an
 * imported member's name is renamed, and a long table of outputs is replaced by its parts. */
TuttiAnalysis *tutti_analysis_new(const TuttiSettings *settings, const TuttiAnalysis *previous,
                                  TuttiPartialFunc on_partial, gpointer user_data,
                                  const TuttiRun *run, GError **error);

/* The same in two steps, for a caller that checks its own options before the training. A begun
 * analysis has its joins, its plan and its members' names; the votes and weights in its settings
 * may still be changed. */
TuttiAnalysis *tutti_analysis_begin(const TuttiSettings *settings, const TuttiAnalysis *previous,
                                    const TuttiRun *run, GError **error);
gboolean tutti_analysis_finish(TuttiAnalysis *self, const TuttiAnalysis *previous,
                               TuttiPartialFunc on_partial, gpointer user_data, const TuttiRun *run,
                               GError **error);

/* The members' names, borrowed, in the order of `members`. */
GPtrArray *tutti_analysis_list_names(const TuttiAnalysis *self);

/* The title of the entry that has that name, else the name. */
const char *tutti_analysis_title(const TuttiAnalysis *self, const char *name);

/* NULL where no trained member or model file has that name. */
const TuttiTrained *tutti_analysis_find_trained(const TuttiAnalysis *self, const char *name);

/* TuttiTrained, borrowed: the model files, then the trained members. */
GPtrArray *tutti_analysis_list_fits(const TuttiAnalysis *self);

/* How the models are validated, and why. Outputs alone are TUTTI_VALIDATION_IMPORTED, unless they
 * have groups or times. Borrows from the analysis. */
TuttiValidationChoice tutti_analysis_validation(const TuttiAnalysis *self);

/* Whether a row's number means the same row in both. */
gboolean tutti_analysis_has_same_rows(const TuttiAnalysis *self, const TuttiAnalysis *other);

/* A row's id as written, else its number from 1. */
char *tutti_analysis_dup_row_name(const TuttiAnalysis *self, gsize row);

TuttiAnalysis *tutti_analysis_ref(TuttiAnalysis *self);
void tutti_analysis_unref(TuttiAnalysis *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiAnalysis, tutti_analysis_unref)
