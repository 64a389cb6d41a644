/* Anything that predicts: one prediction for each row, wherever it came from. Immutable once
 * filled. */
#pragma once

#include "engine/metrics/scores.h"

typedef enum {
    TUTTI_SOURCE_BASELINE,
    TUTTI_SOURCE_IMPORTED,
    TUTTI_SOURCE_TRAINED,
    TUTTI_SOURCE_COMBINED,
} TuttiSource;

typedef struct {
    char *name; /* Unique in an analysis, and never translated. */
    TuttiSource source;
    TuttiPredictions predictions;
    gboolean is_in_sample; /* It learned from these rows, so it has no score and no vote. */
} TuttiMember;

/* Every row starts without a prediction. */
TuttiMember *tutti_member_new(const char *name, TuttiSource source, gsize n_rows, guint n_classes,
                              gboolean with_probabilities);

/* The given rows, in that order. */
TuttiMember *tutti_member_select(const TuttiMember *self, const guint32 *rows, gsize n_rows);

static inline gboolean
tutti_member_predicts(const TuttiMember *self, gsize row)
{
    return tutti_predictions_cover(&self->predictions, row);
}

/* What a member of this shape takes. */
static inline double
tutti_member_bytes(gsize n_rows, guint n_classes)
{
    return (double)n_rows * (MAX(n_classes, 1) * sizeof(double) + sizeof(gint32));
}

/* "baseline", "imported", "trained" or "combined". */
const char *tutti_source_id(TuttiSource source);

TuttiMember *tutti_member_ref(TuttiMember *self);
void tutti_member_unref(TuttiMember *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiMember, tutti_member_unref)
