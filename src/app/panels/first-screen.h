/* Gives its child the height that is in sight before scrolling, so that a panel's finding, controls
 * and main chart are seen whole. What is left over goes to the widgets with "vexpand", and charts
 * shrink where there is too little. */
#pragma once

#include <adwaita.h>

#define TUTTI_TYPE_FIRST_SCREEN (tutti_first_screen_get_type())
G_DECLARE_FINAL_TYPE(TuttiFirstScreen, tutti_first_screen, TUTTI, FIRST_SCREEN, AdwBin)

/* `sight` holds the scrolled window at whose top a TuttiFirstScreen is. */
void tutti_first_screen_follow(AdwBin *sight);
