/* The arithmetic of each rule on one row. */
#pragma once

#include "engine/inspect/ballot.h"

#include <gtk/gtk.h>

#define TUTTI_TYPE_BALLOT_CARD (tutti_ballot_card_get_type())
G_DECLARE_FINAL_TYPE(TuttiBallotCard, tutti_ballot_card, TUTTI, BALLOT_CARD, GtkBox)

void tutti_ballot_card_show(TuttiBallotCard *self, const TuttiBallot *ballot, const char *row_name);
