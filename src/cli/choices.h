/* The options of `compare` that decide what is computed, as they were typed. */
#pragma once

#include "cli/deciding.h"

typedef struct {
    char *target, *task, *positive_class, *metric, *seed;
    char *validation, *folds, *group_by, *order_by;
    char *search;
    char **train, **tune, **set, **bias_variance;
    char **use_features, **drop_features;
    char **where, **drop_rows, **correct;
    char **leave_out, **weights;
    TuttiDecidingChoices deciding;
    char *horizon;
    gboolean log_target;
    guint32 unused; /* Fills the padding, so that the whole can be compared by its bytes. */
} TuttiChoices;

gboolean tutti_choices_any(const TuttiChoices *self);

/* All that needs no file, so that a slip is reported before any is read. */
gboolean tutti_choices_apply(const TuttiChoices *self, TuttiSettings *settings, GPtrArray *notes,
                             GError **error);

/* Whether the learners depend on the table. They are then left for the next function. */
gboolean tutti_choices_need_plan(const TuttiChoices *self);
gboolean tutti_choices_apply_learners(const TuttiChoices *self, const TuttiPlan *plan,
                                      TuttiSettings *settings, GError **error);

/* What names columns, once `settings` has its tables. */
gboolean tutti_choices_apply_columns(const TuttiChoices *self, TuttiSettings *settings,
                                     GError **error);

/* What names members, once an analysis is begun. */
gboolean tutti_choices_apply_members(const TuttiChoices *self, TuttiAnalysis *begun,
                                     GError **error);
