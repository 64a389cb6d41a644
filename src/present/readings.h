/* Says how each file of outputs was read: its truth, its models and how its rows were matched. */
#pragma once

#include "engine/analysis/analysis.h"

/* What was decided about one file. The strings are borrowed from the analysis. */
typedef struct {
    const char *file;
    const char *truth, *id; /* Columns; NULL where it has none. */
    const TuttiFileReading *decided;
    GPtrArray *models;  /* The names of its members. */
    GPtrArray *columns; /* For each of them, a GPtrArray of its columns' names. */
} TuttiShownReading;

/* Of the analysis's `file`th outputs. */
TuttiShownReading tutti_shown_reading(const TuttiAnalysis *analysis, guint file);
void tutti_shown_reading_clear(TuttiShownReading *self);

/* A few sentences, with `separator` between them. */
char *tutti_describe_reading(const TuttiAnalysis *analysis, guint file, const char *separator);

/* A phrase about all the files, such as `Truth “y” · by id`. */
char *tutti_summarise_readings(const TuttiAnalysis *analysis);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TuttiShownReading, tutti_shown_reading_clear)
