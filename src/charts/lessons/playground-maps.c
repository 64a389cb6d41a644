/* What each member and each vote makes of a sketch: the members above, the votes below. */
#include "charts/lessons/playground.h"

#include <glib/gi18n-lib.h>

#define CROWD 150
#define RING_GAP 1.8
#define HOLLOW_CIRCLE 5

/* Many dots are drawn small, so that the regions show between them. */
static double
get_radius(const TuttiSlice *slice)
{
    return slice->n_dots > CROWD ? 2.1 : 2.7;
}

static TuttiPlot *
add_canvas(TuttiChart *chart, const char *title)
{
    TuttiAxis axis = {.max = TUTTI_SKETCH_SIDE, .bare = TRUE};

    return tutti_chart_add_plot(chart, title, &axis, &axis);
}

static const char *const *
class_names(const TuttiPlayground *playground)
{
    return (const char *const *)playground->plan.train->target->class_names;
}

static void
add_points(TuttiPlot *plot, const TuttiPlayground *playground)
{
    const TuttiSlice *slice = &playground->slice;

    tutti_plot_add_points(plot, &(TuttiPoints){{.ink = TUTTI_INK_BASELINE},
                                               slice->n_dots,
                                               slice->dot_x,
                                               slice->dot_y,
                                               .groups = slice->classes,
                                               .group_names = class_names(playground),
                                               .radius = get_radius(slice)});
}

static void
add_curve(TuttiPlot *plot, const TuttiPlayground *playground, TuttiPlayer player)
{
    const TuttiPlayed *played = &playground->players[player];
    const TuttiSliceAxis *axis = &playground->slice.x;
    g_autofree double *places = g_new(double, axis->n_cells);

    for (guint i = 0; i < axis->n_cells; i++)
        places[i] = tutti_slice_axis_at(axis, i);
    tutti_plot_add_line(
        plot, &(TuttiLine){{played->title, tutti_player_ink(playground, player), .unlisted = TRUE},
                           axis->n_cells,
                           places,
                           played->answers->predictions.values});
}

static void
ring_mistakes(TuttiPlot *plot, const TuttiSlice *slice, const TuttiPlayed *played)
{
    double x[TUTTI_SKETCH_MOST_POINTS], y[TUTTI_SKETCH_MOST_POINTS];
    TuttiPoints rings = {{_("Wrong when held out"), TUTTI_INK_TEXT, HOLLOW_CIRCLE},
                         .x = x,
                         .y = y,
                         .radius = get_radius(slice) + RING_GAP,
                         .rings = TRUE};

    for (gsize i = 0; i < slice->n_dots; i++) {
        if (played->held_out->predictions.labels[slice->rows[i]] != slice->classes[i]) {
            x[rings.n] = slice->dot_x[i];
            y[rings.n++] = slice->dot_y[i];
        }
    }
    tutti_plot_add_points(plot, &rings);
}

static void
add_player(TuttiChart *chart, const TuttiPlayground *playground, TuttiPlayer player)
{
    const TuttiPlayed *played = &playground->players[player];
    const TuttiSlice *slice = &playground->slice;
    TuttiPlot *plot = add_canvas(chart, played->title);

    /* Translators: two errors, under a small plot's title, so keep this short. */
    tutti_plot_set_caption(
        plot,
        tutti_chart_print(chart, _("Error: training %1$s · held out %2$s"),
                          tutti_playground_print_error(chart, playground, played->training_error),
                          tutti_playground_print_error(chart, playground, played->held_out_error)));
    if (slice->classes != NULL)
        tutti_plot_add_cells(plot,
                             &(TuttiCells){_("Predicted class"), slice->x.n_cells, slice->y.n_cells,
                                           0, TUTTI_SKETCH_SIDE, 0, TUTTI_SKETCH_SIDE,
                                           .groups = played->answers->predictions.labels,
                                           .group_names = class_names(playground)});
    add_points(plot, playground);
    if (slice->classes != NULL)
        ring_mistakes(plot, slice, played);
    else
        add_curve(plot, playground, player);
}

static void
add_differences(TuttiChart *chart, const TuttiPlayground *playground)
{
    const TuttiSlice *slice = &playground->slice;
    TuttiPlot *plot = add_canvas(chart, _("Where the models differ"));

    tutti_plot_set_caption(plot, _("Only here can combining help"));
    if (slice->classes != NULL)
        tutti_plot_add_hatching(plot, &(TuttiStyle){.ink = TUTTI_INK_FAINT}, slice->x.n_cells,
                                slice->y.n_cells, playground->contested);
    add_points(plot, playground);
    for (TuttiPlayer i = 0; slice->classes == NULL && i < TUTTI_PLAYGROUND_MEMBERS; i++)
        add_curve(plot, playground, i);
}

static void
tell_outcome(TuttiChart *chart, const TuttiPlayground *playground)
{
    const TuttiPlayed *vote = &playground->players[playground->best_vote],
                      *member = &playground->players[playground->best_member];
    const char *of_vote = tutti_playground_print_error(chart, playground, vote->held_out_error),
               *of_member = tutti_playground_print_error(chart, playground, member->held_out_error);

    if (playground->vote_is_clearly_better)
        tutti_chart_set_subtitle(
            chart,
            _("%1$s beats every single model, because they go wrong in different places. Its "
              "held-out error is %2$s; the best of them, %3$s, has %4$s."),
            vote->title, of_vote, member->title, of_member);
    else if (vote->held_out_error < member->held_out_error)
        tutti_chart_set_subtitle(chart,
                                 _("%1$s is ahead, but by no more than chance. Its held-out error "
                                   "is %2$s; the best single model, %3$s, has %4$s."),
                                 vote->title, of_vote, member->title, of_member);
    else
        tutti_chart_set_subtitle(chart,
                                 _("Combining does not help here. %1$s has a held-out error of "
                                   "%2$s; the best single model, %3$s, has %4$s."),
                                 vote->title, of_vote, member->title, of_member);
}

/* Six plots all the same, so that the canvas stays put under the pen when the models appear. */
static void
ask_for_points(TuttiChart *chart, const TuttiPlayground *playground)
{
    for (TuttiPlayer i = 0; i <= TUTTI_N_PLAYERS; i++) {
        TuttiPlot *plot = add_canvas(chart, i < TUTTI_N_PLAYERS ? playground->players[i].title
                                                                : _("Where the models differ"));

        tutti_plot_set_caption(plot, _("Waiting for points"));
        add_points(plot, playground);
    }
    tutti_chart_set_subtitle(chart,
                             playground->is_curve
                                 ? _("Click or drag in any plot to draw at least %d points.")
                                 : _("Click or drag in any plot to draw at least %d points "
                                     "of each of two classes. Choose the class below."),
                             TUTTI_PLAYGROUND_FOLDS);
}

static TuttiChart *
build(gconstpointer state, const TuttiRun *run, GError **error)
{
    const TuttiPlayground *playground = tutti_playground_state_get(state, run, error);
    TuttiChart *chart;

    if (playground == NULL)
        return NULL;
    chart =
        tutti_chart_begin(NULL, playground->is_curve ? _("Fitted curves") : _("Decision regions"));
    if (!playground->is_fitted) {
        ask_for_points(chart, playground);
        return chart;
    }
    for (TuttiPlayer i = 0; i < TUTTI_N_PLAYERS; i++)
        add_player(chart, playground, i);
    add_differences(chart, playground);
    tell_outcome(chart, playground);
    return chart;
}

const TuttiChartKind tutti_playground_maps_chart = {
    .id = "playground",
    .title = N_("Three models and their votes"),
    .help = N_("Click or drag in any plot to draw points; the right button erases. By keyboard, "
               "the arrows move a pen, Enter draws and Delete erases. Each picture is of a model "
               "that learned from all the points. Held-out errors come from five-fold "
               "cross-validation, so a ringed point was missed by a model that had not seen it."),
    .build_from = build,
};
