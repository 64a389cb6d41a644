#include "charts/kinds/explain/kinds.h"
#include "engine/inspect/explain/effect.h"

#define MOST_COLUMNS 10
#define MOST_ROWS 500
#define LEAST_ROWS 100

/* Dots in one of this many slots along the axis are piled up, to this share of a line each way. */
#define N_SLOTS 120
#define HIGHEST_PILE 0.4
#define WIDEST_STEP 0.08
#define DOT_AREA 0.45
#define N_TURNS 8
#define N_STYLES (TUTTI_THIRD_NONE + 1)

typedef struct {
    TuttiAnalysis *analysis;
    const TuttiEntry *entry;
    guint output;
} Request;

/* The places of the dots across the line at `place`. `reach` is that of the largest contribution.
 */
static double *
pile_up(const double *values, gsize n, double reach, guint place)
{
    guint heights[N_SLOTS + 1] = {0}, highest = 1;
    double *places = g_new(double, n);

    for (gsize i = 0; i < n; i++) {
        double share = fmin(fmax(values[i] / reach, -1), 1);
        guint height = ++heights[(guint)((share + 1) / 2 * N_SLOTS)], step = height / 2;

        places[i] = height % 2 == 0 ? step : -(double)step;
        highest = MAX(highest, step);
    }
    for (gsize i = 0; i < n; i++)
        places[i] = place + places[i] * fmin(HIGHEST_PILE / highest, WIDEST_STEP);
    return places;
}

static TuttiStyle
make_style(TuttiThird third)
{
    const TuttiStyle styles[] = {
        [TUTTI_THIRD_LOW] = {_("Low value"), TUTTI_INK_ACCENT},
        [TUTTI_THIRD_MIDDLE] = {_("Middle value"), TUTTI_INK_FAINT},
        [TUTTI_THIRD_HIGH] = {_("High value"), TUTTI_INK_CONTRAST, 1},
        [TUTTI_THIRD_NONE] = {_("Category or missing"), TUTTI_INK_MUTED, 2},
    };

    return styles[third];
}

static void
add_swarm(TuttiPlot *plot, const TuttiContributions *all, guint player, guint place, double reach,
          const TuttiTable *table, gboolean linked)
{
    gsize n = all->n_rows;
    const double *values = all->values + player * n;
    int column = tutti_table_find(table, all->players.names[player]);
    g_autofree guint8 *thirds = tutti_effect_find_thirds(
        column >= 0 ? &table->columns[column] : NULL, (TuttiRows){all->rows, n});
    g_autofree double *places = pile_up(values, n, reach, place), *x = g_new(double, n),
                      *y = g_new(double, n);
    g_autofree double *sizes = g_new(double, n);
    g_autofree guint32 *rows = g_new(guint32, n);

    for (gsize i = 0; i < n; i++)
        sizes[i] = DOT_AREA;
    /* The colours take turns, so that none hides the others. */
    for (guint layer = 0; layer < N_TURNS * N_STYLES; layer++) {
        guint turn = layer / N_STYLES, third = (layer + turn) % N_STYLES;
        TuttiPoints points = {make_style(third), 0, x, y, linked ? rows : NULL, sizes};

        for (gsize i = turn; i < n; i += N_TURNS) {
            x[points.n] = values[i];
            y[points.n] = places[i];
            rows[points.n] = all->rows[i];
            points.n += thirds[i] == third;
        }
        if (points.n > 0)
            tutti_plot_add_points(plot, &points);
    }
}

static TuttiChart *
draw(const Request *request, const TuttiContributions *all, const TuttiTable *table, gsize n_rows)
{
    TuttiAnalysis *analysis = request->analysis;
    const TuttiTarget *target = analysis->comparison->target;
    TuttiChart *chart = tutti_chart_begin(analysis, _("Every row’s contributions"));
    g_autofree guint *order = tutti_contributions_rank(all);
    guint n = MIN(all->players.n, MOST_COLUMNS);
    const char *names[MOST_COLUMNS + 1] = {NULL};
    TuttiAxis x = tutti_chart_make_output_axis(chart, target, request->output);
    char *finding =
        g_strdup_printf(_("%1$s moves the predictions of %2$s the most."),
                        all->players.names[order[0]], tutti_entry_title(request->entry));
    double reach = G_MINDOUBLE;
    TuttiPlot *plot;

    finding = tutti_findings_join(finding, tutti_finding_top(n, all->players.n));
    finding = tutti_findings_join(finding, tutti_finding_rows_used(all->n_rows, n_rows));
    tutti_chart_take_subtitle(chart, tutti_findings_join(finding, tutti_finding_estimate(all)));
    for (guint i = 0; i < n; i++)
        names[i] = all->players.names[order[i]];
    for (gsize i = 0; i < all->n_rows * all->players.n; i++)
        reach = fmax(reach, fabs(all->values[i]));
    /* Translators: %s is an axis's title, such as “Predicted price”. */
    x.title = tutti_chart_print(chart, _("%s: contribution"), x.title);
    for (TuttiThird third = 0; third < N_STYLES; third++) {
        TuttiStyle style = make_style(third);

        tutti_chart_add_key(chart, &style, TUTTI_GLYPH_DOT);
    }
    plot = tutti_chart_add_plot(chart, NULL, &x, &(TuttiAxis){.categories = names});
    tutti_plot_add_rule(plot,
                        &(TuttiPlotRule){{.ink = TUTTI_INK_BASELINE}, TUTTI_RULE_VERTICAL, 0});
    for (guint i = 0; i < n; i++)
        add_swarm(plot, all, order[i], i, reach, table, table == analysis->join->table);
    return chart;
}

static gsize
count_rows(const TuttiAnalysis *analysis)
{
    return MAX(tutti_importance_count_rows(analysis->join->table->n_columns, MOST_ROWS),
               LEAST_ROWS);
}

TuttiChart *
tutti_beeswarm_chart_new(TuttiAnalysis *analysis, const TuttiEntry *entry, guint output,
                         TuttiTable *table, const TuttiRun *run, GError **error)
{
    g_auto(TuttiSample) sample = tutti_sample_rows((TuttiRows){.n = table->n_rows},
                                                   count_rows(analysis), analysis->settings->seed);
    g_autoptr(TuttiContributions) all =
        tutti_explain_table(analysis, entry, output, FALSE, table, sample.rows, NULL, run, error);

    return all != NULL ? draw(&(Request){analysis, entry, output}, all, table, table->n_rows)
                       : NULL;
}

static gpointer
explain(gconstpointer data, const TuttiRun *run, GError **error)
{
    const Request *request = data;

    return tutti_explain_scored(request->analysis, request->entry, request->output, FALSE,
                                count_rows(request->analysis), run, error);
}

static TuttiChart *
build(TuttiAnalysis *analysis, const TuttiView *view, const TuttiRun *run, GError **error)
{
    Request request = {analysis, tutti_explained_entry(analysis, view),
                       tutti_explained_class(analysis, view, FALSE)};
    g_autofree char *key =
        g_strdup_printf("beeswarm %u %s", request.output, request.entry->member->name);
    const TuttiContributions *all =
        tutti_memo_get(analysis->memo, key, explain, &request,
                       (GDestroyNotify)tutti_contributions_free, run, error);

    return all != NULL ? draw(&request, all, analysis->join->table, analysis->comparison->n_rows)
                       : NULL;
}

const TuttiChartKind tutti_beeswarm_chart = {
    .id = "beeswarm",
    .title = N_("Every row’s contributions"),
    .help = N_("Each row has a dot on every line, at what that column adds to its prediction. The "
               "colour tells whether the row’s value is in the lowest, middle or highest third. "
               "Click a dot to choose its row."),
    .panel = "explain",
    .uses = TUTTI_USES_MEMBER | TUTTI_USES_CLASS,
    .why_not = tutti_why_not_explained,
    .build = build,
};
