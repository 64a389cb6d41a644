/* Each row's error as the side of a square, so that the MSE and the variance are mean areas. */
#include "charts/lessons/by-hand.h"
#include "charts/model.h"

#include <glib/gi18n-lib.h>

#define DOT_RADIUS 5.5
#define DIAMOND 3

typedef struct {
    TuttiLayer layer;
    TuttiHandSample rows;
    double areas[TUTTI_SAMPLE_MOST_ROWS];
    gboolean labelled;
} Squares;

/* A square opens towards the middle of the plot, where it has room. */
static gboolean
opens_right(const Squares *self, guint row)
{
    return 2 * row < self->rows.n_rows;
}

static TuttiBox
get_square(const Squares *self, guint row)
{
    const TuttiPlot *plot = self->layer.plot;
    double x = tutti_scale_place_near(&plot->x, row + 1);
    double from = tutti_scale_place_near(&plot->y, self->rows.actual[row]);
    double to = tutti_scale_place_near(&plot->y, self->rows.predicted[row]);
    double side = fabs(to - from);

    return (TuttiBox){opens_right(self, row) ? x : x - side, fmin(from, to), side, side};
}

static void
trace_square(const Squares *self, TuttiCanvas *canvas, guint row)
{
    TuttiBox box = get_square(self, row);

    cairo_rectangle(canvas->cr, box.x, box.y, box.width, box.height);
}

static void
draw_squares(TuttiLayer *layer, TuttiCanvas *canvas)
{
    const Squares *self = (Squares *)layer;

    /* Most of the tint is laid once, so that a pile of squares does not hide its dots. */
    for (guint row = 0; row < self->rows.n_rows; row++)
        trace_square(self, canvas, row);
    tutti_canvas_set_ink(canvas, layer->style.ink, layer->style.pale ? 0.12 : 0.24);
    cairo_fill(canvas->cr);
    for (guint row = 0; row < self->rows.n_rows; row++) {
        trace_square(self, canvas, row);
        tutti_canvas_set_ink(canvas, layer->style.ink, 0.05);
        cairo_fill_preserve(canvas->cr);
        tutti_canvas_stroke(canvas, &(TuttiStyle){.ink = layer->style.ink}, 1);
    }
}

/* Beside the actual value, which is the corner that smaller squares leave bare. */
static void
write_areas(TuttiLayer *layer, TuttiCanvas *canvas)
{
    const Squares *self = (Squares *)layer;

    for (guint row = 0; self->labelled && row < self->rows.n_rows; row++) {
        TuttiBox box = get_square(self, row);
        TuttiFigure area = tutti_format_by_hand(self->areas[row]);
        TuttiText text = {area.text, TUTTI_FONT_VALUE, TUTTI_INK_TEXT};
        TuttiBox words = tutti_text_place(&text, 0, 0, 0, 0);
        double spare_x = box.width - words.width, spare_y = box.height - words.height;
        double inset_x = fmin(spare_x / 2, DOT_RADIUS + 3), inset_y = fmin(spare_y / 2, 3);

        words.x = box.x + (opens_right(self, row) ? inset_x : spare_x - inset_x);
        words.y = box.y + (self->rows.actual[row] > self->rows.predicted[row] ? inset_y
                                                                              : spare_y - inset_y);
        if (spare_x >= 4 && spare_y >= 2 &&
            tutti_canvas_claim(canvas,
                               &(TuttiBox){words.x - 2, words.y, words.width + 4, words.height},
                               &layer->plot->frame))
            tutti_text_draw(&text, canvas, words.x, words.y, 0, 0);
    }
}

static void
read_square(const TuttiLayer *layer, gsize index, TuttiDatum *datum)
{
    const Squares *self = (Squares *)layer;

    datum->x = (double)index + 1;
    datum->y = self->rows.predicted[index];
    datum->value = self->areas[index];
    datum->value_title = _("Squared error");
}

static void
add_squares(TuttiPlot *plot, const TuttiStyle *style, const TuttiHandSample *rows,
            const double *areas, gboolean labelled)
{
    static const TuttiLayerClass class = {draw_squares, write_areas, .read = read_square};
    Squares *layer = tutti_plot_add_layer(plot, &class, sizeof *layer, style, rows->n_rows);

    layer->rows = *rows;
    layer->labelled = labelled;
    memcpy(layer->areas, areas, sizeof layer->areas);
    tutti_chart_add_key(plot->chart, style, TUTTI_GLYPH_PATCH);
}

static TuttiPlot *
add_plot(TuttiChart *chart, const TuttiSquaresState *state, const char *title,
         const TuttiHandSample *rows, gboolean with_mean, gboolean with_model)
{
    TuttiHandScores scores = tutti_hand_sample_score(rows);
    TuttiHandSample guessed = *rows;
    TuttiPlot *plot = tutti_chart_add_plot(
        chart, title, &(TuttiAxis){_("Row"), .whole = TRUE, .min = 0.6, .max = rows->n_rows + 0.4},
        &(TuttiAxis){state->n_samples > 1 ? _("Price") : _("Value"), .min = state->low,
                     .max = state->high});

    tutti_hand_sample_predict_always(&guessed, scores.mean);
    if (with_mean)
        add_squares(plot, &(TuttiStyle){_("(Actual − mean)²"), TUTTI_INK_BASELINE, .pale = TRUE},
                    &guessed, scores.squared_deviation, !with_model);
    if (with_model)
        add_squares(plot, &(TuttiStyle){_("Error²"), TUTTI_INK_ACCENT}, rows, scores.squared_error,
                    !with_mean);
    tutti_plot_add_rule(plot, &(TuttiPlotRule){{_("Mean"), TUTTI_INK_MUTED, 1}, .at = scores.mean});
    if (with_model && state->learns_nothing)
        tutti_plot_add_rule(plot,
                            &(TuttiPlotRule){{.ink = TUTTI_INK_ACCENT}, .at = rows->predicted[0]});
    if (with_model)
        tutti_plot_add_points(plot, &(TuttiPoints){{_("Predicted"), TUTTI_INK_ACCENT, DIAMOND},
                                                   rows->n_rows,
                                                   .y = rows->predicted,
                                                   .radius = DOT_RADIUS});
    tutti_plot_add_points(plot, &(TuttiPoints){{_("Actual"), TUTTI_INK_TEXT},
                                               rows->n_rows,
                                               .y = rows->actual,
                                               .radius = DOT_RADIUS});
    return plot;
}

static void
tell_of_one(TuttiChart *chart, const TuttiSquaresState *state, const TuttiHandScores *scores)
{
    double constant = state->samples[0].predicted[0];
    TuttiFigure mse = tutti_format_by_hand(scores->mse), r2 = tutti_format_by_hand(scores->r2);
    TuttiFigure variance = tutti_format_by_hand(scores->variance);
    TuttiFigure mean = tutti_format_by_hand(scores->mean);

    if (isnan(scores->r2))
        tutti_chart_set_subtitle(chart,
                                 _("Every actual value is the same, so the variance is 0 and there "
                                   "is no R². The MSE is still %s."),
                                 mse.text);
    else if (state->learns_nothing && constant == scores->mean)
        tutti_chart_set_subtitle(chart,
                                 _("A model that learns nothing ends at the mean, %1$s. Its MSE is "
                                   "then the variance, %2$s, and its R² is 0."),
                                 mean.text, variance.text);
    else if (state->learns_nothing)
        tutti_chart_set_subtitle(
            chart,
            _("Always predicting %1$s gives an MSE of variance + (prediction − mean)² = %3$s + "
              "(%1$s − %4$s)² = %2$s. Train the model to see where it ends."),
            tutti_format_by_hand(constant).text, mse.text, variance.text,
            tutti_chart_print(chart, scores->mean < 0 ? "(%s)" : "%s", mean.text));
    else if (scores->r2 < 0)
        tutti_chart_set_subtitle(
            chart, _("The model is worse than guessing the mean: R² = 1 − %1$s / %2$s = %3$s."),
            mse.text, variance.text, r2.text);
    else
        tutti_chart_set_subtitle(chart,
                                 _("The model leaves %4$s of the squared error of guessing the "
                                   "mean: R² = 1 − %1$s / %2$s = %3$s."),
                                 mse.text, variance.text, r2.text,
                                 tutti_format_percent(1 - scores->r2).text);
}

static void
draw_one(TuttiChart *chart, const TuttiSquaresState *state)
{
    const TuttiHandSample *rows = &state->samples[0];
    TuttiHandScores scores = tutti_hand_sample_score(rows);

    tell_of_one(chart, state, &scores);
    if (state->as_table) {
        tutti_squares_add_table(chart, NULL, rows);
        return;
    }
    add_plot(chart, state,
             tutti_chart_print(chart, _("Guessing the mean: variance = %s"),
                               tutti_format_by_hand(scores.variance).text),
             rows, TRUE, FALSE);
    add_plot(
        chart, state,
        tutti_chart_print(chart, _("The model: MSE = %s"), tutti_format_by_hand(scores.mse).text),
        rows, FALSE, TRUE);
}

static void
draw_two(TuttiChart *chart, const TuttiSquaresState *state)
{
    const char *titles[] = {_("Apartments (thousand dollars)"), _("Bread (cents)")};
    TuttiFigure mse[2], r2[2];

    for (guint i = 0; i < 2; i++) {
        TuttiHandScores scores = tutti_hand_sample_score(&state->samples[i]);

        mse[i] = tutti_format_by_hand(scores.mse);
        r2[i] = tutti_format_by_hand(scores.r2);
        if (state->as_table)
            tutti_squares_add_table(chart, titles[i], &state->samples[i]);
        else
            tutti_plot_set_caption(
                add_plot(chart, state, titles[i], &state->samples[i], TRUE, TRUE),
                tutti_chart_print(chart, _("MSE %1$s · variance %2$s · R² %3$s"), mse[i].text,
                                  tutti_format_by_hand(scores.variance).text, r2[i].text));
    }
    if (g_str_equal(mse[0].text, mse[1].text))
        tutti_chart_set_subtitle(chart,
                                 _("Both models have an MSE of %1$s, yet R² is %2$s for apartments "
                                   "and %3$s for bread. An MSE means something only beside the "
                                   "variance."),
                                 mse[0].text, r2[0].text, r2[1].text);
    else
        tutti_chart_set_subtitle(chart,
                                 _("For apartments the MSE is %1$s and R² is %2$s. For bread the "
                                   "MSE is %3$s and R² is %4$s."),
                                 mse[0].text, r2[0].text, mse[1].text, r2[1].text);
}

static TuttiChart *
build(gconstpointer data, const TuttiRun *run, GError **error)
{
    const TuttiSquaresState *state = data;
    TuttiChart *chart =
        tutti_chart_begin(NULL, state->as_table ? _("Mean and R²") : _(tutti_squares_chart.title));

    tutti_chart_share_axes(chart, FALSE, !state->as_table);
    (state->n_samples > 1 ? draw_two : draw_one)(chart, state);
    return chart;
}

const TuttiChartKind tutti_squares_chart = {
    .id = "mean",
    .title = N_("Errors as squares"),
    .help = N_("Each square’s side is one row’s error. The mean area of the grey squares is the "
               "variance, and that of the blue ones is the MSE. Drag a dot or a diamond, or type "
               "in the table."),
    .build_from = build,
};
