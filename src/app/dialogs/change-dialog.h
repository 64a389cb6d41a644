/* Asks for a column and a value: to correct a cell, or with an operator, to keep rows by. */
#pragma once

#include "app/core/session.h"

#include <gtk/gtk.h>

/* `row` is the one to correct, or -1 for a condition. `column` is where to begin, or -1. */
void tutti_change_dialog_present(GtkWidget *parent, TuttiSession *session, gssize row, int column);
