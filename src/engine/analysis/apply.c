#include "engine/analysis/apply.h"

#include "engine/analysis/apply-score.h"
#include "engine/analysis/changes/changed-join.h"
#include "engine/analysis/edits-new-rows.h"
#include "engine/analysis/pairing.h"
#include "engine/analysis/predictors.h"
#include "engine/base/error.h"
#include "engine/base/note.h"
#include "engine/import/roles/classes.h"
#include "engine/import/roles/inherit.h"
#include "engine/import/roles/long-format.h"
#include "engine/table/twins.h"
#include "engine/uncertainty/intervals.h"

#include <glib/gi18n-lib.h>

typedef struct {
    const TuttiAnalysis *analysis;
    const TuttiApplyRequest *request;
    const TuttiEntry *entry;
    GPtrArray *parts; /* TuttiEntry: the imported and trained members that the model is made of. */
    GPtrArray *notes;
    TuttiJoin *join; /* Of the new rows. */
    int *pairs;
    TuttiDataset *features; /* The plan's, of the new rows. May be NULL. */
} Applying;

static void
clear_applying(Applying *self)
{
    g_clear_pointer(&self->parts, g_ptr_array_unref);
    g_clear_pointer(&self->join, tutti_join_unref);
    g_free(self->pairs);
    g_clear_pointer(&self->features, tutti_dataset_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Applying, clear_applying)

static gboolean
find_model(Applying *self, GError **error)
{
    const TuttiComparison *comparison = self->analysis->comparison;
    g_autoptr(GString) names = g_string_new(NULL);

    self->entry = tutti_comparison_find(comparison, self->request->model);
    if (self->entry != NULL && self->entry->member->source != TUTTI_SOURCE_BASELINE) {
        self->parts = g_ptr_array_new();
        if (self->entry->combiner != NULL)
            g_ptr_array_extend(self->parts, comparison->voters, NULL, NULL);
        else
            g_ptr_array_add(self->parts, (gpointer)self->entry);
        return TRUE;
    }
    for (guint i = 0; i < comparison->entries->len; i++) {
        const TuttiMember *member = ((TuttiEntry *)comparison->entries->pdata[i])->member;

        if (member->source != TUTTI_SOURCE_BASELINE)
            g_string_append_printf(names, names->len > 0 ? ", %s" : "%s", member->name);
    }
    return tutti_fail(error, TUTTI_ERROR_USAGE,
                      _("There is no model “%1$s” to apply. The models are: %2$s."),
                      self->request->model, names->str);
}

static gboolean
fail_without_outputs(const TuttiMember *member, GError **error)
{
    return tutti_fail(error, TUTTI_ERROR_INPUT,
                      _("“%s” was imported, so its predictions for the new rows are needed. Give a "
                        "file for each imported model, named like the model or in the same order."),
                      member->name);
}

static gboolean
check_inputs(const Applying *self, GError **error)
{
    const TuttiApplyRequest *request = self->request;

    for (guint i = 0; i < self->parts->len; i++) {
        const TuttiMember *member = ((TuttiEntry *)self->parts->pdata[i])->member;

        if (member->source == TUTTI_SOURCE_TRAINED && request->data == NULL)
            return tutti_fail(error, TUTTI_ERROR_INPUT,
                              _("“%s” needs a dataset of new rows to predict."),
                              tutti_entry_title(self->parts->pdata[i]));
        if (member->source == TUTTI_SOURCE_IMPORTED &&
            (request->outputs == NULL || request->outputs->len == 0))
            return fail_without_outputs(member, error);
    }
    return TRUE;
}

static void
note_reading(const Applying *self, const TuttiTable *table)
{
    if (table != NULL)
        tutti_notes_extend_about(self->notes, table->name, table->notes);
}

static gboolean
join_new_rows(Applying *self, const TuttiRun *run, GError **error)
{
    const GPtrArray *given = self->request->outputs;
    const TuttiJoin *earlier = self->analysis->join;
    const TuttiTarget *target = earlier->target;
    g_autoptr(GPtrArray) outputs =
        g_ptr_array_new_with_free_func((GDestroyNotify)tutti_outputs_unref);
    TuttiJoinRequest request = {
        .data = self->request->data,
        .outputs = outputs,
        .target = target->name,
        .task = target->task,
        .positive_class =
            earlier->positive_class >= 0 ? target->class_names[earlier->positive_class] : NULL,
        .known_classes = (const char *const *)target->class_names,
        .truth_optional = TRUE,
        .skip_truth = TRUE,
    };

    note_reading(self, request.data);
    for (guint i = 0; given != NULL && i < given->len; i++)
        g_ptr_array_add(outputs,
                        tutti_outputs_inherit(given->pdata[i], i, self->analysis->settings->outputs,
                                              earlier->roles));
    if (!tutti_split_long_outputs(outputs, NULL, run, error))
        return FALSE;
    for (guint i = 0; i < outputs->len; i++)
        note_reading(self, ((TuttiOutputs *)outputs->pdata[i])->table);
    self->join = tutti_join_new(&request, run, error);
    if (self->join == NULL)
        return FALSE;
    tutti_notes_extend(self->notes, self->join->notes);
    /* The column that was the id stays so, though a few new rows may not look like one. */
    if (self->join->id_column < 0 && earlier->id_column >= 0 &&
        earlier->table->columns[earlier->id_column].named)
        self->join->id_column =
            tutti_find_twin(earlier->table->columns[earlier->id_column].name, self->join->table);
    return TRUE;
}

static gboolean
pair_imports(Applying *self, GError **error)
{
    const GPtrArray *earlier = self->analysis->join->members;
    g_autofree gboolean *needed = g_new0(gboolean, earlier->len + 1);
    /* Files that were found in a folder are in no order of the user's. */
    gboolean in_order = self->request->outputs != self->analysis->settings->new_outputs ||
                        !tutti_new_outputs_were_found(self->analysis->settings) ||
                        earlier->len == 1;

    for (guint i = 0; i < self->parts->len; i++) {
        const TuttiEntry *part = self->parts->pdata[i];

        if (part->member->source == TUTTI_SOURCE_IMPORTED)
            needed[part->index] = TRUE;
    }
    self->pairs = tutti_pair_members(earlier, needed, self->join->members, in_order);
    for (guint i = 0; i < earlier->len; i++) {
        const TuttiMember *member = earlier->pdata[i], *successor;

        if (!needed[i])
            continue;
        if (self->pairs[i] < 0)
            return fail_without_outputs(member, error);
        successor = self->join->members->pdata[self->pairs[i]];
        if (!g_str_equal(member->name, successor->name))
            tutti_note(self->notes, "successor-paired", tutti_arg_text(successor->name),
                       tutti_arg_text(member->name), NULL);
        if (member->predictions.probabilities != NULL &&
            successor->predictions.probabilities == NULL)
            tutti_note(self->notes, "successor-has-labels", tutti_arg_text(successor->name), NULL);
    }
    return TRUE;
}

/* A model that needs a feature says so itself; the others can do without. */
static void
match_features(Applying *self)
{
    const TuttiPlan *plan = self->analysis->plan;
    gboolean is_trained = tutti_entry_draws_on(self->analysis, self->entry, TUTTI_SOURCE_TRAINED);

    if (plan != NULL && self->request->data != NULL)
        self->features = tutti_dataset_new_matched(plan->schema, self->join->table, NULL,
                                                   is_trained ? self->notes : NULL, NULL);
}

/* The new files may predict a class that the training rows lacked. */
static TuttiMember *
restate_classes(const Applying *self, const TuttiMember *member)
{
    const TuttiTarget *from = self->analysis->join->target, *to = self->join->target;
    TuttiMember *wider =
        tutti_member_new(member->name, member->source, to->n_rows, to->n_classes, TRUE);
    g_autoptr(TuttiClasses) classes = tutti_classes_new();

    tutti_classes_add(classes, (const char *const *)to->class_names);
    for (guint k = 0; k < from->n_classes; k++) {
        int place = tutti_classes_find(classes, from->class_names[k]);

        for (gsize row = 0; row < to->n_rows; row++) {
            wider->predictions.probabilities[row * to->n_classes + place] =
                tutti_predictions_probability(&member->predictions, row, k);
            if (member->predictions.labels[row] == (gint32)k)
                wider->predictions.labels[row] = place;
        }
    }
    return wider;
}

static TuttiMember *
ask_predictor(const Applying *self, const TuttiEntry *entry, const TuttiRun *run, GError **error)
{
    double fitting_share = tutti_analysis_lacks_predictors(self->analysis) ? 0.9 : 0;
    TuttiRun fitting = tutti_run_part(run, 0, fitting_share, NULL);
    TuttiRun predicting = tutti_run_part(run, fitting_share, 1, NULL);
    g_autoptr(TuttiPredictor) predictor =
        tutti_entry_dup_predictor(self->analysis, entry, &fitting, error);
    g_autoptr(TuttiMember) member = NULL;

    if (predictor != NULL && self->features != NULL &&
        tutti_schema_equal(predictor->schema, self->features->schema))
        member = tutti_predictor_predict(predictor, self->features, &predicting, error);
    else if (predictor != NULL)
        member = tutti_predictor_predict_table(predictor, self->request->data, self->notes,
                                               &predicting, error);
    if (member != NULL)
        tutti_answer_rule_limit(entry->rule, &member->predictions);
    if (member != NULL && member->predictions.n_classes != self->join->target->n_classes)
        return restate_classes(self, member);
    return g_steal_pointer(&member);
}

/* A predictor has its rule built in, and this is for the rest. `member` may be NULL. */
static TuttiMember *
follow_rule(const TuttiEntry *entry, TuttiMember *member, GError **error)
{
    if (member != NULL && entry->rule != NULL &&
        member->predictions.n_classes != entry->rule->n_classes) {
        tutti_fail(error, TUTTI_ERROR_INPUT,
                   _("The new predictions have a class that the threshold or calibration of “%s” "
                     "was not made for."),
                   tutti_entry_title(entry));
        return NULL;
    }
    return member != NULL ? tutti_answer_rule_apply(entry->rule, member, NULL) : NULL;
}

static TuttiMember *
predict_part(const Applying *self, const TuttiEntry *part, const TuttiRun *run, GError **error)
{
    return part->member->source == TUTTI_SOURCE_IMPORTED
               ? follow_rule(part, self->join->members->pdata[self->pairs[part->index]], error)
               : ask_predictor(self, part, run, error);
}

static TuttiMember *
predict(Applying *self, const TuttiRun *run, GError **error)
{
    g_autoptr(GPtrArray) members =
        g_ptr_array_new_with_free_func((GDestroyNotify)tutti_member_unref);
    g_autoptr(TuttiMember) combined = NULL;
    double n_parts = self->parts->len;
    TuttiRun quiet = tutti_run_quiet(run, tutti_run_threads(run));

    if (tutti_entry_has_predictor(self->analysis, self->entry))
        return ask_predictor(self, self->entry, run, error);
    for (guint i = 0; i < self->parts->len; i++) {
        TuttiRun step = tutti_run_part(run, i / n_parts, (i + 1) / n_parts, NULL);
        TuttiMember *member = predict_part(self, self->parts->pdata[i], &step, error);

        if (member == NULL)
            return NULL;
        g_ptr_array_add(members, member);
    }
    if (self->entry->combiner == NULL)
        return tutti_member_ref(members->pdata[0]);
    combined = tutti_combination_apply(self->entry->combination, members, &quiet, error);
    return follow_rule(self->entry, combined, error);
}

static void
note_gaps(const Applying *self, const TuttiMember *member)
{
    gsize n_gaps = 0;

    for (gsize row = 0; row < member->predictions.n_rows; row++)
        n_gaps += !tutti_member_predicts(member, row);
    if (n_gaps > 0)
        tutti_note(self->notes, "rows-left-empty", tutti_arg_count(n_gaps), NULL);
}

static gboolean
assess(const Applying *self, TuttiApplied *applied, const TuttiRun *run, GError **error)
{
    const TuttiAnalysis *analysis = self->analysis;
    const TuttiPredictions *answers = &applied->member->predictions;
    TuttiIntervalRequest intervals = {analysis->comparison,
                                      self->entry,
                                      self->request->level,
                                      answers,
                                      analysis->plan != NULL ? analysis->plan->scored : NULL,
                                      self->features};

    tutti_run_report(run, 0);
    if (intervals.level > 0 && answers->n_classes == 0 && self->entry->member->is_in_sample) {
        tutti_note(self->notes, "model-without-intervals",
                   tutti_arg_text(self->entry->member->name), NULL);
    } else if (intervals.level > 0 && answers->n_classes == 0) {
        applied->level = intervals.level;
        applied->low = g_new(double, answers->n_rows);
        applied->high = g_new(double, answers->n_rows);
        if (!tutti_intervals_find(&intervals, applied->low, applied->high, self->notes, run, error))
            return FALSE;
    }
    if (self->request->data != NULL)
        tutti_analysis_note_new_rows(analysis, self->request->data, self->notes);
    applied->score =
        tutti_applied_score(applied, analysis, self->request->data == NULL, self->notes, run);
    applied->novelty =
        tutti_novelty_new(analysis->plan, self->features, analysis->training_join->target,
                          applied->member, run, error);
    return applied->novelty != NULL && tutti_run_check(run, error);
}

gboolean
tutti_apply(const TuttiAnalysis *analysis, const TuttiApplyRequest *request, TuttiApplied *result,
            GPtrArray *notes, const TuttiRun *run, GError **error)
{
    TuttiRun joining = tutti_run_part(run, 0, 0.1, _("Matching rows"));
    TuttiRun predicting = tutti_run_part(run, 0.1, 0.9, _("Predicting"));
    TuttiRun assessing = tutti_run_part(run, 0.9, 1, _("Predicting"));
    g_auto(Applying) self = {analysis, request, .notes = notes};
    g_auto(TuttiApplied) applied = {.positive_class = -1};

    if (!find_model(&self, error) || !check_inputs(&self, error) ||
        !join_new_rows(&self, &joining, error) || !pair_imports(&self, error))
        return FALSE;
    match_features(&self);
    applied.entry = self.entry;
    applied.join = tutti_join_ref(self.join);
    applied.member = predict(&self, &predicting, error);
    if (applied.member == NULL || !assess(&self, &applied, &assessing, error))
        return FALSE;
    if (self.join->target->n_classes == 2)
        applied.positive_class = (int)tutti_target_positive(analysis->comparison->target);
    if (request->outputs != NULL && request->outputs->len > 0)
        applied.first_outputs =
            tutti_table_ref(((TuttiOutputs *)request->outputs->pdata[0])->table);
    note_gaps(&self, applied.member);
    *result = applied;
    applied = (TuttiApplied){0};
    return TRUE;
}
