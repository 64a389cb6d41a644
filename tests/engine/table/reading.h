#pragma once

#include "engine/table/read.h"

TuttiTable *reading_try(const char *text, const TuttiReadOptions *options, int n_threads,
                        GError **error);

/* Fails the test unless `text` reads. */
TuttiTable *reading_of(const char *text);

/* A column's cells as text, with | between them. */
char *reading_cells(const TuttiColumn *column);
