/* Writing a file off the main thread, with progress, Cancel and a word on how it went. */
#pragma once

#include "app/widgets/activity.h"

typedef struct {
    /* Runs on another thread. */
    gboolean (*write)(gpointer input, const char *path, const TuttiRun *run, GError **error);
    GDestroyNotify free_input;

    /* Optional: runs on the main thread after a success. */
    void (*saved)(GtkWindow *window, gpointer input, const char *path);

    /* Optional: runs on the main thread after a failure, and returns whether it told the user. */
    gboolean (*failed)(GtkWindow *window, gpointer input, const GError *error);

    gboolean is_project; /* Only then may it replace the open project. */
} TuttiSaver;

/* Lets the widgets of `window` save, through the activity and the session that it holds. */
void tutti_saving_attach(GtkWindow *window, TuttiActivity *activity, TuttiSession *session);

/* In the window of `widget`. `saver` must be static. Takes `input`. */
void tutti_save(GtkWidget *widget, const TuttiSaver *saver, gpointer input, const char *path);
gboolean tutti_is_saving(GtkWindow *window);

/* TRUE while a file is being written. The window then closes afterwards, unless that fails. */
gboolean tutti_saving_puts_off_closing(GtkWindow *window);
