/* Leaving out rows of the analysis on screen. */
#pragma once

#include "app/core/session.h"

#include <gtk/gtk.h>

gboolean tutti_rows_any_kept(const TuttiJoin *join, const guint32 *rows, gsize n_rows);

/* Leaves them out, or puts them back if all are out already. They may be in any order. */
void tutti_rows_toggle(GtkWidget *widget, TuttiSession *session, const guint32 *rows, gsize n_rows);
