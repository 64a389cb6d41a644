#include "app/core/watch.h"

#include "engine/analysis/reload.h"
#include "engine/table/origin.h"

/* A file is left to be written in peace until it has been quiet for so long. */
#define QUIET_MS 400

/* A source, and the version of its file that was last looked at. */
typedef struct {
    TuttiTable *table;
    TuttiFileStamp seen;
} Source;

struct TuttiWatch {
    TuttiSession *session;
    TuttiWatchFunc on_change;
    gpointer owner;

    GArray *sources; /* Source. */
    GPtrArray *monitors;
    TuttiJob *job;
    guint timer_id;
};

static void
source_clear(gpointer source)
{
    tutti_table_unref(((Source *)source)->table);
}

static GArray *
sources_new(void)
{
    GArray *sources = g_array_new(FALSE, FALSE, sizeof(Source));

    g_array_set_clear_func(sources, source_clear);
    return sources;
}

static void
add_source(GArray *sources, TuttiTable *table, TuttiFileStamp seen)
{
    g_array_append_vals(sources, &(Source){tutti_table_ref(table), seen}, 1);
}

static void
set_sources(TuttiWatch *self, GArray *sources)
{
    tutti_free_later(self->sources, (GDestroyNotify)g_array_unref);
    self->sources = sources;
}

static gpointer
look(gpointer input, const TuttiRun *run, GError **error)
{
    GArray *sources = input;
    GPtrArray *changed = g_ptr_array_new();
    TuttiRun quiet = tutti_run_quiet(run, 1);

    for (guint i = 0; i < sources->len; i++) {
        Source *source = &g_array_index(sources, Source, i);
        TuttiFileStamp now = tutti_file_stamp(source->table->path);

        if ((now.size != source->seen.size || now.modified != source->seen.modified) &&
            tutti_source_has_changed(source->table, &quiet))
            g_ptr_array_add(changed, source->table);
        source->seen = now;
    }
    return changed;
}

static void
on_looked(gpointer owner, gpointer input, gpointer result, const GError *error)
{
    TuttiWatch *self = owner;
    g_autoptr(GPtrArray) changed = result;

    set_sources(self, g_array_ref(input));
    if (changed->len > 0)
        self->on_change(self->owner, changed);
}

static void
start_looking(gpointer data)
{
    static const TuttiJobKind looking = {look, on_looked, (GDestroyNotify)g_array_unref,
                                         (GDestroyNotify)g_ptr_array_unref};
    TuttiWatch *self = data;
    GArray *copy = sources_new();

    self->timer_id = 0;
    for (guint i = 0; i < self->sources->len; i++)
        add_source(copy, g_array_index(self->sources, Source, i).table,
                   g_array_index(self->sources, Source, i).seen);
    tutti_job_start(self->job, &looking, copy);
}

void
tutti_watch_check(TuttiWatch *self)
{
    g_clear_handle_id(&self->timer_id, g_source_remove);
    if (self->sources->len > 0)
        self->timer_id = g_timeout_add_once(QUIET_MS, start_looking, self);
}

static void
stop_monitor(gpointer monitor)
{
    g_file_monitor_cancel(monitor);
    g_object_unref(monitor);
}

static void
add_monitor(TuttiWatch *self, const char *path)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);
    GFileMonitor *monitor = g_file_monitor(file, G_FILE_MONITOR_NONE, NULL, NULL);

    if (monitor == NULL)
        return;
    g_signal_connect_swapped(monitor, "changed", G_CALLBACK(tutti_watch_check), self);
    g_ptr_array_add(self->monitors, monitor);
}

static gboolean
is_watching(const TuttiWatch *self, const GPtrArray *tables)
{
    for (guint i = 0; i < MIN(tables->len, self->sources->len); i++)
        if (tables->pdata[i] != g_array_index(self->sources, Source, i).table)
            return FALSE;
    return tables->len == self->sources->len;
}

static void
on_analysis_changed(TuttiWatch *self)
{
    g_autoptr(GPtrArray) tables =
        tutti_settings_dup_sources(tutti_session_get_analysis(self->session)->settings);

    if (is_watching(self, tables))
        return;
    tutti_job_cancel(self->job);
    set_sources(self, sources_new());
    g_ptr_array_set_size(self->monitors, 0);
    for (guint i = 0; i < tables->len; i++) {
        TuttiTable *table = tables->pdata[i];

        add_source(self->sources, table, tutti_table_get_stamp(table));
        add_monitor(self, table->path);
    }
    self->on_change(self->owner, NULL);
    tutti_watch_check(self);
}

TuttiWatch *
tutti_watch_new(TuttiSession *session, TuttiWatchFunc on_change, gpointer owner)
{
    TuttiWatch *self = g_new(TuttiWatch, 1);

    *self = (TuttiWatch){g_object_ref(session),
                         on_change,
                         owner,
                         sources_new(),
                         g_ptr_array_new_with_free_func(stop_monitor),
                         tutti_job_new(self)};
    g_signal_connect_swapped(session, "analysis-changed", G_CALLBACK(on_analysis_changed), self);
    return self;
}

void
tutti_watch_free(TuttiWatch *self)
{
    g_clear_handle_id(&self->timer_id, g_source_remove);
    g_ptr_array_unref(self->monitors);
    tutti_job_free(self->job);
    set_sources(self, NULL);
    g_signal_handlers_disconnect_by_data(self->session, self);
    g_object_unref(self->session);
    g_free(self);
}
