#include "charts/kinds/kinds.h"
#include "engine/metrics/curves.h"
#include "present/score-text.h"

/* More classes than this need the whole chart for one model. */
#define MOST_CLASSES_SIDE_BY_SIDE 12

typedef struct {
    const TuttiTarget *target;
    const TuttiEntry *entry;
} Matrix;

static gboolean
cell_holds(gconstpointer data, gsize cell, gsize position)
{
    const Matrix *self = data;

    return (gsize)self->target->classes[position] * self->target->n_classes +
               self->entry->member->predictions.labels[position] ==
           cell;
}

static char *
describe_cell(gconstpointer data, gsize cell)
{
    const Matrix *self = data;
    const TuttiTarget *target = self->target;

    /* Translators: which rows are listed. The arguments are two classes and a model's name. */
    return g_strdup_printf(
        _("actual %1$s, predicted %2$s by %3$s"), target->class_names[cell / target->n_classes],
        target->class_names[cell % target->n_classes], tutti_entry_title(self->entry));
}

static void
add_matrix(TuttiChart *chart, const TuttiComparison *comparison, const TuttiEntry *entry,
           gboolean alone)
{
    const TuttiTarget *target = comparison->target;
    const char *const *names = (const char *const *)target->class_names;
    gsize n = target->n_classes;
    g_auto(TuttiConfusion) confusion = tutti_confusion(target, &entry->member->predictions);
    TuttiPlot *plot = tutti_chart_add_plot(chart, alone ? NULL : tutti_entry_title(entry),
                                           &(TuttiAxis){_("Predicted class"), names},
                                           &(TuttiAxis){_("Actual class"), names});
    Matrix *matrix = tutti_chart_alloc(chart, 1, sizeof *matrix);
    TuttiRowLink link = {{comparison->rows, comparison->n_rows}, cell_holds, describe_cell, matrix};

    *matrix = (Matrix){target, entry};
    tutti_plot_add_cells(
        plot, &(TuttiCells){_("Rows"), n, n, .values = confusion.counts, .shades = confusion.shares,
                            .max = 1, .shade_unit = TUTTI_UNIT_PERCENT,
                            .shade_title = _("Share of the actual class"), .link = link});
}

static TuttiChart *
build(TuttiAnalysis *analysis, const TuttiView *view, const TuttiRun *run, GError **error)
{
    const TuttiComparison *comparison = analysis->comparison;
    guint most =
        comparison->target->n_classes <= MOST_CLASSES_SIDE_BY_SIDE ? TUTTI_MOST_SIDE_BY_SIDE : 1;
    g_autoptr(GPtrArray) entries = tutti_shown_entries(comparison, view, most);
    const TuttiEntry *first = entries->pdata[0];
    TuttiChart *chart = tutti_chart_begin(analysis, _("Confusion matrix"));

    for (guint i = 0; i < entries->len; i++)
        add_matrix(chart, comparison, entries->pdata[i], entries->len == 1);
    tutti_chart_share_axes(chart, TRUE, TRUE);
    tutti_chart_set_subtitle(
        chart, _("%1$s puts %2$s of the rows on the diagonal, where the prediction is right."),
        tutti_entry_title(first),
        tutti_format_score(analysis->comparison, first, TUTTI_METRIC_ACCURACY).text);
    tutti_chart_admit_limit(chart, comparison, view, entries->len);
    return chart;
}

const TuttiChartKind tutti_confusion_chart = {
    .id = "confusion",
    .title = N_("Confusion matrix"),
    .help = N_("Each cell counts the rows of one actual class that were given one predicted class. "
               "Cells off the diagonal show which classes are mistaken for which."),
    .panel = "baseline",
    .uses = TUTTI_USES_MEMBER,
    .why_not = tutti_needs_class_members,
    .build = build,
};
