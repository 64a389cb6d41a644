#include "cli/changes.h"
#include "cli/json.h"
#include "cli/result-readings.h"
#include "cli/result.h"
#include "engine/analysis/over-time.h"
#include "engine/analysis/predictors.h"
#include "engine/combine/stack/stack.h"
#include "engine/inspect/bagging.h"
#include "engine/inspect/bias-variance.h"
#include "present/findings.h"
#include "present/scope.h"
#include "present/score-table.h"

#include <math.h>

static void
add_by_voter(JsonBuilder *json, const char *key, const TuttiComparison *comparison,
             const double *numbers)
{
    if (numbers == NULL) {
        tutti_json_text(json, key, NULL);
        return;
    }
    tutti_json_begin_object(json, key);
    for (guint i = 0; i < comparison->voters->len; i++)
        tutti_json_number(json, ((TuttiEntry *)comparison->voters->pdata[i])->member->name,
                          numbers[i]);
    json_builder_end_object(json);
}

static void
add_combination(JsonBuilder *json, const TuttiComparison *comparison, const TuttiEntry *entry)
{
    const double *stack = tutti_stack_get_model(entry->combination, -1);

    add_by_voter(json, "weights", comparison, entry->weights);
    tutti_json_count(json, "ties", entry->n_ties);
    if (stack == NULL)
        return;
    add_by_voter(json, "coefficients", comparison, stack);
    tutti_json_numbers(json, "intercepts", stack + comparison->voters->len,
                       MAX(comparison->target->n_classes, 1));
}

static void
add_training(JsonBuilder *json, const TuttiTrained *trained)
{
    const TuttiStudy *study = tutti_trained_peek_study(trained);

    tutti_json_text(json, "learner", trained->recipe->learner->id);
    if (trained->file != NULL)
        tutti_json_flag(json, "in_sample", trained->plan->is_in_sample);
    if (trained->recipe->learned != TUTTI_LEARN_TARGET)
        tutti_json_flag(json, "log_target", TRUE);
    tutti_json_begin_object(json, "seconds");
    tutti_json_number(json, "fit", trained->fit_seconds);
    tutti_json_number(json, "predict", trained->predict_seconds);
    json_builder_end_object(json);
    if (study != NULL && study->bagging != NULL)
        tutti_json_number(json, "out_of_bag", study->bagging->out_of_bag_score);
    if (study == NULL || study->boosting == NULL)
        return;
    tutti_json_begin_array(json, "rounds");
    for (guint round = 1; round <= study->n_steps; round++) {
        double weight, error;

        tutti_study_round(study, round, &weight, &error);
        tutti_json_begin_object(json, NULL);
        tutti_json_number(json, "weight", weight);
        tutti_json_number(json, "error", error);
        json_builder_end_object(json);
    }
    json_builder_end_array(json);
}

static void
add_model(JsonBuilder *json, const TuttiAnalysis *analysis, const TuttiScoreTable *table, guint row)
{
    const TuttiComparison *comparison = analysis->comparison;
    const TuttiEntry *entry = comparison->entries->pdata[row];
    TuttiSource source = entry->member->source;

    tutti_json_begin_object(json, NULL);
    tutti_json_text(json, "name", entry->member->name);
    tutti_json_text(json, "source", tutti_entry_source_id(analysis, entry));
    tutti_json_begin_object(json, "metrics");
    for (guint column = 0; column < table->n_columns; column++)
        tutti_json_number(json, tutti_metric_info(table->columns[column].metric)->id,
                          tutti_score_table_number(table, row, column));
    json_builder_end_object(json);
    if (source != TUTTI_SOURCE_BASELINE && tutti_policy_is_set(&comparison->request.policy))
        tutti_json_number(json, "threshold", tutti_answer_rule_threshold(entry->rule));
    if (entry->rule != NULL && entry->rule->calibrations != NULL)
        tutti_json_flag(json, "calibrated", TRUE);
    if (source != TUTTI_SOURCE_BASELINE)
        tutti_json_numbers(json, "against_baseline", entry->against_baseline, 2);
    if (source == TUTTI_SOURCE_IMPORTED || source == TUTTI_SOURCE_TRAINED)
        tutti_json_flag(json, "voting", entry->voting);
    if (source == TUTTI_SOURCE_TRAINED)
        add_training(json, tutti_analysis_find_trained(analysis, entry->member->name));
    if (source == TUTTI_SOURCE_COMBINED)
        add_combination(json, comparison, entry);
    json_builder_end_object(json);
}

static void
add_verdict(JsonBuilder *json, const TuttiComparison *comparison)
{
    const TuttiVerdict *verdict = &comparison->verdict;

    if (verdict->outcome == TUTTI_OUTCOME_NONE) {
        tutti_json_text(json, "verdict", NULL);
        return;
    }
    tutti_json_begin_object(json, "verdict");
    tutti_json_text(json, "metric", tutti_metric_info(comparison->metric)->id);
    tutti_json_text(json, "single", verdict->single->member->name);
    tutti_json_text(json, "combined", verdict->combined->member->name);
    tutti_json_number(json, "difference", verdict->difference);
    tutti_json_numbers(json, "interval", verdict->interval, 2);
    tutti_json_text(json, "outcome", tutti_outcome_id(verdict->outcome));
    json_builder_end_object(json);
}

static void
add_target(JsonBuilder *json, const TuttiComparison *comparison)
{
    const TuttiTarget *target = comparison->target;
    gboolean has_mean = target->task == TUTTI_TASK_REGRESSION && target->n_known > 0;

    tutti_json_text(json, "task", tutti_task_id(target->task));
    tutti_json_text(json, "target", target->name);
    tutti_json_count(json, "rows", comparison->n_rows);
    tutti_json_number(json, "mean", has_mean ? comparison->mean : NAN);
    tutti_json_number(json, "variance", has_mean ? comparison->variance : NAN);
    if (target->n_classes > 0)
        tutti_json_texts(json, "classes", target->class_names, target->n_classes);
}

static void
add_votes(JsonBuilder *json, const TuttiComparison *comparison)
{
    const TuttiEntry *hard = tutti_comparison_find(comparison, "hard-vote");
    const TuttiEntry *soft = tutti_comparison_find(comparison, "soft-vote");

    if (hard != NULL && soft != NULL)
        tutti_json_count(json, "hard_soft_differences",
                         tutti_entries_count_differences(hard, soft));
}

static void
add_bias_variance(JsonBuilder *json, const TuttiBiasVariance *measured)
{
    tutti_json_begin_array(json, "bias_variance");
    for (guint i = 0; i < measured->parts->len; i++) {
        const TuttiDecomposition *part = &g_array_index(measured->parts, TuttiDecomposition, i);

        tutti_json_begin_object(json, NULL);
        tutti_json_text(json, "name", part->recipe->name);
        tutti_json_number(json, "error", part->error);
        tutti_json_number(json, "bias_and_noise", part->bias);
        tutti_json_number(json, "variance", part->variance);
        json_builder_end_object(json);
    }
    json_builder_end_array(json);
}

static void
begin_answer(JsonBuilder *json, const TuttiBallot *ballot, const TuttiMember *member)
{
    const TuttiPredictions *predictions = &member->predictions;

    tutti_json_begin_object(json, NULL);
    tutti_json_text(json, "name", member->name);
    if (predictions->n_classes > 0)
        tutti_json_text(
            json, "answer",
            ballot->comparison->target->class_names[predictions->labels[ballot->position]]);
    else
        tutti_json_number(json, "answer", predictions->values[ballot->position]);
}

static void
add_ballot(JsonBuilder *json, const TuttiBallot *ballot)
{
    const TuttiComparison *comparison = ballot->comparison;
    guint n_classes = comparison->target->n_classes;

    tutti_json_begin_object(json, "ballot");
    tutti_json_count(json, "row", comparison->rows[ballot->position] + 1);
    tutti_json_begin_array(json, "members");
    for (guint i = 0; i < comparison->voters->len; i++) {
        const TuttiMember *member = ((TuttiEntry *)comparison->voters->pdata[i])->member;
        const double *chances = tutti_predictions_row(&member->predictions, ballot->position);

        begin_answer(json, ballot, member);
        if (chances != NULL)
            tutti_json_numbers(json, "probabilities", chances, n_classes);
        json_builder_end_object(json);
    }
    json_builder_end_array(json);
    tutti_json_begin_array(json, "rules");
    for (guint i = 0; i < ballot->n_rules; i++) {
        const TuttiBallotRule *rule = &ballot->rules[i];

        begin_answer(json, ballot, rule->entry->member);
        add_by_voter(json, "weights", comparison, rule->weights);
        if (n_classes > 0) {
            tutti_json_numbers(json, "sums", rule->sums, n_classes);
            tutti_json_flag(json, "tie", rule->tie);
        }
        json_builder_end_object(json);
    }
    json_builder_end_array(json);
    json_builder_end_object(json);
}

static void
add_validation(JsonBuilder *json, const TuttiAnalysis *analysis)
{
    const char *column = tutti_validation_column_name(analysis);
    const TuttiPlan *timed = tutti_analysis_timed_plan(analysis);

    tutti_json_begin_object(json, "validation");
    tutti_json_text(json, "kind", tutti_validation_id(tutti_analysis_validation(analysis).kind));
    if (column != NULL)
        tutti_json_text(json, "column", column);
    if (timed != NULL && timed->past != NULL)
        tutti_json_count(json, "horizon", timed->request.horizon);
    json_builder_end_object(json);
}

void
tutti_result_print_json(const TuttiAnalysis *analysis, const TuttiBallot *ballot)
{
    const TuttiComparison *comparison = analysis->comparison;
    g_autoptr(JsonBuilder) json = json_builder_new();
    g_autoptr(TuttiScoreTable) table =
        tutti_score_table_new(analysis->comparison, TUTTI_SCORES_FILED);

    tutti_json_begin_object(json, NULL);
    add_target(json, comparison);
    if (comparison->target->n_classes == 2)
        tutti_json_text(json, "positive_class",
                        comparison->target->class_names[tutti_target_positive(comparison->target)]);
    tutti_readings_add_json(json, analysis);
    tutti_changes_add_json(json, analysis);
    add_validation(json, analysis);
    tutti_json_notes(json, analysis->notes);
    tutti_json_begin_array(json, "models");
    for (guint row = 0; row < table->n_rows; row++)
        add_model(json, analysis, table, row);
    json_builder_end_array(json);
    add_verdict(json, comparison);
    tutti_json_text(json, "recommended",
                    comparison->recommended != NULL ? comparison->recommended->member->name : NULL);
    add_votes(json, comparison);
    if (analysis->bias_variance != NULL)
        add_bias_variance(json, analysis->bias_variance);
    if (ballot != NULL)
        add_ballot(json, ballot);
    json_builder_end_object(json);
    tutti_json_print(json);
}
