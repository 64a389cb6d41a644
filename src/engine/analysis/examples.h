/* The built-in examples. Their files are compiled into the library. */
#pragma once

#include "engine/analysis/settings.h"

typedef struct {
    const char *id;              /* NULL ends the list. */
    const char *title, *summary; /* To be passed through gettext. */
    const char *panel;           /* The one that makes its point. */
    const char *data, *outputs, *target;
    TuttiTask task;
    gboolean worked;      /* Small enough to check by hand. The window has lessons instead. */
    const char *learners; /* Ids joined by commas. */
    const char *weights;  /* NAME=WEIGHT joined by commas. */
} TuttiExample;

const TuttiExample *tutti_examples(void);
const TuttiExample *tutti_example_find(const char *id, GError **error);
TuttiSettings *tutti_example_load(const TuttiExample *self, const TuttiRun *run, GError **error);
