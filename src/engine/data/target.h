/* The truth that predictions are scored against. Immutable once filled. */
#pragma once

#include "engine/data/task.h"

#include <math.h>

/* Of two classes: what it costs to pass over a row of the positive one, and to act on a row of the
 * other. Both are 0 where they are not known. */
typedef struct {
    double miss, false_alarm;
} TuttiCosts;

typedef struct {
    char *name;
    TuttiTask task;
    gsize n_rows;
    gsize n_known;      /* Rows with a truth: 0 for files that hold only predictions. */
    double *values;     /* Regression: NaN where unknown. */
    gint32 *classes;    /* Classification: -1 where unknown. */
    guint n_classes;    /* 0 for regression. */
    char **class_names; /* NULL-terminated, in tutti_label_compare() order. */

    /* For two classes. Only a comparison's target has these, and selections of it. */
    gboolean first_is_positive;
    TuttiCosts costs;
} TuttiTarget;

/* Every row starts unknown; the caller fills the rows and `n_known`. NULL `class_names` means
 * regression. */
TuttiTarget *tutti_target_new(const char *name, gsize n_rows, const char *const *class_names);
TuttiTarget *tutti_target_from_column(const TuttiColumn *column, TuttiTask task, GError **error);

/* The given rows, in that order, with the same classes. */
TuttiTarget *tutti_target_select(const TuttiTarget *self, const guint32 *rows, gsize n_rows);

/* All the rows, of which only the given ones are still known. NULL `rows` are the first ones. */
TuttiTarget *tutti_target_keep_only(const TuttiTarget *self, const guint32 *rows, gsize n_rows);

static inline gboolean
tutti_target_is_known(const TuttiTarget *self, gsize row)
{
    return self->task == TUTTI_TASK_REGRESSION ? !isnan(self->values[row])
                                               : self->classes[row] >= 0;
}

/* Of two classes, the one that is acted on. */
static inline guint
tutti_target_positive(const TuttiTarget *self)
{
    return !self->first_is_positive;
}

TuttiTarget *tutti_target_ref(TuttiTarget *self);
void tutti_target_unref(TuttiTarget *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiTarget, tutti_target_unref)
