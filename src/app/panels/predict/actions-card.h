/* The confusion matrix of acting on some rows, with its precision, recall and cost. */
#pragma once

#include "engine/inference/comparison.h"
#include "engine/metrics/actions.h"

#include <gtk/gtk.h>

#define TUTTI_TYPE_ACTIONS_CARD (tutti_actions_card_get_type())
G_DECLARE_FINAL_TYPE(TuttiActionsCard, tutti_actions_card, TUTTI, ACTIONS_CARD, GtkGrid)

void tutti_actions_card_show(TuttiActionsCard *self, const TuttiComparison *comparison,
                             TuttiActions actions);
