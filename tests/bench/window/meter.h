/* Times the main loop and the window's frames from outside the application's code. */
#pragma once

#include "app/core/session.h"

#include <gtk/gtk.h>

/* In milliseconds. */
typedef struct {
    double shown;   /* Until the frame with the last new analysis; NaN if none came. */
    double scored;  /* Until the first frame with a model's score; 0 if none came. */
    double stopped; /* Until no other thread was at work. */
    double done;    /* Until the frame after that. */

    /* The main thread's own time. */
    double longest_turn;
    double busy, rendering; /* In all turns, and in GTK's renderer alone. */
    guint n_frames;
} Reading;

/* With `cpu_time`, the main thread's own time leaves out its waits, as for a busy processor. */
void meter_attach(GtkWindow *window, TuttiSession *session, gboolean cpu_time);

/* From now on, `shown` ends with the first frame in which this table view lists its rows anew. */
void meter_watch_table(gpointer table);

void meter_start(void);

/* Runs the main loop until no work has begun for `quiet_ms`. */
Reading meter_finish(guint quiet_ms);

/* Runs the main loop for that long. */
void meter_wait(guint ms);
