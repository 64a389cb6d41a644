/* Builds all of a comparison that does not depend on the manual weights. */
#include "engine/base/limits.h"
#include "engine/base/memory.h"
#include "engine/base/note.h"
#include "engine/base/sum.h"
#include "engine/inference/internal.h"

#include <math.h>

/* The request's own arrays are the caller's, and may be gone by the next comparison. */
static void
keep_request(TuttiComparisonPrivate *self, const TuttiComparisonRequest *request)
{
    guint n_members = request->members->len;

    self->request = (TuttiComparisonRequest){
        .target = tutti_target_ref(request->target),
        .members = g_ptr_array_new_with_free_func((GDestroyNotify)tutti_member_unref),
        .voting = g_memdup2(request->voting, n_members * sizeof *request->voting),
        .train_mean = request->train_mean != NULL ? tutti_member_ref(request->train_mean) : NULL,
        .folds = request->folds != NULL ? tutti_folds_ref(request->folds) : NULL,
        .metric = request->metric,
        .seed = request->seed,
    };
    for (guint i = 0; i < n_members; i++)
        g_ptr_array_add(self->request.members, tutti_member_ref(request->members->pdata[i]));
}

/* Each combination and each copy of a member is one more member. Besides, every score has a number
 * a row for its interval, and fitting needs about as much again. */
static gboolean
check_memory(const TuttiComparisonPrivate *self, GError **error)
{
    const TuttiComparison *comparison = &self->parent;
    const GPtrArray *members = self->request.members;
    double bytes = (2.0 * members->len + 16) * tutti_member_bytes(comparison->n_rows, 0);

    for (const TuttiCombiner *const *each = tutti_combiners(); *each != NULL; each++) {
        if (members->len > 1 && tutti_combiner_suits(*each, comparison->target))
            bytes += tutti_member_bytes(comparison->n_rows, comparison->target->n_classes);
    }
    for (guint i = 0; comparison->n_rows < self->request.target->n_rows && i < members->len; i++) {
        const TuttiPredictions *given = &((TuttiMember *)members->pdata[i])->predictions;

        bytes += tutti_member_bytes(comparison->n_rows,
                                    given->probabilities != NULL ? given->n_classes : 0);
    }
    return tutti_memory_check(bytes, error);
}

static TuttiMember *
make_baseline(TuttiComparison *self)
{
    const TuttiTarget *target = self->target;
    TuttiMember *member =
        tutti_member_new("baseline", TUTTI_SOURCE_BASELINE, self->n_rows, target->n_classes, FALSE);
    gint32 commonest;

    if (target->task == TUTTI_TASK_REGRESSION) {
        TuttiMoments moments = tutti_moments(target->values, self->n_rows);

        self->mean = moments.mean;
        self->variance = moments.variance;
        for (gsize row = 0; row < self->n_rows; row++)
            member->predictions.values[row] = moments.mean;
        return member;
    }
    self->class_shares = g_new0(double, target->n_classes);
    for (gsize row = 0; row < self->n_rows; row++)
        self->class_shares[target->classes[row]]++;
    for (guint k = 0; k < target->n_classes; k++)
        self->class_shares[k] /= self->n_rows;
    commonest = (gint32)tutti_most_probable(self->class_shares, target->n_classes);
    for (gsize row = 0; row < self->n_rows; row++)
        member->predictions.labels[row] = commonest;
    member->predictions.shares = g_memdup2(self->class_shares, target->n_classes * sizeof(double));
    return member;
}

/* The entry that `previous` made of this very member on these very rows. */
static const TuttiEntry *
find_earlier(const TuttiComparisonPrivate *self, const TuttiComparisonPrivate *previous,
             const TuttiMember *member)
{
    guint index;

    if (previous == NULL || previous->parent.target != self->parent.target ||
        previous->request.target != self->request.target ||
        !g_ptr_array_find(previous->request.members, member, &index))
        return NULL;
    return previous->parent.singles->pdata[index];
}

static TuttiMember *
on_scored_rows(const TuttiComparison *self, TuttiMember *member)
{
    return self->n_rows == member->predictions.n_rows
               ? tutti_member_ref(member)
               : tutti_member_select(member, self->rows, self->n_rows);
}

static void
add_baselines(TuttiComparisonPrivate *self)
{
    TuttiComparison *comparison = &self->parent;

    g_ptr_array_add(comparison->entries, tutti_entry_new(make_baseline(comparison), 0));
    comparison->baseline = comparison->entries->pdata[0];
    if (self->request.train_mean != NULL)
        g_ptr_array_add(comparison->entries,
                        tutti_entry_new(on_scored_rows(comparison, self->request.train_mean), 1));
}

static void
add_members(TuttiComparisonPrivate *self, const guint *colors,
            const TuttiComparisonPrivate *previous)
{
    TuttiComparison *comparison = &self->parent;

    self->voters.of = g_new(const TuttiPredictions *, self->request.members->len);
    for (guint i = 0; i < self->request.members->len; i++) {
        TuttiMember *given = self->request.members->pdata[i];
        const TuttiEntry *earlier = find_earlier(self, previous, given);
        TuttiEntry *entry = tutti_entry_new(earlier != NULL ? tutti_member_ref(earlier->member)
                                                            : on_scored_rows(comparison, given),
                                            (int)i);

        if (earlier != NULL)
            entry->scores = earlier->scores;
        entry->color = colors != NULL ? colors[i] : i;
        entry->voting = self->request.voting[i];
        g_ptr_array_add(comparison->entries, entry);
        g_ptr_array_add(comparison->singles, entry);
        if (entry->voting) {
            g_ptr_array_add(comparison->voters, entry);
            self->voters.of[self->voters.n_voters++] = &entry->member->predictions;
        }
    }
}

TuttiEntry *
tutti_core_combine(const TuttiComparisonPrivate *self, TuttiCombination *combination,
                   const TuttiRun *run)
{
    TuttiEntry *entry = tutti_entry_new(NULL, 0);

    while (tutti_combiners()[entry->index] != combination->combiner)
        entry->index++;
    entry->combination = combination;
    entry->combiner = combination->combiner;
    entry->weights = combination->weights;
    entry->member = tutti_combination_predict(combination, &self->voters,
                                              self->parent.folds->of_row, &entry->n_ties, run);
    return entry;
}

static void
note_lone_decider(const TuttiComparison *self, const TuttiEntry *entry)
{
    guint heaviest;

    if (entry->combiner->tally != TUTTI_TALLY_VOTES)
        return;
    heaviest = tutti_most_probable(entry->weights, self->voters->len);
    if (entry->weights[heaviest] > 0.5)
        tutti_note(
            self->notes, "one-outvotes-all", tutti_arg_model(entry->member->name),
            tutti_arg_model(((const TuttiEntry *)self->voters->pdata[heaviest])->member->name),
            NULL);
}

void
tutti_core_add_combined(TuttiComparison *self, TuttiEntry *entry)
{
    g_ptr_array_add(self->entries, entry);
    g_ptr_array_add(self->combined, entry);
    if (entry->combination->weightless)
        tutti_note(self->notes, "no-weights", tutti_arg_model(entry->member->name), NULL);
    note_lone_decider(self, entry);
}

static gboolean
add_combiners(TuttiComparisonPrivate *self, GVariant *stored, const TuttiRun *run, GError **error)
{
    TuttiComparison *comparison = &self->parent;
    TuttiFitting fitting = {self->voters, comparison->target, comparison->folds,
                            comparison->metric};

    for (const TuttiCombiner *const *each = tutti_combiners(); *each != NULL; each++) {
        TuttiCombination *combination = NULL;

        if ((*each)->is_manual || !tutti_combiner_suits(*each, comparison->target))
            continue;
        if (!tutti_run_check(run, error) ||
            !tutti_stored_read_combination(stored, self, *each, &combination, error))
            return FALSE;
        if (combination == NULL)
            combination = tutti_combination_fit(*each, &fitting, run);
        tutti_core_add_combined(comparison, tutti_core_combine(self, combination, run));
        tutti_run_report(run, 0.1 * comparison->combined->len);
    }
    return tutti_run_check(run, error);
}

static TuttiComparisonPrivate *
new_empty_core(const TuttiComparisonRequest *request)
{
    TuttiComparisonPrivate *self = g_atomic_rc_box_new0(TuttiComparisonPrivate);

    self->parent = (TuttiComparison){
        .metric = request->metric,
        .mean = NAN,
        .variance = NAN,
        .entries = g_ptr_array_new_with_free_func((GDestroyNotify)tutti_entry_free),
        .singles = g_ptr_array_new(),
        .voters = g_ptr_array_new(),
        .combined = g_ptr_array_new(),
        .verdict = {.difference = NAN, .interval = {NAN, NAN}},
        .notes = tutti_notes_new(),
    };
    keep_request(self, request);
    return self;
}

TuttiComparisonPrivate *
tutti_core_new(const TuttiComparisonRequest *request, const TuttiComparisonPrivate *previous,
               GVariant *stored, const TuttiRun *run, GError **error)
{
    TuttiComparisonPrivate *self = new_empty_core(request);
    g_autoptr(TuttiComparison) comparison = &self->parent;

    g_return_val_if_fail(tutti_metric_info(request->metric)->task == request->target->task, NULL);
    g_return_val_if_fail(request->members->len <= TUTTI_MAX_MEMBERS, NULL);

    if (!tutti_core_choose_rows(self, previous, error) || !check_memory(self, error) ||
        !tutti_stored_read_folds(stored, self, error))
        return NULL;
    if (comparison->target->n_known > 0)
        add_baselines(self);
    add_members(self, request->colors, previous);
    if (comparison->voters->len > 1 && !add_combiners(self, stored, run, error))
        return NULL;
    if (comparison->baseline != NULL)
        tutti_core_score_all(self, previous, stored, run);
    return tutti_run_check(run, error) ? (TuttiComparisonPrivate *)g_steal_pointer(&comparison)
                                       : NULL;
}

void
tutti_core_clear(TuttiComparisonPrivate *self)
{
    g_free(self->parent.rows);
    g_clear_pointer(&self->parent.target, tutti_target_unref);
    g_clear_pointer(&self->parent.folds, tutti_folds_unref);
    g_free(self->parent.class_shares);
    g_ptr_array_unref(self->parent.singles);
    g_ptr_array_unref(self->parent.voters);
    tutti_target_unref(self->request.target);
    g_ptr_array_unref(self->request.members);
    g_free((gpointer)self->request.voting);
    g_clear_pointer(&self->request.train_mean, tutti_member_unref);
    g_clear_pointer(&self->request.folds, tutti_folds_unref);
    g_free(self->voters.of);
    g_clear_pointer(&self->sampling, tutti_sampling_free);
    for (guint i = 0; self->noises != NULL && i < self->parent.entries->len; i++)
        g_clear_pointer(&self->noises[i], tutti_noise_unref);
    g_free(self->noises);
}
