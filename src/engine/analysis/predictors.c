#include "engine/analysis/predictors.h"

#include "engine/combine/combined-predictor.h"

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

gboolean
tutti_entry_has_predictor(const TuttiAnalysis *analysis, const TuttiEntry *entry)
{
    return tutti_entry_draws_on(analysis, entry, TUTTI_SOURCE_TRAINED) &&
           !tutti_entry_draws_on(analysis, entry, TUTTI_SOURCE_IMPORTED);
}

/* As the `index`th of `count` steps. */
static TuttiPredictor *
dup_final(const TuttiTrained *trained, guint index, double count, const TuttiRun *run,
          GError **error)
{
    /* Translators: %s is a model's name. */
    g_autofree char *stage = g_strdup_printf(_("Training %s on all rows"), trained->recipe->name);
    TuttiRun step = tutti_run_part(run, index / count, (index + 1) / count, stage);

    return tutti_trained_dup_predictor(trained, &step, error);
}

TuttiPredictor *
tutti_entry_dup_predictor(const TuttiAnalysis *analysis, const TuttiEntry *entry,
                          const TuttiRun *run, GError **error)
{
    const GPtrArray *voters = analysis->comparison->voters;
    g_autoptr(GPtrArray) parts =
        g_ptr_array_new_with_free_func((GDestroyNotify)tutti_predictor_unref);

    g_return_val_if_fail(tutti_entry_has_predictor(analysis, entry), NULL);
    if (entry->combination == NULL)
        return dup_final(tutti_analysis_find_trained(analysis, entry->member->name), 0, 1, run,
                         error);
    for (guint i = 0; i < voters->len; i++) {
        const char *name = ((TuttiEntry *)voters->pdata[i])->member->name;
        TuttiPredictor *part =
            dup_final(tutti_analysis_find_trained(analysis, name), i, voters->len, run, error);

        if (part == NULL)
            return NULL;
        g_ptr_array_add(parts, part);
    }
    return tutti_predictor_new_combined(entry->combination, parts);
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
        g_autoptr(TuttiPredictor) predictor =
            dup_final(self->trained->pdata[i], i, self->trained->len, run, error);

        if (predictor == NULL)
            return FALSE;
    }
    return TRUE;
}
