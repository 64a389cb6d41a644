/* The open analysis and what the panels show of it. Main thread only.
 *
 * To change a setting, edit a copy and submit it:
 *
 *     TuttiSettings *settings = tutti_session_edit(session);
 *     tutti_edit_voting(settings, name, FALSE);
 *     tutti_session_submit(session, settings);
 *
 * Signals, with no arguments unless given:
 *   "analysis-changed"  There is a new analysis, whole or of the members finished so far.
 *   "view-changed"      The view differs, or more has been measured of what it shows.
 *   "settings-changed"  The latest settings differ: submitted, or taken back after a failure.
 *   "failed" (const GError *, const TuttiSettings *, gboolean was_edit)
 *                       Those settings, submitted or meant as a replacement, gave no analysis.
 *   "computed"          The analysis is whole and newly made, unlike one that Undo brings back.
 *   "state-changed"     Busy, dirty or the project's path differs. */
#pragma once

#include "app/core/history.h"
#include "app/core/job.h"
#include "engine/analysis/analysis.h"
#include "engine/analysis/view.h"
#include "engine/data/row-set.h"

#define TUTTI_TYPE_SESSION (tutti_session_get_type())
G_DECLARE_FINAL_TYPE(TuttiSession, tutti_session, TUTTI, SESSION, GObject)

TuttiSession *tutti_session_new(void);

/* NULL until something is open. Take a reference to keep it beyond the present callback. */
TuttiAnalysis *tutti_session_get_analysis(TuttiSession *self);

const TuttiView *tutti_session_get_view(TuttiSession *self);
void tutti_session_set_view(TuttiSession *self, const TuttiView *view);
void tutti_session_show_view_again(TuttiSession *self);
void tutti_session_choose_row(TuttiSession *self, gssize row);
void tutti_session_choose_panel(TuttiSession *self, const char *id);

/* Lists these rows of the join's table in the Data panel, and goes there. Takes `rows`; NULL lists
 * all again. They count as part of the view, but are not saved. */
void tutti_session_choose_rows(TuttiSession *self, TuttiRowSet *rows);
TuttiRowSet *tutti_session_get_chosen_rows(TuttiSession *self);

/* Shows that member by itself in the Baseline panel. */
void tutti_session_choose_member(TuttiSession *self, const char *name);

/* The latest settings of the open analysis, which it may not have caught up with. Controls show
 * these. */
const TuttiSettings *tutti_session_get_settings(TuttiSession *self);
TuttiSettings *tutti_session_edit(TuttiSession *self);

/* Takes `settings`. What is being computed is cancelled and never shown. */
void tutti_session_submit(TuttiSession *self, TuttiSettings *settings);

/* For a dragged slider: results keep arriving during the drag, and the last one is the latest.
 * The drag is one step to undo. The window says when it has ended. */
void tutti_session_submit_live(TuttiSession *self, TuttiSettings *settings);
void tutti_session_end_drag(TuttiSession *self);

/* Undoes or redoes a step, even one that is still being computed. Its name is NULL where there is
 * none. */
void tutti_session_step(TuttiSession *self, TuttiDirection direction);
char *tutti_session_dup_step_name(TuttiSession *self, TuttiDirection direction);

/* The scores from before the last step; NULL where they cannot be compared with those shown. */
TuttiStandings *tutti_session_get_standings_before(TuttiSession *self);

/* Starts afresh from `settings`, which it takes. What is open stays until that has succeeded. */
void tutti_session_replace(TuttiSession *self, TuttiSettings *settings, const TuttiView *view);

/* Shows a project that was read from `path`. Takes `analysis`. */
void tutti_session_adopt(TuttiSession *self, TuttiAnalysis *analysis, const TuttiView *view,
                         const char *path, guint64 stamp);

/* Stops computing. New members that have finished stay. A change that has yet to train the earlier
 * members again is taken back, so that none is lost. */
void tutti_session_cancel(TuttiSession *self);

/* The analysis that cancelling would leave, and so the one to save. */
TuttiAnalysis *tutti_session_get_lasting(TuttiSession *self);
const TuttiJob *tutti_session_get_job(TuttiSession *self);

/* Whether the analysis has yet to catch up with the settings. */
gboolean tutti_session_is_busy(TuttiSession *self);

/* Whether members have been asked for that the analysis does not have yet. */
gboolean tutti_session_is_training(TuttiSession *self);

/* Whether closing would lose work. */
gboolean tutti_session_is_dirty(TuttiSession *self);

/* A NULL `saved` stands for an analysis that the session no longer has. */
void tutti_session_mark_saved(TuttiSession *self, const TuttiAnalysis *saved, const char *path,
                              guint64 stamp);
const char *tutti_session_get_project_path(TuttiSession *self);

/* The version of that project that was last opened or saved. */
guint64 tutti_session_get_stamp(TuttiSession *self);

/* A number that changes whenever something else is opened. */
guint tutti_session_get_document(TuttiSession *self);

/* The project's name, else the first file's, without its extension. */
char *tutti_session_dup_name(TuttiSession *self);
