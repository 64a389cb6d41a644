#include "engine/analysis/regions.h"

#include "engine/learners/jobs.h"

#define MOST_REFITTED_ROWS 2000
#define MOST_DOTS 600
#define MOST_SIDE_CELLS 140
#define MOST_PROBABILITIES 200000.0

typedef struct {
    const TuttiAnalysis *analysis;
    const TuttiSlice *slice;
    TuttiFit refit;     /* Without a dataset where the real models are drawn. */
    GPtrArray *entries; /* The trained members. */
    GPtrArray *answers; /* A TuttiMember for each. */
} Asking;

static gpointer
find_features(gconstpointer plan, const TuttiRun *run, GError **error)
{
    TuttiFeaturePair pair = tutti_slice_find_features(plan);

    return g_memdup2(&pair, sizeof pair);
}

TuttiFeaturePair
tutti_analysis_natural_features(const TuttiAnalysis *self)
{
    return *(const TuttiFeaturePair *)tutti_memo_get(self->memo, "natural-features", find_features,
                                                     self->plan, g_free, NULL, NULL);
}

static gboolean
ask_member(guint index, const TuttiRun *run, gpointer data, GError **error)
{
    const Asking *self = data;
    const TuttiEntry *entry = self->entries->pdata[index];
    const TuttiTrained *trained = tutti_analysis_find_trained(self->analysis, entry->member->name);
    const TuttiDataset *questions = self->slice->questions;
    TuttiRun fitting = tutti_run_part(run, 0, 0.7, NULL),
             asking = tutti_run_part(run, 0.7, 1, NULL);
    TuttiFit fit = self->refit;
    g_autoptr(TuttiModel) model = NULL;

    fit.recipe = trained->recipe;
    fit.run = &fitting;
    model = fit.dataset != NULL ? tutti_model_fit(&fit, error)
                                : tutti_trained_dup_fold_model(trained, 0, &fitting, error);
    return model != NULL &&
           tutti_model_fill_member(model, questions, (TuttiRows){.n = questions->n_rows},
                                   self->answers->pdata[index], &asking, error);
}

/* Takes `answers`, and returns them as the map has them. The real models follow their entries'
 * thresholds and calibrations, which were not fitted for any others. */
static TuttiMember *
follow_rule(const TuttiRegions *self, const TuttiEntry *entry, TuttiMember *answers,
            const gint32 *folds)
{
    g_autoptr(TuttiMember) given = answers;
    TuttiAnswerRule rule;

    if (entry->rule == NULL || self->n_refitted > 0)
        return g_steal_pointer(&given);
    /* Cells are no rows to act on, so they do not compete for a capacity. */
    rule = *entry->rule;
    rule.capacity = 0;
    return tutti_answer_rule_apply(&rule, given, folds);
}

static void
add_map(TuttiRegions *self, const TuttiEntry *entry, TuttiMember *answers)
{
    g_array_append_vals(self->maps,
                        &(TuttiRegionMap){entry, tutti_slice_score(&self->slice, answers)}, 1);
}

/* For every question, the fold whose weights never saw the held-out rows. NULL with a test file. */
static gint32 *
dup_folds(const TuttiComparison *comparison, const TuttiSlice *slice)
{
    gssize position = -1;
    gint32 *folds;

    for (gsize i = 0; slice->plan->folds != NULL && position < 0 && i < slice->held_out.rows.n; i++)
        position = tutti_comparison_position(comparison, slice->held_out.rows.index[i]);
    folds = position >= 0 ? g_new(gint32, slice->questions->n_rows) : NULL;
    for (gsize i = 0; folds != NULL && i < slice->questions->n_rows; i++)
        folds[i] = comparison->folds->of_row[position];
    return folds;
}

static void
add_votes(TuttiRegions *self, const Asking *asking, const TuttiEntry *also, const gint32 *folds,
          const TuttiRun *run)
{
    static const char *const rules[] = {"hard-vote", "soft-vote", "accuracy-weighted",
                                        "average",   "median",    "error-weighted",
                                        "manual",    NULL};
    const TuttiComparison *comparison = asking->analysis->comparison;
    g_autofree const TuttiPredictions **votes =
        g_new(const TuttiPredictions *, comparison->voters->len + 1);

    for (guint i = 0, place; i < comparison->voters->len; i++) {
        if (!g_ptr_array_find(asking->entries, comparison->voters->pdata[i], &place))
            return;
        votes[i] = &((TuttiMember *)asking->answers->pdata[place])->predictions;
    }
    for (guint i = 0; i < comparison->combined->len && !tutti_run_is_cancelled(run); i++) {
        const TuttiEntry *entry = comparison->combined->pdata[i];
        TuttiVoters voters = {comparison->voters->len, votes};
        TuttiRun quiet = tutti_run_quiet(run, 1);

        if (entry == also || g_strv_contains(rules, entry->combiner->id))
            add_map(self, entry,
                    follow_rule(
                        self, entry,
                        tutti_combination_predict(entry->combination, &voters, folds, NULL, &quiet),
                        folds));
    }
}

static void
mark_contested(TuttiRegions *self)
{
    const TuttiRegionMap *votes = &g_array_index(self->maps, TuttiRegionMap, self->n_members);
    gsize n_contested = 0;

    self->contested = g_new0(guint8, self->slice.n_cells);
    for (gsize cell = 0; cell < self->slice.n_cells; cell++) {
        for (guint i = 1; i < self->maps->len - self->n_members; i++)
            self->contested[cell] |= votes[i].fit.answers->predictions.labels[cell] !=
                                     votes[0].fit.answers->predictions.labels[cell];
        n_contested += self->contested[cell];
    }
    self->contested_share = (double)n_contested / self->slice.n_cells;
}

static void
map_clear(gpointer self)
{
    tutti_slice_fit_clear(&((TuttiRegionMap *)self)->fit);
}

static TuttiRegions *
regions_begin(const TuttiPlan *plan, TuttiFeaturePair shown, TuttiRows held_out)
{
    double side = sqrt(MOST_PROBABILITIES / MAX(plan->train->target->n_classes, 1));
    g_auto(TuttiSplit) whole = tutti_plan_whole(plan);
    g_auto(TuttiSample) dots = tutti_sample_rows(whole.train, MOST_DOTS, whole.seed);
    TuttiRegions *self = g_new0(TuttiRegions, 1);

    self->slice = tutti_slice_make(plan, shown, dots.rows, held_out, MIN(side, MOST_SIDE_CELLS));
    tutti_slice_place_dots(&self->slice, dots.rows.index, NULL, dots.rows.n);
    self->n_rows = whole.train.n;
    self->maps = g_array_new(FALSE, FALSE, sizeof(TuttiRegionMap));
    g_array_set_clear_func(self->maps, map_clear);
    return self;
}

TuttiRegions *
tutti_regions_new(const TuttiAnalysis *analysis, TuttiFeaturePair shown, const TuttiEntry *also,
                  const TuttiRun *run, GError **error)
{
    const TuttiPlan *plan = analysis->plan;
    g_auto(TuttiSplit) split = tutti_known_split(plan, 0);
    g_auto(TuttiSample) sample = tutti_sample_rows(split.train, MOST_REFITTED_ROWS, plan->seed);
    g_autoptr(TuttiDataset) narrowed = tutti_dataset_new_narrowed(plan->train, shown);
    g_autoptr(TuttiRegions) self = regions_begin(plan, shown, split.held_out);
    g_autoptr(GPtrArray) entries = g_ptr_array_new();
    g_autoptr(GPtrArray) answers =
        g_ptr_array_new_with_free_func((GDestroyNotify)tutti_member_unref);
    g_autofree gint32 *folds = dup_folds(analysis->comparison, &self->slice);
    Asking asking = {analysis, &self->slice, .entries = entries, .answers = answers};

    if (!tutti_slice_is_whole(plan->train, shown))
        asking.refit = (TuttiFit){narrowed, sample.rows, .seed = split.seed};
    self->n_refitted = asking.refit.rows.n;
    for (guint i = 0; i < analysis->trained->len; i++) {
        const char *name = ((TuttiTrained *)analysis->trained->pdata[i])->recipe->name;

        g_ptr_array_add(entries, (gpointer)tutti_comparison_find(analysis->comparison, name));
        g_ptr_array_add(answers,
                        tutti_member_new(name, TUTTI_SOURCE_TRAINED, self->slice.questions->n_rows,
                                         plan->train->target->n_classes, TRUE));
    }
    if (!tutti_jobs_run(entries->len, self->n_refitted > 0 || tutti_dataset_is_small(plan->train),
                        ask_member, &asking, run, error))
        return NULL;
    for (guint i = 0; i < entries->len; i++)
        answers->pdata[i] = follow_rule(self, entries->pdata[i], answers->pdata[i], folds);
    self->n_members = MIN(entries->len, TUTTI_MOST_MAPPED_MEMBERS);
    for (guint i = 0; i < self->n_members; i++)
        add_map(self, entries->pdata[i], tutti_member_ref(answers->pdata[i]));
    add_votes(self, &asking, also, folds, run);
    if (!tutti_run_check(run, error))
        return NULL;
    if (self->maps->len > self->n_members && plan->train->target->n_classes > 0)
        mark_contested(self);
    return g_steal_pointer(&self);
}

void
tutti_regions_free(TuttiRegions *self)
{
    tutti_slice_clear(&self->slice);
    g_array_unref(self->maps);
    g_free(self->contested);
    g_free(self);
}
