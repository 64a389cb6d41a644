/* The rows of an analysis as a table, with one entry's answers beside them. */
#pragma once

#include "app/widgets/table-source.h"
#include "engine/analysis/analysis.h"

/* `rows` gives the cells and the left-out rows: the analysis's join, or a preview of the next one.
 * `entry` may be NULL, and then `with_answers` leaves their columns empty. */
TuttiTableSource *tutti_rows_source_new(TuttiAnalysis *analysis, TuttiJoin *rows,
                                        const TuttiEntry *entry, gboolean with_answers);

/* The source's column of errors, or -1. */
int tutti_rows_source_find_errors(const TuttiTableSource *source);

/* The file's column that the source shows there, or -1. */
int tutti_rows_source_get_column(const TuttiTableSource *source, guint column);
