#include "charts/model.h"
#include "engine/base/error.h"
#include "present/findings.h"
#include "present/scope.h"

#define COMPACT_WIDTH 460
#define COMPACT_HEIGHT 300

gboolean
tutti_chart_kind_awaits_study(const TuttiChartKind *kind, const TuttiAnalysis *analysis,
                              const TuttiView *view)
{
    const TuttiTrained *trained = kind->studied != NULL ? kind->studied(analysis, view) : NULL;

    return trained != NULL && tutti_trained_peek_study(trained) == NULL;
}

gboolean
tutti_chart_kind_measure(const TuttiChartKind *kind, const TuttiAnalysis *analysis,
                         const TuttiView *view, const TuttiRun *run, GError **error)
{
    return !tutti_chart_kind_awaits_study(kind, analysis, view) ||
           tutti_trained_measure_study(kind->studied(analysis, view), run, error) != NULL;
}

TuttiChart *
tutti_chart_new(const TuttiChartKind *kind, TuttiAnalysis *analysis, const TuttiView *view,
                const TuttiRun *run, GError **error)
{
    const char *why_not;
    TuttiChart *self;

    if (!tutti_chart_kind_measure(kind, analysis, view, run, error))
        return NULL;
    why_not = kind->why_not(analysis, view);
    if (why_not != NULL) {
        tutti_fail(error, TUTTI_ERROR_INPUT, "%s", why_not);
        return NULL;
    }
    if (!tutti_run_check(run, error))
        return NULL;
    self = kind->build(analysis, view, run, error);
    if (self == NULL)
        return NULL;
    if (!g_str_equal(kind->panel, "data"))
        self->footer = tutti_chart_keep(self, tutti_finding_scope_and_leak(analysis));
    tutti_chart_mark(self, view);
    return self;
}

void
tutti_chart_mark(TuttiChart *self, const TuttiView *view)
{
    self->row = view->row;
    self->constant = view->constant;
}

void
tutti_chart_prepare(TuttiChart *self)
{
    for (guint i = 0; i < self->plots->len; i++) {
        const TuttiPlot *plot = self->plots->pdata[i];

        for (guint j = 0; j < plot->layers->len; j++) {
            TuttiLayer *layer = plot->layers->pdata[j];

            if (layer->class->prepare != NULL)
                layer->class->prepare(layer);
        }
    }
}

void
tutti_chart_reserve_corner(TuttiChart *self, double width)
{
    self->corner = width;
}

void
tutti_chart_avoid_repeating(TuttiChart *self, const char *said)
{
    self->footer_said = said != NULL;
    self->fold_said = said != NULL && self->fold != NULL && strstr(said, self->fold) != NULL;
    self->subtitle_said =
        said != NULL && self->subtitle != NULL && strstr(said, self->subtitle) != NULL;
}

const char *
tutti_chart_get_subtitle(const TuttiChart *self)
{
    return self->subtitle;
}

static void
take_top(TuttiBox *area, double height)
{
    area->y += height;
    area->height -= height;
}

void
tutti_chart_draw(TuttiChart *self, cairo_t *cr, double width, double height, gboolean dark)
{
    gboolean compact = width < COMPACT_WIDTH || height < COMPACT_HEIGHT;
    double margin = compact ? 12 : 20;
    TuttiBox area = {margin, 14, width - 2 * margin, height - margin - 10};
    TuttiText title = {self->title, compact ? TUTTI_FONT_SMALL_TITLE : TUTTI_FONT_TITLE,
                       TUTTI_INK_TEXT, fmin(area.width, width - margin - self->corner), 2};
    TuttiText subtitle = {self->subtitle, compact ? TUTTI_FONT_TICK : TUTTI_FONT_BODY,
                          TUTTI_INK_MUTED, area.width, height < 1.3 * COMPACT_HEIGHT ? 3 : 6};
    g_autofree char *scope = tutti_findings_join(g_strdup(self->fold_said ? NULL : self->fold),
                                                 g_strdup(self->footer_said ? NULL : self->footer));
    TuttiText footer = {scope, TUTTI_FONT_TICK, TUTTI_INK_MUTED, area.width, 4};
    TuttiText caption = {self->caption, TUTTI_FONT_TICK, TUTTI_INK_MUTED, area.width,
                         compact ? 1 : 3};
    g_auto(TuttiCanvas) canvas;

    tutti_canvas_init(&canvas, cr, dark);
    tutti_canvas_set_ink(&canvas, TUTTI_INK_PAPER, 1);
    cairo_rectangle(cr, 0, 0, ceil(width), ceil(height));
    cairo_fill(cr);

    take_top(&area, tutti_text_draw(&title, &canvas, area.x, area.y, 0, 0).height + 2);
    if (self->subtitle != NULL && !self->subtitle_said)
        take_top(&area, tutti_text_draw(&subtitle, &canvas, area.x, area.y, 0, 0).height);
    if (scope != NULL)
        area.height -=
            tutti_text_draw(&footer, &canvas, area.x, area.y + area.height, 0, 1).height + 4;
    if (self->caption != NULL)
        area.height -=
            tutti_text_draw(&caption, &canvas, area.x, area.y + area.height, 0, 1).height + 4;
    take_top(&area, compact ? 4 : 9);
    take_top(&area, tutti_legend_draw(self, &canvas, &area));
    take_top(&area, compact ? 4 : 8);
    tutti_grid_draw(self, &canvas, &area);
}
