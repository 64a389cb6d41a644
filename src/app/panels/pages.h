/* A panel of several pages, each a TuttiPanel of its own, under a switcher. The view names a page
 * as "PANEL/PAGE", so tutti_session_choose_panel() and "win.show-panel" lead straight to one. */
#pragma once

#include "app/panels/panel.h"

typedef struct {
    const char *id;    /* NULL ends a table of pages. */
    const char *title; /* To be passed through gettext. */
    GType (*get_type)(void);
    gboolean (*suits)(const TuttiAnalysis *analysis); /* NULL for always, as the first must be. */
} TuttiPage;

#define TUTTI_TYPE_PAGES (tutti_pages_get_type())
G_DECLARE_FINAL_TYPE(TuttiPages, tutti_pages, TUTTI, PAGES, GtkBox)

/* `panel` and `icon` are the panel's. All three arguments before `session` must be static. */
GtkWidget *tutti_pages_new(const char *panel, const char *icon, const TuttiPage *pages,
                           TuttiSession *session);

/* The one on screen. */
TuttiPanel *tutti_pages_get_current(TuttiPages *self);
