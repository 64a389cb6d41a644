/* How SPSS, Stata and SAS count dates, which only a variable's display format tells. */
#pragma once

#include "engine/table/formats/cells.h"

typedef struct TuttiCalendar TuttiCalendar;

/* `program` is the id of a file format. NULL for a format of plain numbers. */
const TuttiCalendar *tutti_calendar_find(const char *program, const char *display_format);

void tutti_calendar_add(const TuttiCalendar *self, TuttiGrid *grid, TuttiPlace place, double value);
