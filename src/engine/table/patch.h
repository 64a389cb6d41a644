/* A patch is a table that differs from its base in a few cells, and borrows all the rest. */
#pragma once

#include "engine/table/table.h"

/* The same as `base`, for its maker to correct. */
TuttiTable *tutti_patch_new(TuttiTable *base);

/* One more column, of numbers or else of these NULL-terminated levels, for the maker to fill. It
 * moves when the next is added. */
TuttiColumn *tutti_patch_add_column(TuttiTable *self, const char *name, const char *const *levels);

/* Puts what the user typed in the cell. */
gboolean tutti_patch_correct(TuttiTable *self, guint column, gsize row, const char *text,
                             GError **error);

/* `table`, without the categories that only the flagged rows have. Those cells become missing. */
TuttiTable *tutti_patch_new_without_levels(TuttiTable *table, const guint8 *left_out);

/* What it is a patch of, or else itself. */
const TuttiTable *tutti_table_get_unpatched(const TuttiTable *self);

/* Whether both are one table, or equal patches of one. Either may be NULL. */
gboolean tutti_patches_are_equal(const TuttiTable *a, const TuttiTable *b);

/* In name, type and values. Both have the same number of rows. */
gboolean tutti_columns_are_equal(const TuttiColumn *a, const TuttiColumn *b);
