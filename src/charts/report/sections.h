/* What may follow the report's first page. */
#pragma once

#include "charts/chart.h"

typedef struct {
    const char *id;     /* As in `--sections`. */
    const char *title;  /* To be passed through gettext. */
    const char *charts; /* The ids of its chart kinds, between spaces. */
    gboolean (*has_text)(const TuttiAnalysis *analysis); /* NULL where it has only charts. */
    gboolean is_extra; /* It is about other models than the recommended one. */
} TuttiSection;

/* A bit for each of tutti_sections(). */
typedef guint TuttiSectionSet;

/* Ends with one that has no id. */
const TuttiSection *tutti_sections(void);

/* Those that have something to show. */
TuttiSectionSet tutti_sections_available(const TuttiAnalysis *analysis);
TuttiSectionSet tutti_sections_default(void);

/* Ids between commas, "all" or "none". */
gboolean tutti_sections_parse(const char *list, TuttiSectionSet *set, GError **error);

/* `view`, turned to the recommended model and the target. */
TuttiView tutti_report_view(const TuttiAnalysis *analysis, const TuttiView *view);

/* Its TuttiChartKind that have something to draw, or may have once they are measured. */
GPtrArray *tutti_section_list_kinds(const TuttiSection *self, const TuttiAnalysis *analysis,
                                    const TuttiView *view);
