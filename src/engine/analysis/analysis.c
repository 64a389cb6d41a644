#include "engine/analysis/stages.h"

#include "engine/analysis/changes/follow.h"
#include "engine/analysis/failures.h"
#include "engine/analysis/log-target.h"
#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/base/note.h"
#include "engine/import/join/naming.h"
#include "engine/import/roles/long-format.h"
#include "engine/learners/presets.h"
#include "engine/learners/titles.h"

#include <glib/gi18n-lib.h>

/* Of the progress. */
#define PREPARING_SHARE 0.05
#define COMPARING_SHARE 0.05

/* One request for an analysis, while its slow steps run. */
typedef struct {
    TuttiAnalysis *analysis;
    TuttiTrained **by_recipe; /* NULL where still to be trained. */
    const TuttiAnalysis *previous;
    TuttiAnalysis *latest_partial;
    TuttiPartialFunc on_partial;
    gpointer user_data;
    const TuttiRun *run;
    double training_work; /* Estimated, of the recipes still to be trained at the start. */
    double share_done;
    GError *failure; /* The first. */
} Work;

static void
work_clear(Work *self)
{
    for (guint i = 0; self->by_recipe != NULL && i < self->analysis->settings->recipes->len; i++)
        g_clear_pointer(&self->by_recipe[i], tutti_trained_unref);
    g_free(self->by_recipe);
    g_clear_error(&self->failure);
    g_clear_pointer(&self->latest_partial, tutti_analysis_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Work, work_clear)

static gboolean
name_recipes(TuttiAnalysis *self, GError **error)
{
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint i = 0; i < self->settings->recipes->len; i++) {
        TuttiRecipe *recipe = self->settings->recipes->pdata[i];

        while (tutti_analysis_has_given(self, recipe->name) ||
               tutti_member_name_is_reserved(recipe->name)) {
            g_autofree char *name = recipe->name;

            recipe->name = g_strconcat(name, "-trained", NULL);
        }
        if (!g_hash_table_add(taken, recipe->name))
            return tutti_fail(error, TUTTI_ERROR_USAGE,
                              _("The name “%s” is taken. Give each model a name of its own."),
                              recipe->name);
    }
    return TRUE;
}

static gboolean
check_members(TuttiAnalysis *self, GError **error)
{
    const TuttiSettings *settings = self->settings;
    TuttiMetric metric;

    if (self->join->members->len + self->model_files->len + settings->recipes->len >
        TUTTI_MAX_MEMBERS)
        return tutti_fail(error, TUTTI_ERROR_LIMIT, _("Tutti compares at most %d models at once."),
                          TUTTI_MAX_MEMBERS);
    if (self->plan == NULL && (settings->recipes->len > 0 || settings->with_bias_variance))
        return tutti_fail(error, TUTTI_ERROR_INPUT,
                          _("Training needs a dataset with features and a known target."));
    if (!name_recipes(self, error) || !tutti_analysis_choose_metric(self, &metric, error))
        return FALSE;
    tutti_recipes_follow_metric(settings->recipes, metric);
    return TRUE;
}

/* The previous analysis may hold fits that are too large for the cache. */
static TuttiTrained *
find_fit(const Work *self, const TuttiRecipe *recipe)
{
    const TuttiTrained *earlier =
        self->previous != NULL ? tutti_analysis_find_trained(self->previous, recipe->name) : NULL;

    if (earlier != NULL && earlier->plan == self->analysis->plan &&
        tutti_recipe_equal(earlier->recipe, recipe))
        return tutti_trained_ref((TuttiTrained *)earlier);
    return tutti_fit_cache_find(self->analysis->fits, self->analysis->plan, recipe);
}

static void
reuse_trained(Work *self)
{
    const TuttiSettings *settings = self->analysis->settings;

    self->by_recipe = g_new0(TuttiTrained *, settings->recipes->len + 1);
    for (guint i = 0; i < settings->recipes->len; i++) {
        const TuttiRecipe *recipe = settings->recipes->pdata[i];
        g_autoptr(TuttiTrained) earlier = find_fit(self, recipe);

        if (earlier != NULL) {
            tutti_fit_cache_add(self->analysis->fits, earlier);
            self->by_recipe[i] = g_steal_pointer(&earlier);
        } else {
            self->training_work += tutti_recipe_estimate_work(recipe, self->analysis->plan->train);
        }
    }
}

/* `share` is of all the progress. */
static TuttiRun
next_step(Work *self, double share, const char *stage)
{
    TuttiRun step = tutti_run_part(self->run, self->share_done, self->share_done + share, stage);

    self->share_done += share;
    tutti_run_report(&step, 0);
    return step;
}

static gboolean
compare_finished(Work *self, TuttiAnalysis *into, const TuttiRun *run, GError **error)
{
    for (guint i = 0; i < self->analysis->settings->recipes->len; i++)
        if (self->by_recipe[i] != NULL)
            g_ptr_array_add(into->trained, tutti_trained_ref(self->by_recipe[i]));
    return tutti_analysis_compare(
        into, self->latest_partial != NULL ? self->latest_partial : self->previous, NULL, run,
        error);
}

/* A partial analysis's settings ask for just what it holds, so it can stand if the rest is
 * cancelled. One that cannot be made is passed over: the whole one reports why. */
static void
show_partial(Work *self)
{
    const TuttiAnalysis *whole = self->analysis;
    TuttiRun quiet = tutti_run_quiet(self->run, tutti_run_threads(self->run));
    g_autoptr(TuttiAnalysis) partial = NULL;

    if (self->on_partial == NULL)
        return;
    partial = tutti_analysis_new_empty(tutti_settings_copy(whole->settings), whole);
    partial->settings->with_bias_variance = FALSE;
    partial->colors = g_hash_table_ref(whole->colors);
    for (guint i = whole->settings->recipes->len; i-- > 0;)
        if (self->by_recipe[i] == NULL)
            g_ptr_array_remove_index(partial->settings->recipes, i);
    if (!tutti_analysis_settle_rows(partial, whole, &quiet, NULL) ||
        !compare_finished(self, partial, &quiet, NULL))
        return;
    self->on_partial(partial, self->user_data);
    g_clear_pointer(&self->latest_partial, tutti_analysis_unref);
    self->latest_partial = g_steal_pointer(&partial);
}

static void
leave_out_failed(Work *self, guint index, const GError *cause)
{
    GPtrArray *recipes = self->analysis->settings->recipes;
    const TuttiRecipe *recipe = recipes->pdata[index];

    tutti_failure_note(self->analysis->notes, recipe, cause);
    if (self->failure == NULL)
        tutti_fail_to_train(recipe, cause, &self->failure);
    memmove(&self->by_recipe[index], &self->by_recipe[index + 1],
            (recipes->len - index) * sizeof(gpointer));
    g_ptr_array_remove_index(recipes, index);
}

/* Where no learner could be trained, the fault is mostly the setting's, which is then refused. */
static gboolean
check_survivors(Work *self, GError **error)
{
    g_autoptr(GPtrArray) names = tutti_analysis_list_names(self->analysis);

    if (self->failure == NULL || self->analysis->settings->recipes->len > 0 ||
        (names->len > 0 && g_error_matches(self->failure, TUTTI_ERROR, TUTTI_ERROR_LIMIT)))
        return TRUE;
    g_propagate_error(error, g_steal_pointer(&self->failure));
    return FALSE;
}

static gboolean
train_missing(Work *self, GError **error)
{
    const TuttiSettings *settings = self->analysis->settings;
    double share = (1 - COMPARING_SHARE) / (settings->with_bias_variance ? 2 : 1);

    for (guint i = 0; i < settings->recipes->len; i++) {
        const TuttiRecipe *recipe = settings->recipes->pdata[i];
        g_autofree char *stage = NULL;
        g_autoptr(GError) cause = NULL;
        TuttiRun step;

        if (self->by_recipe[i] != NULL)
            continue;
        /* With nothing on screen yet, the data itself is worth showing. */
        if (self->share_done > 0 || self->previous == NULL)
            show_partial(self);
        /* Translators: %s is a model's name. */
        stage = g_strdup_printf(_("Training %s"), tutti_recipe_title(recipe));
        step = next_step(self,
                         share * tutti_recipe_estimate_work(recipe, self->analysis->plan->train) /
                             self->training_work,
                         stage);
        self->by_recipe[i] = tutti_train_within_memory(self->analysis->plan, recipe, &step, &cause);
        if (self->by_recipe[i] != NULL)
            tutti_fit_cache_add(self->analysis->fits, self->by_recipe[i]);
        else if (tutti_run_check(self->run, error))
            leave_out_failed(self, i--, cause);
        else
            return FALSE;
    }
    return check_survivors(self, error);
}

static gboolean
measure_bias_variance(Work *self, GError **error)
{
    TuttiAnalysis *analysis = self->analysis;
    gboolean same_plan = self->previous != NULL && self->previous->plan == analysis->plan;
    g_autoptr(GError) cause = NULL;
    TuttiRun step;

    if (self->share_done > 0)
        show_partial(self);
    step =
        next_step(self, 1 - COMPARING_SHARE - self->share_done, _("Measuring bias and variance"));
    analysis->bias_variance =
        tutti_bias_variance_new(analysis->plan, analysis->settings->bias_variance_recipes,
                                same_plan ? self->previous->bias_variance : NULL, &step, &cause);
    if (g_error_matches(cause, TUTTI_ERROR, TUTTI_ERROR_LIMIT)) {
        tutti_failure_note(analysis->notes, NULL, cause);
        analysis->settings->with_bias_variance = FALSE;
    } else if (cause != NULL) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return FALSE;
    }
    return TRUE;
}

TuttiAnalysis *
tutti_analysis_begin(const TuttiSettings *settings, const TuttiAnalysis *previous,
                     const TuttiRun *run, GError **error)
{
    TuttiRun preparing = tutti_run_part(run, 0, PREPARING_SHARE, NULL);
    g_autoptr(TuttiAnalysis) self =
        tutti_analysis_new_empty(tutti_settings_copy(settings), previous);

    if (!tutti_split_long_outputs(self->settings->outputs,
                                  previous != NULL ? previous->settings->outputs : NULL, &preparing,
                                  error))
        return NULL;
    tutti_changes_follow(self->settings, previous != NULL ? previous->settings : NULL);
    if (!tutti_analysis_follow_model_files(self, error) ||
        !tutti_analysis_settle_rows(self, previous, &preparing, error) ||
        !check_members(self, error))
        return NULL;
    tutti_analysis_choose_colors(self, previous);
    return g_steal_pointer(&self);
}

gboolean
tutti_analysis_finish(TuttiAnalysis *self, const TuttiAnalysis *previous,
                      TuttiPartialFunc on_partial, gpointer user_data, const TuttiRun *run,
                      GError **error)
{
    gboolean with_bias_variance = self->settings->with_bias_variance;
    TuttiRun working = tutti_run_part(run, PREPARING_SHARE, 1, NULL), step;
    g_auto(Work) work = {.analysis = self,
                         .previous = previous,
                         .on_partial = on_partial,
                         .user_data = user_data,
                         .run = &working};

    reuse_trained(&work);
    if (!train_missing(&work, error) ||
        (with_bias_variance && !measure_bias_variance(&work, error)))
        return FALSE;
    step = next_step(&work, 1 - work.share_done, _("Comparing"));
    return compare_finished(&work, self, &step, error);
}

TuttiAnalysis *
tutti_analysis_new(const TuttiSettings *settings, const TuttiAnalysis *previous,
                   TuttiPartialFunc on_partial, gpointer user_data, const TuttiRun *run,
                   GError **error)
{
    g_autoptr(TuttiAnalysis) self = tutti_analysis_begin(settings, previous, run, error);

    if (self == NULL || !tutti_analysis_finish(self, previous, on_partial, user_data, run, error))
        return NULL;
    return g_steal_pointer(&self);
}

TuttiAnalysis *
tutti_analysis_new_empty(TuttiSettings *settings, const TuttiAnalysis *previous)
{
    TuttiAnalysis *self = g_atomic_rc_box_new0(TuttiAnalysis);

    self->settings = settings;
    self->fits = previous != NULL ? tutti_fit_cache_ref(previous->fits) : tutti_fit_cache_new();
    self->trained = g_ptr_array_new_with_free_func((GDestroyNotify)tutti_trained_unref);
    self->model_files = g_ptr_array_new_with_free_func((GDestroyNotify)tutti_trained_unref);
    self->members = g_ptr_array_new_with_free_func((GDestroyNotify)tutti_member_unref);
    self->notes = tutti_notes_new();
    self->memo = tutti_memo_new();
    return self;
}

GPtrArray *
tutti_analysis_list_fits(const TuttiAnalysis *self)
{
    GPtrArray *fits = g_ptr_array_new();

    g_ptr_array_extend(fits, self->model_files, NULL, NULL);
    g_ptr_array_extend(fits, self->trained, NULL, NULL);
    return fits;
}

const TuttiTrained *
tutti_analysis_find_trained(const TuttiAnalysis *self, const char *name)
{
    g_autoptr(GPtrArray) fits = tutti_analysis_list_fits(self);

    for (guint i = 0; i < fits->len; i++) {
        const TuttiTrained *trained = fits->pdata[i];

        if (g_strcmp0(trained->recipe->name, name) == 0)
            return trained;
    }
    return NULL;
}

char *
tutti_analysis_dup_row_name(const TuttiAnalysis *self, gsize row)
{
    if (self->join->id_column < 0)
        return g_strdup_printf("%" G_GSIZE_FORMAT, row + 1);
    return tutti_column_dup_text(&self->join->table->columns[self->join->id_column], row);
}

static void
analysis_clear(gpointer data)
{
    TuttiAnalysis *self = data;

    tutti_memo_free(self->memo);
    g_clear_pointer(&self->comparison, tutti_comparison_unref);
    g_clear_pointer(&self->bias_variance, tutti_bias_variance_unref);
    g_clear_pointer(&self->train_mean, tutti_member_unref);
    g_clear_pointer(&self->last_value, tutti_member_unref);
    g_ptr_array_unref(self->members);
    g_ptr_array_unref(self->trained);
    g_ptr_array_unref(self->model_files);
    g_ptr_array_unref(self->notes);
    g_clear_pointer(&self->colors, g_hash_table_unref);
    g_clear_pointer(&self->fold_plan, tutti_plan_unref);
    g_clear_pointer(&self->plan, tutti_plan_unref);
    g_clear_pointer(&self->training_join, tutti_join_unref);
    g_clear_pointer(&self->join, tutti_join_unref);
    tutti_fit_cache_unref(self->fits);
    tutti_settings_free(self->settings);
}

TuttiAnalysis *
tutti_analysis_ref(TuttiAnalysis *self)
{
    return g_atomic_rc_box_acquire(self);
}

void
tutti_analysis_unref(TuttiAnalysis *self)
{
    g_atomic_rc_box_release_full(self, analysis_clear);
}
