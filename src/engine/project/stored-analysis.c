/* Every stage is stored as it came out, not as a way to redo it, so that a later release with other
 * guesses or faster learners still shows the same numbers. */
#include "engine/project/stored.h"

#include "engine/analysis/changes/changed-join.h"
#include "engine/analysis/model-files.h"
#include "engine/analysis/stages.h"
#include "engine/base/limits.h"
#include "engine/base/note.h"
#include "engine/base/variant.h"
#include "engine/learners/stored-model.h"
#include "engine/learners/trees/boosted.h"
#include "engine/model/member-variant.h"

static GVariant *
trained_to_variant(const TuttiTrained *trained)
{
    GVariantBuilder record = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_VARDICT);
    const TuttiPredictor *predictor = tutti_trained_peek_predictor(trained);
    const TuttiStudy *study = tutti_trained_peek_study(trained);

    if (predictor != NULL) {
        tutti_variant_put(&record, "schema", tutti_schema_to_variant(predictor->schema));
        tutti_variant_put(&record, "model", tutti_model_to_variant(predictor->model));
    }
    tutti_variant_put(&record, "member", tutti_member_to_variant(trained->member));
    tutti_variant_put(&record, "fit-seconds", g_variant_new_double(trained->fit_seconds));
    tutti_variant_put(&record, "predict-seconds", g_variant_new_double(trained->predict_seconds));
    tutti_notes_put(&record, trained->notes);
    if (trained->file != NULL) {
        tutti_model_file_put_choices(trained->file, &record);
        tutti_variant_put(&record, "in-sample", g_variant_new_boolean(trained->plan->is_in_sample));
    } else if (study != NULL) {
        tutti_variant_put(&record, "study", tutti_study_to_variant(study));
    }
    return g_variant_builder_end(&record);
}

static GVariant *
fits_to_variant(const GPtrArray *fits)
{
    GVariantBuilder list = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("aa{sv}"));

    for (guint i = 0; i < fits->len; i++)
        g_variant_builder_add_value(&list, trained_to_variant(fits->pdata[i]));
    return g_variant_builder_end(&list);
}

GVariant *
tutti_analysis_to_variant(const TuttiAnalysis *self)
{
    GVariantBuilder record = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_VARDICT);

    tutti_variant_put(&record, "settings", tutti_settings_to_variant(self->settings, self->join));
    tutti_variant_put(&record, "join", tutti_join_to_variant(self->join));
    if (self->training_join != self->join)
        tutti_variant_put(&record, "training-join", tutti_join_to_variant(self->training_join));
    if (self->plan != NULL)
        tutti_variant_put(&record, "plan", tutti_plan_to_variant(self->plan));
    if (self->fold_plan != NULL && self->fold_plan != self->plan)
        tutti_variant_put(&record, "fold-plan", tutti_plan_to_variant(self->fold_plan));
    tutti_variant_put(&record, "plan-folds",
                      g_variant_new_boolean(self->plan != NULL && self->fold_plan == self->plan));
    tutti_variant_put(&record, "trained", fits_to_variant(self->trained));
    tutti_variant_put(&record, "model-files", fits_to_variant(self->model_files));
    if (self->bias_variance != NULL)
        tutti_variant_put(&record, "bias-variance",
                          tutti_bias_variance_to_variant(self->bias_variance));
    tutti_variant_put(&record, "comparison", tutti_comparison_to_variant(self->comparison));
    return g_variant_builder_end(&record);
}

static gboolean
fail_damaged(GError **error, const char *part)
{
    tutti_variant_damaged(error, part);
    return FALSE;
}

static TuttiJoin *
restore_join(GVariant *record, const char *key, TuttiTable *table, guint n_files, GError **error)
{
    g_autoptr(GVariant) stored = tutti_variant_get(record, key, "a{sv}");
    g_autoptr(TuttiJoin) join = NULL;

    if (stored == NULL)
        return tutti_variant_damaged(error, key);
    join = tutti_join_from_variant(stored, table, error);
    if (join != NULL && join->roles->len != n_files)
        return tutti_variant_damaged(error, key);
    return g_steal_pointer(&join);
}

static gboolean
restore_joins(TuttiAnalysis *self, GVariant *record, GError **error)
{
    const TuttiSettings *settings = self->settings;
    TuttiTable *scored = settings->test != NULL ? settings->test : settings->data;

    if (scored == NULL)
        scored = ((TuttiOutputs *)settings->outputs->pdata[0])->table;
    self->join = restore_join(record, "join", scored, settings->outputs->len, error);
    if (self->join == NULL)
        return FALSE;
    self->training_join = settings->test != NULL
                              ? restore_join(record, "training-join", settings->data, 0, error)
                              : tutti_join_ref(self->join);
    if (self->training_join == NULL)
        return FALSE;
    if (self->training_join->target->n_classes != self->join->target->n_classes)
        return fail_damaged(error, "training-join");
    return tutti_analysis_apply_changes(self, error);
}

static gboolean
restore_plan(GVariant *record, const char *key, TuttiPlanRequest request, TuttiPlan **plan,
             GError **error)
{
    g_autoptr(GVariant) stored = tutti_variant_get(record, key, "a{sv}");

    if (stored != NULL)
        *plan = tutti_plan_from_variant(stored, &request, error);
    return stored == NULL || *plan != NULL;
}

static gboolean
restore_plans(TuttiAnalysis *self, GVariant *record, GError **error)
{
    gboolean plan_folds = FALSE;

    if (!restore_plan(record, "plan", tutti_analysis_plan_request(self), &self->plan, error))
        return FALSE;
    tutti_variant_read(record, "plan-folds", "b", &plan_folds);
    if (plan_folds && self->plan != NULL) {
        self->fold_plan = tutti_plan_ref(self->plan);
        return TRUE;
    }
    return restore_plan(record, "fold-plan", tutti_analysis_fold_plan_request(self),
                        &self->fold_plan, error);
}

/* A project of format 1 has none. */
static gboolean
restore_predictor(GVariant *record, const char *name, const TuttiTarget *target,
                  TuttiDeriver *deriver, TuttiPredictor **predictor, GError **error)
{
    g_autoptr(GVariant) stored_schema = tutti_variant_get(record, "schema", "*");
    g_autoptr(GVariant) stored_model = tutti_variant_get(record, "model", "*");
    g_autoptr(TuttiSchema) schema = tutti_schema_from_variant(stored_schema);
    g_autoptr(TuttiModel) model = NULL;

    if (stored_schema == NULL && stored_model == NULL)
        return TRUE;
    if (schema == NULL || schema->n_classes != target->n_classes ||
        (schema->n_classes > 0 && !g_strv_equal((const char *const *)schema->class_names,
                                                (const char *const *)target->class_names)))
        return fail_damaged(error, "schema");
    model = tutti_model_from_variant(stored_model, schema);
    if (model == NULL)
        return fail_damaged(error, "model");
    schema->deriver = tutti_deriver_ref(deriver);
    *predictor = tutti_predictor_new_for_model(name, schema, model);
    return TRUE;
}

static gboolean
restore_predictions(const TuttiAnalysis *self, GVariant *record, TuttiTrained *trained,
                    GError **error)
{
    g_autoptr(GVariant) member = tutti_variant_get(record, "member", "a{sv}");

    tutti_notes_read(record, trained->notes);
    tutti_variant_read(record, "fit-seconds", "d", &trained->fit_seconds);
    tutti_variant_read(record, "predict-seconds", "d", &trained->predict_seconds);
    trained->member =
        tutti_member_from_variant(member, TUTTI_SOURCE_TRAINED, self->join->target, error);
    if (trained->member == NULL)
        return FALSE;
    trained->member->is_in_sample = trained->plan->is_in_sample;
    return g_str_equal(trained->member->name, trained->recipe->name) ||
           fail_damaged(error, "trained");
}

static gboolean
restore_model_file(TuttiAnalysis *self, GVariant *record, const TuttiModelFile *file,
                   GError **error)
{
    g_autoptr(TuttiModelFile) decided = tutti_model_file_read_choices(file, record);
    g_autoptr(TuttiPredictor) predictor = NULL;
    const TuttiBoosted *boosted;
    gboolean is_in_sample = FALSE;
    TuttiTrained *trained;

    if (!restore_predictor(record, file->name, self->join->target, NULL, &predictor, error))
        return FALSE;
    boosted = predictor != NULL ? tutti_boosted_from_model(predictor->model) : NULL;
    if (boosted == NULL || boosted->scheme != TUTTI_SCHEME_GRADIENT ||
        tutti_analysis_has_given(self, file->name))
        return fail_damaged(error, "model-files");
    tutti_variant_read(record, "in-sample", "b", &is_in_sample);
    trained = tutti_trained_new_stored_file(decided, g_steal_pointer(&predictor), self->join,
                                            is_in_sample, error);
    if (trained == NULL)
        return FALSE;
    g_ptr_array_add(self->model_files, trained);
    return restore_predictions(self, record, trained, error);
}

static gboolean
restore_model_files(TuttiAnalysis *self, GVariant *record, GError **error)
{
    const GPtrArray *files = self->settings->model_files;
    g_autoptr(GVariant) list = tutti_variant_get(record, "model-files", "aa{sv}");

    if (files->len > 0 &&
        (list == NULL || g_variant_n_children(list) != files->len || self->plan == NULL))
        return fail_damaged(error, "model-files");
    for (guint i = 0; i < files->len; i++) {
        g_autoptr(GVariant) stored = g_variant_get_child_value(list, i);

        if (!restore_model_file(self, stored, files->pdata[i], error))
            return FALSE;
    }
    return TRUE;
}

static gboolean
restore_one_trained(TuttiAnalysis *self, GVariant *record, const TuttiRecipe *recipe,
                    GError **error)
{
    g_autoptr(GVariant) study = tutti_variant_get(record, "study", "a{sv}");
    TuttiPredictor *predictor = NULL;
    TuttiTrained *trained;

    if (!restore_predictor(record, recipe->name, self->training_join->target,
                           self->plan->schema->deriver, &predictor, error))
        return FALSE;
    trained = tutti_trained_new_stored(self->plan, recipe, predictor);
    g_ptr_array_add(self->trained, trained);
    if (tutti_analysis_has_given(self, recipe->name))
        return fail_damaged(error, "trained");
    if (!restore_predictions(self, record, trained, error))
        return FALSE;
    tutti_fit_cache_add(self->fits, trained);
    return study == NULL || tutti_trained_restore_study(trained, study, error);
}

static gboolean
restore_trained(TuttiAnalysis *self, GVariant *record, GError **error)
{
    const GPtrArray *recipes = self->settings->recipes;
    g_autoptr(GVariant) list = tutti_variant_get(record, "trained", "aa{sv}");

    if (list == NULL || g_variant_n_children(list) != recipes->len ||
        (recipes->len > 0 && self->plan == NULL) ||
        recipes->len + self->join->members->len + self->model_files->len > TUTTI_MAX_MEMBERS)
        return fail_damaged(error, "trained");
    for (guint i = 0; i < recipes->len; i++) {
        g_autoptr(GVariant) stored = g_variant_get_child_value(list, i);

        if (!restore_one_trained(self, stored, recipes->pdata[i], error))
            return FALSE;
    }
    return TRUE;
}

TuttiAnalysis *
tutti_analysis_from_variant(GVariant *record, const char *folder, const TuttiRun *run,
                            GError **error)
{
    g_autoptr(GVariant) stored_settings = tutti_variant_get(record, "settings", "a{sv}");
    g_autoptr(GVariant) bias_variance = tutti_variant_get(record, "bias-variance", "a{sv}");
    g_autoptr(GVariant) comparison = tutti_variant_get(record, "comparison", "a{sv}");
    TuttiSettings *settings = tutti_settings_from_variant(stored_settings, folder, error);
    g_autoptr(TuttiAnalysis) self =
        settings != NULL ? tutti_analysis_new_empty(settings, NULL) : NULL;

    if (self == NULL || !tutti_run_check(run, error) || !restore_joins(self, record, error) ||
        !restore_plans(self, record, error) || !restore_model_files(self, record, error) ||
        !restore_trained(self, record, error))
        return NULL;
    if (bias_variance != NULL) {
        self->bias_variance = tutti_bias_variance_from_variant(bias_variance, error);
        if (self->bias_variance == NULL)
            return NULL;
    }
    if (comparison == NULL)
        return tutti_variant_damaged(error, "comparison");
    return tutti_analysis_compare(self, NULL, comparison, run, error) ? g_steal_pointer(&self)
                                                                      : NULL;
}
