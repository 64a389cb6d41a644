#include "charts/kinds/ensembles/ensemble.h"
#include "charts/kinds/ensembles/kinds.h"
#include "engine/data/rows.h"
#include "engine/inspect/bagging.h"

#include <glib/gi18n-lib.h>

#define MOST_ROWS 30
#define MOST_MEMBERS 10
#define DARKEST_COUNT 4

/* The page of the kept rows that has the chosen one, else the first. */
static TuttiRows
choose_page(const TuttiStudy *study, gssize row)
{
    TuttiRows kept = study->bagging->training.rows;
    gssize position = tutti_study_shares_rows(study) ? tutti_rows_find(kept, row) : -1;
    gsize n = MIN(kept.n, MOST_ROWS), first = MAX(position, 0) / MOST_ROWS * MOST_ROWS;

    return (TuttiRows){kept.index + MIN(first, kept.n - n), n};
}

static TuttiPlot *
add_plot(TuttiChart *chart, TuttiRows page, const TuttiRecipe *recipe, guint n_members)
{
    g_autoptr(GPtrArray) learners = tutti_mix_list_titles(recipe, n_members);
    const char *rows[MOST_ROWS + 1] = {NULL}, *members[MOST_MEMBERS + 1] = {NULL};

    for (gsize i = 0; i < page.n; i++)
        rows[i] = tutti_chart_print(chart, "%u", page.index[i] + 1);
    for (guint i = 0; i < n_members; i++)
        members[i] = learners->len > 1
                         ? tutti_chart_print(chart, "%s · %u",
                                             (char *)learners->pdata[i % learners->len], i + 1)
                         : tutti_chart_print(chart, "%u", i + 1);
    return tutti_chart_add_plot(chart, NULL, &(TuttiAxis){_("Training row"), rows},
                                &(TuttiAxis){_("Member"), members});
}

static TuttiChart *
build(TuttiAnalysis *analysis, const TuttiView *view, const TuttiRun *run, GError **error)
{
    const TuttiTrained *trained = tutti_view_bagged(analysis, view);
    const TuttiStudy *study = tutti_trained_peek_study(trained);
    TuttiRows page = choose_page(study, view->row);
    gsize first = page.index - study->bagging->training.rows.index;
    guint n_members = MIN(study->n_steps, MOST_MEMBERS);
    g_autofree char *finding =
        g_strdup_printf(_("A blank cell is a row that the member never saw. Members shown: %1$u of "
                          "%2$u. Rows shown: %3$s of %4$s."),
                        n_members, study->n_steps, tutti_format_count(page.n).text,
                        tutti_format_count(study->split.train.n).text);
    TuttiChart *chart =
        tutti_ensemble_chart_begin(analysis, trained, _("Which rows each member drew"), finding);
    double counts[MOST_MEMBERS * MOST_ROWS];

    for (guint member = 0; member < n_members; member++)
        for (gsize i = 0; i < page.n; i++)
            counts[member * page.n + i] =
                study->bagging->draws[(first + i) * study->n_steps + member];
    tutti_plot_add_cells(add_plot(chart, page, trained->recipe, n_members),
                         &(TuttiCells){_("Times drawn"), page.n, n_members, .values = counts,
                                       .max = DARKEST_COUNT, .blank_zeros = TRUE,
                                       .rows = tutti_study_shares_rows(study) ? page.index : NULL});
    return chart;
}

const TuttiChartKind tutti_bagging_draws_chart = {
    .id = "bagging-draws",
    .title = N_("Which rows each member drew"),
    .help = N_("Each member learns from a bootstrap sample: rows drawn at random and put back, so "
               "that some come several times and others never. Those are its out-of-bag rows."),
    .panel = "bagging",
    .uses = TUTTI_USES_ENSEMBLE | TUTTI_USES_ROW,
    .studied = tutti_view_bagged,
    .why_not = tutti_why_not_bagged,
    .build = build,
};
