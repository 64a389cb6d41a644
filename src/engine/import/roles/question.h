/* Where readings of a file remain that would score differently, joining fails with an error that
 * carries them, for the window to show and the command line to print. */
#pragma once

#include "engine/base/note.h"

#define TUTTI_QUESTION_ERROR (tutti_question_error_quark())

/* More would be a list to study, and any other reading can be set column by column. */
#define TUTTI_MOST_CHOICES 5

typedef struct {
    TuttiNote *summary;
    GHashTable *roles;  /* Of every column: tutti_roles_new(). */
    GHashTable *stated; /* The few of them that it takes to ask for this reading. */
    char *target;       /* The dataset's column to predict, where that is the question. */
} TuttiReadingChoice;

/* With nothing stated, for whoever builds it to fill in. */
TuttiReadingChoice *tutti_choice_new(void);
GPtrArray *tutti_choice_list_new(void);

GQuark tutti_question_error_quark(void);

/* Sets `error` to a question about the file called `label`, and returns FALSE. */
gboolean tutti_ask(GError **error, const char *label, GPtrArray *choices);

/* TuttiReadingChoice, the likeliest first; NULL where `error` is no question. */
GPtrArray *tutti_error_get_choices(const GError *error);
