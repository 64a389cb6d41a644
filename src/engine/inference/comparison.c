#include "engine/base/error.h"
#include "engine/base/memory.h"
#include "engine/base/note.h"
#include "engine/inference/internal.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* Scores this close are equal, so that rounding never decides which entry is best. */
#define SAME_SCORE 1e-12

static gboolean
answers(const TuttiComparisonPrivate *core, const TuttiComparisonRequest *request)
{
    const TuttiComparisonRequest *kept = &core->request;

    if (kept->target != request->target || kept->train_mean != request->train_mean ||
        kept->folds != request->folds || kept->metric != request->metric ||
        kept->seed != request->seed || kept->members->len != request->members->len)
        return FALSE;
    for (guint i = 0; i < kept->members->len; i++) {
        const TuttiEntry *entry = core->parent.singles->pdata[i];

        if (kept->members->pdata[i] != request->members->pdata[i] ||
            entry->color != (request->colors != NULL ? request->colors[i] : i) ||
            !kept->voting[i] != !request->voting[i])
            return FALSE;
    }
    return TRUE;
}

static GPtrArray *
borrow_all(GPtrArray *array)
{
    GPtrArray *borrowed = g_ptr_array_new();

    g_ptr_array_extend(borrowed, array, NULL, NULL);
    return borrowed;
}

static TuttiComparisonPrivate *
new_layer(TuttiComparisonPrivate *core)
{
    TuttiComparisonPrivate *self = g_atomic_rc_box_dup(sizeof *core, core);

    self->core = g_atomic_rc_box_acquire(core);
    self->parent.entries = borrow_all(core->parent.entries);
    self->parent.combined = borrow_all(core->parent.combined);
    self->parent.notes = tutti_notes_new();
    tutti_notes_extend(self->parent.notes, core->parent.notes);
    return self;
}

static void
add_manual(TuttiComparisonPrivate *self, const double *voter_weights, const TuttiRun *run)
{
    TuttiComparison *comparison = &self->parent;
    const TuttiCombiner *manual = tutti_combiner_find("manual");
    TuttiFitting fitting = {self->voters, comparison->target, comparison->folds, comparison->metric,
                            voter_weights};
    TuttiEntry *entry = tutti_core_combine(self, tutti_combination_fit(manual, &fitting, run), run);

    tutti_core_add_combined(comparison, entry);
    if (comparison->baseline != NULL && !tutti_run_is_cancelled(run)) {
        g_autoptr(TuttiNoise) noise = tutti_core_score(self, entry, FALSE, run);

        tutti_core_measure_against_baseline(self, entry, noise);
    }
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

TuttiComparison *
tutti_core_with_weights(TuttiComparisonPrivate *core, const double *weights, const TuttiRun *run,
                        GError **error)
{
    const TuttiTarget *target = core->parent.target;
    g_autofree double *voter_weights = NULL;
    g_autoptr(TuttiComparison) layer = NULL;

    if (weights == NULL || core->parent.voters->len < 2)
        return tutti_comparison_ref(&core->parent);
    voter_weights = weights_of_voters(core->parent.voters, weights, error);
    if (voter_weights == NULL ||
        !tutti_memory_check(tutti_member_bytes(target->n_rows, target->n_classes + 3), error))
        return NULL;
    layer = &new_layer(core)->parent;
    add_manual((TuttiComparisonPrivate *)layer, voter_weights, run);
    return tutti_run_check(run, error) ? g_steal_pointer(&layer) : NULL;
}

TuttiComparison *
tutti_comparison_new(const TuttiComparisonRequest *request, TuttiComparison *previous,
                     const TuttiRun *run, GError **error)
{
    TuttiComparisonPrivate *earlier = (TuttiComparisonPrivate *)previous;
    g_autoptr(TuttiComparison) core = NULL;

    if (earlier != NULL && earlier->core != NULL)
        earlier = earlier->core;
    if (earlier != NULL && answers(earlier, request))
        return tutti_core_with_weights(earlier, request->manual_weights, run, error);
    core = (TuttiComparison *)tutti_core_new(request, earlier, NULL, run, error);
    if (core == NULL)
        return NULL;
    return tutti_core_with_weights((TuttiComparisonPrivate *)core, request->manual_weights, run,
                                   error);
}

const TuttiEntry *
tutti_comparison_find(const TuttiComparison *self, const char *name)
{
    for (guint i = 0; i < self->entries->len; i++) {
        const TuttiEntry *entry = self->entries->pdata[i];

        if (g_strcmp0(entry->member->name, name) == 0)
            return entry;
    }
    return NULL;
}

const TuttiEntry *
tutti_comparison_best(const TuttiComparison *self, const GPtrArray *entries)
{
    const TuttiEntry *best = NULL;

    for (guint i = 0; i < entries->len; i++) {
        const TuttiEntry *entry = entries->pdata[i];
        double score = entry->scores.of[self->metric];

        if (!isnan(score) &&
            (best == NULL || tutti_metric_gain(self->metric, score, best->scores.of[self->metric]) >
                                 SAME_SCORE * fabs(score)))
            best = entry;
    }
    return best;
}

const TuttiEntry *
tutti_comparison_leader(const TuttiComparison *self)
{
    const TuttiEntry *best = tutti_comparison_best(self, self->singles);

    return best == NULL && self->singles->len > 0 ? self->singles->pdata[0] : best;
}

const TuttiVoters *
tutti_comparison_voters(const TuttiComparison *self)
{
    return &((const TuttiComparisonPrivate *)self)->voters;
}

static int
compare_rows(const void *a, const void *b)
{
    return (*(const guint32 *)a > *(const guint32 *)b) -
           (*(const guint32 *)a < *(const guint32 *)b);
}

gssize
tutti_comparison_position(const TuttiComparison *self, gsize row)
{
    guint32 key = MIN(row, G_MAXUINT32);
    const guint32 *found = bsearch(&key, self->rows, self->n_rows, sizeof key, compare_rows);

    return found != NULL ? found - self->rows : -1;
}

double
tutti_comparison_error_left(const TuttiComparison *self, const TuttiEntry *entry)
{
    TuttiMetric squared =
        self->target->task == TUTTI_TASK_REGRESSION ? TUTTI_METRIC_MSE : TUTTI_METRIC_BRIER;

    if (self->baseline == NULL || !(self->baseline->scores.of[squared] > 0))
        return NAN;
    return entry->scores.of[squared] / self->baseline->scores.of[squared];
}

TuttiComparison *
tutti_comparison_ref(TuttiComparison *self)
{
    return g_atomic_rc_box_acquire(self);
}

static void
clear_layer(gpointer data)
{
    TuttiComparisonPrivate *self = data;
    GPtrArray *entries = self->parent.entries;

    if (self->core != NULL) {
        tutti_entry_free(entries->pdata[entries->len - 1]);
        tutti_comparison_unref(&self->core->parent);
    } else {
        tutti_core_clear(self);
    }
    g_ptr_array_unref(entries);
    g_ptr_array_unref(self->parent.combined);
    g_ptr_array_unref(self->parent.notes);
}

void
tutti_comparison_unref(TuttiComparison *self)
{
    g_atomic_rc_box_release_full(self, clear_layer);
}
