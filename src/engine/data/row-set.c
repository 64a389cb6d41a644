#include "engine/data/row-set.h"

TuttiRowSet *
tutti_row_set_new(const char *description)
{
    TuttiRowSet *self = g_atomic_rc_box_new(TuttiRowSet);

    *self = (TuttiRowSet){g_strdup(description), g_array_new(FALSE, FALSE, sizeof(guint32))};
    return self;
}

TuttiRowSet *
tutti_row_set_ref(TuttiRowSet *self)
{
    return g_atomic_rc_box_acquire(self);
}

static void
set_clear(gpointer data)
{
    TuttiRowSet *self = data;

    g_free(self->description);
    g_array_unref(self->rows);
}

void
tutti_row_set_unref(TuttiRowSet *self)
{
    g_atomic_rc_box_release_full(self, set_clear);
}
