/* A project keeps what a later release might work out differently: the folds, the fitted weights,
 * the intervals and the colours. The combined predictions follow from those. The scores do too, but
 * are kept to save the time. */
#include "engine/base/limits.h"
#include "engine/base/variant.h"
#include "engine/inference/internal.h"

#include <math.h>

static GVariant *
scores_to_variant(const TuttiComparison *self, const TuttiEntry *entry)
{
    g_auto(GVariantBuilder) record = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_VARDICT);

    for (TuttiMetric metric = 0; metric < TUTTI_N_METRICS; metric++)
        if (tutti_metric_info(metric)->task == self->target->task)
            tutti_variant_put(&record, tutti_metric_info(metric)->id,
                              g_variant_new_double(entry->scores.of[metric]));
    return g_variant_builder_end(&record);
}

static GVariant *
entry_to_variant(const TuttiComparison *self, const TuttiEntry *entry)
{
    g_auto(GVariantBuilder) record = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_VARDICT);

    tutti_variant_put(&record, "scores", scores_to_variant(self, entry));
    tutti_variant_put_array(&record, "against-baseline", "d", entry->against_baseline, 2);
    if (entry->member->source == TUTTI_SOURCE_IMPORTED ||
        entry->member->source == TUTTI_SOURCE_TRAINED)
        tutti_variant_put(&record, "color", g_variant_new_uint32(entry->color));
    if (entry->combination != NULL)
        tutti_combination_store(entry->combination, &record);
    return g_variant_builder_end(&record);
}

GVariant *
tutti_comparison_to_variant(const TuttiComparison *self)
{
    g_auto(GVariantBuilder) record = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_VARDICT);
    g_auto(GVariantBuilder) entries = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_VARDICT);
    g_autofree guint8 *folds = g_new(guint8, self->n_rows);

    for (gsize row = 0; row < self->n_rows; row++)
        folds[row] = self->folds->of_row[row];
    for (guint i = 0; i < self->entries->len; i++) {
        const TuttiEntry *entry = self->entries->pdata[i];

        tutti_variant_put(&entries, entry->member->name, entry_to_variant(self, entry));
    }
    tutti_variant_put_array(&record, "folds", "y", folds, self->n_rows);
    tutti_variant_put(&record, "entries", g_variant_builder_end(&entries));
    if (self->verdict.outcome != TUTTI_OUTCOME_NONE) {
        tutti_variant_put_string(&record, "verdict-single", self->verdict.single->member->name);
        tutti_variant_put_string(&record, "verdict-combined", self->verdict.combined->member->name);
        tutti_variant_put_array(&record, "verdict-interval", "d", self->verdict.interval, 2);
    }
    return g_variant_builder_end(&record);
}

static gboolean
fail_as_damaged(GError **error)
{
    tutti_variant_damaged(error, "comparison");
    return FALSE;
}

gboolean
tutti_stored_read_folds(GVariant *stored, TuttiComparisonPrivate *core, GError **error)
{
    TuttiFolds *folds = core->parent.folds;
    g_autofree guint8 *of_row = tutti_variant_dup_array(stored, "folds", "y", folds->n_rows);

    if (stored == NULL)
        return TRUE;
    if (of_row == NULL)
        return fail_as_damaged(error);
    folds->n_folds = G_MAXUINT8 + 1;
    for (gsize row = 0; row < folds->n_rows; row++)
        folds->of_row[row] = of_row[row];
    tutti_folds_tidy(folds);
    return TRUE;
}

static GVariant *
find_entry(GVariant *stored, const char *name)
{
    g_autoptr(GVariant) entries = tutti_variant_get(stored, "entries", "a{sv}");

    return tutti_variant_get(entries, name, "a{sv}");
}

gboolean
tutti_stored_read_combination(GVariant *stored, const TuttiComparisonPrivate *core,
                              const TuttiCombiner *combiner, TuttiCombination **combination,
                              GError **error)
{
    g_autoptr(GVariant) entry = find_entry(stored, combiner->id);

    /* A combiner that is newer than the file is fitted now. */
    if (entry == NULL)
        return TRUE;
    *combination = tutti_combination_restore(combiner, entry, core->voters.n_voters,
                                             core->parent.target->n_classes,
                                             core->parent.folds->n_folds, error);
    return *combination != NULL;
}

static void
read_interval(GVariant *record, const char *key, double interval[2])
{
    g_autofree double *read = tutti_variant_dup_array(record, key, "d", 2);

    if (read != NULL && read[0] <= read[1])
        memcpy(interval, read, 2 * sizeof *read);
}

static gboolean
read_scores(GVariant *stored, const TuttiEntry *entry, TuttiTask task, TuttiScores *scores)
{
    g_autoptr(GVariant) record = find_entry(stored, entry->member->name);
    g_autoptr(GVariant) by_id = tutti_variant_get(record, "scores", "a{sv}");

    for (TuttiMetric metric = 0; metric < TUTTI_N_METRICS; metric++) {
        const TuttiMetricInfo *info = tutti_metric_info(metric);

        scores->of[metric] = NAN;
        if (info->task == task && !tutti_variant_read(by_id, info->id, "d", &scores->of[metric]))
            return FALSE;
    }
    return TRUE;
}

/* The one of `entries` whose name is stored under `key`, or NULL. */
static const TuttiEntry *
find_named(GVariant *stored, const char *key, const GPtrArray *entries)
{
    g_autofree char *name = NULL;

    tutti_variant_read(stored, key, "s", &name);
    for (guint i = 0; i < entries->len; i++) {
        const TuttiEntry *entry = entries->pdata[i];

        if (g_strcmp0(entry->member->name, name) == 0)
            return entry;
    }
    return NULL;
}

gboolean
tutti_stored_read_results(GVariant *stored, TuttiComparison *comparison)
{
    const GPtrArray *entries = comparison->entries;
    const TuttiEntry *single = find_named(stored, "verdict-single", comparison->singles);
    const TuttiEntry *combined = find_named(stored, "verdict-combined", comparison->combined);
    g_autofree TuttiScores *scores = g_new(TuttiScores, entries->len);

    for (guint i = 0; i < entries->len; i++)
        if (!read_scores(stored, entries->pdata[i], comparison->target->task, &scores[i]))
            return FALSE;
    for (guint i = 0; i < entries->len; i++)
        ((TuttiEntry *)entries->pdata[i])->scores = scores[i];
    if (single != NULL && combined != NULL) {
        comparison->verdict.single = single;
        comparison->verdict.combined = combined;
        comparison->verdict.difference =
            combined->scores.of[comparison->metric] - single->scores.of[comparison->metric];
    }
    return TRUE;
}

static void
restore_intervals(TuttiComparison *self, GVariant *stored)
{
    TuttiVerdict *verdict = &self->verdict;

    for (guint i = 0; i < self->entries->len; i++) {
        TuttiEntry *entry = self->entries->pdata[i];
        g_autoptr(GVariant) record = find_entry(stored, entry->member->name);

        read_interval(record, "against-baseline", entry->against_baseline);
    }
    if (verdict->single != NULL &&
        verdict->single == find_named(stored, "verdict-single", self->singles) &&
        verdict->combined == find_named(stored, "verdict-combined", self->combined)) {
        read_interval(stored, "verdict-interval", verdict->interval);
        verdict->outcome = tutti_interval_outcome(self->metric, verdict->interval);
    }
}

/* Where a file has none, the members are coloured in their order. */
static void
restore_colors(TuttiComparison *self, GVariant *stored)
{
    for (guint i = 0; i < self->singles->len; i++) {
        TuttiEntry *entry = self->singles->pdata[i];
        g_autoptr(GVariant) record = find_entry(stored, entry->member->name);
        guint32 color;

        if (tutti_variant_read(record, "color", "u", &color) && color < TUTTI_MAX_MEMBERS)
            entry->color = color;
    }
}

TuttiComparison *
tutti_comparison_from_variant(GVariant *variant, const TuttiComparisonRequest *request,
                              const TuttiRun *run, GError **error)
{
    g_autoptr(TuttiComparison) core =
        (TuttiComparison *)tutti_core_new(request, NULL, variant, run, error);

    if (core == NULL)
        return NULL;
    restore_intervals(core, variant);
    restore_colors(core, variant);
    return tutti_core_with_weights((TuttiComparisonPrivate *)core, request->manual_weights, run,
                                   error);
}
