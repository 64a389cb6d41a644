/* Which rows are scored, against what truth, and in which folds. */
#include "engine/analysis/stages.h"

#include "engine/base/error.h"

#include <glib/gi18n-lib.h>

static gboolean
same_bytes(const void *a, const void *b, gsize size)
{
    return a == b || (a != NULL && b != NULL && memcmp(a, b, size) == 0);
}

static gboolean
same_join_settings(const TuttiSettings *a, const TuttiSettings *b)
{
    return a->data == b->data && a->test == b->test && a->outputs->len == b->outputs->len &&
           (a->outputs->len == 0 ||
            same_bytes(a->outputs->pdata, b->outputs->pdata, a->outputs->len * sizeof(gpointer))) &&
           g_strcmp0(a->target, b->target) == 0 && a->task == b->task &&
           g_strcmp0(a->positive_class, b->positive_class) == 0;
}

static const char *const *
class_names(const TuttiJoin *join)
{
    return (const char *const *)join->target->class_names;
}

/* The data decides the target, and both files end up with all the classes of either. */
static gboolean
join_with_test(TuttiAnalysis *self, TuttiJoinRequest scored, const TuttiRun *run, GError **error)
{
    g_autoptr(GPtrArray) no_outputs = g_ptr_array_new();
    TuttiJoinRequest training = scored;

    training.outputs = no_outputs;
    training.positive_class = NULL;
    self->training_join = tutti_join_new(&training, run, error);
    if (self->training_join == NULL)
        return FALSE;

    scored.data = self->settings->test;
    scored.target = self->training_join->target->name;
    scored.task = self->training_join->target->task;
    scored.known_classes = class_names(self->training_join);
    self->join = tutti_join_new(&scored, run, error);
    if (self->join == NULL)
        return FALSE;
    if (self->join->target->n_classes == self->training_join->target->n_classes)
        return TRUE;

    training.known_classes = class_names(self->join);
    tutti_join_unref(self->training_join);
    self->training_join = tutti_join_new(&training, run, error);
    return self->training_join != NULL;
}

static gboolean
settle_joins(TuttiAnalysis *self, const TuttiAnalysis *previous, const TuttiRun *run,
             GError **error)
{
    const TuttiSettings *settings = self->settings;
    TuttiJoinRequest request = {.data = settings->data,
                                .outputs = settings->outputs,
                                .target = settings->target,
                                .task = settings->task,
                                .positive_class = settings->positive_class};

    if (previous != NULL && same_join_settings(settings, previous->settings)) {
        self->join = tutti_join_ref(previous->join);
        self->training_join = tutti_join_ref(previous->training_join);
        return TRUE;
    }
    if (settings->data == NULL && settings->test != NULL)
        return tutti_fail(error, TUTTI_ERROR_USAGE, _("A test file needs a dataset to train on."));
    if (settings->data == NULL && settings->outputs->len == 0)
        return tutti_fail(error, TUTTI_ERROR_USAGE, _("Give a dataset or model outputs."));
    if (settings->test != NULL)
        return join_with_test(self, request, run, error);

    self->join = tutti_join_new(&request, run, error);
    self->training_join = self->join != NULL ? tutti_join_ref(self->join) : NULL;
    return self->join != NULL;
}

static TuttiPlanRequest
request_for(const TuttiSettings *settings, const TuttiJoin *join)
{
    return (TuttiPlanRequest){.table = join->table,
                              .target = join->target,
                              .target_column = join->target_column,
                              .validation = settings->validation,
                              .n_folds = settings->n_folds,
                              .fold_column = settings->fold_column,
                              .given_folds = join->folds,
                              .n_given_folds = join->n_folds,
                              .seed = settings->seed};
}

TuttiPlanRequest
tutti_analysis_plan_request(const TuttiAnalysis *self)
{
    TuttiPlanRequest request = request_for(self->settings, self->training_join);

    request.feature_choices = self->settings->feature_choices;
    if (self->settings->test != NULL) {
        request.test = self->settings->test;
        request.test_target = self->join->target;
    }
    return request;
}

TuttiPlanRequest
tutti_analysis_fold_plan_request(const TuttiAnalysis *self)
{
    return request_for(self->settings, self->join);
}

static gboolean
same_target(const TuttiTarget *a, const TuttiTarget *b)
{
    if (a == b || a == NULL || b == NULL)
        return a == b;
    return g_str_equal(a->name, b->name) && a->n_rows == b->n_rows &&
           a->n_classes == b->n_classes &&
           (a->n_classes == 0 || g_strv_equal((const char *const *)a->class_names,
                                              (const char *const *)b->class_names)) &&
           same_bytes(a->values, b->values, a->n_rows * sizeof *a->values) &&
           same_bytes(a->classes, b->classes, a->n_rows * sizeof *a->classes);
}

static gboolean
same_choices(GHashTable *a, GHashTable *b)
{
    GHashTableIter iter;
    gpointer column, choice, other;

    g_hash_table_iter_init(&iter, a);
    while (g_hash_table_iter_next(&iter, &column, &choice))
        if (!g_hash_table_lookup_extended(b, column, NULL, &other) || choice != other)
            return FALSE;
    return g_hash_table_size(a) == g_hash_table_size(b);
}

/* By content, so that adding a file of outputs does not retrain anything. */
static gboolean
same_plan(const TuttiAnalysis *self, const TuttiAnalysis *previous)
{
    TuttiPlanRequest a = tutti_analysis_plan_request(self);
    TuttiPlanRequest b = tutti_analysis_plan_request(previous);

    return a.table == b.table && a.test == b.test && a.target_column == b.target_column &&
           a.validation == b.validation && a.n_folds == b.n_folds && a.seed == b.seed &&
           g_strcmp0(a.fold_column, b.fold_column) == 0 &&
           same_choices(a.feature_choices, b.feature_choices) && same_target(a.target, b.target) &&
           same_target(a.test_target, b.test_target) &&
           same_bytes(a.given_folds, b.given_folds, a.table->n_rows * sizeof *a.given_folds);
}

static gboolean
settle_plan(TuttiAnalysis *self, const TuttiAnalysis *previous, const TuttiRun *run, GError **error)
{
    TuttiPlanRequest request = tutti_analysis_plan_request(self);

    if (self->settings->data == NULL || request.target->n_known == 0)
        return TRUE;
    if (previous != NULL && previous->plan != NULL && same_plan(self, previous))
        self->plan = tutti_plan_ref(previous->plan);
    else
        self->plan = tutti_plan_new(&request, run, error);
    return self->plan != NULL;
}

static gboolean
settle_folds(TuttiAnalysis *self, const TuttiAnalysis *previous, const TuttiRun *run,
             GError **error)
{
    TuttiPlanRequest request = tutti_analysis_fold_plan_request(self);
    gboolean structured =
        request.validation != TUTTI_VALIDATION_SHUFFLED || request.given_folds != NULL;

    if (self->plan != NULL && self->plan->folds != NULL) {
        if (structured || self->settings->recipes->len > 0)
            self->fold_plan = tutti_plan_ref(self->plan);
        return TRUE;
    }
    if (!structured || request.target->n_known == 0)
        return TRUE;

    /* Nothing is trained on these rows, but their groups or times still bind the weights. */
    if (previous != NULL && previous->fold_plan != NULL && previous->join == self->join &&
        same_plan(self, previous))
        self->fold_plan = tutti_plan_ref(previous->fold_plan);
    else
        self->fold_plan = tutti_plan_new(&request, run, error);
    return self->fold_plan != NULL;
}

gboolean
tutti_analysis_settle_rows(TuttiAnalysis *self, const TuttiAnalysis *previous, const TuttiRun *run,
                           GError **error)
{
    TuttiRun joining = tutti_run_part(run, 0, 0.5, _("Matching rows"));
    TuttiRun planning = tutti_run_part(run, 0.5, 1, _("Checking the columns"));

    return settle_joins(self, previous, &joining, error) &&
           settle_plan(self, previous, &planning, error) &&
           settle_folds(self, previous, &planning, error);
}
