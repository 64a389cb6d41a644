/* Runs the stages of a comparison. One with a `manual` entry borrows all the rest from one without,
 * so that moving a slider redoes only that entry. */
#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/base/memory.h"
#include "engine/base/note.h"
#include "engine/inference/internal.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* The request's own arrays are the caller's, and may be gone by the next comparison. */
static TuttiComparisonRequest
copy_request(const TuttiComparisonRequest *request)
{
    GPtrArray *members = g_ptr_array_new_with_free_func((GDestroyNotify)tutti_member_unref);
    TuttiHeldOut held_out = request->held_out;

    if (held_out.target != NULL)
        held_out =
            (TuttiHeldOut){tutti_target_ref(held_out.target), g_ptr_array_ref(held_out.members)};
    for (guint i = 0; i < request->members->len; i++)
        g_ptr_array_add(members, tutti_member_ref(request->members->pdata[i]));
    return (TuttiComparisonRequest){
        .target = tutti_target_ref(request->target),
        .members = members,
        .voting = g_memdup2(request->voting, members->len * sizeof *request->voting),
        .train_mean = request->train_mean != NULL ? tutti_member_ref(request->train_mean) : NULL,
        .last_value = request->last_value != NULL ? tutti_member_ref(request->last_value) : NULL,
        .withheld = g_memdup2(request->withheld, request->target->n_rows),
        .folds = request->folds != NULL ? tutti_folds_ref(request->folds) : NULL,
        .metric = request->metric,
        .seed = request->seed,
        .first_is_positive = request->first_is_positive,
        .policy = request->policy,
        .calibrated = g_memdup2(request->calibrated, members->len * sizeof *request->calibrated),
        .held_out = held_out,
    };
}

void
tutti_held_out_clear(TuttiHeldOut *self)
{
    g_clear_pointer(&self->target, tutti_target_unref);
    g_clear_pointer(&self->members, g_ptr_array_unref);
}

static void
clear_request(TuttiComparisonRequest *request)
{
    tutti_target_unref(request->target);
    g_ptr_array_unref(request->members);
    g_free((gpointer)request->voting);
    g_free((gpointer)request->withheld);
    g_free((gpointer)request->calibrated);
    tutti_held_out_clear(&request->held_out);
    g_clear_pointer(&request->train_mean, tutti_member_unref);
    g_clear_pointer(&request->last_value, tutti_member_unref);
    g_clear_pointer(&request->folds, tutti_folds_unref);
}

static TuttiComparison *
new_without_manual(const TuttiComparisonRequest *request, const TuttiComparison *previous,
                   GVariant *stored, const TuttiRun *run, GError **error)
{
    g_autoptr(TuttiComparison) self = NULL;

    g_return_val_if_fail(tutti_metric_info(request->metric)->task == request->target->task, NULL);
    g_return_val_if_fail(request->members->len <= TUTTI_MAX_MEMBERS, NULL);

    self = g_atomic_rc_box_new(TuttiComparison);
    *self = (TuttiComparison){
        .metric = request->metric,
        .mean = NAN,
        .variance = NAN,
        .entries = g_ptr_array_new_with_free_func((GDestroyNotify)tutti_entry_free),
        .singles = g_ptr_array_new(),
        .voters = g_ptr_array_new(),
        .combined = g_ptr_array_new(),
        .verdict = {.difference = NAN, .interval = {NAN, NAN}},
        .notes = tutti_notes_new(),
        .request = copy_request(request),
    };
    if (!tutti_comparison_choose_rows(self, previous, error) ||
        !tutti_stored_read_folds(stored, self->folds, error) ||
        !tutti_comparison_add_entries(self, request, previous, stored, run, error))
        return NULL;
    if (self->baseline != NULL)
        tutti_comparison_score(self, previous, stored, run);
    if (!tutti_run_check(run, error))
        return NULL;
    tutti_stored_read_conclusions(stored, self);
    if (self->recommended == NULL)
        self->recommended = tutti_comparison_recommend(self);
    return g_steal_pointer(&self);
}

static GPtrArray *
borrow_all(GPtrArray *array)
{
    GPtrArray *borrowed = g_ptr_array_new();

    g_ptr_array_extend(borrowed, array, NULL, NULL);
    return borrowed;
}

static double *
weights_of_voters(const GPtrArray *voters, const double *member_weights, GError **error)
{
    g_autofree double *weights = g_new(double, voters->len);

    for (guint i = 0; i < voters->len; i++) {
        const TuttiEntry *voter = voters->pdata[i];

        weights[i] = member_weights[voter->index];
        if (!isfinite(weights[i]) || weights[i] < 0) {
            tutti_fail(error, TUTTI_ERROR_USAGE,
                       _("The weight of “%s” must be a number that is 0 or more."),
                       voter->member->name);
            return NULL;
        }
    }
    return g_steal_pointer(&weights);
}

/* `shared` itself where there is no manual entry to add. `weights` is for each member, or NULL. */
static TuttiComparison *
new_with_manual(TuttiComparison *shared, const double *weights, GVariant *stored,
                const TuttiRun *run, GError **error)
{
    TuttiFitting fitting = {shared->votes, shared->target, shared->folds, shared->metric};
    g_autofree double *voter_weights = NULL;
    g_autoptr(TuttiComparison) self = NULL;
    TuttiEntry *entry;

    if (weights == NULL || shared->voters->len < 2)
        return tutti_comparison_ref(shared);
    fitting.manual_weights = voter_weights = weights_of_voters(shared->voters, weights, error);
    if (voter_weights == NULL ||
        !tutti_memory_check(tutti_member_bytes(shared->n_rows, shared->target->n_classes + 3),
                            error))
        return NULL;
    self = g_atomic_rc_box_dup(sizeof *shared, shared);
    self->without_manual = tutti_comparison_ref(shared);
    self->entries = borrow_all(shared->entries);
    self->combined = borrow_all(shared->combined);
    self->notes = tutti_notes_new();
    tutti_notes_extend(self->notes, shared->notes);
    entry = tutti_comparison_add_combination(
        self, tutti_combination_fit(tutti_combiner_find("manual"), &fitting, run), stored, run);
    if (self->baseline != NULL && !tutti_run_is_cancelled(run))
        tutti_comparison_score_entry(self, entry, run);
    g_clear_pointer(&entry->influence, tutti_influence_unref);
    return tutti_run_check(run, error) ? g_steal_pointer(&self) : NULL;
}

static gboolean
answers(const TuttiComparison *self, const TuttiComparisonRequest *request)
{
    const TuttiComparisonRequest *kept = &self->request;

    if (kept->target != request->target || kept->train_mean != request->train_mean ||
        kept->last_value != request->last_value || kept->folds != request->folds ||
        kept->metric != request->metric || kept->seed != request->seed ||
        kept->members->len != request->members->len || !tutti_requests_decide_alike(kept, request))
        return FALSE;
    if (kept->withheld != request->withheld &&
        (kept->withheld == NULL || request->withheld == NULL ||
         memcmp(kept->withheld, request->withheld, kept->target->n_rows) != 0))
        return FALSE;
    for (guint i = 0; i < kept->members->len; i++) {
        const TuttiEntry *entry = self->singles->pdata[i];

        if (kept->members->pdata[i] != request->members->pdata[i] ||
            entry->color != (request->colors != NULL ? request->colors[i] : i) ||
            !kept->voting[i] != !request->voting[i] ||
            tutti_request_calibrates(kept, i) != tutti_request_calibrates(request, i))
            return FALSE;
    }
    return TRUE;
}

TuttiComparison *
tutti_comparison_new(const TuttiComparisonRequest *request, TuttiComparison *previous,
                     const TuttiRun *run, GError **error)
{
    g_autoptr(TuttiComparison) shared = NULL;

    if (previous != NULL && previous->without_manual != NULL)
        previous = previous->without_manual;
    shared = previous != NULL && answers(previous, request)
                 ? tutti_comparison_ref(previous)
                 : new_without_manual(request, previous, NULL, run, error);
    return shared != NULL ? new_with_manual(shared, request->manual_weights, NULL, run, error)
                          : NULL;
}

TuttiComparison *
tutti_comparison_from_variant(GVariant *variant, const TuttiComparisonRequest *request,
                              const TuttiRun *run, GError **error)
{
    g_autoptr(TuttiComparison) shared = new_without_manual(request, NULL, variant, run, error);

    return shared != NULL ? new_with_manual(shared, request->manual_weights, variant, run, error)
                          : NULL;
}

TuttiComparison *
tutti_comparison_ref(TuttiComparison *self)
{
    return g_atomic_rc_box_acquire(self);
}

static void
clear_comparison(gpointer data)
{
    TuttiComparison *self = data;

    if (self->without_manual != NULL) {
        tutti_entry_free(self->entries->pdata[self->entries->len - 1]);
        tutti_comparison_unref(self->without_manual);
    } else {
        g_free(self->rows);
        g_clear_pointer(&self->target, tutti_target_unref);
        g_clear_pointer(&self->folds, tutti_folds_unref);
        g_free(self->class_shares);
        g_ptr_array_unref(self->singles);
        g_ptr_array_unref(self->voters);
        clear_request(&self->request);
        g_free(self->votes.of);
        g_clear_pointer(&self->sampling, tutti_sampling_free);
    }
    g_ptr_array_unref(self->entries);
    g_ptr_array_unref(self->combined);
    g_ptr_array_unref(self->notes);
}

void
tutti_comparison_unref(TuttiComparison *self)
{
    g_atomic_rc_box_release_full(self, clear_comparison);
}
