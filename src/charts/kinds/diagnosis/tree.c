/* One tree, drawn: any of a member's, or that of a round of boosting. */
#include "charts/kinds/diagnosis/kinds.h"
#include "charts/kinds/diagnosis/tree-boxes.h"
#include "charts/kinds/ensembles/ensemble.h"
#include "engine/base/error.h"
#include "engine/inspect/boosting.h"
#include "present/changes.h"
#include "present/findings.h"

static char *
dup_title(const TuttiTreeReading *reading, gsize index, gsize n_trees)
{
    const TuttiTarget *target = reading->dataset->target;

    if (reading->class_index >= 0 && target->n_classes > 2)
        /* Translators: %2$s is a class. */
        return g_strdup_printf(_("The tree of round %1$u for %2$s"), reading->round,
                               target->class_names[reading->class_index]);
    if (reading->round > 0)
        return g_strdup_printf(_("The tree of round %u"), reading->round);
    if (n_trees == 1)
        return g_strdup(_("The tree"));
    return g_strdup_printf(_("Tree %1$s of %2$s"), tutti_format_count(index + 1).text,
                           tutti_format_count(n_trees).text);
}

/* What the boxes' figures mean, and which fold they are of. */
static char *
describe_figures(const TuttiTreeReading *reading, const TuttiPlan *plan)
{
    const TuttiTarget *target = reading->dataset->target;
    char *text =
        g_strdup(reading->of_draws ? _("Rows are counted as often as this tree’s sample drew them.")
                 : plan->is_for_file ? _("Rows are those of the open data.")
                                     : _("Rows are training rows."));

    if (reading->class_index >= 0)
        text =
            tutti_findings_join(text, g_strdup_printf(_("A leaf adds to the log-odds of %s."),
                                                      target->class_names[reading->class_index]));
    else if (reading->link != TUTTI_LINK_NONE)
        text = tutti_findings_join(
            text, g_strdup(reading->link == TUTTI_LINK_LOG
                               ? _("A leaf adds to the logarithm of the prediction.")
                               : _("A leaf adds to the log-odds of the prediction.")));
    else if (reading->adds)
        text = tutti_findings_join(text, g_strdup(_("A leaf adds to the prediction so far.")));
    else if (reading->tree->n_classes > 0)
        text = tutti_findings_join(
            text,
            g_strdup(reading->round > 0 ? _("Percentages are the class’s share of their weight.")
                                        : _("Percentages are the class’s share of them.")));
    return text;
}

static TuttiChart *
draw(TuttiAnalysis *analysis, const TuttiView *view, const TuttiTrained *trained,
     const TuttiModel *model, const TuttiSplit *split, gsize index)
{
    const TuttiPlan *plan = trained->plan;
    g_auto(TuttiTreeReading) reading =
        tutti_tree_reading_make(model, index, plan->train, split->train);
    g_autofree char *own = dup_title(&reading, index, tutti_model_count_trees(model));
    g_autofree char *title =
        g_strdup_printf("%s · %s", own, tutti_analysis_title(analysis, trained->recipe->name));
    g_autofree char *row = view->row >= 0 ? tutti_row_dup_title(analysis->join, view->row) : NULL;
    TuttiChart *chart = tutti_chart_begin(analysis, title);

    tutti_chart_take_subtitle(
        chart,
        tutti_chart_show_tree(chart, &(TuttiShownTree){&reading, plan->scored, view, title}, row));
    tutti_chart_take_caption(chart, describe_figures(&reading, plan));
    tutti_chart_take_fold(
        chart, plan->folds != NULL
                   ? g_strdup_printf(_("Fold %1$u of %2$u."), split->fold + 1, plan->folds->n_folds)
                   : tutti_finding_fold(plan));
    return chart;
}

/* The chosen row's way is through the model that predicted it. */
static TuttiChart *
build(TuttiAnalysis *analysis, const TuttiView *view, const TuttiRun *run, GError **error)
{
    const TuttiTrained *trained = tutti_view_trained(analysis, view, tutti_trained_has_trees);
    guint index = trained->file != NULL ? 0 : tutti_view_split(analysis, view);
    g_autoptr(TuttiModel) model = tutti_trained_keep_fold_model(trained, index, run, error);
    g_auto(TuttiSplit) split = tutti_plan_split(trained->plan, index);
    gsize n_trees = model != NULL ? tutti_model_count_trees(model) : 0;

    if (model != NULL && n_trees == 0)
        tutti_fail(error, TUTTI_ERROR_INPUT, _("“%s” grew no tree."),
                   tutti_analysis_title(analysis, trained->recipe->name));
    if (n_trees == 0)
        return NULL;
    return draw(analysis, view, trained, model, &split, CLAMP(view->tree, 1, n_trees) - 1);
}

static const char *
why_not(const TuttiAnalysis *analysis, const TuttiView *view)
{
    if (tutti_view_trained(analysis, view, tutti_trained_has_trees) == NULL)
        return _("This chart needs a model that is made of trees, and that learns the target "
                 "itself, not its logarithm.");
    return NULL;
}

static TuttiChart *
build_round(TuttiAnalysis *analysis, const TuttiView *view, const TuttiRun *run, GError **error)
{
    const TuttiTrained *trained = tutti_view_boosted(analysis, view);
    const TuttiStudy *study = tutti_trained_peek_study(trained);
    const TuttiBoosted *boosted = study->boosting->boosted;
    gsize index = (gsize)(tutti_study_step(study, view->round) - 1) * boosted->n_trees;

    return draw(analysis, view, trained, &boosted->model, &study->split,
                index + tutti_view_tree_of_round(study, view));
}

const TuttiChartKind tutti_tree_chart = {
    .id = "tree",
    .title = N_("The tree"),
    .help =
        N_("A row starts at the top, goes left for yes and right for no, and gets the answer of "
           "the leaf where it ends. The chosen row’s way is marked. Click a box, or reach it with "
           "the arrow keys and press Enter, to fold or unfold it."),
    .panel = "explain",
    .uses = TUTTI_USES_MEMBER | TUTTI_USES_ROW | TUTTI_USES_TREE,
    .why_not = why_not,
    .build = build,
};

const TuttiChartKind tutti_boosting_tree_chart = {
    .id = "boosting-tree",
    .title = N_("This round’s tree"),
    .help =
        N_("The tree that this round adds. A row goes left for yes and right for no. Click a box, "
           "or reach it with the arrow keys and press Enter, to fold or unfold it."),
    .panel = "boosting",
    .uses = TUTTI_USES_ENSEMBLE | TUTTI_USES_ROUND | TUTTI_USES_ROW | TUTTI_USES_TREE |
            TUTTI_USES_CLASS,
    .studied = tutti_view_boosted,
    .why_not = tutti_why_not_boosted,
    .build = build_round,
};
