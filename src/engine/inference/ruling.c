/* Fits an entry's calibration and threshold. Both learn from the truth, so they are cross-fitted,
 * or fitted on the training rows where those are not the ones scored. */
#include "engine/inference/internal.h"
#include "engine/metrics/actions.h"

/* One for each of the rule's fits. */
static void
fit_calibrations(const TuttiComparison *self, const TuttiEntry *entry, guint class_index,
                 TuttiCalibration *fitted)
{
    guint n_folds = self->folds->n_folds;

    if (entry->held_out == NULL) {
        tutti_calibrations_fit(self->target, &entry->member->predictions, class_index, self->folds,
                               fitted);
        return;
    }
    tutti_calibrations_fit(self->request.held_out.target, &entry->held_out->predictions,
                           class_index, NULL, fitted);
    for (guint fit = 1; fit <= n_folds; fit++)
        fitted[fit] = fitted[0];
}

const TuttiPredictions **
tutti_comparison_list_held_out(const TuttiComparison *self)
{
    g_autofree const TuttiPredictions **of = g_new(const TuttiPredictions *, self->voters->len);

    for (guint i = 0; i < self->voters->len; i++) {
        const TuttiEntry *voter = self->voters->pdata[i];

        if (voter->held_out == NULL)
            return NULL;
        of[i] = &voter->held_out->predictions;
    }
    return g_steal_pointer(&of);
}

/* The weights differ from fold to fold, so each set is tried on the training rows. FALSE where
 * some voter has no predictions for those. */
static gboolean
fit_combined_calibrations(const TuttiComparison *self, const TuttiEntry *entry,
                          TuttiCalibration *fitted, const TuttiRun *run)
{
    const TuttiTarget *target = self->request.held_out.target;
    g_autofree const TuttiPredictions **of = tutti_comparison_list_held_out(self);
    g_autofree gint32 *fold_of_row = NULL;

    if (of == NULL)
        return FALSE;
    fold_of_row = g_new(gint32, target->n_rows);
    for (guint fit = 0; fit <= self->folds->n_folds && !tutti_run_is_cancelled(run); fit++) {
        g_autoptr(TuttiMember) member = NULL;

        fitted[fit] = fitted[0];
        if (fit > entry->combination->n_folds)
            continue;
        for (gsize row = 0; row < target->n_rows; row++)
            fold_of_row[row] = (gint32)fit;
        member =
            tutti_combination_predict(entry->combination, &(TuttiVoters){self->voters->len, of},
                                      fit < self->folds->n_folds ? fold_of_row : NULL, NULL, run);
        if (!tutti_run_is_cancelled(run))
            tutti_calibrations_fit(target, &member->predictions, entry->rule->positive, NULL,
                                   &fitted[fit]);
    }
    return TRUE;
}

/* The threshold with the least cost on the rows at hand is noisy. The one at which a smooth
 * calibration breaks even is far steadier. */
static void
fit_least_cost(const TuttiComparison *self, const TuttiEntry *entry, const TuttiRun *run)
{
    TuttiAnswerRule *rule = entry->rule;
    g_autofree TuttiCalibration *fitted = g_new0(TuttiCalibration, rule->n_folds + 1);
    gboolean is_calibrated =
        rule->calibrations != NULL || entry->member->source == TUTTI_SOURCE_BASELINE;

    if (!is_calibrated && self->target->n_known > 0 &&
        (entry->combination == NULL || !fit_combined_calibrations(self, entry, fitted, run)))
        fit_calibrations(self, entry, rule->positive, fitted);
    for (guint fit = 0; fit <= rule->n_folds; fit++)
        rule->thresholds[fit] =
            tutti_calibration_invert(&fitted[fit], tutti_costs_break_even(self->target->costs));
}

static void
fit_thresholds(const TuttiComparison *self, const TuttiEntry *entry, TuttiCut cut,
               const TuttiRun *run)
{
    TuttiAnswerRule *rule = entry->rule;
    double threshold = self->request.policy.threshold;

    if (cut == TUTTI_CUT_CAPACITY) {
        g_autoptr(TuttiMember) calibrated =
            tutti_answer_rule_apply(rule, entry->member, self->folds->of_row);

        threshold = tutti_threshold_for_capacity(&calibrated->predictions, rule->positive,
                                                 self->request.policy.capacity);
    }
    rule->thresholds = g_new(double, rule->n_folds + 1);
    for (guint fit = 0; fit <= rule->n_folds; fit++)
        rule->thresholds[fit] = threshold;
    if (cut == TUTTI_CUT_NATURAL)
        fit_least_cost(self, entry, run);
}

static void
follow_rule(const TuttiAnswerRule *rule, TuttiMember **member, const gint32 *fold_of_row)
{
    g_autoptr(TuttiMember) before = *member;

    *member = before != NULL ? tutti_answer_rule_apply(rule, before, fold_of_row) : NULL;
}

gboolean
tutti_request_calibrates(const TuttiComparisonRequest *self, guint index)
{
    return self->calibrated != NULL && self->calibrated[index] && self->target->n_known > 0 &&
           self->target->n_classes > 1;
}

gboolean
tutti_requests_decide_alike(const TuttiComparisonRequest *a, const TuttiComparisonRequest *b)
{
    return a->first_is_positive == b->first_is_positive &&
           tutti_policy_equal(&a->policy, &b->policy) &&
           (a->held_out.target == NULL) == (b->held_out.target == NULL);
}

static TuttiMember *
dup_held_out(const TuttiComparison *self, const char *name)
{
    const GPtrArray *members = self->request.held_out.members;

    for (guint i = 0; members != NULL && i < members->len; i++)
        if (g_str_equal(((TuttiMember *)members->pdata[i])->name, name))
            return tutti_member_ref(members->pdata[i]);
    return NULL;
}

void
tutti_comparison_rule_entry(const TuttiComparison *self, TuttiEntry *entry, GVariant *stored,
                            const TuttiRun *run)
{
    TuttiActionPolicy policy = self->request.policy;
    gboolean is_baseline = entry->member->source == TUTTI_SOURCE_BASELINE;
    gboolean calibrates = !is_baseline && entry->combination == NULL &&
                          tutti_request_calibrates(&self->request, entry->index);
    g_autoptr(GVariant) record = tutti_stored_find_entry(stored, entry->member->name);
    TuttiAnswerRule *rule;

    /* A baseline ranks nothing, so all it can follow is the costs. */
    if (is_baseline)
        policy.cut = TUTTI_CUT_NATURAL;
    if (entry->member->predictions.probabilities == NULL || tutti_run_is_cancelled(run) ||
        (!calibrates && !tutti_policy_is_set(&policy)))
        return;
    entry->rule = rule = tutti_answer_rule_new(self->target, self->folds->n_folds);
    entry->held_out = dup_held_out(self, entry->member->name);
    tutti_answer_rule_restore(rule, record);
    if (calibrates && rule->calibrations == NULL) {
        guint n_classes = tutti_answer_rule_n_calibrated_classes(rule);

        rule->calibrations = g_new0(TuttiCalibration, (rule->n_folds + (gsize)1) * n_classes);
        for (guint k = 0; k < n_classes && !tutti_run_is_cancelled(run); k++)
            fit_calibrations(self, entry, n_classes == 1 ? rule->positive : k,
                             rule->calibrations + k * (rule->n_folds + (gsize)1));
    }
    if (tutti_policy_is_set(&policy) && rule->thresholds == NULL)
        fit_thresholds(self, entry, policy.cut, run);
    follow_rule(rule, &entry->held_out, NULL);
    rule->capacity = policy.cut == TUTTI_CUT_CAPACITY ? policy.capacity : 0;
    follow_rule(rule, &entry->member, self->folds->of_row);
}

TuttiMember *
tutti_comparison_dup_on_all_rows(const TuttiComparison *self, const TuttiEntry *single)
{
    TuttiMember *given = self->request.members->pdata[single->index], *whole;
    const TuttiPredictions *scored = &single->member->predictions;

    if (self->n_rows == given->predictions.n_rows)
        return tutti_member_ref(single->member);
    whole = tutti_answer_rule_apply(single->rule, given, NULL);
    for (gsize i = 0; whole != given && i < self->n_rows; i++) {
        tutti_member_set_prediction(whole, self->rows[i], tutti_predictions_row(scored, i));
        whole->predictions.labels[self->rows[i]] = scored->labels[i];
    }
    return whole;
}
