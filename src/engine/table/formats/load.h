/* From a file of any format to the text of its table, in the book's source. A book that only lists
 * its sheets gets no text. */
#pragma once

#include "engine/table/formats/book.h"

gboolean tutti_book_load_path(TuttiBook *self, const char *path, GError **error);
gboolean tutti_book_load_bytes(TuttiBook *self, GBytes *bytes, GError **error);
