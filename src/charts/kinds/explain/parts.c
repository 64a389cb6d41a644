#include "charts/kinds/explain/kinds.h"
#include "charts/model.h"

#define LINE_PITCH 24
#define LEAST_LINE_PITCH 15
#define FIRST_SCREEN_HEIGHT 210

TuttiAxis
tutti_chart_make_output_axis(TuttiChart *chart, const TuttiTarget *target, guint output)
{
    if (target->n_classes == 0)
        return (TuttiAxis){tutti_chart_print_predicted(chart, target)};
    return (TuttiAxis){
        tutti_chart_print(chart, _("Probability of “%s”"), target->class_names[output]),
        .unit = TUTTI_UNIT_PERCENT};
}

void
tutti_plot_add_guide(TuttiPlot *plot, TuttiInk ink, double x0, double y0, double x1, double y1)
{
    tutti_plot_add_line(plot,
                        &(TuttiLine){{.ink = ink}, 2, (double[]){x0, x1}, (double[]){y0, y1}});
    ((TuttiLayer *)plot->layers->pdata[plot->layers->len - 1])->n_data = 0;
}

TuttiPlot *
tutti_chart_add_lines(TuttiChart *chart, const TuttiAxis *x, const char *const *names)
{
    double n = g_strv_length((char **)names);

    tutti_chart_set_plot_height(
        chart, fmax(fmin(n * LINE_PITCH, FIRST_SCREEN_HEIGHT), n * LEAST_LINE_PITCH));
    return tutti_chart_add_plot(chart, NULL, x, &(TuttiAxis){.categories = names});
}
