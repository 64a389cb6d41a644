/* The playground's errors: of each model, and of the tree at each depth. */
#include "charts/lessons/playground.h"
#include "engine/base/error.h"

#include <glib/gi18n-lib.h>

static const TuttiPlayground *
get_fitted(gconstpointer state, const TuttiRun *run, GError **error)
{
    const TuttiPlayground *playground = tutti_playground_state_get(state, run, error);

    if (playground == NULL || playground->is_fitted)
        return playground;
    tutti_fail(error, TUTTI_ERROR_INPUT, _("Errors appear once there are enough points."));
    return NULL;
}

static TuttiUnit
error_unit(const TuttiPlayground *playground)
{
    return playground->is_curve ? TUTTI_UNIT_NUMBER : TUTTI_UNIT_PERCENT;
}

static TuttiChart *
build_errors(gconstpointer state, const TuttiRun *run, GError **error)
{
    const TuttiPlayground *playground = get_fitted(state, run, error);
    const char *names[TUTTI_N_PLAYERS + 1] = {NULL};
    TuttiChart *chart;
    TuttiPlot *plot;

    if (playground == NULL)
        return NULL;
    for (TuttiPlayer i = 0; i < TUTTI_N_PLAYERS; i++)
        names[i] = playground->players[i].title;
    chart = tutti_chart_begin(NULL, playground->is_curve ? _("Held-out MSE") : _("Held-out error"));
    plot = tutti_chart_add_plot(chart, NULL,
                                &(TuttiAxis){.unit = error_unit(playground), .from_zero = TRUE},
                                &(TuttiAxis){.categories = names});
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
    const TuttiPlayground *playground = get_fitted(state, run, error);
    TuttiChart *chart;
    TuttiPlot *plot;
    double shown;

    if (playground == NULL)
        return NULL;
    shown = playground->held_out[playground->depth - 1];
    chart =
        tutti_chart_begin(NULL, playground->is_curve ? _("The tree’s MSE") : _("The tree’s error"));
    plot = tutti_chart_add_plot(chart, NULL, &(TuttiAxis){_("Depth"), .whole = TRUE},
                                &(TuttiAxis){.unit = error_unit(playground), .from_zero = TRUE});
    tutti_plot_add_line(plot, &(TuttiLine){{_("Training rows"), TUTTI_INK_BASELINE, .variant = 1},
                                           TUTTI_PLAYGROUND_DEEPEST,
                                           .y = playground->training});
    tutti_plot_add_line(plot,
                        &(TuttiLine){{_("Held-out rows"), tutti_series_ink(TUTTI_PLAYER_TREE)},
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
