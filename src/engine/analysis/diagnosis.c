#include "engine/analysis/diagnosis.h"

#include <glib/gi18n-lib.h>

typedef struct {
    const TuttiAnalysis *analysis;
    const TuttiEntry *entry;
    const TuttiTrained *trained;
    const TuttiVaried *setting;
} Request;

/* Whether segments are looked for in that column of the join's table. They are in the features, and
 * in the columns that the user switched off, since a model may fail for the lack of one. A
 * test file may order its columns otherwise than the data does. */
static gboolean
segments_by(const TuttiAnalysis *self, guint column)
{
    const TuttiTable *table = self->join->table, *training = self->plan->request.table;
    int own =
        table == training ? (int)column : tutti_table_find(training, table->columns[column].name);

    return own >= 0 && (tutti_use_is_feature(self->plan->uses[own]) ||
                        self->plan->uses[own] == TUTTI_USE_SWITCHED_OFF);
}

static gpointer
find_weak_segments(gconstpointer data, const TuttiRun *run, GError **error)
{
    const Request *self = data;
    TuttiTable *table = self->analysis->join->table;
    g_autofree gboolean *used = g_new0(gboolean, table->n_columns);
    g_autoptr(TuttiDataset) dataset = NULL;

    for (guint column = 0; column < table->n_columns; column++)
        used[column] = segments_by(self->analysis, column);
    dataset = tutti_dataset_new(table, used, NULL, error);
    return dataset != NULL ? tutti_breakdown_find_weak(self->analysis->comparison, self->entry,
                                                       dataset, run, error)
                           : NULL;
}

const TuttiBreakdown *
tutti_entry_find_weak_segments(const TuttiAnalysis *analysis, const TuttiEntry *entry,
                               const TuttiRun *run, GError **error)
{
    g_autofree char *key = g_strconcat("segments/", entry->member->name, NULL);

    return tutti_memo_get(analysis->memo, key, find_weak_segments, &(Request){analysis, entry},
                          (GDestroyNotify)tutti_breakdown_free, run, error);
}

TuttiBreakdown *
tutti_entry_break_down(const TuttiAnalysis *analysis, const TuttiEntry *entry, guint column,
                       TuttiDatePart part, GError **error)
{
    TuttiTable *table = analysis->join->table;
    g_autofree gboolean *used = g_new0(gboolean, table->n_columns);
    g_autoptr(TuttiDataset) dataset = NULL;
    guint feature = 0;

    used[column] = TRUE;
    dataset = tutti_dataset_new(table, used, NULL, error);
    if (dataset == NULL)
        return NULL;
    for (guint i = 0; i < dataset->n_features; i++)
        feature = dataset->features[i].date_part == part ? i : feature;
    return tutti_breakdown_by_feature(analysis->comparison, entry, dataset, feature);
}

static gpointer
measure_curve(gconstpointer data, const TuttiRun *run, GError **error)
{
    const Request *self = data;
    const TuttiTrained *trained = self->trained;
    TuttiMeasure measure = tutti_diagnosis_measure(self->analysis->comparison, self->entry);
    /* Translators: %s is a model's name. */
    g_autofree char *stage = g_strdup_printf(_("Measuring %s"), tutti_entry_title(self->entry));
    TuttiRun step = tutti_run_part(run, 0, 1, stage);

    if (self->setting == NULL)
        return tutti_learning_curve_new(trained->plan, trained->recipe, measure, &step, error);
    return tutti_validation_curve_new(trained->plan, trained->recipe, self->setting, measure, &step,
                                      error);
}

const TuttiFitCurve *
tutti_trained_measure_curve(const TuttiAnalysis *analysis, const TuttiTrained *trained,
                            const TuttiVaried *setting, const TuttiRun *run, GError **error)
{
    const char *name = trained->recipe->name;
    g_autofree char *key = g_strdup_printf("curve/%s/%s", setting != NULL ? setting->id : "", name);
    Request request = {analysis, tutti_comparison_find(analysis->comparison, name), trained,
                       setting};

    return tutti_memo_get(analysis->memo, key, measure_curve, &request,
                          (GDestroyNotify)tutti_fit_curve_free, run, error);
}
