/* The words of every note, by its code. A row stays as long as a project may hold its code. */
#pragma once

#include <glib/gi18n-lib.h>

/* Marks a singular and its plural for translation. */
#define NN_(singular, plural) singular, plural

/* Every argument is a %s, or a %1$s and so on. A NULL `code` ends a list. */
typedef struct {
    const char *code;
    const char *text, *plural;
} TuttiNoteWords;

extern const TuttiNoteWords tutti_reading_notes[], tutti_importing_notes[], tutti_training_notes[],
    tutti_validating_notes[], tutti_predicting_notes[], tutti_model_file_notes[];
