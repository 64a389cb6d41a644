#include "app/widgets/chart/chart-page.h"

static void
add_charts(GtkWidget *widget, GPtrArray *charts)
{
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child != NULL;
         child = gtk_widget_get_next_sibling(child)) {
        if (TUTTI_IS_CHART_VIEW(child))
            g_ptr_array_add(charts, child);
        else
            add_charts(child, charts);
    }
}

GPtrArray *
tutti_page_list_charts(GtkWidget *page)
{
    GPtrArray *charts = g_ptr_array_new();

    add_charts(page, charts);
    return charts;
}

/* The share of the chart that is in sight, raised above all others if it has the focus or fills the
 * window. */
static float
prominence(GtkWidget *chart, GtkWidget *page)
{
    graphene_rect_t sight =
        GRAPHENE_RECT_INIT(0, 0, gtk_widget_get_width(page), gtk_widget_get_height(page));
    graphene_rect_t whole, seen;

    if (!gtk_widget_get_mapped(chart) || !gtk_widget_compute_bounds(chart, page, &whole))
        return -1;
    if (tutti_chart_view_is_filling(TUTTI_CHART_VIEW(chart)))
        return INFINITY;
    if (!graphene_rect_intersection(&whole, &sight, &seen))
        return 0;
    return seen.size.height / whole.size.height +
           (gtk_widget_get_focus_child(chart) != NULL ? 1.0F : 0.0F);
}

TuttiChartView *
tutti_page_find_foremost_chart(gpointer page)
{
    g_autoptr(GPtrArray) charts = tutti_page_list_charts(GTK_WIDGET(page));
    TuttiChartView *foremost = NULL;
    float most = -1;

    for (guint i = 0; i < charts->len; i++) {
        float own = prominence(charts->pdata[i], GTK_WIDGET(page));

        if (own > most) {
            most = own;
            foremost = charts->pdata[i];
        }
    }
    return foremost;
}
