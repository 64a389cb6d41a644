#include "engine/analysis/explain.h"

#include "engine/validation/cross-validate.h"

#include <glib/gi18n-lib.h>

/* Few rows are each shuffled several times, up to about this many shuffles of a column. */
#define IMPORTANCE_ROWS 5000
#define MOST_REPEATS 10

/* Of the progress, for fitting models that are not at hand. */
#define FITTING_SHARE 0.5

typedef struct {
    const TuttiAnalysis *analysis;
    const TuttiEntry *entry;
    guint output;
    gboolean allows_log_odds;
    TuttiTable *table;
    GPtrArray *notes;
    gboolean is_rough;

    /* Made for the first fold's predictor, whose schema the other folds share. */
    TuttiDataset *dataset, *background;
} Explainer;

static void
explainer_clear(Explainer *self)
{
    g_clear_pointer(&self->dataset, tutti_dataset_unref);
    g_clear_pointer(&self->background, tutti_dataset_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Explainer, explainer_clear)

/* The predictor of the scored row at `position`, or the final one where that is −1. */
static TuttiPredictor *
open_predictor(Explainer *self, gssize position, const TuttiRun *run, GError **error)
{
    TuttiRun fitting = tutti_run_part(run, 0, FITTING_SHARE, NULL);
    g_autoptr(TuttiPredictor) predictor =
        position < 0 ? tutti_entry_dup_predictor(self->analysis, self->entry, &fitting, error)
                     : tutti_entry_dup_fold_predictor(self->analysis, self->entry, position,
                                                      &fitting, error);

    if (predictor != NULL && self->dataset == NULL)
        self->dataset =
            tutti_dataset_new_matched(predictor->schema, self->table, NULL, self->notes, error);
    return self->dataset != NULL ? g_steal_pointer(&predictor) : NULL;
}

static TuttiSplit
find_training_rows(const TuttiAnalysis *analysis, gssize position)
{
    const TuttiPlan *plan = analysis->plan;

    if (plan == NULL)
        return (TuttiSplit){0};
    return position < 0 || tutti_plan_n_splits(plan) == 0
               ? tutti_plan_whole(plan)
               : tutti_plan_split(plan, tutti_analysis_split_of(analysis, position));
}

static TuttiContributions *
explain(Explainer *self, gssize position, TuttiRows rows, const TuttiRun *run, GError **error)
{
    const TuttiAnalysis *analysis = self->analysis;
    TuttiTable *training = analysis->training_join->table;
    g_autoptr(TuttiPredictor) predictor = open_predictor(self, position, run, error);
    g_auto(TuttiSplit) split = find_training_rows(analysis, position);
    TuttiRun rest = tutti_run_part(run, FITTING_SHARE, 1, NULL);

    if (predictor == NULL)
        return NULL;
    if (self->background == NULL)
        self->background =
            training == self->table
                ? tutti_dataset_ref(self->dataset)
                : tutti_dataset_new_matched(predictor->schema, training, NULL, NULL, error);
    if (self->background == NULL)
        return NULL;
    return tutti_contributions_new(
        &(TuttiContributionRequest){
            predictor, self->dataset, self->background, rows,
            split.train.n > 0 ? split.train : (TuttiRows){.n = training->n_rows}, self->output,
            self->allows_log_odds, analysis->settings->seed, self->is_rough},
        &rest, error);
}

static char *
dup_stage(const TuttiEntry *entry)
{
    /* Translators: %s is a model's name. */
    return g_strdup_printf(_("Explaining %s"), tutti_entry_title(entry));
}

static void
gather(TuttiContributions *all, const TuttiContributions *part)
{
    all->in_log_odds = part->in_log_odds;
    all->is_estimate |= part->is_estimate;
    for (gsize i = 0; i < part->n_rows; i++) {
        gsize place = tutti_rows_find((TuttiRows){all->rows, all->n_rows}, part->rows[i]);

        all->bases[place] = part->bases[i];
        all->predictions[place] = part->predictions[i];
        for (gsize player = 0; player < all->players.n; player++)
            all->values[player * all->n_rows + place] = part->values[player * part->n_rows + i];
    }
}

TuttiContributions *
tutti_explain_scored(const TuttiAnalysis *analysis, const TuttiEntry *entry, guint output,
                     gboolean allows_log_odds, gsize most, const TuttiRun *run, GError **error)
{
    const TuttiComparison *comparison = analysis->comparison;
    g_auto(Explainer) self = {analysis,
                              entry,
                              output,
                              allows_log_odds,
                              analysis->join->table,
                              .is_rough = most < G_MAXSIZE};
    g_autoptr(GArray) parts = tutti_analysis_list_parts(analysis, most);
    g_auto(TuttiSample) sample = tutti_sample_rows(
        (TuttiRows){comparison->rows, comparison->n_rows}, most, analysis->settings->seed);
    g_autoptr(TuttiContributions) all = NULL;
    g_autofree char *stage = dup_stage(entry);

    for (guint i = 0; i < parts->len; i++) {
        const TuttiSample *part = &g_array_index(parts, TuttiSample, i);
        TuttiRun step = tutti_run_part(run, (double)i / parts->len, (i + 1.0) / parts->len, stage);
        g_autoptr(TuttiContributions) own =
            explain(&self, part->positions[0], part->rows, &step, error);

        if (own != NULL && all == NULL &&
            (all = tutti_contributions_new_blank(self.dataset->schema, sample.rows.n, error)) !=
                NULL)
            memcpy(all->rows, sample.rows.index, sample.rows.n * sizeof *all->rows);
        if (own == NULL || all == NULL)
            return NULL;
        gather(all, own);
    }
    return g_steal_pointer(&all);
}

TuttiContributions *
tutti_explain_table(const TuttiAnalysis *analysis, const TuttiEntry *entry, guint output,
                    gboolean allows_log_odds, TuttiTable *table, TuttiRows rows, GPtrArray *notes,
                    const TuttiRun *run, GError **error)
{
    g_auto(Explainer) self = {analysis, entry, output, allows_log_odds, table, notes};
    g_autofree char *stage = dup_stage(entry);
    TuttiRun named = tutti_run_part(run, 0, 1, stage);

    return explain(&self, -1, rows, &named, error);
}

gboolean
tutti_explain_row(const TuttiAnalysis *analysis, const TuttiEntry *entry, guint output,
                  TuttiTable *table, gsize row, TuttiRowExplanation *result, const TuttiRun *run,
                  GError **error)
{
    const TuttiComparison *comparison = analysis->comparison;
    g_auto(Explainer) self = {analysis, entry, output, FALSE,
                              table != NULL ? table : analysis->join->table};
    gssize position = table == NULL ? tutti_comparison_position(comparison, row) : -1;
    g_autofree char *stage = dup_stage(entry);
    TuttiRun named = tutti_run_part(run, 0, 1, stage);
    TuttiContributions *own =
        explain(&self, position, (TuttiRows){&(guint32){row}, 1}, &named, error);

    if (own == NULL)
        return FALSE;
    *result = (TuttiRowExplanation){entry,
                                    output,
                                    self.table,
                                    row,
                                    position,
                                    own,
                                    tutti_contributions_rank(own),
                                    own->bases[0],
                                    own->predictions[0],
                                    .cells = tutti_table_ref(self.dataset->table)};
    if (comparison->baseline != NULL)
        result->start = tutti_comparison_mean_output(comparison, output);
    if (position >= 0)
        result->end = tutti_predictions_output(&entry->member->predictions, position, output);
    result->rest = (own->bases[0] - result->start) + (result->end - own->predictions[0]);
    return TRUE;
}

void
tutti_row_explanation_clear(TuttiRowExplanation *self)
{
    g_clear_pointer(&self->contributions, tutti_contributions_free);
    g_clear_pointer(&self->order, g_free);
    g_clear_pointer(&self->cells, tutti_table_unref);
}

static gpointer
measure_importance(gconstpointer data, const TuttiRun *run, GError **error)
{
    g_auto(Explainer) self = *(const Explainer *)data;
    const TuttiAnalysis *analysis = self.analysis;
    const TuttiComparison *comparison = analysis->comparison;
    const TuttiFolds *folds = comparison->folds;
    gsize most = tutti_importance_count_rows(analysis->join->table->n_columns, IMPORTANCE_ROWS);
    gsize n_rows = MIN(most, comparison->n_rows), n_added = 0;
    g_autoptr(GArray) parts = tutti_analysis_list_parts(analysis, most);
    g_autofree gint32 *groups = folds->groups != NULL ? g_new(gint32, n_rows) : NULL;
    g_autoptr(TuttiImportance) importance = NULL;

    for (guint i = 0; i < parts->len; i++) {
        const TuttiSample *part = &g_array_index(parts, TuttiSample, i);
        TuttiRun step = tutti_run_part(run, (double)i / parts->len, (i + 1.0) / parts->len, NULL);
        TuttiRun rest = tutti_run_part(&step, FITTING_SHARE, 1, NULL);
        g_autoptr(TuttiPredictor) predictor =
            open_predictor(&self, part->positions[0], &step, error);

        if (predictor == NULL)
            return NULL;
        if (importance == NULL)
            importance =
                tutti_importance_begin(predictor->schema, analysis->join->target,
                                       (TuttiRows){comparison->rows, comparison->n_rows}, n_rows,
                                       MIN(most / n_rows, MOST_REPEATS), analysis->settings->seed);
        if (!tutti_importance_add(importance, predictor, self.dataset, part->rows, &rest, error))
            return NULL;
        for (gsize j = 0; groups != NULL && j < part->rows.n; j++)
            groups[n_added++] = folds->groups[part->positions[j]];
    }
    tutti_importance_finish(importance, groups, folds->n_groups);
    return g_steal_pointer(&importance);
}

const TuttiImportance *
tutti_entry_measure_importance(const TuttiAnalysis *analysis, const TuttiEntry *entry,
                               const TuttiRun *run, GError **error)
{
    g_autofree char *key = g_strconcat("importance ", entry->member->name, NULL);
    g_autofree char *stage = dup_stage(entry);
    TuttiRun named = tutti_run_part(run, 0, 1, stage);

    g_return_val_if_fail(analysis->comparison->baseline != NULL, NULL);
    return tutti_memo_get(analysis->memo, key, measure_importance,
                          &(Explainer){analysis, entry, .table = analysis->join->table},
                          (GDestroyNotify)tutti_importance_free, &named, error);
}

gboolean
tutti_entry_is_linear(const TuttiAnalysis *analysis, const TuttiEntry *entry)
{
    const TuttiTrained *trained = tutti_analysis_find_trained(analysis, entry->member->name);

    return trained != NULL && trained->recipe->learned == TUTTI_LEARN_TARGET &&
           g_str_equal(trained->recipe->learner->id, "linear");
}

GArray *
tutti_entry_dup_coefficients(const TuttiAnalysis *analysis, const TuttiEntry *entry, guint output,
                             const TuttiRun *run, GError **error)
{
    const TuttiTrained *trained = tutti_analysis_find_trained(analysis, entry->member->name);
    g_auto(TuttiSplit) whole = tutti_plan_whole(trained->plan);
    g_autoptr(TuttiPredictor) predictor = tutti_trained_dup_predictor(trained, run, error);

    /* A project of an earlier release may hold a model of other features. */
    g_autoptr(TuttiModel) model =
        predictor == NULL ? NULL
        : tutti_schema_equal(predictor->schema, trained->plan->schema)
            ? tutti_model_ref(predictor->model)
            : tutti_split_fit(trained->plan, &whole, trained->recipe, run, error);

    return model != NULL
               ? tutti_coefficients_new(model, output, trained->plan->train, whole.train, error)
               : NULL;
}
