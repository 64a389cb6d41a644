/* Scores every entry of a core, and has the verdict made. */
#include "engine/base/memory.h"
#include "engine/base/note.h"
#include "engine/inference/internal.h"

#include <math.h>

TuttiNoise *
tutti_core_score(const TuttiComparisonPrivate *self, TuttiEntry *entry, gboolean has_scores,
                 const TuttiRun *run)
{
    const TuttiComparison *comparison = &self->parent;
    const TuttiPredictions *predictions = &entry->member->predictions;
    double *influence = tutti_memory_prefer_large_pages(g_new0(double, comparison->n_rows),
                                                        comparison->n_rows * sizeof(double));

    if (has_scores)
        tutti_score_measure(comparison->target, predictions, comparison->metric, influence, run);
    else
        entry->scores = tutti_scores_measure(comparison->target, predictions, comparison->metric,
                                             influence, run);
    return tutti_noise_new(self->sampling, predictions, influence);
}

gboolean
tutti_entry_overflows(const TuttiEntry *self)
{
    return self->member->predictions.n_classes == 0 && !isfinite(self->scores.of[TUTTI_METRIC_MSE]);
}

static void
note_worst_row(const TuttiComparison *self, const TuttiEntry *entry)
{
    const double *truths = self->target->values, *values = entry->member->predictions.values;
    gsize worst = 0;

    for (gsize i = 1; i < self->n_rows; i++)
        if (fabs(values[i] - truths[i]) > fabs(values[worst] - truths[worst]))
            worst = i;
    tutti_note(self->notes, "error-overflows", tutti_arg_count(self->rows[worst] + 1),
               tutti_arg_model(entry->member->name), tutti_arg_number(values[worst]),
               tutti_arg_number(truths[worst]), NULL);
}

/* Where the truth itself is wild, one note says it for all. */
static void
note_overflows(const TuttiComparison *self)
{
    if (tutti_entry_overflows(self->baseline)) {
        note_worst_row(self, self->baseline);
        return;
    }
    for (guint i = 0; i < self->singles->len; i++)
        if (tutti_entry_overflows(self->singles->pdata[i]))
            note_worst_row(self, self->singles->pdata[i]);
}

/* A member's noise depends only on the rows, their folds and the metric. */
static gboolean
reuse_noise(TuttiComparisonPrivate *self, const TuttiComparisonPrivate *previous, guint index)
{
    TuttiEntry *entry = self->parent.entries->pdata[index];

    if (previous == NULL || previous->parent.folds != self->parent.folds ||
        previous->parent.metric != self->parent.metric)
        return FALSE;
    for (guint i = 0; i < previous->parent.entries->len; i++) {
        const TuttiEntry *earlier = previous->parent.entries->pdata[i];

        if (earlier->member == entry->member && previous->noises[i] != NULL) {
            self->noises[index] = tutti_noise_ref(previous->noises[i]);
            entry->scores = earlier->scores;
            memcpy(entry->against_baseline, earlier->against_baseline,
                   sizeof entry->against_baseline);
            return TRUE;
        }
    }
    return FALSE;
}

static void
score_others(TuttiComparisonPrivate *self, const TuttiComparisonPrivate *previous,
             const TuttiRun *run)
{
    const TuttiComparison *comparison = &self->parent;
    guint n_entries = comparison->entries->len;
    TuttiRun alone = tutti_run_quiet(run, 1);
    int n_threads = tutti_run_threads_for(
        run, comparison->n_rows * MAX(comparison->target->n_classes, 1) * n_entries);

#pragma omp parallel for schedule(dynamic) num_threads(n_threads)
    for (guint i = 1; i < n_entries; i++) {
        TuttiEntry *entry = comparison->entries->pdata[i];
        gboolean has_scores =
            !isnan(entry->scores.of[tutti_metric_default(comparison->target->task)]);

        if (tutti_run_is_cancelled(run) || reuse_noise(self, previous, i))
            continue;
        self->noises[i] = tutti_core_score(self, entry, has_scores, &alone);
        tutti_core_measure_against_baseline(self, entry, self->noises[i]);
        tutti_run_report(run, 0.6 + 0.35 * i / n_entries);
    }
}

void
tutti_core_score_all(TuttiComparisonPrivate *self, const TuttiComparisonPrivate *previous,
                     GVariant *stored, const TuttiRun *run)
{
    TuttiComparison *comparison = &self->parent;
    guint n_entries = comparison->entries->len;
    gboolean restored = tutti_stored_read_results(stored, comparison);

    self->sampling = tutti_sampling_new(comparison->target, comparison->folds, self->folds_given,
                                        comparison->metric);
    self->noises = g_new0(TuttiNoise *, n_entries);
    self->noises[0] = tutti_core_score(self, comparison->entries->pdata[0], restored, run);
    if (!restored)
        score_others(self, previous, run);
    if (tutti_run_is_cancelled(run))
        return;
    note_overflows(comparison);
    if (!restored)
        comparison->verdict = tutti_core_judge(self, run);
    for (guint i = n_entries - comparison->combined->len; i < n_entries; i++)
        g_clear_pointer(&self->noises[i], tutti_noise_unref);
}
