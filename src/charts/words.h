#pragma once

#include <pango/pango.h>

/* Pango breaks Korean between any two syllables, where readers expect whole words. NULL where
 * `text` has no Korean. */
PangoAttrList *tutti_korean_words_whole(const char *text);
