/* Mends every label, button, row and list of choices in the program, those inside GTK's and
 * libadwaita's own widgets too, as each is first shown. */
#pragma once

#include <gtk/gtk.h>

void tutti_amend_widgets(void);

/* Korean puts spaces between words, but Pango would break a line after any syllable. NULL where
 * `text` has no Korean. */
PangoAttrList *tutti_korean_words_whole(const char *text);
