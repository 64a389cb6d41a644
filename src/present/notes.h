/* Puts the engine's notes into words. */
#pragma once

#include "engine/base/note.h"

/* In the user's language. */
char *tutti_note_dup_text(TuttiNote *note);
char *tutti_notes_join(const GPtrArray *notes, const char *separator);

/* In English, for output that programs read. */
char *tutti_note_dup_english(TuttiNote *note);
