#include "app/core/history.h"

#include "app/core/job.h"
#include "engine/analysis/footprint.h"
#include "engine/analysis/sources.h"
#include "engine/project/stored.h"

typedef struct {
    TuttiSettings *settings;
    TuttiAnalysis *analysis;   /* NULL where it is not kept. */
    TuttiStandings *standings; /* NULL until the settings have been analysed. */
    gboolean is_saved;
} State;

typedef struct {
    GPtrArray *states; /* The oldest first. */
    guint at;
} Line;

struct TuttiHistory {
    Line wanted, settled;      /* They differ by the tentative steps. */
    TuttiStandings *came_from; /* Before the step that led to the settled state. May be NULL. */
    gboolean is_dragging;
    gboolean is_amending; /* The tentative step only carries on the settled one's drag. */
};

static State *
state_new(const TuttiSettings *settings)
{
    State *self = g_rc_box_new0(State);

    self->settings = tutti_settings_copy(settings);
    return self;
}

static void
drop_analysis(State *self)
{
    tutti_free_later(g_steal_pointer(&self->analysis), (GDestroyNotify)tutti_analysis_unref);
}

static void
state_clear(gpointer data)
{
    State *self = data;

    drop_analysis(self);
    tutti_free_later(self->settings, (GDestroyNotify)tutti_settings_free);
    g_clear_pointer(&self->standings, tutti_standings_unref);
}

static void
state_unref(gpointer self)
{
    g_rc_box_release_full(self, state_clear);
}

/* NULL past either end. */
static State *
state_at(const Line *line, int offset)
{
    guint index = line->at + offset;

    return index < line->states->len ? line->states->pdata[index] : NULL;
}

static void
copy_line(Line *to, const Line *from)
{
    g_ptr_array_set_size(to->states, 0);
    for (guint i = 0; i < from->states->len; i++)
        g_ptr_array_add(to->states, g_rc_box_acquire(from->states->pdata[i]));
    to->at = from->at;
}

static void
remove_states(Line *line, guint first, guint n_states)
{
    g_ptr_array_remove_range(line->states, first, n_states);
    if (first < line->at)
        line->at -= n_states;
}

TuttiHistory *
tutti_history_new(const TuttiSettings *settings)
{
    TuttiHistory *self = g_new0(TuttiHistory, 1);

    self->wanted.states = g_ptr_array_new_with_free_func(state_unref);
    self->settled.states = g_ptr_array_new_with_free_func(state_unref);
    g_ptr_array_add(self->wanted.states, state_new(settings));
    state_at(&self->wanted, 0)->is_saved = TRUE;
    copy_line(&self->settled, &self->wanted);
    return self;
}

void
tutti_history_free(TuttiHistory *self)
{
    g_ptr_array_unref(self->wanted.states);
    g_ptr_array_unref(self->settled.states);
    g_clear_pointer(&self->came_from, tutti_standings_unref);
    g_free(self);
}

void
tutti_history_push(TuttiHistory *self, const TuttiSettings *settings, gboolean live)
{
    Line *line = &self->wanted;
    gboolean merges = live && self->is_dragging && !tutti_history_is_saved(self);

    self->is_amending =
        merges && (self->is_amending || state_at(line, 0) == state_at(&self->settled, 0));
    self->is_dragging = live;
    line->at += !merges;
    g_ptr_array_set_size(line->states, (int)line->at);
    g_ptr_array_add(line->states, state_new(settings));
}

void
tutti_history_end_drag(TuttiHistory *self)
{
    self->is_dragging = FALSE;
}

const TuttiSettings *
tutti_history_peek(const TuttiHistory *self, int offset)
{
    const State *state = state_at(&self->wanted, offset);

    return state != NULL ? state->settings : NULL;
}

TuttiAnalysis *
tutti_history_move(TuttiHistory *self, TuttiDirection direction)
{
    g_return_val_if_fail(state_at(&self->wanted, direction) != NULL, NULL);

    self->wanted.at += direction;
    self->is_dragging = self->is_amending = FALSE;
    return state_at(&self->wanted, 0)->analysis;
}

/* Takes what the states at `offset` and beyond hold in files out of `budget`, or else forgets them.
 * The nearest stays whatever it costs, so that the last step can always be taken back. */
static void
trim_files(Line *line, int offset, GHashTable *seen, double *budget)
{
    const State *state = state_at(line, offset);
    double bytes = state != NULL ? tutti_settings_count_bytes(state->settings, seen) : 0;
    guint index = line->at + offset;

    if (state == NULL)
        return;
    if (ABS(offset) == 1 || (bytes <= MAX(*budget, 0) && ABS(offset) <= TUTTI_MOST_STEPS))
        *budget -= bytes;
    else if (offset < 0)
        remove_states(line, 0, index + 1);
    else
        remove_states(line, index, line->states->len - index);
}

static void
trim_analysis(State *state, GHashTable *seen, double *budget)
{
    if (state == NULL || state->analysis == NULL)
        return;
    *budget -= tutti_analysis_count_bytes(state->analysis, seen);
    if (*budget < 0)
        drop_analysis(state);
}

/* Files come first, since an analysis can be computed again. Nearer states come before farther. */
static void
trim(Line *line, double budget)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    int reach = (int)line->states->len;

    tutti_analysis_count_bytes(state_at(line, 0)->analysis, seen);
    for (int distance = 1; distance < reach; distance++) {
        trim_files(line, -distance, seen, &budget);
        trim_files(line, distance, seen, &budget);
    }
    for (int distance = 1; distance < reach; distance++) {
        trim_analysis(state_at(line, -distance), seen, &budget);
        trim_analysis(state_at(line, distance), seen, &budget);
    }
}

static gboolean
are_alike(const TuttiAnalysis *a, const TuttiAnalysis *b)
{
    g_autoptr(GVariant) choices = tutti_settings_dup_choices(a->settings);
    g_autoptr(GVariant) other_choices = tutti_settings_dup_choices(b->settings);
    g_autoptr(GPtrArray) tables = tutti_settings_list_tables(a->settings);
    g_autoptr(GPtrArray) other_tables = tutti_settings_list_tables(b->settings);

    /* Comparisons share this list only where they have the same members on the same rows. */
    return a->comparison->singles == b->comparison->singles && a->join == b->join &&
           tables->len == other_tables->len &&
           memcmp(tables->pdata, other_tables->pdata, tables->len * sizeof(gpointer)) == 0 &&
           g_variant_equal(choices, other_choices);
}

static gboolean
changes_nothing(const TuttiHistory *self, const TuttiAnalysis *analysis)
{
    const State *settled = state_at(&self->settled, 0);

    return state_at(&self->wanted, -1) == settled && settled->analysis != NULL &&
           state_at(&self->wanted, 0)->standings == NULL && are_alike(settled->analysis, analysis);
}

static void
roll_back(TuttiHistory *self)
{
    copy_line(&self->wanted, &self->settled);
    self->is_dragging = FALSE;
}

void
tutti_history_settle(TuttiHistory *self, TuttiAnalysis *analysis, double budget)
{
    State *left = state_at(&self->settled, 0), *state;

    if (changes_nothing(self, analysis))
        roll_back(self);
    state = state_at(&self->wanted, 0);
    if (state != left && !self->is_amending) {
        g_clear_pointer(&self->came_from, tutti_standings_unref);
        self->came_from = left->standings != NULL ? tutti_standings_ref(left->standings) : NULL;
    }
    self->is_amending = FALSE;

    /* A model that could not be trained again leaves less than what was saved. */
    if (state->standings != NULL &&
        state->settings->recipes->len != analysis->settings->recipes->len)
        state->is_saved = FALSE;
    tutti_analysis_ref(analysis);
    state_clear(state);
    *state = (State){tutti_settings_copy(analysis->settings), analysis,
                     tutti_standings_new(analysis), state->is_saved};
    trim(&self->wanted, budget);
    copy_line(&self->settled, &self->wanted);
}

void
tutti_history_give_up(TuttiHistory *self, gboolean failed, TuttiAnalysis *standing, double budget)
{
    const State *wanted = state_at(&self->wanted, 0), *settled = state_at(&self->settled, 0);
    guint index;

    /* Settings that the next edit overtook may never have made sense, and must not bar the way. */
    if (failed && wanted != settled && wanted->standings == NULL &&
        g_ptr_array_find(self->settled.states, wanted, &index))
        remove_states(&self->settled, index, 1);
    roll_back(self);
    self->is_amending = FALSE;
    if (settled->analysis != NULL && settled->analysis != standing)
        tutti_history_push(self, standing->settings, FALSE);
    tutti_history_settle(self, standing, budget);
}

void
tutti_history_mark_saved(TuttiHistory *self, const TuttiAnalysis *saved)
{
    for (guint i = 0; i < self->settled.states->len; i++) {
        State *state = self->settled.states->pdata[i];

        state->is_saved = saved != NULL && state->analysis == saved;
    }
}

gboolean
tutti_history_is_saved(const TuttiHistory *self)
{
    return state_at(&self->wanted, 0)->is_saved;
}

TuttiStandings *
tutti_history_get_standings_before(const TuttiHistory *self, const TuttiAnalysis *shown)
{
    const State *settled = state_at(&self->settled, 0);
    TuttiStandings *before =
        shown == settled->analysis || self->is_amending ? self->came_from : settled->standings;

    return tutti_standings_compare_with(before, shown) ? before : NULL;
}
