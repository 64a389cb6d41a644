#include "charts/kinds/ensembles/ensemble.h"
#include "charts/kinds/ensembles/kinds.h"
#include "engine/inspect/bagging.h"
#include "present/changes.h"

#include <glib/gi18n-lib.h>

#define MOST_CLASSES 8

/* The members of one learner: of a mix, every `stride`th from `first`; else all. */
typedef struct {
    TuttiStyle style;
    guint first, stride;
} Group;

static GArray *
list_groups(const TuttiAnalysis *analysis, const TuttiTrained *trained, guint n_members)
{
    g_autoptr(GPtrArray) learners = tutti_mix_list_titles(trained->recipe, n_members);
    GArray *groups = g_array_new(FALSE, FALSE, sizeof(Group));

    for (guint i = 0; learners->len > 1 && i < learners->len; i++) {
        Group group = {
            {learners->pdata[i], tutti_ensemble_spare_ink(analysis, i), i}, i, learners->len};

        g_array_append_val(groups, group);
    }
    if (groups->len == 0)
        g_array_append_vals(
            groups,
            &(Group){{_("A member’s prediction"), tutti_ensemble_ink(analysis, trained)}, 0, 1}, 1);
    return groups;
}

/* The spread's answers, with NaN for the members of other groups. */
static float *
dup_answers(const TuttiStudy *study, const TuttiSpread *spread, const Group *group)
{
    float *answers = g_new(float, study->n_steps);

    for (guint i = 0; i < study->n_steps; i++)
        answers[i] = i % group->stride == group->first ? spread->answers[i] : NAN;
    return answers;
}

static void
plot_values(TuttiChart *chart, const TuttiStudy *study, const TuttiSpread *spread,
            const GArray *groups, TuttiInk ink)
{
    TuttiPlot *plot = tutti_chart_add_plot(chart, NULL, &(TuttiAxis){_("Member"), .whole = TRUE},
                                           &(TuttiAxis){study->plan->train->target->name});
    g_autofree double *answers = g_new(double, study->n_steps);

    for (guint g = 0; g < groups->len; g++) {
        const Group *group = &g_array_index(groups, Group, g);
        g_autofree float *own = dup_answers(study, spread, group);

        for (guint i = 0; i < study->n_steps; i++)
            answers[i] = own[i];
        tutti_plot_add_segments(
            plot, &(TuttiSegments){{NULL, group->style.ink, .pale = TRUE, .unlisted = TRUE},
                                   study->n_steps,
                                   .to = answers,
                                   .base = spread->aggregate});
        tutti_plot_add_points(plot, &(TuttiPoints){group->style, study->n_steps, .y = answers});
    }
    tutti_plot_add_rule(
        plot,
        &(TuttiPlotRule){{_("Their average"), ink}, TUTTI_RULE_HORIZONTAL, spread->aggregate});
    tutti_plot_add_rule(plot, &(TuttiPlotRule){{_("Actual"), TUTTI_INK_TEXT, .variant = 1},
                                               TUTTI_RULE_HORIZONTAL,
                                               spread->truth});
}

static int
compare_votes(gconstpointer a, gconstpointer b, gpointer votes)
{
    return (int)((guint *)votes)[*(const guint *)b] - (int)((guint *)votes)[*(const guint *)a];
}

/* The classes with the most votes, and always the true one. */
static GArray *
list_classes(guint n_classes, guint *votes, guint truth)
{
    GArray *classes = g_array_new(FALSE, FALSE, sizeof(guint));

    for (guint k = 0; k < n_classes; k++)
        if (k == truth || votes[k] > 0 || n_classes <= MOST_CLASSES)
            g_array_append_val(classes, k);
    g_array_sort_with_data(classes, compare_votes, votes);
    for (guint i = MOST_CLASSES; i < classes->len; i++)
        if (g_array_index(classes, guint, i) == truth)
            g_array_index(classes, guint, MOST_CLASSES - 1) = truth;
    return g_array_set_size(classes, MIN(classes->len, MOST_CLASSES));
}

/* Stacks the votes of each learner of a mix on the bar of class `k`. */
static void
add_learners(TuttiPlot *plot, guint place, const TuttiStudy *study, const TuttiSpread *spread,
             const GArray *groups, guint k)
{
    double base = 0;

    for (guint g = 0; g < groups->len; g++) {
        const Group *group = &g_array_index(groups, Group, g);
        g_autofree float *own = dup_answers(study, spread, group);
        g_autofree guint *votes = tutti_spread_count_votes(study, &(TuttiSpread){.answers = own});

        tutti_plot_add_bar(
            plot, &(TuttiBar){{group->style.label, group->style.ink}, place, votes[k], base});
        base += votes[k];
    }
}

static void
plot_votes(TuttiChart *chart, const TuttiStudy *study, const TuttiSpread *spread,
           const GArray *groups, TuttiInk ink)
{
    const TuttiTarget *target = study->plan->train->target;
    g_autofree guint *votes = tutti_spread_count_votes(study, spread);
    g_autoptr(GArray) classes = list_classes(target->n_classes, votes, spread->truth);
    const char *names[MOST_CLASSES + 1] = {NULL};
    TuttiPlot *plot;

    for (guint i = 0; i < classes->len; i++)
        names[i] = target->class_names[g_array_index(classes, guint, i)];
    plot = tutti_chart_add_plot(chart, NULL,
                                &(TuttiAxis){_("Votes"), .whole = TRUE, .from_zero = TRUE},
                                &(TuttiAxis){.categories = names});
    for (guint i = 0; i < classes->len; i++) {
        guint k = g_array_index(classes, guint, i);
        TuttiStyle style = {_("Votes"), k == spread->aggregate ? ink : TUTTI_INK_BASELINE,
                            .unlisted = TRUE};
        const char *text =
            tutti_chart_print(chart, k == spread->truth ? _("%u (actual)") : "%u", votes[k]);

        if (groups->len > 1) {
            add_learners(plot, i, study, spread, groups, k);
            tutti_plot_add_bar(plot, &(TuttiBar){.at = i, .base = votes[k], .text = text});
        } else {
            tutti_plot_add_bar(plot, &(TuttiBar){style, i, votes[k], .text = text});
        }
    }
}

static gboolean
choose_spread(const TuttiStudy *study, gssize row, TuttiSpread *spread)
{
    g_autoptr(GArray) disputed = NULL;

    if (tutti_bagging_find_spread(study, row, spread))
        return TRUE;
    disputed = tutti_bagging_list_disputed(study, 1);
    if (disputed->len > 0)
        *spread = g_array_index(disputed, TuttiSpread, 0);
    return disputed->len > 0;
}

static const char *
why_not(const TuttiAnalysis *analysis, const TuttiView *view)
{
    const char *reason = tutti_why_not_bagged(analysis, view);
    TuttiSpread spread;

    if (reason == NULL &&
        !choose_spread(tutti_trained_peek_study(tutti_view_bagged(analysis, view)), view->row,
                       &spread))
        return _("No member has an answer for a held-out row.");
    return reason;
}

static TuttiChart *
build(TuttiAnalysis *analysis, const TuttiView *view, const TuttiRun *run, GError **error)
{
    const TuttiTrained *trained = tutti_view_bagged(analysis, view);
    const TuttiStudy *study = tutti_trained_peek_study(trained);
    g_autofree char *row_name = NULL, *title = NULL, *finding = NULL;
    g_autoptr(GArray) groups = list_groups(analysis, trained, study->n_steps);
    TuttiSpread spread = {0};
    TuttiChart *chart;

    choose_spread(study, view->row, &spread);
    row_name = tutti_row_dup_title(analysis->join, spread.row);
    title = g_strdup_printf(_("The members on %s"), row_name);
    finding = tutti_finding_spread(study, &spread, view->row);
    chart = tutti_ensemble_chart_begin(analysis, trained, title, finding);
    if (study->plan->train->target->n_classes > 0)
        plot_votes(chart, study, &spread, groups, tutti_ensemble_ink(analysis, trained));
    else
        plot_values(chart, study, &spread, groups, tutti_ensemble_ink(analysis, trained));
    return chart;
}

const TuttiChartKind tutti_bagging_row_chart = {
    .id = "bagging-row",
    .title = N_("The members on one row"),
    .help = N_("What each member predicts for the chosen row, and what they make of it together. "
               "For a training row, only the members that never drew it are asked."),
    .panel = "bagging",
    .uses = TUTTI_USES_ENSEMBLE | TUTTI_USES_ROW,
    .studied = tutti_view_bagged,
    .why_not = why_not,
    .build = build,
};
