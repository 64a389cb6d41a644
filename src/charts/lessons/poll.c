/* Each rule's arithmetic as a table of models by classes, with each class's share as a bar under
 * it. */
#include "charts/layers/table.h"
#include "charts/lessons/by-hand.h"
#include "charts/model.h"

#include <glib/gi18n-lib.h>

#define MOST_ROWS (2 * TUTTI_POLL_MOST_MODELS)
#define LEAST_BAR_ROWS 4
#define WIDEST_BAR 96
#define BAR_GAP 6

typedef struct {
    const char *rows[MOST_ROWS + 1], *columns[TUTTI_POLL_MOST_COLUMNS + 1];
    TuttiTextCell cells[MOST_ROWS * TUTTI_POLL_MOST_COLUMNS];
} Sheet;

/* They stand in a table's last rows, which are blank. */
typedef struct {
    TuttiLayer layer;
    TuttiPollCount count;
    guint n_columns, first_row;
} Bars;

static void
draw_bars(TuttiLayer *layer, TuttiCanvas *canvas)
{
    const Bars *self = (Bars *)layer;
    const TuttiPlot *plot = layer->plot;
    double top = tutti_scale_place(&plot->y, self->first_row + 0.5) + BAR_GAP;
    double bottom = plot->frame.y + plot->frame.height;
    double room = bottom - top - tutti_font_height(TUTTI_FONT_HEADING) - 2 * BAR_GAP;
    double width = fmin(plot->x.factor - 2 * BAR_GAP, WIDEST_BAR);

    if (self->count.winner < 0 || room <= 0)
        return;
    tutti_canvas_trace_rounded(
        canvas, &(TuttiBox){plot->frame.x, top, plot->frame.width, bottom - top}, BAR_GAP);
    tutti_canvas_set_ink(canvas, tutti_class_ink(self->count.winner), 0.1);
    cairo_fill(canvas->cr);
    for (guint k = 0; k < self->n_columns; k++) {
        double height = fmax(room * self->count.sums[k] / self->count.sums[self->count.winner], 1);
        TuttiBox box = {tutti_scale_place(&plot->x, k) - width / 2, bottom - height, width, height};
        gboolean wins = self->count.winner == (gint32)k;
        TuttiFigure share = tutti_format_percent(self->count.shares[k]);
        TuttiText text = {share.text, wins ? TUTTI_FONT_HEADING : TUTTI_FONT_LABEL,
                          wins ? TUTTI_INK_TEXT : TUTTI_INK_MUTED};

        tutti_canvas_patch(canvas, &(TuttiStyle){.ink = tutti_class_ink(k), .pale = !wins}, &box);
        tutti_text_draw(&text, canvas, box.x + width / 2, box.y - 2, 0.5, 1);
    }
}

static TuttiTextCell
make_cell(TuttiChart *chart, double value)
{
    return (TuttiTextCell){value, tutti_chart_print(chart, "%s", tutti_format_by_hand(value).text),
                           .faint = value == 0};
}

static void
name_sheet(const TuttiPoll *poll, Sheet *sheet)
{
    for (guint m = 0; m < poll->n_models; m++)
        sheet->rows[m] = tutti_poll_model_name(m);
    for (guint k = 0; k < poll->n_columns; k++)
        sheet->columns[k] = poll->names[k];
}

static void
add_count(TuttiChart *chart, const TuttiPoll *poll, const TuttiPollCount *count,
          const TuttiPollCount *unweighted)
{
    static const TuttiLayerClass class = {draw_bars};
    guint n = poll->n_models, n_totals = 1 + MAX(LEAST_BAR_ROWS, n / 2 + 1);
    Sheet sheet = {0};
    const char *title = _(count->combiner->title);
    Bars *bars;

    if (count->winner >= 0)
        title = tutti_chart_print(chart, "%s → %s", title, poll->names[count->winner]);
    name_sheet(poll, &sheet);
    for (guint row = n; row < n + n_totals; row++)
        sheet.rows[row] = row == n ? _("Sum") : "";
    for (guint k = 0; k < poll->n_columns; k++) {
        for (guint m = 0; m < n; m++) {
            TuttiTextCell *cell = &sheet.cells[m * poll->n_columns + k];

            *cell = make_cell(chart, count->terms[m][k]);
            if (unweighted != NULL && cell->value != 0)
                cell->working = tutti_chart_print(
                    chart, "%s × %s", tutti_format_by_hand(count->weights[m]).text,
                    tutti_format_by_hand(unweighted->terms[m][k]).text);
        }
        sheet.cells[n * poll->n_columns + k] = make_cell(chart, count->sums[k]);
        sheet.cells[n * poll->n_columns + k].marked = count->winner == (gint32)k;
    }
    bars = tutti_plot_add_layer(
        tutti_chart_add_table(chart, title,
                              &(TuttiTextTable){sheet.rows, sheet.columns, sheet.cells, n_totals}),
        &class, sizeof *bars, &(TuttiStyle){NULL}, 0);
    *bars = (Bars){bars->layer, *count, poll->n_columns, n + 1};
}

G_GNUC_PRINTF(2, 3)
static void
add_sentence(GString *out, const char *format, ...)
{
    va_list arguments;

    if (out->len > 0)
        g_string_append_c(out, ' ');
    va_start(arguments, format);
    g_string_append_vprintf(out, format, arguments);
    va_end(arguments);
}

static void
tell_winners(TuttiChart *chart, const TuttiPoll *poll, const TuttiPollCount *counts)
{
    gint32 hard = counts[TUTTI_POLL_HARD].winner, soft = counts[TUTTI_POLL_SOFT].winner;
    gint32 weighted = counts[TUTTI_POLL_WEIGHTED].winner;
    g_autoptr(GString) out = g_string_new(NULL);
    gboolean tie = FALSE;

    if (hard < 0)
        add_sentence(out, "%s", _("Every probability is 0, so no model votes."));
    else if (hard == soft && soft == weighted)
        add_sentence(out, _("All three votes pick “%s”."), poll->names[hard]);
    else if (hard == soft)
        add_sentence(out,
                     _("The hard and the soft vote pick “%1$s”, but weighting the models by their "
                       "accuracy picks “%2$s”."),
                     poll->names[hard], poll->names[weighted]);
    else if (soft == weighted)
        add_sentence(out,
                     _("The hard vote picks “%1$s”, but the soft and the weighted vote, which hear "
                       "how sure each model is, pick “%2$s”."),
                     poll->names[hard], poll->names[soft]);
    else
        add_sentence(out,
                     _("The hard vote picks “%1$s”, the soft vote “%2$s” and the weighted vote "
                       "“%3$s”."),
                     poll->names[hard], poll->names[soft], poll->names[weighted]);
    for (guint rule = 0; rule < TUTTI_POLL_N_RULES; rule++)
        tie |= counts[rule].tie;
    if (tie)
        add_sentence(out, "%s",
                     _("A tie goes to the larger summed probability, then to the first name in "
                       "sorted order."));
    tutti_chart_set_subtitle(chart, "%s", out->str);
}

static void
tell_repairs(TuttiChart *chart, const TuttiPoll *poll, gboolean weightless)
{
    g_autoptr(GString) out = g_string_new(NULL);

    for (guint m = 0; m < poll->n_models; m++) {
        double total = tutti_poll_total(poll, m);

        if (total == 0)
            add_sentence(out, _("Model %s gives no probabilities, so it does not vote."),
                         tutti_poll_model_name(m));
        else if (total != 1)
            add_sentence(
                out, _("Model %1$s’s probabilities add up to %2$s, so each is divided by that."),
                tutti_poll_model_name(m), tutti_format_number(total).text);
    }
    if (weightless)
        add_sentence(out, "%s", _("No voting model has an accuracy above 0, so all count alike."));
    if (out->len > 0)
        tutti_chart_take_caption(chart, g_strdup(out->str));
}

static void
draw_votes(TuttiChart *chart, const TuttiPoll *poll)
{
    TuttiPollCount counts[TUTTI_POLL_N_RULES];

    for (guint rule = 0; rule < TUTTI_POLL_N_RULES; rule++) {
        counts[rule] = tutti_poll_count(poll, rule);
        add_count(chart, poll, &counts[rule],
                  rule == TUTTI_POLL_WEIGHTED ? &counts[TUTTI_POLL_SOFT] : NULL);
    }
    tutti_chart_share_axes(chart, FALSE, TRUE);
    tell_winners(chart, poll, counts);
    tell_repairs(chart, poll, counts[TUTTI_POLL_WEIGHTED].weightless);
}

/* One plot for each case, with a bar for each model and each combiner. */
static void
draw_numbers(TuttiChart *chart, const TuttiPoll *poll)
{
    const TuttiCombiner *rules[] = {tutti_combiner_find("average"), tutti_combiner_find("median")};
    double answers[2][TUTTI_POLL_MOST_COLUMNS];
    g_autoptr(GString) out = g_string_new(NULL);
    Sheet sheet = {0};

    name_sheet(poll, &sheet);
    for (guint i = 0; i < 2; i++) {
        tutti_poll_combine(poll, rules[i], answers[i]);
        sheet.rows[poll->n_models + i] = _(rules[i]->title);
    }
    for (guint k = 0; k < poll->n_columns; k++) {
        TuttiPlot *plot = tutti_chart_add_plot(chart, poll->names[k],
                                               &(TuttiAxis){_("Predicted"), .from_zero = TRUE},
                                               &(TuttiAxis){.categories = sheet.rows});

        for (guint row = 0; row < poll->n_models + 2; row++) {
            gboolean is_model = row < poll->n_models;
            double value = is_model ? poll->given[row][k] : answers[row - poll->n_models][k];
            TuttiInk ink =
                is_model ? TUTTI_INK_BASELINE : tutti_combiner_ink(rules[row - poll->n_models]);

            tutti_plot_add_bar(
                plot,
                &(TuttiBar){{.ink = ink}, row, value, .text = tutti_format_by_hand(value).text});
        }
        add_sentence(out, _("%1$s: the average is %2$s and the median is %3$s."), poll->names[k],
                     tutti_format_by_hand(answers[0][k]).text,
                     tutti_format_by_hand(answers[1][k]).text);
    }
    tutti_chart_share_axes(chart, TRUE, TRUE);
    tutti_chart_set_subtitle(chart, "%s", out->str);
}

static TuttiChart *
build(gconstpointer data, const TuttiRun *run, GError **error)
{
    const TuttiPoll *poll = data;
    TuttiChart *chart = tutti_chart_begin(NULL, _(tutti_poll_chart.title));

    (poll->of_numbers ? draw_numbers : draw_votes)(chart, poll);
    return chart;
}

const TuttiChartKind tutti_poll_chart = {
    .id = "votes",
    .title = N_("Combining the models’ answers"),
    .help = N_("In a hard vote each model adds 1 to its most likely class. In a soft vote it adds "
               "its probabilities, and in a weighted vote its probabilities times its accuracy. "
               "The largest sum wins. Numbers are combined by their average or their median."),
    .build_from = build,
};
