/* The states that the open work has been in, for undo and redo. A state is whole settings, so a new
 * kind of edit needs nothing here. States near the present one keep their analyses too, as far as
 * memory allows, and are then shown again with no computing.
 *
 * A step counts from the moment it is asked for, but is tentative until tutti_history_settle() or
 * tutti_history_give_up(). Main thread only. */
#pragma once

#include "engine/analysis/standings.h"

#define TUTTI_MOST_STEPS 200

typedef enum {
    TUTTI_UNDO = -1,
    TUTTI_REDO = 1,
} TuttiDirection;

typedef struct TuttiHistory TuttiHistory;

/* Its one state counts as saved. */
TuttiHistory *tutti_history_new(const TuttiSettings *settings);
void tutti_history_free(TuttiHistory *self);

/* Changes that are `live` make one step, until tutti_history_end_drag() or any other step. */
void tutti_history_push(TuttiHistory *self, const TuttiSettings *settings, gboolean live);
void tutti_history_end_drag(TuttiHistory *self);

/* The settings `offset` steps from the present ones, or NULL. */
const TuttiSettings *tutti_history_peek(const TuttiHistory *self, int offset);

/* Returns the analysis of the state that it reaches, borrowed, or NULL where none is kept. */
TuttiAnalysis *tutti_history_move(TuttiHistory *self, TuttiDirection direction);

/* The present state has led to `analysis`. A step that changed nothing is dropped. The other states
 * keep about `budget` bytes besides. */
void tutti_history_settle(TuttiHistory *self, TuttiAnalysis *analysis, double budget);

/* Takes back the tentative steps, which `failed` or were cancelled. Where some of their work is
 * left in `standing`, that makes one step. */
void tutti_history_give_up(TuttiHistory *self, gboolean failed, TuttiAnalysis *standing,
                           double budget);

/* The state of `saved`, if any, is from now on the only saved one. */
void tutti_history_mark_saved(TuttiHistory *self, const TuttiAnalysis *saved);
gboolean tutti_history_is_saved(const TuttiHistory *self);

/* The scores from before the step that led to `shown`; NULL where they cannot be compared. */
TuttiStandings *tutti_history_get_standings_before(const TuttiHistory *self,
                                                   const TuttiAnalysis *shown);
