/* How a majority's accuracy grows with its voters, and how correlation holds it back. */
#include "charts/lessons/by-hand.h"
#include "charts/model.h"

#include <glib/gi18n-lib.h>

#define N_SIZES (TUTTI_JURY_MOST_VOTERS / 2 + 1)
#define HEADROOM 1.12 /* For the words over the tallest bar. */

static void
add_curve(TuttiPlot *plot, TuttiStyle style, TuttiJury jury)
{
    double sizes[N_SIZES], accuracies[N_SIZES], accuracy = tutti_jury_accuracy(jury);

    for (guint i = 0; i < N_SIZES; i++) {
        sizes[i] = 2 * i + 1;
        accuracies[i] =
            tutti_jury_accuracy((TuttiJury){2 * i + 1, jury.accuracy, jury.correlation});
    }
    tutti_plot_add_line(plot, &(TuttiLine){style, N_SIZES, sizes, accuracies});
    tutti_plot_add_callout(plot, &(TuttiCallout){{.ink = style.ink},
                                                 jury.n_voters,
                                                 accuracy,
                                                 tutti_format_percent(accuracy).text});
}

static void
add_chances(TuttiPlot *plot, TuttiStyle style, TuttiJury jury, double shift, double thickness)
{
    for (guint n_right = 0; n_right <= jury.n_voters; n_right++) {
        double chance = tutti_jury_chance(jury, n_right);

        tutti_plot_add_bar(plot,
                           &(TuttiBar){style, n_right + shift, chance, .thickness = thickness});
        tutti_scale_include_all(&plot->y, &(double){fmin(HEADROOM * chance, 1)}, 1);
    }
}

static const char *
tell_of_independent(TuttiChart *chart, TuttiJury jury, double rival)
{
    guint needed = tutti_jury_size_to_beat(jury, rival);
    TuttiFigure each = tutti_format_percent(jury.accuracy), one = tutti_format_percent(rival);

    if (jury.accuracy <= 0.5)
        return tutti_chart_print(
            chart,
            _("Voters of %s accuracy are no better than a coin, so more of them do not help."),
            each.text);
    if (needed == 0)
        return tutti_chart_print(
            chart, _("Not even %1$u independent voters of %2$s accuracy beat one model of %3$s."),
            TUTTI_JURY_MOST_VOTERS, each.text, one.text);
    if (needed == 1)
        return tutti_chart_print(
            chart, _("A single voter of %1$s accuracy already beats one model of %2$s."), each.text,
            one.text);
    return tutti_chart_print(
        chart, _("It takes %1$u independent voters of %2$s accuracy to beat one model of %3$s."),
        needed, each.text, one.text);
}

static void
tell(TuttiChart *chart, const TuttiJuryState *state, TuttiJury independent)
{
    const char *first = tell_of_independent(chart, independent, state->rival);
    guint needed = tutti_jury_size_to_beat(state->jury, state->rival);
    TuttiFigure correlation = tutti_format_number(state->jury.correlation);

    if (state->jury.correlation == 0 || tutti_jury_size_to_beat(independent, state->rival) <= 1)
        tutti_chart_set_subtitle(chart, "%s", first);
    else if (needed == 0)
        tutti_chart_set_subtitle(
            chart, "%s %s", first,
            tutti_chart_print(chart, _("With a correlation of %1$s, not even %2$u do."),
                              correlation.text, TUTTI_JURY_MOST_VOTERS));
    else
        tutti_chart_set_subtitle(chart, "%s %s", first,
                                 tutti_chart_print(chart,
                                                   _("With a correlation of %1$s, it takes %2$u."),
                                                   correlation.text, needed));
}

static TuttiChart *
build(gconstpointer data, const TuttiRun *run, GError **error)
{
    const TuttiJuryState *state = data;
    TuttiJury jury = state->jury, independent = {jury.n_voters, jury.accuracy};
    TuttiChart *chart = tutti_chart_begin(NULL, _(tutti_jury_chart.title));
    TuttiStyle apart = {_("Independent voters"), TUTTI_INK_ACCENT};
    TuttiStyle alike = {tutti_chart_print(chart, _("Voters with a correlation of %s"),
                                          tutti_format_number(jury.correlation).text),
                        TUTTI_INK_CONTRAST};
    gboolean both = jury.correlation > 0;
    TuttiPlot *curves =
        tutti_chart_add_plot(chart, _("Accuracy of the majority"),
                             &(TuttiAxis){_("Number of voters"), .whole = TRUE, .from_zero = TRUE},
                             &(TuttiAxis){_("Accuracy"), .unit = TUTTI_UNIT_PERCENT,
                                          .min = jury.accuracy < 0.5 ? 0 : 0.5, .max = 1});
    TuttiPlot *chances = tutti_chart_add_plot(
        chart, tutti_chart_print(chart, _("How many of the %u are right"), jury.n_voters),
        &(TuttiAxis){_("Voters who are right"), .whole = TRUE, .min = -0.5,
                     .max = jury.n_voters + 0.5},
        &(TuttiAxis){_("Probability"), .unit = TUTTI_UNIT_PERCENT, .from_zero = TRUE});

    tutti_plot_add_stretch(
        chances, &(TuttiStyle){_("The majority is wrong"), TUTTI_INK_BASELINE, .unlisted = TRUE},
        -1, jury.n_voters / 2.0);
    add_curve(curves, apart, independent);
    add_chances(chances, apart, independent, both ? -0.2 : 0, both ? 0.4 : 0.8);
    if (both) {
        add_curve(curves, alike, jury);
        add_chances(chances, alike, jury, 0.2, 0.4);
    }
    tutti_plot_add_rule(
        curves, &(TuttiPlotRule){{_("The model to beat"), TUTTI_INK_TEXT, 1}, .at = state->rival});
    tell(chart, state, independent);
    tutti_chart_take_caption(chart, g_strdup(_("Exact, for two classes: binomial for independent "
                                               "voters, and beta-binomial for correlated ones.")));
    return chart;
}

const TuttiChartKind tutti_jury_chart = {
    .id = "voters",
    .title = N_("Many voters against one model"),
    .help = N_("A majority is wrong only where most voters are wrong at once, which is rare if "
               "they err independently. Correlated voters find the same cases hard, so they are "
               "wrong together. At a correlation of 1 they are all the same voter."),
    .build_from = build,
};
