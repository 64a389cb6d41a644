/* The table of rows, and the buttons that leave rows out and correct them. */
#pragma once

#include "app/core/session.h"

#include <gtk/gtk.h>

#define TUTTI_TYPE_ROWS_CARD (tutti_rows_card_get_type())
G_DECLARE_FINAL_TYPE(TuttiRowsCard, tutti_rows_card, TUTTI, ROWS_CARD, GtkBox)

/* After any change of the analysis or the view. Newly chosen rows scroll the page to the card. */
void tutti_rows_card_show(TuttiRowsCard *self, TuttiSession *session);
