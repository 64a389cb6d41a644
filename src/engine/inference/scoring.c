/* Scores every entry of a comparison, and has the verdict made. */
#include "engine/base/note.h"
#include "engine/inference/internal.h"

#include <math.h>

void
tutti_comparison_score_entry(const TuttiComparison *self, TuttiEntry *entry, const TuttiRun *run)
{
    gboolean has_scores = !isnan(entry->scores.of[tutti_metric_default(self->target->task)]);

    if (entry->member->is_in_sample)
        return;
    entry->influence = tutti_influence_new(self->sampling, &entry->member->predictions,
                                           has_scores ? NULL : &entry->scores, run);
    if (entry != self->baseline)
        tutti_comparison_measure_against_baseline(self, entry);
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
               entry->title != NULL ? tutti_arg_titled(entry->member->name, entry->title)
                                    : tutti_arg_model(entry->member->name),
               tutti_arg_number(values[worst]), tutti_arg_number(truths[worst]), NULL);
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

/* A member's influence depends only on the rows, their folds and the metric. */
static gboolean
reuse_scores(const TuttiComparison *self, const TuttiComparison *previous, TuttiEntry *entry)
{
    if (previous == NULL || previous->folds != self->folds || previous->metric != self->metric)
        return FALSE;
    for (guint i = 0; i < previous->entries->len; i++) {
        const TuttiEntry *earlier = previous->entries->pdata[i];

        if (earlier->member == entry->member && earlier->influence != NULL) {
            entry->influence = tutti_influence_ref(earlier->influence);
            entry->scores = earlier->scores;
            memcpy(entry->against_baseline, earlier->against_baseline,
                   sizeof entry->against_baseline);
            return TRUE;
        }
    }
    return FALSE;
}

static void
score_others(const TuttiComparison *self, const TuttiComparison *previous, const TuttiRun *run)
{
    guint n_entries = self->entries->len;
    TuttiRun alone = tutti_run_quiet(run, 1);
    int n_threads =
        tutti_run_threads_for(run, self->n_rows * MAX(self->target->n_classes, 1) * n_entries);

#pragma omp parallel for schedule(dynamic) num_threads(n_threads)
    for (guint i = 1; i < n_entries; i++) {
        if (tutti_run_is_cancelled(run) || reuse_scores(self, previous, self->entries->pdata[i]))
            continue;
        tutti_comparison_score_entry(self, self->entries->pdata[i], &alone);
        tutti_run_report(run, 0.6 + 0.35 * i / n_entries);
    }
}

void
tutti_comparison_score(TuttiComparison *self, const TuttiComparison *previous, GVariant *stored,
                       const TuttiRun *run)
{
    gboolean restored = tutti_stored_read_scores(stored, self);

    self->sampling = tutti_sampling_new(self->target, self->folds, self->folds_given, self->metric);
    tutti_comparison_score_entry(self, self->entries->pdata[0], run);
    if (!restored)
        score_others(self, previous, run);
    if (tutti_run_is_cancelled(run))
        return;
    note_overflows(self);
    if (!restored)
        self->verdict = tutti_comparison_judge(self, run);

    /* The next comparison fits its own combinations, so only the members' influence is kept. */
    for (guint i = 0; i < self->combined->len; i++)
        g_clear_pointer(&((TuttiEntry *)self->combined->pdata[i])->influence,
                        tutti_influence_unref);
}
