/* Lists the baselines, the members and their combinations, each on the scored rows. */
#include "engine/base/memory.h"
#include "engine/base/note.h"
#include "engine/base/sum.h"
#include "engine/combine/rules/rules.h"
#include "engine/combine/stack/stack.h"
#include "engine/inference/internal.h"
#include "engine/metrics/actions.h"

#include <math.h>

/* Each combination and each copy of a member is one more member. Besides, every score has a number
 * a row for its interval, and fitting needs about as much again. */
static gboolean
check_memory(const TuttiComparison *self, GError **error)
{
    const GPtrArray *members = self->request.members;
    double bytes = (2.0 * members->len + 16) * tutti_member_bytes(self->n_rows, 0);

    for (const TuttiCombiner *const *each = tutti_combiners(); *each != NULL; each++) {
        if (members->len > 1 && tutti_combiner_suits(*each, self->target))
            bytes += tutti_member_bytes(self->n_rows, self->target->n_classes);
    }
    for (guint i = 0; i < members->len; i++) {
        const TuttiPredictions *given = &((TuttiMember *)members->pdata[i])->predictions;
        int n_copies =
            (self->n_rows < given->n_rows) + (tutti_policy_is_set(&self->request.policy) ||
                                              tutti_request_calibrates(&self->request, i));

        bytes += n_copies * tutti_member_bytes(self->n_rows,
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
    gint32 answer;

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
    answer = tutti_baseline_answer(target, self->class_shares);
    for (gsize row = 0; row < self->n_rows; row++)
        member->predictions.labels[row] = answer;
    member->predictions.shares = g_memdup2(self->class_shares, target->n_classes * sizeof(double));
    return member;
}

/* The entry that `previous` made of this very member on these very rows, by the same rule. */
static const TuttiEntry *
find_earlier(const TuttiComparison *self, const TuttiComparison *previous, guint place)
{
    const TuttiEntry *earlier;
    guint index;

    if (previous == NULL || previous->target != self->target ||
        previous->request.target != self->request.target ||
        !g_ptr_array_find(previous->request.members, self->request.members->pdata[place], &index) ||
        !tutti_requests_decide_alike(&previous->request, &self->request) ||
        tutti_request_calibrates(&previous->request, index) !=
            tutti_request_calibrates(&self->request, place))
        return NULL;
    earlier = previous->singles->pdata[index];
    return earlier->rule == NULL || previous->folds == self->folds ? earlier : NULL;
}

static TuttiEntry *
copy_earlier(const TuttiEntry *earlier, int index)
{
    TuttiEntry *entry = tutti_entry_new(tutti_member_ref(earlier->member), index);

    entry->scores = earlier->scores;
    entry->rule = earlier->rule != NULL ? tutti_answer_rule_ref(earlier->rule) : NULL;
    entry->held_out = earlier->held_out != NULL ? tutti_member_ref(earlier->held_out) : NULL;
    return entry;
}

static TuttiMember *
on_scored_rows(const TuttiComparison *self, TuttiMember *member)
{
    return self->n_rows == member->predictions.n_rows
               ? tutti_member_ref(member)
               : tutti_member_select(member, self->rows, self->n_rows);
}

static TuttiEntry *
new_ruled_entry(const TuttiComparison *self, TuttiMember *given, int index, GVariant *stored,
                const TuttiRun *run)
{
    TuttiEntry *entry = tutti_entry_new(on_scored_rows(self, given), index);

    tutti_comparison_rule_entry(self, entry, stored, run);
    return entry;
}

static void
add_baselines(TuttiComparison *self)
{
    g_ptr_array_add(self->entries, tutti_entry_new(make_baseline(self), 0));
    self->baseline = self->entries->pdata[0];
    if (self->request.train_mean != NULL)
        g_ptr_array_add(self->entries,
                        new_ruled_entry(self, self->request.train_mean, 1, NULL, NULL));
    if (self->request.last_value != NULL)
        g_ptr_array_add(self->entries,
                        tutti_entry_new(on_scored_rows(self, self->request.last_value), 2));
}

static void
add_members(TuttiComparison *self, const TuttiComparisonRequest *request,
            const TuttiComparison *previous, GVariant *stored, const TuttiRun *run)
{
    self->votes.of = g_new(const TuttiPredictions *, self->request.members->len);
    for (guint i = 0; i < self->request.members->len; i++) {
        TuttiMember *given = self->request.members->pdata[i];
        const TuttiEntry *earlier = find_earlier(self, previous, i);
        TuttiEntry *entry = earlier != NULL ? copy_earlier(earlier, (int)i)
                                            : new_ruled_entry(self, given, (int)i, stored, run);

        entry->color = request->colors != NULL ? request->colors[i] : i;
        entry->title = request->titles != NULL ? request->titles[i] : NULL;
        entry->voting = self->request.voting[i];
        g_ptr_array_add(self->entries, entry);
        g_ptr_array_add(self->singles, entry);
        if (entry->voting) {
            g_ptr_array_add(self->voters, entry);
            self->votes.of[self->votes.n_voters++] = &entry->member->predictions;
        }
    }
}

static void
note_lone_decider(const TuttiComparison *self, const TuttiEntry *entry)
{
    const TuttiEntry *voter;
    guint heaviest;

    if (entry->combiner->tally != TUTTI_TALLY_VOTES)
        return;
    heaviest = tutti_most_probable(entry->weights, self->voters->len);
    voter = self->voters->pdata[heaviest];
    if (entry->weights[heaviest] > 0.5)
        tutti_note(self->notes, "one-outvotes-all", tutti_arg_model(entry->member->name),
                   tutti_arg_titled(voter->member->name, tutti_entry_title(voter)), NULL);
}

TuttiEntry *
tutti_comparison_add_combination(TuttiComparison *self, TuttiCombination *combination,
                                 GVariant *stored, const TuttiRun *run)
{
    TuttiEntry *entry = tutti_entry_new(NULL, (int)self->combined->len);
    entry->combination = combination;
    entry->combiner = combination->combiner;
    entry->weights = combination->weights;
    entry->member = tutti_combination_predict(combination, &self->votes, self->folds->of_row,
                                              &entry->n_ties, run);
    tutti_comparison_rule_entry(self, entry, stored, run);
    g_ptr_array_add(self->entries, entry);
    g_ptr_array_add(self->combined, entry);
    if (combination->weightless)
        tutti_note(self->notes, "no-weights", tutti_arg_model(entry->member->name), NULL);
    note_lone_decider(self, entry);
    return entry;
}

/* Such a project opens as it was saved, and may even have a member of the combiner's name. */
static gboolean
is_newer_than_project(const TuttiComparison *self, GVariant *stored, const TuttiCombiner *combiner)
{
    return combiner->may_be_absent && (tutti_stored_lacks_entry(stored, combiner->id) ||
                                       tutti_comparison_find(self, combiner->id) != NULL);
}

static TuttiCombination *
fit_combiner(const TuttiComparison *self, const TuttiCombiner *combiner, const TuttiRun *run)
{
    g_autofree const TuttiPredictions **of =
        combiner == &tutti_stack ? tutti_comparison_list_held_out(self) : NULL;

    if (of != NULL)
        return tutti_stack_fit_elsewhere(&(TuttiVoters){self->voters->len, of},
                                         self->request.held_out.target, self->folds->n_folds, run);
    return tutti_combination_fit(
        combiner, &(TuttiFitting){self->votes, self->target, self->folds, self->metric}, run);
}

static gboolean
add_combiners(TuttiComparison *self, GVariant *stored, const TuttiRun *run, GError **error)
{
    for (const TuttiCombiner *const *each = tutti_combiners(); *each != NULL; each++) {
        TuttiCombination *combination;

        if ((*each)->is_manual || !tutti_combiner_suits(*each, self->target) ||
            is_newer_than_project(self, stored, *each))
            continue;
        if (!tutti_run_check(run, error))
            return FALSE;
        combination = stored != NULL ? tutti_stored_read_combination(stored, self, *each, error)
                                     : fit_combiner(self, *each, run);
        if (combination == NULL)
            return FALSE;
        tutti_comparison_add_combination(self, combination, stored, run);
        tutti_run_report(run, 0.1 * self->combined->len);
    }
    return tutti_run_check(run, error);
}

gboolean
tutti_comparison_add_entries(TuttiComparison *self, const TuttiComparisonRequest *request,
                             const TuttiComparison *previous, GVariant *stored, const TuttiRun *run,
                             GError **error)
{
    if (!check_memory(self, error))
        return FALSE;
    if (self->target->n_known > 0)
        add_baselines(self);
    add_members(self, request, previous, stored, run);
    return self->voters->len < 2 || add_combiners(self, stored, run, error);
}
