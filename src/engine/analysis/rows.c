/* Which rows are scored, against what truth, and in which folds. */
#include "engine/analysis/stages.h"

#include "engine/analysis/changes/changed-join.h"
#include "engine/base/error.h"
#include "engine/table/patch.h"

#include <glib/gi18n-lib.h>

static gboolean
same_items(const GPtrArray *a, const GPtrArray *b)
{
    return a->len == b->len &&
           (a->len == 0 || memcmp(a->pdata, b->pdata, a->len * sizeof(gpointer)) == 0);
}

static gboolean
same_join_settings(const TuttiSettings *a, const TuttiSettings *b)
{
    return a->data == b->data && a->test == b->test && same_items(a->outputs, b->outputs) &&
           same_items(a->model_files, b->model_files) && g_strcmp0(a->target, b->target) == 0 &&
           a->task == b->task && g_strcmp0(a->positive_class, b->positive_class) == 0;
}

static const char *const *
class_names(const TuttiJoin *join)
{
    return (const char *const *)join->target->class_names;
}

static gboolean
match_test_truth(TuttiAnalysis *self, GError **error)
{
    const TuttiJoin *test = self->join, *training = self->training_join;

    return test->target_column < 0 || training->target_column < 0 ||
           tutti_target_match(test->target, test->table, &test->table->columns[test->target_column],
                              training->target, &training->table->columns[training->target_column],
                              test->notes, error);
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
join_files(TuttiAnalysis *self, const TuttiRun *run, GError **error)
{
    const TuttiSettings *settings = self->settings;
    g_auto(GStrv) model_classes = tutti_settings_dup_model_classes(settings);
    TuttiJoinRequest request = {.data = settings->data,
                                .outputs = settings->outputs,
                                .target = settings->target,
                                .task = settings->task,
                                .known_classes = (const char *const *)model_classes,
                                .positive_class = settings->positive_class};

    if (settings->data == NULL && settings->test != NULL)
        return tutti_fail(error, TUTTI_ERROR_USAGE, _("A test file needs a dataset to train on."));
    if (settings->data == NULL && settings->outputs->len == 0)
        return tutti_fail(error, TUTTI_ERROR_USAGE, _("Give a dataset or model outputs."));
    if (settings->test != NULL)
        return join_with_test(self, request, run, error) && match_test_truth(self, error);

    self->join = tutti_join_new(&request, run, error);
    self->training_join = self->join != NULL ? tutti_join_ref(self->join) : NULL;
    return self->join != NULL;
}

static TuttiJoin *
ref_join(TuttiJoin *join, gboolean with_changes)
{
    return tutti_join_ref(with_changes || join->whole == NULL ? join : join->whole);
}

static gboolean
settle_joins(TuttiAnalysis *self, const TuttiAnalysis *previous, const TuttiRun *run,
             GError **error)
{
    if (previous == NULL || !same_join_settings(self->settings, previous->settings))
        return join_files(self, run, error) && tutti_analysis_apply_changes(self, error);

    gboolean same_changes = same_items(self->settings->changes, previous->settings->changes);

    self->join = ref_join(previous->join, same_changes);
    self->training_join = ref_join(previous->training_join, same_changes);
    return same_changes || tutti_analysis_apply_changes(self, error);
}

static TuttiTable *
table_to_learn(const TuttiJoin *join)
{
    return join->kept_table != NULL ? join->kept_table : join->table;
}

static TuttiPlanRequest
request_for(const TuttiSettings *settings, const TuttiJoin *join)
{
    return (TuttiPlanRequest){.table = table_to_learn(join),
                              .target = join->target,
                              .target_column = join->target_column,
                              .validation = settings->validation,
                              .n_folds = settings->n_folds,
                              .fold_column = settings->fold_column,
                              .given_folds = join->folds,
                              .n_given_folds = join->n_folds,
                              .originals = join->originals,
                              .seed = settings->seed,
                              .horizon = settings->horizon};
}

TuttiPlanRequest
tutti_analysis_plan_request(const TuttiAnalysis *self)
{
    TuttiPlanRequest request = request_for(self->settings, self->training_join);

    request.feature_choices = self->settings->feature_choices;
    if (self->settings->test != NULL) {
        request.test = table_to_learn(self->join);
        request.test_target = self->join->target;
    }
    return request;
}

TuttiPlanRequest
tutti_analysis_fold_plan_request(const TuttiAnalysis *self)
{
    TuttiPlanRequest request = request_for(self->settings, self->join);

    request.folds_only = TRUE;
    if (self->settings->test != NULL)
        request.horizon = 0;
    return request;
}

static TuttiPlan *
find_or_make_plan(TuttiAnalysis *self, const TuttiPlanRequest *request, TuttiPlan *earlier,
                  const TuttiRun *run, GError **error)
{
    TuttiPlan *cached;

    if (earlier != NULL && tutti_plan_answers(earlier, request))
        return tutti_plan_ref(earlier);
    cached = tutti_fit_cache_find_plan(self->fits, request);
    return cached != NULL ? cached : tutti_plan_new(request, run, error);
}

static gboolean
settle_plan(TuttiAnalysis *self, const TuttiAnalysis *previous, const TuttiRun *run, GError **error)
{
    TuttiPlanRequest request = tutti_analysis_plan_request(self);

    if (self->settings->data == NULL || request.target->n_known == 0)
        return TRUE;
    self->plan =
        find_or_make_plan(self, &request, previous != NULL ? previous->plan : NULL, run, error);
    return self->plan != NULL;
}

static gboolean
settle_folds(TuttiAnalysis *self, const TuttiAnalysis *previous, const TuttiRun *run,
             GError **error)
{
    TuttiPlanRequest request = tutti_analysis_fold_plan_request(self);

    if (self->plan != NULL && self->plan->folds != NULL) {
        if (self->plan->choice.kind != TUTTI_VALIDATION_SHUFFLED ||
            self->plan->folds->groups != NULL || self->settings->recipes->len > 0)
            self->fold_plan = tutti_plan_ref(self->plan);
        return TRUE;
    }
    if (request.target->n_known == 0)
        return TRUE;

    /* Nothing is trained on these rows, but their groups or times still bind the weights. */
    self->fold_plan = find_or_make_plan(self, &request,
                                        previous != NULL ? previous->fold_plan : NULL, run, error);
    return self->fold_plan != NULL;
}

gboolean
tutti_analysis_settle_rows(TuttiAnalysis *self, const TuttiAnalysis *previous, const TuttiRun *run,
                           GError **error)
{
    TuttiRun joining = tutti_run_part(run, 0, 0.5, _("Matching rows"));
    TuttiRun planning = tutti_run_part(run, 0.5, 0.9, _("Checking the columns"));
    TuttiRun predicting = tutti_run_part(run, 0.9, 1, _("Predicting"));

    return settle_joins(self, previous, &joining, error) &&
           settle_plan(self, previous, &planning, error) &&
           settle_folds(self, previous, &planning, error) &&
           tutti_analysis_settle_model_files(self, previous, &predicting, error);
}

TuttiValidationChoice
tutti_analysis_validation(const TuttiAnalysis *self)
{
    const TuttiPlan *plan = self->plan != NULL ? self->plan : self->fold_plan;
    TuttiValidationChoice choice = {TUTTI_VALIDATION_SHUFFLED, -1, NULL, -1, -1};

    if (plan != NULL)
        choice = plan->choice;
    if (self->plan == NULL && choice.kind == TUTTI_VALIDATION_SHUFFLED)
        choice.kind = TUTTI_VALIDATION_IMPORTED;
    return choice;
}

gboolean
tutti_analysis_has_same_rows(const TuttiAnalysis *self, const TuttiAnalysis *other)
{
    return tutti_table_get_unpatched(self->join->table) ==
           tutti_table_get_unpatched(other->join->table);
}
