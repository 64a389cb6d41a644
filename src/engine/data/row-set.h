/* Some rows of a table, and what they have in common. Immutable once filled. */
#pragma once

#include <glib.h>

typedef struct {
    char *description; /* Translated, and worded to follow “12 rows: ”. */
    GArray *rows;      /* guint32: each once, ascending. */
} TuttiRowSet;

/* With no rows, for the caller to add. */
TuttiRowSet *tutti_row_set_new(const char *description);

static inline void
tutti_row_set_add(TuttiRowSet *self, guint32 row)
{
    g_array_append_val(self->rows, row);
}

TuttiRowSet *tutti_row_set_ref(TuttiRowSet *self);
void tutti_row_set_unref(TuttiRowSet *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiRowSet, tutti_row_set_unref)
