/* A chart holds what it draws, and draws it alike on screen and in every export. Building one may
 * be slow and is done off the main thread; after that it belongs to one thread at a time. */
#pragma once

#include "engine/analysis/analysis.h"
#include "engine/analysis/view.h"

#include <cairo.h>

typedef struct TuttiChart TuttiChart;

/* The parts of a view that a chart is built from. The chosen row and the constant are marks that
 * tutti_chart_mark() moves without rebuilding, unless TUTTI_USES_ROW says otherwise. */
typedef enum {
    TUTTI_USES_MEMBER = 1 << 0,
    TUTTI_USES_COLUMN = 1 << 1,
    TUTTI_USES_ROW = 1 << 2,
    TUTTI_USES_ENSEMBLE = 1 << 3,
    TUTTI_USES_ROUND = 1 << 4,
    TUTTI_USES_FEATURES = 1 << 5,
} TuttiViewUse;

typedef struct {
    const char *id;           /* As in `--chart KIND=FILE`. */
    const char *title, *help; /* To be passed through gettext. */
    const char *panel;        /* "data", "baseline", "voting", "bagging" or "boosting". */
    TuttiViewUse uses;

    /* NULL where there is something to draw; else why not, translated. */
    const char *(*why_not)(const TuttiAnalysis *analysis, const TuttiView *view);
    TuttiChart *(*build)(TuttiAnalysis *analysis, const TuttiView *view, const TuttiRun *run,
                         GError **error);
} TuttiChartKind;

/* NULL-terminated, each panel's main chart first. */
const TuttiChartKind *const *tutti_chart_kinds(void);
const TuttiChartKind *tutti_chart_kind_find(const char *id, GError **error);

TuttiChart *tutti_chart_new(const TuttiChartKind *kind, TuttiAnalysis *analysis,
                            const TuttiView *view, const TuttiRun *run, GError **error);
void tutti_chart_free(TuttiChart *self);
void tutti_chart_mark(TuttiChart *self, const TuttiView *view);
void tutti_chart_draw(TuttiChart *self, cairo_t *cr, double width, double height, gboolean dark);

/* For screen readers, and its numbers as tab-separated text that is safe in a spreadsheet. */
char *tutti_chart_describe(const TuttiChart *self);
char *tutti_chart_tabulate(const TuttiChart *self);

typedef struct {
    int width, height; /* In pixels. */
    double dpi;        /* 0 to choose one that suits the size. */
    gboolean dark;
} TuttiPicture;

#define TUTTI_PICTURE_INIT ((TuttiPicture){.width = 1600, .height = 1000})

/* PNG, SVG or PDF, by the extension of `path`. */
gboolean tutti_chart_export(TuttiChart *self, const TuttiPicture *picture, const char *path,
                            GError **error);

/* All panels as one PDF. */
gboolean tutti_report_export(TuttiAnalysis *analysis, const TuttiView *view, const char *path,
                             const TuttiRun *run, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiChart, tutti_chart_free)
