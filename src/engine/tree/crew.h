/* Threads for steps that last microseconds. An OpenMP barrier waits for every thread, so that with
 * hundreds of steps a tree, one busy core makes training ten times slower than on a single thread.
 * A crew's leader instead does itself whatever no helper has begun. */
#pragma once

#include <glib.h>

typedef void (*TuttiTaskFunc)(gpointer data, guint task);

/* Calls `work`, with helpers standing by for the tasks that it runs. */
void tutti_crew_lead(guint n_threads, void (*work)(gpointer data), gpointer data);

/* Runs the tasks, and returns when all are done. Under tutti_crew_lead() they are shared among up
 * to `n_threads` threads, each taking the same stretch of them every time if it can. */
void tutti_tasks_run(guint n_threads, guint n_tasks, TuttiTaskFunc func, gpointer data);
