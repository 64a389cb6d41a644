/* What every panel shares: a sentence that states the finding, the content under it, and an empty
 * state. A subclass declares its content as the children of its own template, which scroll in a
 * column. They share the first screen with the finding (first-screen.h), but for each
 * `<child type="more">`, which follows it; a `<child type="top">` stays fixed above. The chart
 * views among the children are connected to the session. A panel is refreshed only while it is on
 * screen. */
#pragma once

#include "app/core/session.h"
#include "app/core/ui.h"
#include "app/widgets/glossary.h"

#include <adwaita.h>

#define TUTTI_TYPE_PANEL (tutti_panel_get_type())
G_DECLARE_DERIVABLE_TYPE(TuttiPanel, tutti_panel, TUTTI, PANEL, AdwBin)

struct _TuttiPanelClass {
    AdwBinClass parent_class;

    /* Fills the content for a new analysis and returns TRUE, or calls tutti_panel_set_empty() and
     * returns FALSE. It also runs when a failed or cancelled change has been taken back. */
    gboolean (*show_analysis)(TuttiPanel *self, TuttiAnalysis *analysis);

    /* Optional. Runs after show_analysis() has returned TRUE, and whenever the view changes. */
    void (*show_view)(TuttiPanel *self, TuttiAnalysis *analysis, const TuttiView *view);

    /* Adds the terms that the panel uses. */
    void (*explain)(TuttiGlossary *glossary, const TuttiComparison *comparison);

    gboolean has_no_scores; /* The other panels warn under their finding of a leak. */
    gboolean states_scope;  /* It says there what the scores are for. */
};

/* Why there is nothing to show, in plain text. Without an `action` there is no button. The window
 * has "win.train" (a sensible set), "win.train-learner::ID", "win.choose-learners", "win.open",
 * "win.add-dataset", "win.add-outputs", "win.apply" and "win.export-scores". */
typedef struct {
    const char *title, *reason;
    const char *button, *action;
} TuttiEmptyState;

/* Shows or hides the panel in `holder`, which is built when it is first wanted. `icon` is shown
 * over its empty state. */
void tutti_panel_show_in(AdwBin *holder, gboolean wanted, GType (*get_type)(void), const char *icon,
                         TuttiSession *session);

TuttiSession *tutti_panel_get_session(TuttiPanel *self);

/* Plain text. `detail`, a quieter line under the finding, may be NULL. */
void tutti_panel_set_finding(TuttiPanel *self, const char *finding, const char *detail);
void tutti_panel_set_empty(TuttiPanel *self, const TuttiEmptyState *state);

/* Sets a name in the session's view, at `offset` in TuttiView, unless the panel is refreshing. */
void tutti_panel_choose(TuttiPanel *self, gsize offset, const char *name);

/* Asks where to save the chart that the user is looking at. */
void tutti_panel_export_chart(TuttiPanel *self);

/* TRUE inside show_analysis() and show_view(): a control that changes then was not moved by the
 * user, so its handler should return at once. */
gboolean tutti_panel_is_refreshing(TuttiPanel *self);
