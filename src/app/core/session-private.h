#pragma once

#include "app/core/session.h"

struct _TuttiSession {
    GObject parent_instance;

    TuttiAnalysis *analysis;
    TuttiAnalysis *settled; /* The last one that was not partial, to go back to. */
    TuttiSettings *latest;
    TuttiHistory *history; /* NULL until something is open. */
    TuttiView view;
    TuttiRowSet *chosen_rows;

    TuttiJob *job;
    gboolean live;      /* Whether the running step is part of a drag. */
    gboolean retracing; /* Whether it is an undo or a redo. */
    gboolean replacing; /* Whether it is to replace what is open, and has shown nothing yet. */
    gboolean dirty, settled_dirty;
    char *project_path;
    guint64 stamp;
    guint n_documents;
};
