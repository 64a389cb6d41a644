#include "charts/kinds/kinds.h"

const char *
tutti_needs_truth(const TuttiAnalysis *analysis, const TuttiView *view)
{
    if (analysis->comparison->baseline == NULL)
        return _("This chart needs the true values, and the files have none.");
    return NULL;
}

const char *
tutti_needs_numbers(const TuttiAnalysis *analysis, const TuttiView *view)
{
    if (analysis->comparison->target->task != TUTTI_TASK_REGRESSION)
        return _("This chart is for a target that is a number, and this one has classes.");
    return tutti_needs_truth(analysis, view);
}

const char *
tutti_needs_members(const TuttiAnalysis *analysis, const TuttiView *view)
{
    if (analysis->comparison->singles->len == 0)
        return _("This chart needs a model. Train one, or add a model’s outputs.");
    return NULL;
}

const char *
tutti_needs_number_members(const TuttiAnalysis *analysis, const TuttiView *view)
{
    const char *why_not = tutti_needs_numbers(analysis, view);

    return why_not != NULL ? why_not : tutti_needs_members(analysis, view);
}

const char *
tutti_needs_class_members(const TuttiAnalysis *analysis, const TuttiView *view)
{
    const char *why_not = tutti_needs_truth(analysis, view);

    if (analysis->comparison->target->task != TUTTI_TASK_CLASSIFICATION)
        return _("This chart is for a target that has classes, and this one is a number.");
    return why_not != NULL ? why_not : tutti_needs_members(analysis, view);
}

const char *
tutti_needs_probabilities(const TuttiAnalysis *analysis, const TuttiView *view)
{
    const char *why_not = tutti_needs_class_members(analysis, view);
    g_autoptr(GPtrArray) entries = NULL;

    if (why_not != NULL)
        return why_not;
    entries = tutti_shown_entries(analysis->comparison, view, TUTTI_MOST_SIDE_BY_SIDE);
    for (guint i = 0; i < entries->len; i++)
        if (isfinite(((TuttiEntry *)entries->pdata[i])->scores.of[TUTTI_METRIC_AUC]))
            return NULL;
    return _("This chart needs a model that gives probabilities, and rows of more than one class.");
}

const char *
tutti_needs_voters(const TuttiAnalysis *analysis, const TuttiView *view)
{
    if (analysis->comparison->combined->len == 0 || analysis->comparison->n_rows == 0)
        return _("This chart needs at least two models in the vote.");
    return NULL;
}

const char *
tutti_needs_scored_voters(const TuttiAnalysis *analysis, const TuttiView *view)
{
    const char *why_not = tutti_needs_voters(analysis, view);

    return why_not != NULL ? why_not : tutti_needs_truth(analysis, view);
}
