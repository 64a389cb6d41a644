/* GTK scales the area and its events alike, so tooltips grow too and nothing else need know. */
#include "app/widgets/chart/chart-area-private.h"

#include <adwaita.h>

/* Over the text of an exported slide of the window's size. */
#define ENLARGEMENT 1.15

static void
measure(GtkWidget *bin, GtkOrientation orientation, int for_size, int *minimum, int *natural,
        int *minimum_baseline, int *natural_baseline)
{
    gtk_widget_measure(gtk_widget_get_first_child(bin), orientation, -1, minimum, natural, NULL,
                       NULL);
}

static void
allocate(GtkWidget *bin, int width, int height, int baseline)
{
    TuttiChartArea *self = TUTTI_CHART_AREA(gtk_widget_get_first_child(bin));
    TuttiPicture slide = {(int)(ENLARGEMENT * width), (int)(ENLARGEMENT * height)};
    double factor = self->chart != NULL ? tutti_chart_choose_scale(self->chart, &slide) : 1;

    self->magnification = factor = fmax(factor, 1);
    gtk_widget_allocate(GTK_WIDGET(self), (int)(width / factor), (int)(height / factor), -1,
                        gsk_transform_scale(NULL, (float)factor, (float)factor));
}

GtkWidget *
tutti_chart_area_magnify(TuttiChartArea *self)
{
    GtkWidget *bin = g_object_new(ADW_TYPE_BIN, "child", self, NULL);

    gtk_widget_set_layout_manager(bin, gtk_custom_layout_new(NULL, measure, allocate));
    return bin;
}
