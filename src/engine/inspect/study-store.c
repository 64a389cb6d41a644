/* Studies in project files. GVariant has no single precision, so floats are stored as their bits.
 */
#include "engine/base/variant.h"
#include "engine/inspect/study-private.h"
#include "engine/learners/stored-model.h"
#include "engine/learners/trees/trees.h"

/* Fails unless the rows are in order and each is one of `among`. The caller frees them either way.
 */
static gboolean
read_rows(GVariant *record, TuttiRows among, TuttiRows *rows)
{
    guint n = 0;

    rows->index = tutti_variant_dup_indices(record, "rows", G_MAXUINT32, &n);
    rows->n = n;
    for (gsize i = 0; i < n; i++)
        if (tutti_rows_find(among, rows->index[i]) < 0)
            return FALSE;
    return rows->index != NULL;
}

static GVariant *
kept_rows_to_variant(const TuttiKeptRows *self, guint n_bags)
{
    GVariantBuilder record = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_VARDICT);

    tutti_variant_put_array(&record, "rows", "u", self->rows.index, self->rows.n);
    tutti_variant_put_array(&record, "answers", "u", self->answers, self->rows.n * n_bags);
    tutti_variant_put_array(&record, "aggregates", "d", self->aggregates, self->rows.n);
    return g_variant_builder_end(&record);
}

static GVariant *
bagging_to_variant(const TuttiStudy *study)
{
    const TuttiBagging *self = study->bagging;
    guint n_bags = study->n_steps;
    GVariantBuilder record = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_VARDICT);

    tutti_variant_put_string(&record, "rule", tutti_curve_id(self->rule));
    tutti_variant_put(&record, "single-error", g_variant_new_double(self->single_error));
    tutti_variant_put(&record, "out-of-bag-score", g_variant_new_double(self->out_of_bag_score));
    tutti_variant_put_array(&record, "unseen-shares", "d", self->unseen_shares, n_bags);
    tutti_variant_put(&record, "training", kept_rows_to_variant(&self->training, n_bags));
    tutti_variant_put(&record, "held-out", kept_rows_to_variant(&self->held_out, n_bags));
    tutti_variant_put_array(&record, "draws", "y", self->draws, self->training.rows.n * n_bags);
    return g_variant_builder_end(&record);
}

static gboolean
is_answer(double answer, guint n_classes)
{
    return n_classes == 0 || isnan(answer) || (answer >= 0 && answer < n_classes);
}

static gboolean
kept_rows_restore(TuttiKeptRows *self, const TuttiStudy *study, GVariant *parent, const char *key,
                  TuttiRows among)
{
    g_autoptr(GVariant) record = tutti_variant_get(parent, key, "a{sv}");
    guint n_classes = study->plan->train->target->n_classes;
    gsize n;

    if (!read_rows(record, among, &self->rows))
        return FALSE;
    n = self->rows.n;
    self->answers = tutti_variant_dup_array(record, "answers", "u", n * study->n_steps);
    self->aggregates = tutti_variant_dup_array(record, "aggregates", "d", n);
    if (self->answers == NULL || self->aggregates == NULL)
        return FALSE;
    for (gsize i = 0; i < n; i++)
        if (!is_answer(self->aggregates[i], n_classes))
            return FALSE;
    for (gsize i = 0; i < n * study->n_steps; i++)
        if (!is_answer(self->answers[i], n_classes))
            return FALSE;
    return TRUE;
}

static gboolean
bagging_restore(TuttiStudy *study, GVariant *record)
{
    TuttiBagging *self = study->bagging = g_new0(TuttiBagging, 1);
    g_autofree char *rule = NULL;

    if (!tutti_variant_read(record, "rule", "s", &rule) ||
        !tutti_variant_read(record, "single-error", "d", &self->single_error) ||
        !tutti_variant_read(record, "out-of-bag-score", "d", &self->out_of_bag_score) ||
        !kept_rows_restore(&self->training, study, record, "training", study->split.train) ||
        !kept_rows_restore(&self->held_out, study, record, "held-out", study->split.held_out))
        return FALSE;
    if (study->plan->train->target->n_classes == 0)
        self->rule = TUTTI_CURVE_AVERAGE;
    else if (g_str_equal(rule, tutti_curve_id(TUTTI_CURVE_HARD_VOTE)))
        self->rule = TUTTI_CURVE_HARD_VOTE;
    else
        self->rule = TUTTI_CURVE_SOFT_VOTE;
    self->unseen_shares = tutti_variant_dup_array(record, "unseen-shares", "d", study->n_steps);
    self->draws =
        tutti_variant_dup_array(record, "draws", "y", self->training.rows.n * study->n_steps);
    return self->unseen_shares != NULL && self->draws != NULL &&
           study->curves[TUTTI_CURVE_OUT_OF_BAG] != NULL;
}

static GVariant *
boosting_to_variant(const TuttiStudy *study)
{
    const TuttiBoosting *self = study->boosting;
    gsize n_rounds = study->n_steps, n_shown = self->shown.rows.n;
    gsize n_heavy = n_rounds * self->n_heaviest;
    GVariantBuilder record = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_VARDICT);

    tutti_variant_put(&record, "model", tutti_model_to_variant(&self->boosted->model));
    tutti_variant_put_array(&record, "rows", "u", self->shown.rows.index, self->shown.rows.n);
    tutti_variant_put_array(&record, "weights", "u", self->shown_weights, n_rounds * n_shown);
    tutti_variant_put(&record, "heaviest", g_variant_new_uint32(self->n_heaviest));
    tutti_variant_put_array(&record, "heaviest-rows", "u", self->heaviest_rows, n_heavy);
    tutti_variant_put_array(&record, "heaviest-weights", "d", self->heaviest_weights, n_heavy);
    tutti_variant_put_array(&record, "class-shares", "d", self->class_shares,
                            (n_rounds + 1) * study->plan->train->target->n_classes);
    return g_variant_builder_end(&record);
}

static gboolean
restore_weights(TuttiStudy *study, GVariant *record)
{
    TuttiBoosting *self = study->boosting;
    gsize n_rounds = study->n_steps, n_heavy;

    if (!tutti_variant_read(record, "heaviest", "u", &self->n_heaviest) || self->n_heaviest == 0 ||
        self->n_heaviest > study->split.train.n)
        return FALSE;
    n_heavy = n_rounds * self->n_heaviest;
    self->shown_weights =
        tutti_variant_dup_array(record, "weights", "u", n_rounds * self->shown.rows.n);
    self->heaviest_rows = tutti_variant_dup_array(record, "heaviest-rows", "u", n_heavy);
    self->heaviest_weights = tutti_variant_dup_array(record, "heaviest-weights", "d", n_heavy);
    self->class_shares = tutti_variant_dup_array(
        record, "class-shares", "d", (n_rounds + 1) * study->plan->train->target->n_classes);
    if (self->shown_weights == NULL || self->heaviest_rows == NULL ||
        self->heaviest_weights == NULL || self->class_shares == NULL)
        return FALSE;
    for (gsize i = 0; i < n_heavy; i++)
        if (tutti_rows_find(study->split.train, self->heaviest_rows[i]) < 0)
            return FALSE;
    return study->curves[TUTTI_CURVE_WEIGHT] != NULL &&
           study->curves[TUTTI_CURVE_WEIGHTED_ERROR] != NULL;
}

static gboolean
boosting_restore(TuttiStudy *study, GVariant *record)
{
    TuttiBoosting *self = study->boosting = g_new0(TuttiBoosting, 1);
    g_autoptr(GVariant) stored = tutti_variant_get(record, "model", "*");
    TuttiModel *model = tutti_boosted_class.restore(stored, study->plan->schema);

    if (model == NULL)
        return FALSE;
    self->boosted = tutti_boosted_from_model(model);
    if (self->boosted->n_rounds != study->n_steps || study->curves[TUTTI_CURVE_TRAINING] == NULL ||
        !read_rows(record, study->split.train, &self->shown.rows) || self->shown.rows.n == 0)
        return FALSE;
    self->shown_router =
        tutti_router_new(&self->boosted->ensemble, study->plan->train, self->shown.rows);
    if (tutti_boosting_reweights(study) && !restore_weights(study, record))
        return FALSE;
    self->natural_features = tutti_slice_find_features(study->plan);
    return TRUE;
}

GVariant *
tutti_study_to_variant(const TuttiStudy *self)
{
    GVariantBuilder record = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_VARDICT);
    GVariantBuilder curves = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_VARDICT);

    for (TuttiCurve curve = 0; curve < TUTTI_N_CURVES; curve++)
        tutti_variant_put_array(&curves, tutti_curve_id(curve), "d", self->curves[curve],
                                self->n_steps);

    tutti_variant_put(&record, "steps", g_variant_new_uint32(self->n_steps));
    tutti_variant_put_string(&record, "measure", tutti_measure_id(self->measure));
    tutti_variant_put(&record, "baseline", g_variant_new_double(self->baseline));
    tutti_variant_put(&record, "curves", g_variant_builder_end(&curves));
    tutti_variant_put(&record, "training-rows", g_variant_new_uint32(self->n_training));
    tutti_variant_put(&record, "held-out-rows", g_variant_new_uint32(self->n_held_out));
    if (self->bagging != NULL)
        tutti_variant_put(&record, "bagging", bagging_to_variant(self));
    else
        tutti_variant_put(&record, "boosting", boosting_to_variant(self));
    return g_variant_builder_end(&record);
}

static gboolean
restore_figures(TuttiStudy *self, GVariant *record)
{
    g_autoptr(GVariant) curves = tutti_variant_get(record, "curves", "a{sv}");
    g_autofree char *measure = NULL;

    if (!tutti_variant_read(record, "steps", "u", &self->n_steps) ||
        !tutti_variant_read(record, "measure", "s", &measure) ||
        !tutti_variant_read(record, "baseline", "d", &self->baseline) ||
        !tutti_variant_read(record, "training-rows", "u", &self->n_training) ||
        !tutti_variant_read(record, "held-out-rows", "u", &self->n_held_out))
        return FALSE;
    for (TuttiCurve curve = 0; curve < TUTTI_N_CURVES; curve++)
        self->curves[curve] =
            tutti_variant_dup_array(curves, tutti_curve_id(curve), "d", self->n_steps);
    while (self->measure < TUTTI_MEASURE_LOG_LOSS &&
           !g_str_equal(measure, tutti_measure_id(self->measure)))
        self->measure++;
    return g_str_equal(measure, tutti_measure_id(self->measure)) &&
           self->curves[TUTTI_CURVE_HELD_OUT] != NULL;
}

TuttiStudy *
tutti_study_from_variant(GVariant *variant, TuttiPlan *plan, const TuttiLearner *learner,
                         GError **error)
{
    g_autoptr(GVariant) bagging = tutti_variant_get(variant, "bagging", "a{sv}");
    g_autoptr(GVariant) boosting = tutti_variant_get(variant, "boosting", "a{sv}");
    g_autoptr(TuttiStudy) self = NULL;
    gboolean whole = tutti_plan_n_splits(plan) > 0 && plan->train->n_features > 0;

    if (whole) {
        self = tutti_study_new_empty(plan);
        whole = self->split.train.n > 0 && restore_figures(self, variant);
    }
    if (whole && learner->family == TUTTI_FAMILY_BAGGED)
        whole = self->n_steps > 0 && bagging_restore(self, bagging);
    else if (whole)
        whole = learner->family == TUTTI_FAMILY_BOOSTED && boosting_restore(self, boosting) &&
                tutti_boosting_reweights(self) == (learner == &tutti_learner_adaboost);
    return whole ? g_steal_pointer(&self) : tutti_variant_damaged(error, "study");
}
