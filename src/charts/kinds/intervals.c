#include "charts/kinds/intervals.h"

#include "charts/kinds/kinds.h"

gboolean
tutti_bar_set_interval(TuttiChart *chart, TuttiBar *bar, double reference, const double interval[2],
                       const char *key)
{
    if (!(interval[0] < interval[1]))
        return FALSE;
    for (int end = 0; end < 2; end++)
        bar->interval[end] = reference + interval[end];
    tutti_chart_add_key(chart, &(TuttiStyle){key}, TUTTI_GLYPH_INTERVAL);
    return TRUE;
}

void
tutti_plot_add_score(TuttiChart *chart, TuttiPlot *plot, const TuttiComparison *comparison,
                     const TuttiEntry *entry, TuttiMetric metric, guint at, const char *text)
{
    TuttiBar bar = {{.ink = tutti_entry_ink(entry), .pale = entry == comparison->baseline},
                    at,
                    entry->scores.of[metric],
                    .text = text,
                    .tip = tutti_chart_print_score_tip(chart, comparison, entry, metric)};

    if (metric == comparison->metric)
        tutti_bar_set_interval(chart, &bar, comparison->baseline->scores.of[metric],
                               /* xgettext:no-c-format */
                               entry->against_baseline, _("95% interval against the baseline"));
    tutti_plot_add_bar(plot, &bar);
}
