/* Following the open files as they change on disk. */
#pragma once

#include "engine/analysis/analysis.h"

/* One TuttiTable, referenced, for each file that could be read again. The parts of a long table
 * count once. */
GPtrArray *tutti_settings_dup_sources(const TuttiSettings *settings);

/* Whether its file is there, and is not the version that was read. */
gboolean tutti_source_is_touched(const TuttiTable *source);

/* The same, but a file that has only a new date, as a copy has, is read to see if it differs. */
gboolean tutti_source_has_changed(const TuttiTable *source, const TuttiRun *run);

/* With the options that it was read with. */
TuttiTable *tutti_source_read_again(const TuttiTable *source, const TuttiRun *run, GError **error);

/* Puts `table` wherever `source` is in use, and keeps all else, even the target and task that
 * `analysis` only guessed. */
void tutti_edit_reload(TuttiSettings *settings, const TuttiAnalysis *analysis,
                       const TuttiTable *source, TuttiTable *table);
