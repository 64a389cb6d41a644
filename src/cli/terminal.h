/* Text for people. Whatever came from a file is printed without its control characters. */
#pragma once

#include "engine/base/run.h"

#include <stdio.h>

/* Makes g_print() write UTF-8 under every locale. */
void tutti_terminal_init(void);

/* A line on standard output; nothing where `text` is NULL. Takes `text`. */
void tutti_terminal_say(char *text);

/* A line on standard error. */
void tutti_terminal_tell(const char *lead, const char *text);
void tutti_terminal_tell_notes(const GPtrArray *notes);

/* Shows its progress if standard error is a terminal. */
TuttiRun tutti_terminal_run(void);

/* Cells in columns. `sides` has `l` or `r` for each column. */
typedef struct TuttiGrid TuttiGrid;

TuttiGrid *tutti_grid_new(const char *sides);
void tutti_grid_add(TuttiGrid *self, const char *cell);
void tutti_grid_add_row(TuttiGrid *self, ...) G_GNUC_NULL_TERMINATED;
void tutti_grid_append_to(const TuttiGrid *self, const char *indent, GString *out);
void tutti_grid_print(const TuttiGrid *self);
void tutti_grid_free(TuttiGrid *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiGrid, tutti_grid_free)
