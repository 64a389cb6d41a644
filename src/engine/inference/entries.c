/* Lists the baselines, the members and their combinations, each on the scored rows. */
#include "engine/base/memory.h"
#include "engine/base/note.h"
#include "engine/base/sum.h"
#include "engine/inference/internal.h"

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
    for (guint i = 0; self->n_rows < self->request.target->n_rows && i < members->len; i++) {
        const TuttiPredictions *given = &((TuttiMember *)members->pdata[i])->predictions;

        bytes +=
            tutti_member_bytes(self->n_rows, given->probabilities != NULL ? given->n_classes : 0);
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
find_earlier(const TuttiComparison *self, const TuttiComparison *previous,
             const TuttiMember *member)
{
    guint index;

    if (previous == NULL || previous->target != self->target ||
        previous->request.target != self->request.target ||
        !g_ptr_array_find(previous->request.members, member, &index))
        return NULL;
    return previous->singles->pdata[index];
}

static TuttiMember *
on_scored_rows(const TuttiComparison *self, TuttiMember *member)
{
    return self->n_rows == member->predictions.n_rows
               ? tutti_member_ref(member)
               : tutti_member_select(member, self->rows, self->n_rows);
}

static void
add_baselines(TuttiComparison *self)
{
    g_ptr_array_add(self->entries, tutti_entry_new(make_baseline(self), 0));
    self->baseline = self->entries->pdata[0];
    if (self->request.train_mean != NULL)
        g_ptr_array_add(self->entries,
                        tutti_entry_new(on_scored_rows(self, self->request.train_mean), 1));
    if (self->request.last_value != NULL)
        g_ptr_array_add(self->entries,
                        tutti_entry_new(on_scored_rows(self, self->request.last_value), 2));
}

static void
add_members(TuttiComparison *self, const guint *colors, const TuttiComparison *previous)
{
    self->votes.of = g_new(const TuttiPredictions *, self->request.members->len);
    for (guint i = 0; i < self->request.members->len; i++) {
        TuttiMember *given = self->request.members->pdata[i];
        const TuttiEntry *earlier = find_earlier(self, previous, given);
        TuttiEntry *entry = tutti_entry_new(earlier != NULL ? tutti_member_ref(earlier->member)
                                                            : on_scored_rows(self, given),
                                            (int)i);

        if (earlier != NULL)
            entry->scores = earlier->scores;
        entry->color = colors != NULL ? colors[i] : i;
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

TuttiEntry *
tutti_comparison_add_combination(TuttiComparison *self, TuttiCombination *combination,
                                 const TuttiRun *run)
{
    TuttiEntry *entry = tutti_entry_new(NULL, (int)self->combined->len);
    entry->combination = combination;
    entry->combiner = combination->combiner;
    entry->weights = combination->weights;
    entry->member = tutti_combination_predict(combination, &self->votes, self->folds->of_row,
                                              &entry->n_ties, run);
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

static gboolean
add_combiners(TuttiComparison *self, GVariant *stored, const TuttiRun *run, GError **error)
{
    TuttiFitting fitting = {self->votes, self->target, self->folds, self->metric};

    for (const TuttiCombiner *const *each = tutti_combiners(); *each != NULL; each++) {
        TuttiCombination *combination;

        if ((*each)->is_manual || !tutti_combiner_suits(*each, self->target) ||
            is_newer_than_project(self, stored, *each))
            continue;
        if (!tutti_run_check(run, error))
            return FALSE;
        combination = stored != NULL ? tutti_stored_read_combination(stored, self, *each, error)
                                     : tutti_combination_fit(*each, &fitting, run);
        if (combination == NULL)
            return FALSE;
        tutti_comparison_add_combination(self, combination, run);
        tutti_run_report(run, 0.1 * self->combined->len);
    }
    return tutti_run_check(run, error);
}

gboolean
tutti_comparison_add_entries(TuttiComparison *self, const guint *colors,
                             const TuttiComparison *previous, GVariant *stored, const TuttiRun *run,
                             GError **error)
{
    if (!check_memory(self, error))
        return FALSE;
    if (self->target->n_known > 0)
        add_baselines(self);
    add_members(self, colors, previous);
    return self->voters->len < 2 || add_combiners(self, stored, run, error);
}
