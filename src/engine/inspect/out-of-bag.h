/* Which training rows are new to a member of a bagged model. A row is not, if the member drew a
 * copy of it or another row of its subject. */
#pragma once

#include "engine/validation/plan.h"

typedef struct {
    TuttiRows training;
    TuttiFolds *folds; /* May be NULL. */
    guint8 *undrawn;   /* For each training row: whether some member never drew it, */
    guint8 *unknown;   /* and whether it was new to some member. */
} TuttiOutOfBag;

TuttiOutOfBag tutti_out_of_bag_new(const TuttiPlan *plan, TuttiRows training, const TuttiRun *run);

/* Takes one member's draws of each training row, and flags the rows that are new to it. */
guint8 *tutti_out_of_bag_add(TuttiOutOfBag *self, const guint32 *draws);

/* FALSE where the members so far have seen every row's neighbours in time, or where so many rows
 * were new to none that the rest would not stand for the table. */
gboolean tutti_out_of_bag_is_fair(const TuttiOutOfBag *self);
void tutti_out_of_bag_clear(TuttiOutOfBag *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TuttiOutOfBag, tutti_out_of_bag_clear)
