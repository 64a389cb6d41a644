/* Which new rows are unlike the training rows, and why; and in which columns they differ as a
 * whole. Immutable. */
#pragma once

#include "engine/model/member.h"
#include "engine/validation/plan.h"

typedef enum {
    TUTTI_REASON_NEGATIVE, /* The answer is, and the target never was. */
    TUTTI_REASON_OUT_OF_RANGE,
    TUTTI_REASON_NEW_CATEGORY,
    TUTTI_REASON_GAP,
    TUTTI_REASON_BEYOND_HORIZON,
} TuttiReasonKind;

typedef struct {
    TuttiReasonKind kind;
    gboolean is_date;
    const TuttiColumn *column; /* Of the new table; NULL where no one column is at fault. */
    double min, max;           /* The training rows' range; of dates, in seconds. */
} TuttiReason;

typedef struct {
    guint8 *marked; /* For each new row. */
    gsize n_marked, n_negative;
    GPtrArray *drifted; /* The names of columns, the most changed first. */

    /* Private. */
    TuttiDataset *fresh;
    TuttiMember *answers; /* NULL where they may be negative. */
    GArray *watched;
    guint8 *beyond; /* For each new row; NULL where earlier targets are no features. */
} TuttiNovelty;

/* `fresh` holds the plan's features for the rows that `answers` are for; where it is NULL, so may
 * `plan` be, and only the answers are looked at. `target` is the training rows'. */
TuttiNovelty *tutti_novelty_new(const TuttiPlan *plan, TuttiDataset *fresh,
                                const TuttiTarget *target, TuttiMember *answers,
                                const TuttiRun *run, GError **error);
void tutti_novelty_free(TuttiNovelty *self);

/* How many reasons a row has. The first `most` are put in `reasons`. */
guint tutti_novelty_list_reasons(const TuttiNovelty *self, gsize row, TuttiReason *reasons,
                                 guint most);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiNovelty, tutti_novelty_free)
