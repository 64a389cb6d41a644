/* A form with a field for each column that the models learn from, to type one new row. */
#pragma once

#include "app/widgets/clipboard.h"
#include "engine/analysis/analysis.h"

/* The analysis has a plan. `on_typed` gets `parent` and a table of the rows typed so far, of which
 * the new one is the last. */
void tutti_row_dialog_present(GtkWindow *parent, const TuttiAnalysis *analysis,
                              TuttiPastedFunc on_typed);
