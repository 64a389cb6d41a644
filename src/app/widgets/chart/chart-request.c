#include "app/widgets/chart/chart-request.h"

TuttiChartRequest *
tutti_chart_request_new(const TuttiChartKind *kind, TuttiAnalysis *analysis, const TuttiView *view)
{
    TuttiChartRequest *self = g_new(TuttiChartRequest, 1);

    *self = (TuttiChartRequest){kind, tutti_analysis_ref(analysis), *view, TUTTI_ZOOM_INIT};
    return self;
}

TuttiChartRequest *
tutti_chart_request_new_for_state(const TuttiChartKind *kind, GBytes *state)
{
    TuttiChartRequest *self = g_new(TuttiChartRequest, 1);

    *self = (TuttiChartRequest){kind, .zoom = TUTTI_ZOOM_INIT, .state = g_bytes_ref(state)};
    return self;
}

void
tutti_chart_request_free(gpointer self)
{
    TuttiChartRequest *request = self;

    g_clear_pointer(&request->analysis, tutti_analysis_unref);
    g_clear_pointer(&request->state, g_bytes_unref);
    g_free(request);
}

TuttiChart *
tutti_chart_request_build(const TuttiChartRequest *self, const TuttiRun *run, GError **error)
{
    TuttiChart *chart =
        self->state != NULL
            ? self->kind->build_from(g_bytes_get_data(self->state, NULL), run, error)
            : tutti_chart_new(self->kind, self->analysis, &self->view, run, error);

    if (chart != NULL)
        tutti_chart_set_zoom(chart, self->zoom);
    return chart;
}

TuttiViewUse
tutti_chart_request_compare(const TuttiChartRequest *self, const TuttiView *view)
{
    const TuttiView *own = &self->view;
    guint changed = 0;

    if (own->member != view->member || own->all_members != view->all_members ||
        own->applied != view->applied || own->rule != view->rule)
        changed |= TUTTI_USES_MEMBER;
    if (own->column != view->column)
        changed |= TUTTI_USES_COLUMN;
    if (own->row != view->row || own->new_row != view->new_row)
        changed |= TUTTI_USES_ROW;
    if (own->boosted != view->boosted || own->bagged != view->bagged)
        changed |= TUTTI_USES_ENSEMBLE;
    if (own->round != view->round)
        changed |= TUTTI_USES_ROUND;
    if (own->feature_x != view->feature_x || own->feature_y != view->feature_y)
        changed |= TUTTI_USES_FEATURES;
    if (own->tree != view->tree || own->tree_levels != view->tree_levels ||
        own->tree_toggled != view->tree_toggled)
        changed |= TUTTI_USES_TREE;
    if (own->setting != view->setting)
        changed |= TUTTI_USES_SETTING;
    if (own->shown_class != view->shown_class)
        changed |= TUTTI_USES_CLASS;
    if (own->what_if != view->what_if)
        changed |= TUTTI_USES_WHAT_IF;
    return changed & self->kind->uses;
}
