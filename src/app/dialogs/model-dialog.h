/* Asks what a model file's classes or features are, in the model's own order. */
#pragma once

#include "engine/import/boosters/question.h"

#include <adwaita.h>

/* `answer` is the model file with what was chosen. */
typedef void (*TuttiModelAnswerFunc)(GtkWindow *parent, const TuttiModelFile *answer);

/* `reason` may be NULL. */
void tutti_model_dialog_present(GtkWindow *parent, TuttiModelTopic topic,
                                const TuttiModelQuestion *question, const char *reason,
                                TuttiModelAnswerFunc on_answer);
