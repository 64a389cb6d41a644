/* A project keeps what a later release might work out differently: the folds, the fitted weights,
 * calibrations and thresholds, the intervals, the verdict, the recommendation and the colours. The
 * combined predictions follow from those. The scores do too, but are kept to save the time. */
#include "engine/base/limits.h"
#include "engine/base/variant.h"
#include "engine/inference/internal.h"

#include <math.h>

static GVariant *
scores_to_variant(const TuttiComparison *self, const TuttiEntry *entry)
{
    g_auto(GVariantBuilder) record = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_VARDICT);

    for (TuttiMetric metric = 0; metric < TUTTI_N_METRICS; metric++)
        if (tutti_metric_suits(metric, self->target))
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
    if (entry->rule != NULL)
        tutti_answer_rule_store(entry->rule, &record);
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
    if (self->recommended != NULL)
        tutti_variant_put_string(&record, "recommended", self->recommended->member->name);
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
tutti_stored_read_folds(GVariant *stored, TuttiFolds *folds, GError **error)
{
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

GVariant *
tutti_stored_find_entry(GVariant *stored, const char *name)
{
    g_autoptr(GVariant) entries = tutti_variant_get(stored, "entries", "a{sv}");

    return tutti_variant_get(entries, name, "a{sv}");
}

gboolean
tutti_stored_lacks_entry(GVariant *stored, const char *name)
{
    g_autoptr(GVariant) entry = tutti_stored_find_entry(stored, name);

    return stored != NULL && entry == NULL;
}

TuttiCombination *
tutti_stored_read_combination(GVariant *stored, const TuttiComparison *comparison,
                              const TuttiCombiner *combiner, GError **error)
{
    g_autoptr(GVariant) entry = tutti_stored_find_entry(stored, combiner->id);

    return tutti_combination_restore(combiner, entry, comparison->voters->len,
                                     comparison->target->n_classes, comparison->folds->n_folds,
                                     error);
}

static void
read_interval(GVariant *record, const char *key, double interval[2])
{
    g_autofree double *read = tutti_variant_dup_array(record, key, "d", 2);

    if (read != NULL && read[0] <= read[1])
        memcpy(interval, read, 2 * sizeof *read);
}

static gboolean
read_scores(GVariant *stored, const TuttiEntry *entry, const TuttiTarget *target,
            TuttiScores *scores)
{
    g_autoptr(GVariant) record = tutti_stored_find_entry(stored, entry->member->name);
    g_autoptr(GVariant) by_id = tutti_variant_get(record, "scores", "a{sv}");

    for (TuttiMetric metric = 0; metric < TUTTI_N_METRICS; metric++) {
        const TuttiMetricInfo *info = tutti_metric_info(metric);

        scores->of[metric] = NAN;
        if (tutti_metric_suits(metric, target) &&
            !tutti_variant_read(by_id, info->id, "d", &scores->of[metric]))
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
tutti_stored_read_scores(GVariant *stored, TuttiComparison *comparison)
{
    const GPtrArray *entries = comparison->entries;
    g_autofree TuttiScores *scores = g_new(TuttiScores, entries->len);

    for (guint i = 0; i < entries->len; i++)
        if (!read_scores(stored, entries->pdata[i], comparison->target, &scores[i]))
            return FALSE;
    for (guint i = 0; i < entries->len; i++)
        ((TuttiEntry *)entries->pdata[i])->scores = scores[i];
    return TRUE;
}

static void
restore_verdict(TuttiComparison *self, GVariant *stored)
{
    TuttiVerdict verdict = {.single = find_named(stored, "verdict-single", self->singles),
                            .combined = find_named(stored, "verdict-combined", self->combined),
                            .interval = {NAN, NAN}};

    if (verdict.single == NULL || verdict.combined == NULL || self->baseline == NULL)
        return;
    verdict.difference =
        verdict.combined->scores.of[self->metric] - verdict.single->scores.of[self->metric];
    read_interval(stored, "verdict-interval", verdict.interval);
    verdict.outcome = tutti_interval_outcome(self->metric, verdict.interval);
    self->verdict = verdict;
}

void
tutti_stored_read_conclusions(GVariant *stored, TuttiComparison *comparison)
{
    for (guint i = 0; i < comparison->entries->len; i++) {
        TuttiEntry *entry = comparison->entries->pdata[i];
        g_autoptr(GVariant) record = tutti_stored_find_entry(stored, entry->member->name);
        guint32 color;

        read_interval(record, "against-baseline", entry->against_baseline);
        if (tutti_variant_read(record, "color", "u", &color) && color < TUTTI_MAX_MEMBERS)
            entry->color = color;
    }
    restore_verdict(comparison, stored);
    comparison->recommended = find_named(stored, "recommended", comparison->singles);
    if (comparison->recommended == NULL)
        comparison->recommended = find_named(stored, "recommended", comparison->combined);
}
