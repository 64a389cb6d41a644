/* The known targets of each series through time, and looking back among them. */
#pragma once

#include "engine/validation/keyed.h"

/* A series at one time: its target, or the mean or commonest class where rows share that time. */
typedef struct {
    double series, time, value;
} TuttiMoment;

/* For each row of a table. `series` is NULL where all rows make one, and `target` may be NULL. */
typedef struct {
    gsize n_rows;
    const double *times, *series;
    const TuttiTarget *target;
} TuttiTimedRows;

/* A record is a GArray of TuttiMoment, by series and then by time. This one has those of `earlier`,
 * which may be NULL, and those of `rows` that come after all that their series has there. */
GArray *tutti_record_new(const GArray *earlier, const TuttiTimedRows *rows);

/* The series' latest moment before `time`, or NULL. `hint` starts at 0, and speeds up searches that
 * follow one another through the record. */
const TuttiMoment *tutti_record_look_back(const GArray *self, double series, double time,
                                          gsize *hint);

/* The usual time from one moment of a series to the next. */
double tutti_record_find_step(const GArray *self);

/* The mean or commonest class of the rows that `items` number. */
double tutti_truths_summarise(const TuttiTarget *target, const TuttiKeyed *items, gsize n_items);
