#include "charts/kinds/diagnosis/kinds.h"
#include "engine/analysis/predictors.h"
#include "engine/inspect/boosting.h"
#include "engine/inspect/tree-reading.h"
#include "engine/inspect/varied-settings.h"

gboolean
tutti_trained_has_trees(const TuttiTrained *trained)
{
    g_autoptr(GArray) settings = tutti_recipe_list_varied(trained->recipe, TUTTI_TASK_GUESS);

    /* Its leaves would be in logarithms. */
    if (trained->recipe->learned != TUTTI_LEARN_TARGET)
        return FALSE;
    return tutti_recipe_family(trained->recipe) == TUTTI_FAMILY_BOOSTED ||
           tutti_varied_is_depth(tutti_varied_choose(settings, NULL));
}

gboolean
tutti_trained_can_vary(const TuttiTrained *trained)
{
    return trained->recipe->learner->params->id != NULL;
}

/* After the recommended member come those whose trees are easiest to read. */
static int
rank(const TuttiAnalysis *analysis, const TuttiTrained *trained)
{
    const TuttiEntry *recommended = analysis->comparison->recommended;

    if (recommended != NULL && g_str_equal(trained->recipe->name, recommended->member->name))
        return -1;
    return tutti_trained_has_trees(trained) ? (int)tutti_recipe_family(trained->recipe) : G_MAXINT;
}

const TuttiTrained *
tutti_view_trained(const TuttiAnalysis *analysis, const TuttiView *view,
                   gboolean (*suits)(const TuttiTrained *trained))
{
    const TuttiComparison *comparison = analysis->comparison;
    g_autoptr(GPtrArray) ranked = tutti_entries_rank(comparison, comparison->singles);
    const TuttiTrained *best = NULL;

    for (guint i = 0; i < ranked->len; i++) {
        const char *name = ((TuttiEntry *)ranked->pdata[i])->member->name;
        const TuttiTrained *trained = tutti_analysis_find_trained(analysis, name);

        if (g_strcmp0(name, view->member) == 0)
            return trained != NULL && suits(trained) ? trained : NULL;
        if (trained != NULL && suits(trained) &&
            (best == NULL || rank(analysis, trained) < rank(analysis, best)))
            best = trained;
    }
    return best;
}

guint
tutti_view_split(const TuttiAnalysis *analysis, const TuttiView *view)
{
    gssize position =
        view->row >= 0 ? tutti_comparison_position(analysis->comparison, view->row) : -1;

    return position >= 0 ? tutti_analysis_split_of(analysis, position) : 0;
}

guint
tutti_view_tree_of_round(const TuttiStudy *study, const TuttiView *view)
{
    for (guint k = 1; k < study->boosting->boosted->n_trees; k++)
        if (g_strcmp0(study->plan->train->target->class_names[k], view->shown_class) == 0)
            return k;
    return 0;
}

gsize
tutti_view_count_trees(const TuttiAnalysis *analysis, const TuttiView *view, const TuttiRun *run,
                       GError **error)
{
    const TuttiTrained *trained = tutti_view_trained(analysis, view, tutti_trained_has_trees);
    g_autoptr(TuttiModel) model =
        trained != NULL
            ? tutti_trained_keep_fold_model(trained, tutti_view_split(analysis, view), run, error)
            : NULL;

    return model != NULL ? tutti_model_count_trees(model) : 0;
}
