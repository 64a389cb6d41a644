/* Lists the user's changes to the rows, each with a button that takes it back. */
#pragma once

#include "app/core/session.h"

#include <gtk/gtk.h>

void tutti_change_list_show(GtkListBox *list, TuttiSession *session);
