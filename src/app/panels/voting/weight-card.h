/* A slider for each voter, which together set the `manual` combiner. */
#pragma once

#include "app/core/session.h"

#include <gtk/gtk.h>

#define TUTTI_TYPE_WEIGHT_CARD (tutti_weight_card_get_type())
G_DECLARE_FINAL_TYPE(TuttiWeightCard, tutti_weight_card, TUTTI, WEIGHT_CARD, GtkBox)

/* Shows the present analysis and settings of `session`, which must outlive the card. */
void tutti_weight_card_show(TuttiWeightCard *self, TuttiSession *session);
