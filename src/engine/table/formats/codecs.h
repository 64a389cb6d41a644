/* The codecs are a library of their own, loaded when a file first needs one: linking what they
 * use would slow every start by two fifths. */
#pragma once

#include "engine/base/run.h"

/* The type of tutti_codec_write_xlsx(). A reader's is in book.h. */
typedef GBytes *(*TuttiWorkbookFunc)(const GString *csv, const TuttiRun *run, GError **error);

/* The function of that name, or NULL if the library is not installed. */
GCallback tutti_codecs_find(const char *name, GError **error);
