/* The chart views on a page. */
#pragma once

#include "app/widgets/chart/chart-view.h"

/* TuttiChartView, in order, hidden ones too. */
GPtrArray *tutti_page_list_charts(GtkWidget *page);

/* The one that the user is looking at in a scrolled page or a window; NULL where none is shown. */
TuttiChartView *tutti_page_find_foremost_chart(gpointer page);
