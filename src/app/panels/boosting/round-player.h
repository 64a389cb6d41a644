/* A slider over boosting rounds, with play and step.
 *
 * Signal "round-chosen" (no arguments): the user, or playing, moved to another round. */
#pragma once

#include <gtk/gtk.h>

#define TUTTI_TYPE_ROUND_PLAYER (tutti_round_player_get_type())
G_DECLARE_FINAL_TYPE(TuttiRoundPlayer, tutti_round_player, TUTTI, ROUND_PLAYER, GtkBox)

/* Rounds count from 1. Emits nothing. */
void tutti_round_player_show(TuttiRoundPlayer *self, guint round, guint n_rounds, guint best);
guint tutti_round_player_get_round(TuttiRoundPlayer *self);
void tutti_round_player_pause(TuttiRoundPlayer *self);
