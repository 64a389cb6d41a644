/* The records of a project file. Whatever is restored is checked, since the file may be damaged. */
#pragma once

#include "engine/analysis/analysis.h"
#include "engine/analysis/view.h"

GVariant *tutti_settings_to_variant(const TuttiSettings *self, const TuttiJoin *join);
/* The same record without the files, to tell whether any other choice differs. */
GVariant *tutti_settings_dup_choices(const TuttiSettings *self);
TuttiSettings *tutti_settings_from_variant(GVariant *record, const char *folder, GError **error);

/* Reading needs the settings' files. Earlier formats have no changes. */
GVariant *tutti_changes_to_variant(const GPtrArray *changes);
gboolean tutti_changes_read(GVariant *record, TuttiSettings *settings);

/* The settings' costs, threshold and calibrated members. What is missing or unsound is left out. */
void tutti_settings_put_policy(GVariantBuilder *record, const TuttiSettings *self);
void tutti_settings_read_policy(GVariant *record, TuttiSettings *self);

GVariant *tutti_analysis_to_variant(const TuttiAnalysis *self);
TuttiAnalysis *tutti_analysis_from_variant(GVariant *record, const char *folder,
                                           const TuttiRun *run, GError **error);

GVariant *tutti_view_to_variant(const TuttiView *self);
TuttiView tutti_view_from_variant(GVariant *record, const TuttiAnalysis *analysis);
