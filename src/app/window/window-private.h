#pragma once

#include "app/core/autosave.h"
#include "app/core/watch.h"
#include "app/lessons/lessons.h"
#include "app/window/loader.h"
#include "app/window/window.h"
#include "app/window/workspace.h"

typedef void (*TuttiWindowFunc)(TuttiWindow *self);

typedef enum {
    TUTTI_ANSWER_NONE,
    TUTTI_ANSWER_LOSE,
    TUTTI_ANSWER_KEEP,
} TuttiAnswer;

typedef void (*TuttiAnswerFunc)(TuttiWindow *self, TuttiAnswer answer);

/* What has been read and is to take the place of the open analysis. */
typedef struct {
    TuttiSettings *settings; /* Of files or an example; or else: */
    TuttiAnalysis *project;
    guint64 stamp; /* The project's. */
    TuttiView view;
    GStrv paths; /* NULL for an example or a pasted table. */
} TuttiIncoming;

struct _TuttiWindow {
    AdwApplicationWindow parent_instance;

    GtkStack *pages;
    TuttiActivity *activity;
    GMenuModel *main_menu;
    GMenu *recent_menu, *examples_menu, *lessons_menu, *undo_menu;
    TuttiWorkspace *workspace; /* NULL until something is opened. */
    TuttiWorkspace *prepared;  /* Built ahead for that moment. */
    guint preparing_id;
    GtkWidget *welcome;    /* NULL once something is opened. */
    TuttiLessons *lessons; /* NULL until one is opened. */

    TuttiSession *session;
    TuttiLoader *loader;
    guint shown_document; /* The last that has had its first analysis. */

    TuttiIncoming *incoming;   /* Waits for the question about unsaved work. */
    TuttiSettings *unmapped;   /* Waits for the mapping dialog. */
    gboolean unmapped_is_edit; /* Else it is to replace the open analysis. */

    TuttiWindowFunc after_saving; /* What the question about unsaved work held up. */

    TuttiWatch *watch;
    TuttiAutosave *autosave;
    GPtrArray *abandoned; /* TuttiRecovery: waits for the question about recovering. */
    gboolean has_files;   /* It was launched with files, so recovered work needs another window. */
};

/* window.c */
gboolean tutti_window_shows_lessons(TuttiWindow *self);

/* window-open.c */
void tutti_window_init_opening(TuttiWindow *self);
void tutti_incoming_free(gpointer incoming);

/* window-models.c */
void tutti_window_init_models(TuttiWindow *self);
void tutti_window_add_outputs(GtkWindow *window, const GPtrArray *tables,
                              const TuttiSettings *sorted);

/* window-question.c: `labels` holds a button's for each TuttiAnswer. */
void tutti_window_ask(TuttiWindow *self, const char *heading, const char *body,
                      const char *const labels[3], TuttiAnswerFunc on_answer);

/* window-recover.c */
void tutti_window_init_recovery(TuttiWindow *self);

/* window-reload.c */
void tutti_window_init_reloading(TuttiWindow *self);

/* window-undo.c */
void tutti_window_init_undo(TuttiWindow *self);

/* window-save.c */
void tutti_window_init_saving(TuttiWindow *self);

/* Calls `then` at once if nothing would be lost; else once the user has saved or discarded. */
void tutti_window_guard_unsaved(TuttiWindow *self, TuttiWindowFunc then);
