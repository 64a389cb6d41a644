/* Where a file gives its truth in the numbers that its model uses for classes, and the same rows
 * have the classes' names, that pairing says what the numbers mean. */
#pragma once

#include "engine/import/join/source.h"

/* A number and its class, in turn, for each of the classes in `names`; NULL unless they go one to
 * one on enough rows, and not each number to itself. `rows` leads from a row of `column` to one of
 * `names`, and may be NULL for the same rows. */
char **tutti_codes_pair(const TuttiColumn *column, const TuttiTarget *names, const guint32 *rows);

/* Replaces `numbers` with their classes, if `codes`, which may be NULL, has them all. */
gboolean tutti_codes_translate(char *const *codes, char **numbers);
