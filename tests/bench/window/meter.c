#include "meter.h"

#include <time.h>

/* A frame that begins later than this after the work has ended is not showing its result. */
#define FRAME_INTERVAL_MS 20
#define WAKE_MS 10

static Reading reading;
static clockid_t own_clock;
static double started, frame_began;        /* On the wall clock. */
static double turn_began, rendering_began; /* On the main thread's own. */
static gboolean analysis_unshown, work_unshown, has_score;
static guint64 n_turns;
static gboolean watches_table, rows_unshown;

static double
now(clockid_t clock)
{
    struct timespec time;

    clock_gettime(clock, &time);
    return time.tv_sec * 1e3 + time.tv_nsec / 1e6;
}

static double
elapsed(void)
{
    return now(CLOCK_MONOTONIC) - started;
}

/* A turn is what the main loop does between two polls. */
static int
timed_poll(GPollFD *fds, guint n_fds, int timeout)
{
    double turn = now(own_clock) - turn_began;
    int n_ready = g_poll(fds, n_fds, timeout);

    n_turns++;
    reading.busy += turn;
    reading.longest_turn = MAX(reading.longest_turn, turn);
    turn_began = now(own_clock);
    return n_ready;
}

static void
on_before_paint(void)
{
    frame_began = elapsed();
}

/* GTK snapshots and renders in one handler. Widgets keep their snapshots, so taking them just
 * before it leaves that handler only the rendering. */
static gboolean
before_render(GSignalInvocationHint *hint, guint n_values, const GValue *values, gpointer window)
{
    if (g_value_get_object(values) == gtk_native_get_surface(window)) {
        g_autoptr(GtkSnapshot) snapshot = gtk_snapshot_new();

        gtk_widget_snapshot_child(window, gtk_window_get_child(window), snapshot);
        rendering_began = now(own_clock);
    }
    return TRUE;
}

static void
on_after_paint(void)
{
    if (rendering_began == 0)
        return;
    reading.rendering += now(own_clock) - rendering_began;
    reading.n_frames++;
    if (watches_table ? rows_unshown && isnan(reading.shown) : analysis_unshown)
        reading.shown = elapsed();
    if (analysis_unshown && has_score && reading.scored == 0)
        reading.scored = elapsed();
    if (reading.n_frames == 1 || analysis_unshown ||
        (work_unshown && frame_began < reading.stopped + FRAME_INTERVAL_MS))
        reading.done = elapsed();
    analysis_unshown = work_unshown = rows_unshown = FALSE;
    rendering_began = 0;
}

static void
on_analysis_changed(TuttiSession *session)
{
    const TuttiAnalysis *analysis = tutti_session_get_analysis(session);

    has_score =
        analysis != NULL && analysis->comparison != NULL && analysis->comparison->singles->len > 0;
    analysis_unshown = TRUE;
}

static void
on_rows_listed(void)
{
    rows_unshown = TRUE;
}

void
meter_watch_table(gpointer table)
{
    watches_table = TRUE;
    g_signal_connect(table, "rows-listed", on_rows_listed, NULL);
}

void
meter_attach(GtkWindow *window, TuttiSession *session, gboolean cpu_time)
{
    GdkFrameClock *frames = gtk_widget_get_frame_clock(GTK_WIDGET(window));

    own_clock = cpu_time ? CLOCK_THREAD_CPUTIME_ID : CLOCK_MONOTONIC;
    g_main_context_set_poll_func(NULL, timed_poll);
    g_signal_connect(frames, "before-paint", on_before_paint, NULL);
    g_signal_connect(frames, "after-paint", on_after_paint, NULL);
    g_signal_add_emission_hook(g_signal_lookup("render", GDK_TYPE_SURFACE), 0, before_render,
                               window, NULL);
    g_signal_connect(session, "analysis-changed", G_CALLBACK(on_analysis_changed), NULL);
}

void
meter_start(void)
{
    reading = (Reading){.shown = NAN};
    analysis_unshown = work_unshown = rows_unshown = FALSE;
    started = now(CLOCK_MONOTONIC);
    turn_began = now(own_clock);
}

static gboolean
keep_waking(gpointer data)
{
    return G_SOURCE_CONTINUE;
}

Reading
meter_finish(guint quiet_ms)
{
    guint waker = g_timeout_add(WAKE_MS, keep_waking, NULL);

    do {
        guint64 before = n_turns;

        tutti_jobs_drain();
        if (n_turns != before) {
            reading.done = reading.stopped = elapsed();
            work_unshown = TRUE;
        }
        g_main_context_iteration(NULL, TRUE);
    } while (elapsed() < reading.done + quiet_ms || g_main_context_pending(NULL));
    g_source_remove(waker);
    return reading;
}

void
meter_wait(guint ms)
{
    guint waker = g_timeout_add(WAKE_MS, keep_waking, NULL);

    for (double end = elapsed() + ms; elapsed() < end;)
        g_main_context_iteration(NULL, TRUE);
    g_source_remove(waker);
}
