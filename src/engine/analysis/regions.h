/* The members and their votes side by side along one or two features, as slice.h tells. */
#pragma once

#include "engine/analysis/analysis.h"
#include "engine/inspect/slice.h"

#define TUTTI_MOST_MAPPED_MEMBERS 12

typedef struct {
    const TuttiEntry *entry;
    TuttiSliceFit fit;
} TuttiRegionMap;

/* Borrows from its analysis. */
typedef struct {
    TuttiSlice slice;
    GArray *maps; /* TuttiRegionMap: the members, then the votes. */
    guint n_members;
    gsize n_refitted; /* The rows that the members were fitted on again; 0 for the real models. */
    gsize n_rows;     /* That the dots were taken from. */

    /* For classes, where there are votes: the cells that they do not all give one class. */
    guint8 *contested;
    double contested_share;
} TuttiRegions;

/* Those of the plan that tell most about the target, which is worked out once. */
TuttiFeaturePair tutti_analysis_natural_features(const TuttiAnalysis *self);

/* Of the trained members, as on the plan's first split. Where no other member votes, the plain and
 * the weighted votes follow, and `also`, if that is a combiner. They keep their weights. */
TuttiRegions *tutti_regions_new(const TuttiAnalysis *analysis, TuttiFeaturePair shown,
                                const TuttiEntry *also, const TuttiRun *run, GError **error);
void tutti_regions_free(TuttiRegions *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiRegions, tutti_regions_free)
