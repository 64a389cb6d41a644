/* A member with its tick, its colour, its score and its menu. */
#pragma once

#include "app/core/session.h"

#include <adwaita.h>

#define TUTTI_TYPE_MEMBER_ROW (tutti_member_row_get_type())
G_DECLARE_FINAL_TYPE(TuttiMemberRow, tutti_member_row, TUTTI, MEMBER_ROW, GtkListBoxRow)

/* The row edits `session`, which must outlive it. */
GtkWidget *tutti_member_row_new(TuttiSession *session, const char *name);

/* `entry` is the row’s own among the single members of the session’s analysis. */
void tutti_member_row_show(TuttiMemberRow *self, const TuttiEntry *entry);
const char *tutti_member_row_get_name(TuttiMemberRow *self);

/* Shows the entry's title, and its id in a tooltip. */
void tutti_label_show_title(GtkLabel *label, const TuttiEntry *entry);
