/* The costs, the number of rows or the threshold by which rows are acted on. What is typed takes
 * effect at once. */
#pragma once

#include "app/core/session.h"

#include <gtk/gtk.h>

#define TUTTI_TYPE_POLICY_CARD (tutti_policy_card_get_type())
G_DECLARE_FINAL_TYPE(TuttiPolicyCard, tutti_policy_card, TUTTI, POLICY_CARD, GtkGrid)

/* Shows the session's latest settings. `threshold` and `n_acted` are what they come to for the
 * model on screen. */
void tutti_policy_card_show(TuttiPolicyCard *self, TuttiSession *session, double threshold,
                            guint64 n_acted);
