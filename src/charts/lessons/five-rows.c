/* Bagging's members side by side and boosting's in turn, each as far as the step has come. */
#include "charts/lessons/five-rows.h"

#include "charts/lessons/draws.h"
#include "charts/model.h"
#include "engine/base/format.h"

#include <glib/gi18n-lib.h>

#define DOT_RADIUS 4.5
#define ROOM_FOR_DRAWS 4
#define AVERAGE_INK TUTTI_INK_TEXT

static TuttiPlot *
add_plot(TuttiChart *chart, const char *title, double y_min, double y_max)
{
    /* As categories, every row is named however narrow the plot. Row 1 lies at 1. */
    static const char *const rows[] = {"", "1", "2", "3", "4", "5", NULL};
    TuttiPlot *plot = tutti_chart_add_plot(chart, title, &(TuttiAxis){.categories = rows},
                                           &(TuttiAxis){.whole = TRUE, .min = y_min, .max = y_max});

    plot->x.axis.min = 0.5;
    return plot;
}

static void
add_curve(TuttiPlot *plot, const TuttiFiveRowsFit *fit, const TuttiTrace *curve, TuttiStyle style)
{
    style.unlisted = TRUE;
    tutti_plot_add_line(plot,
                        &(TuttiLine){style, TUTTI_FIVE_ROWS_PLACES, fit->places.at, curve->at});
}

static void
add_dots(TuttiPlot *plot, const char *label, const double *values)
{
    tutti_plot_add_points(plot, &(TuttiPoints){{label, TUTTI_INK_MUTED, .unlisted = TRUE},
                                               TUTTI_FIVE_ROWS,
                                               .y = values,
                                               .radius = DOT_RADIUS});
}

/* A row grows with each time that it is drawn, and is only a ring until then. */
static void
add_sample(TuttiChart *chart, TuttiPlot *plot, const TuttiFiveRowsStep *state,
           const TuttiBagStep *bag, TuttiInk ink)
{
    guint n_drawn = MIN(state->step, TUTTI_FIVE_ROWS);
    double counts[TUTTI_FIVE_ROWS] = {0}, drawn[TUTTI_FIVE_ROWS], left[TUTTI_FIVE_ROWS];
    g_autoptr(GString) left_out = g_string_new(NULL);

    for (guint i = 0; i < n_drawn; i++)
        counts[bag->draws[i]]++;
    for (guint row = 0; row < TUTTI_FIVE_ROWS; row++) {
        drawn[row] = counts[row] > 0 ? state->rows.values[row] : NAN;
        left[row] = counts[row] > 0 ? NAN : state->rows.values[row];
        if (counts[row] == 0)
            g_string_append_printf(left_out, "%s%u", left_out->len > 0 ? ", " : "", row + 1);
    }
    tutti_plot_add_points(plot, &(TuttiPoints){{_("Not drawn"), TUTTI_INK_MUTED, .unlisted = TRUE},
                                               TUTTI_FIVE_ROWS,
                                               .y = left,
                                               .radius = DOT_RADIUS,
                                               .rings = TRUE});
    tutti_plot_add_points(plot, &(TuttiPoints){{_("Drawn"), ink, .unlisted = TRUE},
                                               TUTTI_FIVE_ROWS,
                                               .y = drawn,
                                               .sizes = counts,
                                               .size_title = _("Times drawn"),
                                               .radius = DOT_RADIUS});
    tutti_plot_add_draws(plot, ink, bag->draws, n_drawn, TUTTI_FIVE_ROWS);
    if (n_drawn == TUTTI_FIVE_ROWS && left_out->len > 0)
        /* Translators: the numbers of some rows, beside a small plot's title. */
        tutti_plot_set_note(plot, tutti_chart_print(chart, _("left out: %s"), left_out->str));
}

static void
narrate(TuttiChart *chart, const TuttiFiveRowsFit *fit, guint step)
{
    guint round = step > TUTTI_STEP_OF_TREES ? step - TUTTI_STEP_OF_TREES : 0;
    TuttiFigure before = tutti_format_fixed(fit->rounds[round == 0 ? 0 : round - 1].mse, 2),
                after = tutti_format_fixed(fit->rounds[round].mse, 2);

    if (step == 0)
        tutti_chart_set_subtitle(chart, _("Here are five rows, numbered 1 to 5. Bagging gives each "
                                          "tree its own sample of them. Press Next to draw."));
    else if (step < TUTTI_FIVE_ROWS)
        tutti_chart_set_subtitle(chart,
                                 _("Draw %u of 5: each tree picks a row at random and puts it "
                                   "back, so the same row can come up again."),
                                 step);
    else if (step == TUTTI_FIVE_ROWS)
        tutti_chart_set_subtitle(chart, _("Each sample now has five draws. Every repeat leaves "
                                          "another row out: on average, a third of the rows."));
    else if (round == 0)
        tutti_chart_set_subtitle(chart, _("No tree needs another, so all three learn at once. Each "
                                          "follows its own sample, and bagging averages them."));
    else if (step < TUTTI_LAST_STEP)
        tutti_chart_set_subtitle(
            chart,
            _("Boosting goes in turn. Stump %1$u learns the residuals that are left so far, and "
              "adding it takes the MSE from %2$s to %3$s."),
            round, before.text, after.text);
    else
        tutti_chart_set_subtitle(
            chart, _("Bagging averages deep trees that learn side by side, which cuts variance. "
                     "Boosting adds stumps that each mend what the earlier ones left, which cuts "
                     "bias."));
}

static TuttiChart *
build_bagging(gconstpointer data, const TuttiRun *run, GError **error)
{
    const TuttiFiveRowsStep *state = data;
    gboolean is_grown = state->step >= TUTTI_STEP_OF_TREES;
    const double top = TUTTI_FIVE_ROWS_LARGEST + ROOM_FOR_DRAWS;
    TuttiStyle styles[TUTTI_FIVE_ROWS_MEMBERS];
    TuttiFiveRowsFit fit;
    TuttiChart *chart;
    TuttiPlot *plot;

    if (!tutti_five_rows_fit(&state->rows, &fit, run, error))
        return NULL;
    chart = tutti_chart_begin(NULL, _(tutti_five_rows_bagging_chart.title));
    for (guint i = 0; i < TUTTI_FIVE_ROWS_MEMBERS; i++) {
        styles[i] =
            (TuttiStyle){tutti_chart_print(chart, _("Tree %u"), i + 1), tutti_series_ink(i)};
        plot = add_plot(chart, styles[i].label, -1, top);
        if (is_grown)
            add_curve(plot, &fit, &fit.bags[i].tree, styles[i]);
        add_sample(chart, plot, state, &fit.bags[i], styles[i].ink);
    }
    plot = add_plot(chart, _("Their average"), -1, top);
    if (is_grown)
        add_curve(plot, &fit, &fit.average, (TuttiStyle){_("Their average"), AVERAGE_INK});
    add_dots(plot, C_("dots in a legend", "Rows"), state->rows.values);
    if (state->step <= TUTTI_STEP_OF_TREES || state->step == TUTTI_LAST_STEP)
        narrate(chart, &fit, state->step);
    return chart;
}

static void
add_stump(TuttiChart *chart, TuttiPlot *plot, const TuttiFiveRowsFit *fit, guint round,
          gboolean is_grown, TuttiStyle style)
{
    const TuttiBoostStep *before = &fit->rounds[round - 1], *after = &fit->rounds[round];

    tutti_plot_add_rule(plot, &(TuttiPlotRule){{.ink = TUTTI_INK_BASELINE}, TUTTI_RULE_HORIZONTAL});
    tutti_plot_add_segments(plot, &(TuttiSegments){{.ink = TUTTI_INK_MUTED, .pale = TRUE},
                                                   TUTTI_FIVE_ROWS,
                                                   .to = before->residuals});
    if (is_grown) {
        add_curve(plot, fit, &after->stump, style);
        tutti_plot_set_note(plot, tutti_chart_print(chart, "→ %s %s", _("MSE"),
                                                    tutti_format_fixed(after->mse, 2).text));
    }
    add_dots(plot, _("Residual"), before->residuals);
}

static TuttiChart *
build_boosting(gconstpointer data, const TuttiRun *run, GError **error)
{
    const TuttiFiveRowsStep *state = data;
    guint n_grown = MAX(state->step, TUTTI_STEP_OF_TREES) - TUTTI_STEP_OF_TREES;
    double reach = 1;
    TuttiFiveRowsFit fit;
    TuttiChart *chart;
    TuttiPlot *plot;

    if (!tutti_five_rows_fit(&state->rows, &fit, run, error))
        return NULL;
    chart = tutti_chart_begin(NULL, _(tutti_five_rows_boosting_chart.title));
    for (guint i = 0; i < TUTTI_FIVE_ROWS_MEMBERS; i++)
        for (guint row = 0; row < TUTTI_FIVE_ROWS; row++)
            reach = fmax(reach, fabs(fit.rounds[i].residuals[row]) + 1);
    for (guint i = 0; i < TUTTI_FIVE_ROWS_MEMBERS; i++) {
        TuttiStyle style = {tutti_chart_print(chart, _("Stump %u"), i + 1),
                            tutti_series_ink(TUTTI_FIVE_ROWS_MEMBERS + i)};

        plot = add_plot(chart, style.label, -reach, reach);
        if (i <= n_grown)
            add_stump(chart, plot, &fit, i + 1, i < n_grown, style);
    }
    plot = add_plot(chart, n_grown > 0 ? _("Mean + stumps") : _("Mean"), -1,
                    TUTTI_FIVE_ROWS_LARGEST + 1);
    add_curve(plot, &fit, &fit.rounds[n_grown].sum, (TuttiStyle){_("Mean + stumps"), AVERAGE_INK});
    add_dots(plot, C_("dots in a legend", "Rows"), state->rows.values);
    narrate(chart, &fit, state->step);
    return chart;
}

const TuttiChartKind tutti_five_rows_bagging_chart = {
    .id = "bagging-steps",
    .title = N_("Bagging: side by side, each on its own sample"),
    .help = N_("The tiles are the rows that a tree drew, with the repeats filled in. Below them, "
               "the row’s number runs across and its value up; a ring is a row that was left out. "
               "Drag a dot to change its value, or move the pen with the arrows and press Enter."),
    .build_from = build_bagging,
};

const TuttiChartKind tutti_five_rows_boosting_chart = {
    .id = "boosting-steps",
    .title = N_("Boosting: in turn, each on the residuals of the last"),
    .help = N_("Boosting starts from the mean. The grey stems are the residuals: what is still "
               "missing from each row. A stump makes one split to fit them, and is added in full. "
               "What it leaves is the next stump’s work."),
    .build_from = build_boosting,
};
