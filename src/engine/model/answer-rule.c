#include "engine/model/answer-rule.h"

#include "engine/base/variant.h"
#include "engine/metrics/sort.h"

#define NUMBERS_OF_CALIBRATION (sizeof(TuttiCalibration) / sizeof(double))

/* No fit gives larger log-odds, and with none larger, a stored one cannot overflow. */
#define MOST_LOG_ODDS 1e100

typedef struct {
    TuttiPredictor predictor;
    TuttiPredictor *inner;
    TuttiAnswerRule *rule;
    guint fit;
} Ruled;

gboolean
tutti_policy_is_set(const TuttiActionPolicy *self)
{
    return self->cut != TUTTI_CUT_NATURAL || self->costs.miss > 0;
}

gboolean
tutti_policy_equal(const TuttiActionPolicy *a, const TuttiActionPolicy *b)
{
    return a->costs.miss == b->costs.miss && a->costs.false_alarm == b->costs.false_alarm &&
           a->cut == b->cut && a->threshold == b->threshold && a->capacity == b->capacity;
}

TuttiAnswerRule *
tutti_answer_rule_new(const TuttiTarget *target, guint n_folds)
{
    TuttiAnswerRule *self = g_atomic_rc_box_new(TuttiAnswerRule);

    *self = (TuttiAnswerRule){n_folds, target->n_classes, tutti_target_positive(target)};
    return self;
}

guint
tutti_answer_rule_n_calibrated_classes(const TuttiAnswerRule *self)
{
    return self->n_classes == 2 ? 1 : self->n_classes;
}

double
tutti_answer_rule_threshold(const TuttiAnswerRule *self)
{
    return self != NULL && self->thresholds != NULL ? self->thresholds[self->n_folds] : NAN;
}

double
tutti_threshold_for_capacity(const TuttiPredictions *predictions, guint class_index,
                             guint64 capacity)
{
    g_autofree guint64 *keys = g_new(guint64, predictions->n_rows + 1);
    gsize n_keys = 0, first;

    for (gsize row = 0; row < predictions->n_rows; row++)
        if (tutti_predictions_cover(predictions, row))
            keys[n_keys++] = tutti_sort_key(tutti_predictions_row(predictions, row)[class_index]);
    if (n_keys <= capacity)
        return 0;
    tutti_sort_keys(keys, n_keys);

    /* Rows that tie with the first one left out are left out too. */
    first = n_keys - capacity;
    while (first < n_keys && keys[first] == keys[first - 1])
        first++;
    return tutti_sort_value(first < n_keys ? keys[first] : keys[n_keys - 1] + 1);
}

/* With more than two classes each is calibrated against the rest, and all are scaled to sum to 1.
 */
static void
calibrate(const TuttiAnswerRule *self, guint fit, double *probabilities)
{
    const TuttiCalibration *own = self->calibrations + fit;
    double total = 0;

    if (self->n_classes == 2 && own->n_knots > 0) {
        probabilities[self->positive] = tutti_calibration_apply(own, probabilities[self->positive]);
        probabilities[!self->positive] = 1 - probabilities[self->positive];
    }
    if (self->n_classes == 2)
        return;
    for (guint k = 0; k < self->n_classes; k++, own += self->n_folds + 1)
        total += probabilities[k] = tutti_calibration_apply(own, probabilities[k]);
    for (guint k = 0; k < self->n_classes; k++)
        probabilities[k] = total > 0 ? probabilities[k] / total : 1.0 / self->n_classes;
}

static void
answer(const TuttiAnswerRule *self, TuttiPredictions *predictions, gsize row, double threshold)
{
    gboolean acts = predictions->probabilities[2 * row + self->positive] >= threshold;

    predictions->labels[row] = (gint32)(acts ? self->positive : !self->positive);
}

void
tutti_answer_rule_limit(const TuttiAnswerRule *self, TuttiPredictions *predictions)
{
    guint64 n_acted = 0;
    double threshold;

    if (self == NULL || self->capacity == 0 || predictions->probabilities == NULL)
        return;

    for (gsize row = 0; row < predictions->n_rows; row++)
        n_acted += predictions->labels[row] == (gint32)self->positive;
    if (n_acted <= self->capacity)
        return;
    threshold = tutti_threshold_for_capacity(predictions, self->positive, self->capacity);
    for (gsize row = 0; row < predictions->n_rows; row++)
        if (predictions->labels[row] == (gint32)self->positive)
            answer(self, predictions, row, threshold);
}

static TuttiMember *
apply(const TuttiAnswerRule *self, TuttiMember *member, const gint32 *fold_of_row, guint fit)
{
    const TuttiPredictions *given = &member->predictions;
    TuttiPredictions *out;
    TuttiMember *ruled;

    if (given->probabilities == NULL)
        return tutti_member_ref(member);
    g_return_val_if_fail(given->n_classes == self->n_classes, NULL);

    ruled = tutti_member_new(member->name, member->source, given->n_rows, given->n_classes, TRUE);
    ruled->is_in_sample = member->is_in_sample;
    out = &ruled->predictions;
    memcpy(out->probabilities, given->probabilities,
           given->n_rows * given->n_classes * sizeof(double));
    for (gsize row = 0; row < given->n_rows; row++) {
        double *probabilities = out->probabilities + row * out->n_classes;
        guint own = fold_of_row != NULL ? (guint)fold_of_row[row] : fit;

        if (!tutti_predictions_cover(given, row))
            continue;
        if (self->calibrations != NULL)
            calibrate(self, own, probabilities);
        if (self->thresholds != NULL)
            answer(self, out, row, self->thresholds[own]);
        else
            out->labels[row] = (gint32)tutti_most_probable(probabilities, out->n_classes);
    }

    return ruled;
}

TuttiMember *
tutti_answer_rule_apply(const TuttiAnswerRule *self, TuttiMember *member, const gint32 *fold_of_row)
{
    TuttiMember *ruled =
        self != NULL ? apply(self, member, fold_of_row, self->n_folds) : tutti_member_ref(member);

    tutti_answer_rule_limit(self, &ruled->predictions);
    return ruled;
}

static TuttiMember *
ruled_predict(const TuttiPredictor *predictor, const TuttiDataset *dataset, const TuttiRun *run,
              GError **error)
{
    const Ruled *self = (const Ruled *)predictor;
    g_autoptr(TuttiMember) member = tutti_predictor_predict(self->inner, dataset, run, error);

    return member != NULL ? apply(self->rule, member, NULL, self->fit) : NULL;
}

static void
ruled_clear(TuttiPredictor *predictor)
{
    tutti_predictor_unref(((Ruled *)predictor)->inner);
    tutti_answer_rule_unref(((Ruled *)predictor)->rule);
}

TuttiPredictor *
tutti_answer_rule_wrap(TuttiAnswerRule *self, guint fit, TuttiPredictor *predictor)
{
    static const TuttiPredictorClass klass = {ruled_predict, ruled_clear};
    Ruled *ruled;

    if (self == NULL || predictor == NULL)
        return predictor;
    ruled = tutti_predictor_new(sizeof *ruled, &klass, predictor->name, predictor->schema);
    ruled->inner = predictor;
    ruled->rule = tutti_answer_rule_ref(self);
    ruled->fit = MIN(fit, self->n_folds);

    /* A threshold leaves the probabilities those of the model. */
    if (self->calibrations == NULL && predictor->model != NULL)
        ruled->predictor.model = tutti_model_ref(predictor->model);
    return &ruled->predictor;
}

static gsize
count_calibrations(const TuttiAnswerRule *self)
{
    return (self->n_folds + (gsize)1) * tutti_answer_rule_n_calibrated_classes(self);
}

void
tutti_answer_rule_store(const TuttiAnswerRule *self, GVariantBuilder *record)
{
    tutti_variant_put_array(record, "calibrations", "d", self->calibrations,
                            count_calibrations(self) * NUMBERS_OF_CALIBRATION);
    tutti_variant_put_array(record, "thresholds", "d", self->thresholds, self->n_folds + 1);
}

void
tutti_answer_rule_restore(TuttiAnswerRule *self, GVariant *record)
{
    self->calibrations = (TuttiCalibration *)tutti_variant_dup_bounded(
        record, "calibrations", count_calibrations(self) * NUMBERS_OF_CALIBRATION, MOST_LOG_ODDS);
    for (gsize i = 0; self->calibrations != NULL && i < count_calibrations(self); i++)
        if (!tutti_calibration_is_sound(&self->calibrations[i]))
            g_clear_pointer(&self->calibrations, g_free);
    if (self->n_classes == 2)
        self->thresholds = tutti_variant_dup_bounded(record, "thresholds", self->n_folds + 1, 2);
}

TuttiAnswerRule *
tutti_answer_rule_ref(TuttiAnswerRule *self)
{
    return g_atomic_rc_box_acquire(self);
}

static void
clear_rule(gpointer data)
{
    g_free(((TuttiAnswerRule *)data)->calibrations);
    g_free(((TuttiAnswerRule *)data)->thresholds);
}

void
tutti_answer_rule_unref(TuttiAnswerRule *self)
{
    g_atomic_rc_box_release_full(self, clear_rule);
}
