/* The playground's errors: of each model, and of the tree at each depth. */
#include "charts/lessons/playground.h"
#include "engine/base/error.h"
#include "present/score-text.h"

#include <glib/gi18n-lib.h>

TuttiInk
tutti_player_ink(const TuttiPlayground *playground, TuttiPlayer player)
{
    const TuttiCombiner *combiner = playground->players[player].combiner;

    return combiner != NULL ? tutti_combiner_ink(combiner) : tutti_series_ink(player);
}

const char *
tutti_playground_print_error(TuttiChart *chart, const TuttiPlayground *playground, double error)
{
    TuttiFigure figure = playground->slice.classes != NULL
                             ? tutti_format_percent(error)
                             : tutti_format_metric(NULL, TUTTI_METRIC_MSE, error);

    return tutti_chart_print(chart, "%s", figure.text);
}

static TuttiPlayground *
play_fitted(const TuttiSketch *sketch, TuttiPlay play, const TuttiRun *run, GError **error)
{
    g_autoptr(TuttiPlayground) playground = tutti_playground_new(sketch, play, run, error);

    if (playground == NULL || playground->is_fitted)
        return g_steal_pointer(&playground);
    tutti_fail(error, TUTTI_ERROR_INPUT, _("Errors appear once there are enough points."));
    return NULL;
}

static TuttiAxis
error_axis(const TuttiSketch *sketch)
{
    return (TuttiAxis){.unit = sketch->is_curve ? TUTTI_UNIT_NUMBER : TUTTI_UNIT_PERCENT,
                       .from_zero = TRUE};
}

static TuttiChart *
build_errors(gconstpointer state, const TuttiRun *run, GError **error)
{
    const TuttiSketch *sketch = state;
    g_autoptr(TuttiPlayground) playground = play_fitted(sketch, TUTTI_PLAY_ERRORS, run, error);
    const char *names[TUTTI_N_PLAYERS + 1] = {NULL};
    TuttiAxis x = error_axis(sketch);
    TuttiChart *chart;
    TuttiPlot *plot;

    if (playground == NULL)
        return NULL;
    for (TuttiPlayer i = 0; i < TUTTI_N_PLAYERS; i++)
        names[i] = playground->players[i].title;
    chart = tutti_chart_begin(NULL, sketch->is_curve ? _("Held-out MSE") : _("Held-out error"));
    plot = tutti_chart_add_plot(chart, NULL, &x, &(TuttiAxis){.categories = names});
    for (TuttiPlayer i = 0; i < TUTTI_N_PLAYERS; i++) {
        double held_out = playground->players[i].held_out_error;

        tutti_plot_add_bar(
            plot, &(TuttiBar){{names[i], tutti_player_ink(playground, i), .unlisted = TRUE},
                              i,
                              held_out,
                              .text = tutti_playground_print_error(chart, playground, held_out)});
    }
    return chart;
}

static TuttiChart *
build_depths(gconstpointer state, const TuttiRun *run, GError **error)
{
    const TuttiSketch *sketch = state;
    g_autoptr(TuttiPlayground) playground = play_fitted(sketch, TUTTI_PLAY_DEPTHS, run, error);
    TuttiAxis y = error_axis(sketch);
    TuttiChart *chart;
    TuttiPlot *plot;
    double shown;

    if (playground == NULL)
        return NULL;
    shown = playground->held_out[playground->depth - 1];
    chart = tutti_chart_begin(NULL, sketch->is_curve ? _("The tree’s MSE") : _("The tree’s error"));
    plot = tutti_chart_add_plot(chart, NULL, &(TuttiAxis){_("Depth"), .whole = TRUE}, &y);
    tutti_plot_add_line(plot, &(TuttiLine){{_("Training"), TUTTI_INK_BASELINE, .variant = 1},
                                           TUTTI_PLAYGROUND_DEEPEST,
                                           .y = playground->training});
    tutti_plot_add_line(plot, &(TuttiLine){{_("Held out"), tutti_series_ink(TUTTI_PLAYER_TREE)},
                                           TUTTI_PLAYGROUND_DEEPEST,
                                           .y = playground->held_out,
                                           .dots = TRUE});
    tutti_plot_add_callout(plot,
                           &(TuttiCallout){{.ink = TUTTI_INK_TEXT},
                                           playground->depth,
                                           shown,
                                           tutti_playground_print_error(chart, playground, shown)});
    return chart;
}

const TuttiChartKind tutti_playground_errors_chart = {
    .id = "playground-errors",
    .title = N_("Held-out error"),
    .help = N_("Each point is predicted by models that learned from the other four fifths of the "
               "points. Shorter is better."),
    .build_from = build_errors,
};

const TuttiChartKind tutti_playground_depths_chart = {
    .id = "playground-depths",
    .title = N_("The tree’s error"),
    .help =
        N_("A deeper tree always fits its training points better. While both errors are high it "
           "underfits; where only the training error still falls, it overfits."),
    .build_from = build_depths,
};
