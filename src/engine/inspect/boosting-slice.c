#include "engine/inspect/boosting-slice.h"

#include "engine/metrics/sort.h"
#include "engine/model/predictor.h"

#define MOST_SIDE_CELLS 240
#define MOST_SCORES 300000.0

typedef struct {
    double size; /* First, so that dots sort as doubles do. */
    guint32 row;
} Dot;

TuttiModel *
tutti_boosting_dup_narrowed(const TuttiStudy *study, const TuttiRecipe *recipe,
                            TuttiFeaturePair shown, const TuttiRun *run, GError **error)
{
    g_autoptr(TuttiDataset) narrowed = tutti_dataset_new_narrowed(study->plan->train, shown);

    if (tutti_slice_is_whole(study->plan->train, shown))
        return tutti_model_ref((TuttiModel *)&study->boosting->boosted->model);
    return tutti_model_fit(
        &(TuttiFit){narrowed, study->boosting->shown.rows, NULL, recipe, study->split.seed, run},
        error);
}

/* The study's model learned from more rows than are shown, so the heaviest of all are added. */
static void
weigh_as_studied(const TuttiStudy *study, guint round, GArray *dots)
{
    const TuttiBoosting *boosting = study->boosting;
    TuttiRows shown = boosting->shown.rows;
    gsize first_heavy = (gsize)(round - 1) * boosting->n_heaviest;
    double n_rows = study->split.train.n;

    for (gsize i = 0; i < shown.n; i++)
        g_array_index(dots, Dot, i).size =
            boosting->shown_weights[(round - 1) * shown.n + i] * n_rows;
    for (gsize i = first_heavy; i < first_heavy + boosting->n_heaviest; i++) {
        Dot dot = {boosting->heaviest_weights[i] * n_rows, boosting->heaviest_rows[i]};

        if (tutti_rows_find(shown, dot.row) < 0)
            g_array_append_val(dots, dot);
    }
}

static void
weigh_again(const TuttiStudy *study, const TuttiBoosted *model, TuttiFeaturePair shown, guint round,
            GArray *dots)
{
    TuttiRows rows = study->boosting->shown.rows;
    g_autoptr(TuttiDataset) narrowed = tutti_dataset_new_narrowed(study->plan->train, shown);
    g_autoptr(TuttiRouter) router = tutti_router_new(&model->ensemble, narrowed, rows);
    g_autofree double *weights = g_new(double, rows.n);

    for (gsize i = 0; i < rows.n; i++)
        weights[i] = 1.0 / rows.n;
    for (guint r = 0; r < round; r++)
        tutti_boosted_reweight(model, r, router, narrowed->target, rows, weights);
    for (gsize i = 0; i < rows.n; i++)
        g_array_index(dots, Dot, i).size = weights[i] * rows.n;
}

static void
place_dots(TuttiSlice *slice, const TuttiStudy *study, const TuttiBoosted *model,
           TuttiFeaturePair shown, guint round)
{
    TuttiRows rows = study->boosting->shown.rows;
    g_autoptr(GArray) dots = g_array_new(FALSE, FALSE, sizeof(Dot));
    g_autofree guint32 *ordered = g_new(guint32, rows.n + study->boosting->n_heaviest);
    g_autofree double *sizes = g_new(double, rows.n + study->boosting->n_heaviest);

    for (gsize i = 0; i < rows.n; i++)
        g_array_append_vals(dots, &(Dot){1, rows.index[i]}, 1);
    if (tutti_boosting_reweights(study) && model == study->boosting->boosted)
        weigh_as_studied(study, round, dots);
    else if (tutti_boosting_reweights(study))
        weigh_again(study, model, shown, round, dots);
    g_array_sort(dots, tutti_compare_doubles);
    for (guint i = 0; i < dots->len; i++) {
        ordered[i] = g_array_index(dots, Dot, i).row;
        sizes[i] = g_array_index(dots, Dot, i).size;
    }
    tutti_slice_place_dots(slice, ordered, tutti_boosting_reweights(study) ? sizes : NULL,
                           dots->len);
}

TuttiSlice
tutti_boosting_slice(const TuttiStudy *study, const TuttiBoosted *model, TuttiFeaturePair shown,
                     guint round, TuttiSliceFit *fit, const TuttiRun *run)
{
    double side = MIN(sqrt(MOST_SCORES / MAX(model->n_scores, 1)), MOST_SIDE_CELLS);
    TuttiSlice self = tutti_slice_make(study->plan, shown, study->boosting->shown.rows,
                                       study->split.held_out, (guint)side);
    gsize n = self.questions->n_rows, width = model->model.n_outputs;
    g_autoptr(TuttiRouter) router =
        tutti_router_new(&model->ensemble, self.questions, (TuttiRows){.n = n});
    g_autofree double *out = g_new0(double, n *width);
    TuttiMember *answers = tutti_member_new("", TUTTI_SOURCE_TRAINED, n, model->n_classes, TRUE);

    round = MIN(round, model->n_rounds);
    tutti_boosted_predict(model, round, router, out, run);
    for (gsize i = 0; i < n; i++)
        tutti_member_set_prediction(answers, i, out + i * width);
    place_dots(&self, study, model, shown, round);
    *fit = tutti_slice_score(&self, answers);
    return self;
}
