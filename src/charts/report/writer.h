/* What a report's format has to set. All text is plain. */
#pragma once

#include "charts/chart.h"
#include "present/score-table.h"

/* In the chart's units. */
#define TUTTI_REPORT_CHART_WIDTH 832.0
#define TUTTI_REPORT_TALLEST_CHART 1000.0

typedef enum {
    TUTTI_PROSE_TITLE,
    TUTTI_PROSE_SECTION,
    TUTTI_PROSE_HEADING,
    TUTTI_PROSE_BODY,
    TUTTI_PROSE_ASIDE,
} TuttiProse;

typedef struct TuttiWriter TuttiWriter;

/* The first field of each format's own writer. */
struct TuttiWriter {
    void (*add_text)(TuttiWriter *self, TuttiProse prose, const char *text);
    void (*add_scores)(TuttiWriter *self, const TuttiScoreTable *table);
    void (*add_chart)(TuttiWriter *self, TuttiChart *chart);
    void (*end_first_page)(TuttiWriter *self);
    gboolean (*save)(TuttiWriter *self, const char *path, const TuttiRun *run, GError **error);
    void (*free)(TuttiWriter *self);
};

TuttiWriter *tutti_pdf_writer_new(const char *title);
TuttiWriter *tutti_html_writer_new(const char *title);

static inline void
tutti_writer_free(TuttiWriter *self)
{
    self->free(self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiWriter, tutti_writer_free)
