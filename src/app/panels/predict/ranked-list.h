/* Where there are no new rows, the data's own can be ranked by their held-out predictions. */
#pragma once

#include <gtk/gtk.h>

/* Asks where to save that list, for the entry that the Predict panel shows. `page` is a TuttiPanel.
 */
void tutti_page_export_ranked(GtkWidget *page);
