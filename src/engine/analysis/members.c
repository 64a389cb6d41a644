/* Gathers an analysis's members and has them compared. */
#include "engine/analysis/stages.h"

#include "engine/analysis/deciding.h"
#include "engine/analysis/over-time.h"
#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/base/note.h"
#include "engine/learners/titles.h"
#include "engine/validation/cross-validate.h"
#include "engine/validation/last-value.h"

#include <glib/gi18n-lib.h>

gboolean
tutti_analysis_choose_metric(const TuttiAnalysis *self, TuttiMetric *metric, GError **error)
{
    TuttiTask task = self->join->target->task;
    const char *id = self->settings->metric;
    TuttiTarget with_costs = *self->join->target;

    with_costs.costs = tutti_analysis_policy(self).costs;
    *metric = with_costs.costs.miss > 0 ? TUTTI_METRIC_COST : tutti_metric_default(task);
    if (id != NULL && !tutti_metric_from_id(id, metric, error))
        return FALSE;
    if (tutti_metric_suits(*metric, &with_costs))
        return TRUE;
    if (with_costs.n_classes == 2 && *metric == TUTTI_METRIC_COST)
        return tutti_fail(error, TUTTI_ERROR_USAGE,
                          _("The metric “cost” needs to know what a miss and a false alarm cost."));
    if (tutti_metric_info(*metric)->task == task)
        return tutti_fail(error, TUTTI_ERROR_USAGE,
                          _("The metric “%1$s” is for two classes, but “%2$s” has %3$u."), id,
                          with_costs.name, with_costs.n_classes);
    return tutti_fail(error, TUTTI_ERROR_USAGE,
                      task == TUTTI_TASK_REGRESSION
                          ? _("The metric “%1$s” is for classes, but “%2$s” holds numbers.")
                          : _("The metric “%1$s” is for numbers, but “%2$s” holds classes."),
                      id, self->join->target->name);
}

GPtrArray *
tutti_analysis_list_names(const TuttiAnalysis *self)
{
    GPtrArray *names = g_ptr_array_new();

    for (guint i = 0; i < self->join->members->len; i++)
        g_ptr_array_add(names, ((TuttiMember *)self->join->members->pdata[i])->name);
    for (guint i = 0; i < self->model_files->len; i++)
        g_ptr_array_add(names, ((TuttiTrained *)self->model_files->pdata[i])->recipe->name);
    for (guint i = 0; i < self->settings->recipes->len; i++)
        g_ptr_array_add(names, ((TuttiRecipe *)self->settings->recipes->pdata[i])->name);
    return names;
}

/* The recipes come last, so that imported models and model files keep their own names. */
static GPtrArray *
list_titles(const TuttiAnalysis *self)
{
    GPtrArray *titles = tutti_analysis_list_names(self);

    g_ptr_array_set_size(titles, (int)(titles->len - self->settings->recipes->len));
    for (guint i = 0; i < titles->len; i++)
        titles->pdata[i] = (gpointer)g_intern_string(titles->pdata[i]);
    tutti_recipes_add_titles(self->settings->recipes, self->join->target->task, titles);
    return titles;
}

const char *
tutti_analysis_title(const TuttiAnalysis *self, const char *name)
{
    const TuttiEntry *entry = tutti_comparison_find(self->comparison, name);

    return entry != NULL ? tutti_entry_title(entry) : name;
}

static GHashTable *
new_colors(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

void
tutti_analysis_choose_colors(TuttiAnalysis *self, const TuttiAnalysis *previous)
{
    g_autoptr(GPtrArray) names = tutti_analysis_list_names(self);
    gboolean taken[TUTTI_MAX_MEMBERS] = {FALSE};
    gpointer color;

    self->colors = new_colors();
    for (guint i = 0; previous != NULL && i < names->len; i++) {
        if (g_hash_table_lookup_extended(previous->colors, names->pdata[i], NULL, &color)) {
            g_hash_table_insert(self->colors, g_strdup(names->pdata[i]), color);
            taken[GPOINTER_TO_UINT(color)] = TRUE;
        }
    }
    for (guint i = 0, next = 0; i < names->len; i++) {
        if (g_hash_table_contains(self->colors, names->pdata[i]))
            continue;
        while (taken[next])
            next++;
        g_hash_table_insert(self->colors, g_strdup(names->pdata[i]), GUINT_TO_POINTER(next++));
    }
}

/* A project's colours come with its comparison. */
static void
adopt_colors(TuttiAnalysis *self)
{
    self->colors = new_colors();
    for (guint i = 0; i < self->comparison->singles->len; i++) {
        const TuttiEntry *entry = self->comparison->singles->pdata[i];

        g_hash_table_insert(self->colors, g_strdup(entry->member->name),
                            GUINT_TO_POINTER(entry->color));
    }
}

static void
gather_members(TuttiAnalysis *self, const TuttiAnalysis *previous)
{
    g_autoptr(GPtrArray) fits = tutti_analysis_list_fits(self);
    const TuttiPlan *timed = tutti_analysis_timed_plan(self);

    for (guint i = 0; i < self->join->members->len; i++)
        g_ptr_array_add(self->members, tutti_member_ref(self->join->members->pdata[i]));
    for (guint i = 0; i < fits->len; i++) {
        const TuttiTrained *trained = fits->pdata[i];

        g_ptr_array_add(self->members, tutti_member_ref(trained->member));
    }
    if (previous != NULL && tutti_analysis_timed_plan(previous) == timed &&
        previous->last_value != NULL)
        self->last_value = tutti_member_ref(previous->last_value);
    else if (timed != NULL)
        self->last_value = tutti_last_value(timed);
    if (self->trained->len == 0)
        return;
    if (previous != NULL && previous->plan == self->plan && previous->train_mean != NULL)
        self->train_mean = tutti_member_ref(previous->train_mean);
    else
        self->train_mean = tutti_train_mean(self->plan);
}

/* The rows that have a truth, but no fair score. NULL where there are none. */
static guint8 *
dup_withheld(TuttiAnalysis *self, GPtrArray *notes)
{
    const TuttiJoin *join = self->join;
    const TuttiFolds *folds = self->trained->len > 0 ? self->plan->folds : NULL;
    const guint8 *copied = self->plan != NULL ? self->plan->copied : NULL;
    gboolean ordered = folds != NULL && folds->ordered;
    gsize n_copied = 0, n_earliest = 0;
    guint8 *withheld;

    if (join->learned == NULL && copied == NULL && !ordered)
        return NULL;
    withheld = g_new(guint8, join->table->n_rows);
    for (gsize row = 0; row < join->table->n_rows; row++) {
        gboolean is_copy = copied != NULL && copied[row];
        gboolean is_early = ordered && folds->of_row[row] == 0;

        withheld[row] = is_copy || is_early || (join->learned != NULL && join->learned[row]);
        n_copied += is_copy;
        n_earliest += is_early;
    }
    if (n_copied > 0)
        tutti_note(notes, "test-copies-unscored", tutti_arg_count(n_copied), NULL);
    if (n_earliest > 0)
        tutti_note(notes, "earliest-unscored", tutti_arg_count(n_earliest), NULL);
    return withheld;
}

static void
note_table(GPtrArray *notes, const TuttiTable *table)
{
    if (table != NULL)
        tutti_notes_extend_about(notes, table->name, table->notes);
}

/* A fit's notes are led by its name. Its title depends on the other members, and is given here. */
static void
note_fit(TuttiAnalysis *self, const TuttiTrained *trained)
{
    const char *name = trained->recipe->name;

    for (guint i = 0; i < trained->notes->len; i++) {
        g_autoptr(GVariant) arguments = NULL, inner = NULL;
        const char *code;

        g_variant_get(trained->notes->pdata[i], "(&s@av)", &code, &arguments);
        if (!g_str_equal(code, "about") || g_variant_n_children(arguments) != 2) {
            g_ptr_array_add(self->notes, g_variant_ref(trained->notes->pdata[i]));
            continue;
        }
        g_variant_get_child(arguments, 1, "v", &inner);
        tutti_note(self->notes, code, tutti_arg_titled(name, tutti_analysis_title(self, name)),
                   inner, NULL);
    }
}

static void
gather_notes(TuttiAnalysis *self, const GPtrArray *of_withheld)
{
    tutti_notes_extend(self->notes, self->settings->notes);
    note_table(self->notes, self->settings->data);
    note_table(self->notes, self->settings->test);
    for (guint i = 0; i < self->settings->outputs->len; i++)
        note_table(self->notes, ((TuttiOutputs *)self->settings->outputs->pdata[i])->table);
    tutti_notes_extend(self->notes, self->training_join->notes);
    tutti_notes_extend(self->notes, self->join->notes);

    if (self->fold_plan != NULL && self->fold_plan->choice.evidence != NULL &&
        self->fold_plan->choice.column >= 0)
        g_ptr_array_add(self->notes, g_variant_ref(self->fold_plan->choice.evidence));
    tutti_notes_extend(self->notes, of_withheld);

    for (guint i = 0; i < self->model_files->len; i++)
        tutti_notes_extend(self->notes, ((TuttiTrained *)self->model_files->pdata[i])->notes);

    /* Which columns are features matters only to someone who trains or is about to. */
    if (self->plan != NULL && (self->trained->len > 0 || self->members->len == 0))
        tutti_notes_extend(self->notes, self->plan->notes);
    for (guint i = 0; i < self->trained->len; i++)
        note_fit(self, self->trained->pdata[i]);
    tutti_notes_extend(self->notes, self->comparison->notes);
}

static void
follow_rules(TuttiAnalysis *self)
{
    for (guint i = 0; i < self->members->len; i++) {
        tutti_member_unref(self->members->pdata[i]);
        self->members->pdata[i] =
            tutti_comparison_dup_on_all_rows(self->comparison, self->comparison->singles->pdata[i]);
    }
}

gboolean
tutti_analysis_compare(TuttiAnalysis *self, const TuttiAnalysis *previous, GVariant *stored,
                       const TuttiRun *run, GError **error)
{
    const TuttiSettings *settings = self->settings;
    guint n_members = self->join->members->len + self->model_files->len + self->trained->len;
    g_autofree gboolean *voting = g_new(gboolean, n_members + 1);
    g_autofree gboolean *calibrated = g_new(gboolean, n_members + 1);
    g_autofree double *weights = g_new(double, n_members + 1);
    g_autofree guint *colors = g_new(guint, n_members + 1);
    g_autoptr(GPtrArray) titles = list_titles(self);
    g_autoptr(GPtrArray) of_withheld = tutti_notes_new();
    g_autofree guint8 *withheld = dup_withheld(self, of_withheld);
    TuttiComparisonRequest request = {.target = self->join->target,
                                      .members = self->members,
                                      .voting = voting,
                                      .titles = (const char *const *)titles->pdata,
                                      .calibrated = calibrated,
                                      .withheld = withheld,
                                      .colors = stored == NULL ? colors : NULL,
                                      .manual_weights = settings->with_manual ? weights : NULL,
                                      .folds =
                                          self->fold_plan != NULL ? self->fold_plan->folds : NULL,
                                      .seed = settings->seed};

    if (!tutti_analysis_choose_metric(self, &request.metric, error))
        return FALSE;
    gather_members(self, previous);
    request.train_mean = self->train_mean;
    request.last_value = self->last_value;
    for (guint i = 0; i < n_members; i++) {
        const TuttiMember *member = self->members->pdata[i];

        voting[i] =
            !member->is_in_sample && !g_hash_table_contains(settings->left_out, member->name);
        calibrated[i] =
            !member->is_in_sample && g_hash_table_contains(settings->calibrated, member->name);
        weights[i] = tutti_settings_get_weight(settings, member->name);
        if (stored == NULL)
            colors[i] = GPOINTER_TO_UINT(g_hash_table_lookup(self->colors, member->name));
    }

    if (tutti_analysis_request_rules(self, stored != NULL, &request, of_withheld, run, error))
        self->comparison =
            stored != NULL
                ? tutti_comparison_from_variant(stored, &request, run, error)
                : tutti_comparison_new(&request, previous != NULL ? previous->comparison : NULL,
                                       run, error);
    tutti_held_out_clear(&request.held_out);
    if (self->comparison == NULL)
        return FALSE;
    follow_rules(self);
    if (stored != NULL)
        adopt_colors(self);
    gather_notes(self, of_withheld);
    return TRUE;
}
