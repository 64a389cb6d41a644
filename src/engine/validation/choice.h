/* Which validation the data calls for, and why. */
#pragma once

#include "engine/base/note.h"

typedef enum {
    TUTTI_VALIDATION_SHUFFLED,
    TUTTI_VALIDATION_GROUPED,
    TUTTI_VALIDATION_ORDERED,
    TUTTI_VALIDATION_AUTO,     /* Only in settings: whichever the data calls for. */
    TUTTI_VALIDATION_IMPORTED, /* Only in a choice, as is the next. */
    TUTTI_VALIDATION_TEST,
} TuttiValidation;

/* The columns that together name a series of a panel; -1 where there are fewer. */
typedef struct {
    int columns[2];
} TuttiSeries;

#define TUTTI_NO_SERIES ((TuttiSeries){{-1, -1}})

/* Columns are -1 where there is none. */
typedef struct {
    TuttiValidation kind;
    int column;          /* The groups, or the first of the times. */
    TuttiNote *evidence; /* NULL where the user chose. */

    /* What time order and grouped folds would go by: the runners-up. */
    int time_column, group_column;

    gboolean with_last_value;
    TuttiSeries series;
} TuttiValidationChoice;

/* "shuffled", "grouped", "time", "auto", "imported" or "test". */
const char *tutti_validation_id(TuttiValidation kind);
