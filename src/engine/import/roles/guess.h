/* Which column of a table is its id. */
#pragma once

#include "engine/data/target.h"
#include "engine/import/roles/conventions.h"
#include "engine/import/roles/sketch.h"

/* Whether the column is an index that only counts the rows, from 0 or 1. */
gboolean tutti_column_is_position(const TuttiTable *table, guint column);

/* Whether the column is a data frame's index: the first, with no name of its own. */
gboolean tutti_column_is_index(const TuttiTable *table, guint column);

/* Whether the values are whole numbers, dates or text, and never repeat. */
gboolean tutti_column_is_unique(const TuttiColumn *column);

/* -1 for none. `taken` marks the columns to pass over, and may be NULL. */
int tutti_guess_id(const TuttiTable *table, const gboolean *taken);
gboolean tutti_column_could_be_id(const TuttiTable *table, guint column);

/* By name, else by number from 1. */
int tutti_table_find_name_or_number(const TuttiTable *table, const char *text);
