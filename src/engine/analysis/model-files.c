#include "engine/analysis/model-files.h"

#include "engine/base/error.h"
#include "engine/import/boosters/binding.h"
#include "engine/import/boosters/overlap.h"
#include "engine/learners/trees/boosted-private.h"

#include <glib/gi18n-lib.h>

static TuttiModel *
refuse_to_fit(const TuttiFit *fit, GError **error)
{
    tutti_fail(error, TUTTI_ERROR_USAGE, _("“%s” is a model file, which cannot be trained again."),
               fit->recipe->name);
    return NULL;
}

static const TuttiParam no_params[] = {{NULL}};

static const TuttiLearner libraries[] = {
    [TUTTI_LIBRARY_XGBOOST] = {"xgboost", "XGBoost", "XGBoost", TUTTI_FAMILY_BOOSTED,
                               .params = no_params, .fit = refuse_to_fit},
    [TUTTI_LIBRARY_LIGHTGBM] = {"lightgbm", "LightGBM", "LightGBM", TUTTI_FAMILY_BOOSTED,
                                .params = no_params, .fit = refuse_to_fit},
};

/* Takes the binding's trees, and gives each to its class's score. Two classes share one score, so
 * the trees of the first count against it. */
static TuttiModel *
take_model(TuttiBinding *binding, const TuttiBooster *booster)
{
    const TuttiSchema *schema = binding->schema;
    TuttiEnsemble *given = &binding->ensemble;
    guint n_scores = schema->n_classes > 2 ? schema->n_classes : 1;
    TuttiBoosted *self = tutti_boosted_new(TUTTI_SCHEME_GRADIENT, schema->n_classes,
                                           schema->n_features, given->n_trees / n_scores);

    self->rate = booster->rate;
    self->n_present = schema->n_classes;
    self->link = schema->n_classes == 0 ? booster->objective->link : TUTTI_LINK_NONE;
    self->adds_floats =
        booster->objective->library == TUTTI_LIBRARY_XGBOOST && booster->n_scores == n_scores;
    for (gsize i = 0; i < given->n_trees; i++) {
        guint answer = i % booster->n_scores;
        guint own = binding->classes[booster->n_scores > 1 ? answer : 1];
        guint score = n_scores > 1 ? own : 0;
        double sign = schema->n_classes == 2 && own == 0 ? -1 : 1;
        TuttiTree *tree;

        if (i % n_scores == 0)
            tutti_boosted_open_round(self);
        tree = &self->rounds[self->n_rounds - 1].trees[score];
        *tree = given->trees[i];
        for (guint32 leaf = 0; leaf < tutti_tree_n_leaves(tree); leaf++)
            tree->leaves[leaf].value *= sign;
        self->start[score] += i == answer ? sign * booster->start[answer] : 0;
    }
    self->ensemble.n_tables = given->n_tables;
    self->ensemble.tables = g_steal_pointer(&given->tables);
    given->n_tables = given->n_trees = 0;
    return &self->model;
}

static TuttiOverlap
find_overlap(const TuttiBinding *binding, const TuttiDataset *dataset, TuttiTarget *target,
             const TuttiRun *run)
{
    TuttiDataset rows = *dataset;

    rows.target = target;
    return tutti_trial_find_overlap(
        &(TuttiTrial){binding->decided->booster, &binding->ensemble, &rows, binding->classes[1]},
        run);
}

/* Rows that a filter keeps for their values are too unlike the rest for the cover to tell. They are
 * then judged with the whole file, unless the rows that it leaves out are the training rows. */
static gboolean
has_training_rows(const TuttiBinding *binding, const TuttiDataset *dataset, int target_column,
                  const TuttiRun *run)
{
    const TuttiTarget *kept = dataset->target;
    const TuttiColumn *column = target_column >= 0 ? &dataset->table->columns[target_column] : NULL;
    g_autoptr(TuttiTarget) whole = NULL, left_out = NULL;
    g_autofree guint32 *rows = NULL;
    TuttiOverlap overlap;
    gsize n_rows = 0;

    if (find_overlap(binding, dataset, dataset->target, run) != TUTTI_OVERLAP_NONE)
        return TRUE;
    if (column != NULL && kept->n_known < column->n_rows - column->n_missing)
        whole = tutti_target_from_column(column, kept->task, NULL);
    overlap = whole != NULL ? find_overlap(binding, dataset, whole, run) : TUTTI_OVERLAP_NONE;
    if (overlap != TUTTI_OVERLAP_SOME)
        return overlap == TUTTI_OVERLAP_ALL;
    rows = g_new(guint32, kept->n_rows);
    for (gsize row = 0; row < kept->n_rows; row++)
        if (!tutti_target_is_known(kept, row))
            rows[n_rows++] = row;
    left_out = tutti_target_keep_only(whole, rows, n_rows);
    return find_overlap(binding, dataset, left_out, run) == TUTTI_OVERLAP_NONE;
}

static TuttiTrained *
trained_new(TuttiModelFile *decided, TuttiPlan *plan, TuttiPredictor *predictor)
{
    g_autoptr(TuttiRecipe) recipe =
        tutti_recipe_new(&libraries[decided->booster->objective->library], decided->name);
    TuttiTrained *self = tutti_trained_new_stored(plan, recipe, predictor);

    self->file = tutti_model_file_ref(decided);
    self->fold_models[0] = tutti_model_ref(predictor->model);
    return self;
}

static TuttiPlanRequest
request_for(const TuttiJoin *scored)
{
    return (TuttiPlanRequest){scored->table, scored->target, scored->target_column, .seed = 1};
}

gboolean
tutti_trained_file_suits(const TuttiTrained *self, const TuttiJoin *scored)
{
    TuttiPlanRequest request = request_for(scored);

    return tutti_plan_answers(self->plan, &request);
}

static TuttiPlan *
plan_new(TuttiSchema *schema, const TuttiJoin *scored, GPtrArray *notes, GError **error)
{
    TuttiPlanRequest request = request_for(scored);

    return tutti_plan_new_for_file(&request, schema, notes, error);
}

TuttiTrained *
tutti_trained_new_stored_file(TuttiModelFile *decided, TuttiPredictor *predictor,
                              const TuttiJoin *scored, gboolean is_in_sample, GError **error)
{
    g_autoptr(TuttiPredictor) own = predictor;
    g_autoptr(TuttiPlan) plan = plan_new(own->schema, scored, NULL, error);

    if (plan == NULL)
        return NULL;
    plan->is_in_sample = is_in_sample;
    return trained_new(decided, plan, g_steal_pointer(&own));
}

TuttiTrained *
tutti_trained_new_from_file(const TuttiModelFile *file, const TuttiJoin *training,
                            const TuttiJoin *scored, const TuttiRun *run, GError **error)
{
    g_autoptr(GPtrArray) notes = tutti_notes_new();
    g_auto(TuttiBinding) binding = {0};
    g_autoptr(TuttiPlan) plan = NULL;
    g_autoptr(TuttiModel) model = NULL;
    g_autoptr(TuttiTrained) self = NULL;
    gboolean looks_in_sample;
    gint64 start;

    if (!tutti_model_file_bind(file, training->table, training->target, training->target_column,
                               &binding, notes, error) ||
        (plan = plan_new(binding.schema, scored, notes, error)) == NULL)
        return NULL;
    looks_in_sample = has_training_rows(&binding, plan->scored, scored->target_column, run);
    plan->is_in_sample = looks_in_sample && !file->is_held_out;
    model = take_model(&binding, file->booster);
    self = trained_new(binding.decided, plan,
                       tutti_predictor_new_for_model(file->name, binding.schema, model));
    start = g_get_monotonic_time();
    self->member = tutti_predictor_predict(self->predictor, plan->scored, run, error);
    if (self->member == NULL)
        return NULL;
    self->member->is_in_sample = plan->is_in_sample;
    self->predict_seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
    if (file->booster->n_skipped > 0)
        tutti_note(notes, "model-rounds-skipped", tutti_arg_count(file->booster->n_skipped), NULL);
    if (plan->is_in_sample)
        tutti_note(notes, "model-in-sample", tutti_arg_text(scored->table->name), NULL);
    else if (looks_in_sample)
        tutti_note(notes, "model-said-held-out", tutti_arg_text(scored->table->name), NULL);
    tutti_notes_extend_about(self->notes, file->name, notes);
    return g_steal_pointer(&self);
}
