/* Where the evidence does not show what a model file's classes or features are, binding it fails
 * with an error that carries the question. */
#pragma once

#include "engine/import/boosters/model-file.h"

#define TUTTI_MODEL_QUESTION_ERROR (tutti_model_question_error_quark())

/* The error's code. */
typedef enum {
    TUTTI_ASK_CLASSES,
    TUTTI_ASK_COLUMNS,
} TuttiModelTopic;

typedef struct {
    TuttiModelFile *guess; /* With the likeliest answer in its `classes` or `columns`. */
    char **options;        /* What the answer is made of. */
} TuttiModelQuestion;

GQuark tutti_model_question_error_quark(void);

/* Copies both, and returns FALSE. */
gboolean tutti_ask_about_model(GError **error, TuttiModelTopic topic, const TuttiModelFile *guess,
                               char **options);

/* NULL where `error` is of another kind. */
const TuttiModelQuestion *tutti_error_get_model_question(const GError *error);
