#include "app/core/session-private.h"

#include "present/step-text.h"

G_DEFINE_FINAL_TYPE(TuttiSession, tutti_session, G_TYPE_OBJECT)

TuttiAnalysis *
tutti_session_get_analysis(TuttiSession *self)
{
    return self->analysis;
}

const TuttiView *
tutti_session_get_view(TuttiSession *self)
{
    return &self->view;
}

static gboolean
views_equal(const TuttiView *a, const TuttiView *b)
{
    return a->panel == b->panel && a->member == b->member && a->all_members == b->all_members &&
           a->column == b->column && a->row == b->row &&
           (a->constant == b->constant || (isnan(a->constant) && isnan(b->constant))) &&
           a->rule == b->rule && a->boosted == b->boosted && a->bagged == b->bagged &&
           a->round == b->round && a->feature_x == b->feature_x && a->feature_y == b->feature_y &&
           a->tree == b->tree && a->tree_levels == b->tree_levels &&
           a->tree_toggled == b->tree_toggled && a->setting == b->setting &&
           a->shown_class == b->shown_class && a->what_if == b->what_if &&
           a->applied == b->applied && a->new_row == b->new_row;
}

void
tutti_session_set_view(TuttiSession *self, const TuttiView *view)
{
    if (views_equal(&self->view, view))
        return;
    self->view = *view;
    g_signal_emit_by_name(self, "view-changed");
}

void
tutti_session_show_view_again(TuttiSession *self)
{
    g_signal_emit_by_name(self, "view-changed");
}

void
tutti_session_choose_row(TuttiSession *self, gssize row)
{
    TuttiView view = self->view;

    view.row = row;
    tutti_session_set_view(self, &view);
}

void
tutti_session_choose_panel(TuttiSession *self, const char *id)
{
    TuttiView view = self->view;

    view.panel = g_intern_string(id);
    tutti_session_set_view(self, &view);
}

void
tutti_session_choose_rows(TuttiSession *self, TuttiRowSet *rows)
{
    g_clear_pointer(&self->chosen_rows, tutti_row_set_unref);
    self->chosen_rows = rows;
    if (rows != NULL)
        self->view.panel = g_intern_static_string("data");
    g_signal_emit_by_name(self, "view-changed");
}

TuttiRowSet *
tutti_session_get_chosen_rows(TuttiSession *self)
{
    return self->chosen_rows;
}

void
tutti_session_choose_member(TuttiSession *self, const char *name)
{
    TuttiView view = self->view;

    view.panel = g_intern_static_string("baseline");
    view.member = g_intern_string(name);
    view.all_members = FALSE;
    tutti_session_set_view(self, &view);
}

const TuttiSettings *
tutti_session_get_settings(TuttiSession *self)
{
    return self->latest;
}

TuttiSettings *
tutti_session_edit(TuttiSession *self)
{
    g_return_val_if_fail(self->latest != NULL, NULL);
    return tutti_settings_copy(self->latest);
}

void
tutti_session_end_drag(TuttiSession *self)
{
    if (self->history != NULL)
        tutti_history_end_drag(self->history);
}

char *
tutti_session_dup_step_name(TuttiSession *self, TuttiDirection direction)
{
    int later = direction == TUTTI_REDO;

    if (self->history == NULL || tutti_history_peek(self->history, direction) == NULL)
        return NULL;
    return tutti_change_dup_name(tutti_history_peek(self->history, later - 1),
                                 tutti_history_peek(self->history, later));
}

TuttiStandings *
tutti_session_get_standings_before(TuttiSession *self)
{
    return tutti_history_get_standings_before(self->history, self->analysis);
}

const TuttiJob *
tutti_session_get_job(TuttiSession *self)
{
    return self->job;
}

gboolean
tutti_session_is_busy(TuttiSession *self)
{
    return tutti_job_is_busy(self->job);
}

gboolean
tutti_session_is_training(TuttiSession *self)
{
    return self->analysis != NULL && self->analysis->trained->len < self->latest->recipes->len;
}

gboolean
tutti_session_is_dirty(TuttiSession *self)
{
    return self->dirty;
}

void
tutti_session_mark_saved(TuttiSession *self, const TuttiAnalysis *saved, const char *path,
                         guint64 stamp)
{
    g_free(self->project_path);
    self->project_path = g_strdup(path);
    self->stamp = stamp;
    self->dirty = saved != self->analysis;
    self->settled_dirty = saved != self->settled;
    tutti_history_mark_saved(self->history, saved);
    g_signal_emit_by_name(self, "state-changed");
}

guint64
tutti_session_get_stamp(TuttiSession *self)
{
    return self->stamp;
}

guint
tutti_session_get_document(TuttiSession *self)
{
    return self->n_documents;
}

const char *
tutti_session_get_project_path(TuttiSession *self)
{
    return self->project_path;
}

char *
tutti_session_dup_name(TuttiSession *self)
{
    char *name = self->project_path != NULL ? g_filename_display_basename(self->project_path)
                                            : g_strdup(self->analysis->training_join->table->name);

    if (g_str_has_suffix(name, ".gz"))
        name[strlen(name) - strlen(".gz")] = '\0';

    char *dot = strrchr(name, '.');

    if (dot != NULL && dot != name)
        *dot = '\0';
    return name;
}

static void
tutti_session_finalize(GObject *object)
{
    TuttiSession *self = TUTTI_SESSION(object);

    tutti_job_free(self->job);
    tutti_free_later(self->analysis, (GDestroyNotify)tutti_analysis_unref);
    tutti_free_later(self->settled, (GDestroyNotify)tutti_analysis_unref);
    tutti_free_later(self->latest, (GDestroyNotify)tutti_settings_free);
    g_clear_pointer(&self->chosen_rows, tutti_row_set_unref);
    g_clear_pointer(&self->history, tutti_history_free);
    g_free(self->project_path);
    G_OBJECT_CLASS(tutti_session_parent_class)->finalize(object);
}

static void
tutti_session_class_init(TuttiSessionClass *klass)
{
    static const char *const plain[] = {"analysis-changed", "view-changed", "settings-changed",
                                        "state-changed", "computed"};

    G_OBJECT_CLASS(klass)->finalize = tutti_session_finalize;
    for (guint i = 0; i < G_N_ELEMENTS(plain); i++)
        g_signal_new(plain[i], TUTTI_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                     G_TYPE_NONE, 0);
    g_signal_new("failed", TUTTI_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 3, G_TYPE_POINTER, G_TYPE_POINTER, G_TYPE_BOOLEAN);
}

static void
tutti_session_init(TuttiSession *self)
{
    self->view = TUTTI_VIEW_INIT;
    self->job = tutti_job_new(self);
}

TuttiSession *
tutti_session_new(void)
{
    return g_object_new(TUTTI_TYPE_SESSION, NULL);
}
