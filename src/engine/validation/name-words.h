/* The words in a column's name. */
#pragma once

#include "engine/table/table.h"

/* In lower case: "PatientID" and "patient_id" give "patient" and "id". None for a made-up name. */
GStrv tutti_name_words(const TuttiColumn *column);

/* `list` has a space before and after each entry. Korean compounds have no gaps, so a Korean entry
 * also matches the end of a word. Gives the length of the longest match, or 0. */
gsize tutti_word_match(const char *word, const char *list);

gboolean tutti_words_have(GStrv words, const char *list);
