#include "engine/analysis/predictors.h"

#include "engine/analysis/failures.h"
#include "engine/base/error.h"
#include "engine/combine/combined-predictor.h"
#include "engine/learners/titles.h"

#include <glib/gi18n-lib.h>

gboolean
tutti_entry_draws_on(const TuttiAnalysis *analysis, const TuttiEntry *entry, TuttiSource source)
{
    const GPtrArray *voters = analysis->comparison->voters;

    for (guint i = 0; entry->combination != NULL && i < voters->len; i++)
        if (((TuttiEntry *)voters->pdata[i])->member->source == source)
            return TRUE;
    return entry->member->source == source;
}

const char *
tutti_entry_source_id(const TuttiAnalysis *analysis, const TuttiEntry *entry)
{
    const TuttiTrained *trained = tutti_analysis_find_trained(analysis, entry->member->name);

    return tutti_source_id(trained != NULL && trained->file != NULL ? TUTTI_SOURCE_IMPORTED
                                                                    : entry->member->source);
}

gboolean
tutti_entry_has_predictor(const TuttiAnalysis *analysis, const TuttiEntry *entry)
{
    return tutti_entry_draws_on(analysis, entry, TUTTI_SOURCE_TRAINED) &&
           !tutti_entry_draws_on(analysis, entry, TUTTI_SOURCE_IMPORTED);
}

guint
tutti_analysis_split_of(const TuttiAnalysis *self, gsize position)
{
    const TuttiFolds *folds = self->plan != NULL ? self->plan->folds : NULL;
    gint32 fold = folds != NULL ? folds->of_row[self->comparison->rows[position]] : 0;

    return MAX(fold - (folds != NULL && folds->ordered), 0);
}

/* The combiners' folds need not be the plan's: a test file has one split and five such folds. */
static guint
part_of(const TuttiAnalysis *self, gsize position)
{
    const TuttiFolds *folds = self->comparison->folds;

    return folds == NULL
               ? 0
               : tutti_analysis_split_of(self, position) * folds->n_folds + folds->of_row[position];
}

static int
compare_parts(gconstpointer a, gconstpointer b, gpointer analysis)
{
    guint first = part_of(analysis, *(const guint32 *)a);
    guint second = part_of(analysis, *(const guint32 *)b);

    return (first > second) - (first < second);
}

GArray *
tutti_analysis_list_parts(const TuttiAnalysis *self, gsize most)
{
    const TuttiComparison *comparison = self->comparison;
    g_auto(TuttiSample) all =
        tutti_sample_rows((TuttiRows){.n = comparison->n_rows}, most, self->settings->seed);
    GArray *parts = g_array_new(FALSE, FALSE, sizeof(TuttiSample));

    g_array_set_clear_func(parts, (GDestroyNotify)tutti_sample_clear);
    g_qsort_with_data(all.positions, (int)all.rows.n, sizeof(guint32), compare_parts,
                      (gpointer)self);
    for (gsize first = 0, n = 0; first < all.rows.n; first += n, n = 0) {
        const guint32 *positions = all.positions + first;
        guint32 *rows;

        while (first + n < all.rows.n && part_of(self, positions[n]) == part_of(self, positions[0]))
            n++;
        rows = g_new(guint32, n);
        for (gsize i = 0; i < n; i++)
            rows[i] = comparison->rows[positions[i]];
        g_array_append_vals(
            parts, &(TuttiSample){{rows, n}, g_memdup2(positions, n * sizeof *positions)}, 1);
    }
    return parts;
}

/* As the `index`th of `count` steps. */
static TuttiPredictor *
dup_final(const TuttiTrained *trained, guint index, double count, const TuttiRun *run,
          GError **error)
{
    /* Translators: %s is a model's name. */
    g_autofree char *stage =
        g_strdup_printf(_("Training %s on all rows"), tutti_recipe_title(trained->recipe));
    TuttiRun step = tutti_run_part(run, index / count, (index + 1) / count, stage);
    g_autoptr(GError) cause = NULL;
    TuttiPredictor *predictor = tutti_trained_dup_predictor(trained, &step, &cause);

    if (predictor == NULL)
        tutti_fail_to_train(trained->recipe, cause, error);
    return predictor;
}

/* Takes `predictor`, which may be NULL. */
static TuttiPredictor *
add_rule(const TuttiAnalysis *analysis, const TuttiEntry *entry, gssize position,
         TuttiPredictor *predictor)
{
    const TuttiFolds *folds = analysis->comparison->folds;

    return tutti_answer_rule_wrap(
        entry->rule, position >= 0 ? (guint)folds->of_row[position] : folds->n_folds, predictor);
}

/* A member's, for the scored row at `position`, or for new rows where that is −1. */
static TuttiPredictor *
dup_single(const TuttiAnalysis *analysis, const TuttiEntry *entry, gssize position,
           const TuttiRun *run, GError **error)
{
    const TuttiTrained *trained = tutti_analysis_find_trained(analysis, entry->member->name);
    g_autoptr(TuttiModel) model = NULL;

    /* With a test file, the final model is the one that was scored. */
    if (position < 0 || trained->plan->folds == NULL)
        return dup_final(trained, 0, 1, run, error);
    model = tutti_trained_keep_fold_model(trained, tutti_analysis_split_of(analysis, position), run,
                                          error);
    return model != NULL
               ? tutti_predictor_new_for_model(trained->recipe->name, trained->plan->schema, model)
               : NULL;
}

static TuttiPredictor *
dup_for(const TuttiAnalysis *analysis, const TuttiEntry *entry, gssize position,
        const TuttiRun *run, GError **error)
{
    const TuttiComparison *comparison = analysis->comparison;
    double n_voters = comparison->voters->len;
    g_autoptr(GPtrArray) parts =
        g_ptr_array_new_with_free_func((GDestroyNotify)tutti_predictor_unref);

    if (entry->combination == NULL)
        return dup_single(analysis, entry, position, run, error);
    for (guint i = 0; i < comparison->voters->len; i++) {
        TuttiRun step = tutti_run_part(run, i / n_voters, (i + 1) / n_voters, NULL);
        const TuttiEntry *voter = comparison->voters->pdata[i];
        TuttiPredictor *part = add_rule(analysis, voter, position,
                                        dup_single(analysis, voter, position, &step, error));

        if (part == NULL)
            return NULL;
        g_ptr_array_add(parts, part);
    }
    return tutti_predictor_new_combined(
        entry->combination,
        position >= 0 && entry->combination->n_folds > 0 ? comparison->folds->of_row[position] : -1,
        parts);
}

TuttiPredictor *
tutti_entry_dup_predictor(const TuttiAnalysis *analysis, const TuttiEntry *entry,
                          const TuttiRun *run, GError **error)
{
    g_return_val_if_fail(tutti_entry_has_predictor(analysis, entry), NULL);
    return add_rule(analysis, entry, -1, dup_for(analysis, entry, -1, run, error));
}

TuttiPredictor *
tutti_entry_dup_fold_predictor(const TuttiAnalysis *analysis, const TuttiEntry *entry,
                               gsize position, const TuttiRun *run, GError **error)
{
    g_return_val_if_fail(tutti_entry_has_predictor(analysis, entry), NULL);
    g_return_val_if_fail(position < analysis->comparison->n_rows, NULL);
    return add_rule(analysis, entry, (gssize)position,
                    dup_for(analysis, entry, (gssize)position, run, error));
}

gboolean
tutti_analysis_lacks_predictors(const TuttiAnalysis *self)
{
    for (guint i = 0; i < self->trained->len; i++)
        if (tutti_trained_peek_predictor(self->trained->pdata[i]) == NULL)
            return TRUE;
    return FALSE;
}

gboolean
tutti_analysis_fit_predictors(const TuttiAnalysis *self, const TuttiRun *run, GError **error)
{
    for (guint i = 0; i < self->trained->len; i++) {
        g_autoptr(GError) cause = NULL;
        g_autoptr(TuttiPredictor) predictor =
            dup_final(self->trained->pdata[i], i, self->trained->len, run, &cause);

        /* One that is too large for now is fitted when it is needed, and must not bar saving. */
        if (predictor == NULL && !g_error_matches(cause, TUTTI_ERROR, TUTTI_ERROR_LIMIT)) {
            g_propagate_error(error, g_steal_pointer(&cause));
            return FALSE;
        }
    }
    return TRUE;
}
