/* A table of a few rows that a study singles out, with their features, linked to the row that is
 * chosen everywhere. */
#pragma once

#include "app/core/session.h"

#include <gtk/gtk.h>

#define TUTTI_TYPE_ROW_LIST (tutti_row_list_get_type())
G_DECLARE_FINAL_TYPE(TuttiRowList, tutti_row_list, TUTTI, ROW_LIST, GtkBox)

/* The training rows that weigh most after an AdaBoost round. */
void tutti_row_list_show_heaviest(TuttiRowList *self, TuttiSession *session, TuttiStudy *study,
                                  guint round);

/* The held-out rows that a bagged model's members disagree on most. */
void tutti_row_list_show_disputed(TuttiRowList *self, TuttiSession *session, TuttiStudy *study);
