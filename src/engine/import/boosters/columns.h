/* Which columns of a table a model file's features are. */
#pragma once

#include "engine/import/boosters/model-file.h"
#include "engine/table/table.h"

/* For each feature, the column that the user or the model names, or -1. NULL where neither names
 * any: the libraries' stand-ins, such as f0 and Column_0, count only if the table has them. */
int *tutti_model_file_find_columns(const TuttiModelFile *self, const TuttiTable *table);

/* What the user or the model calls a feature; NULL where it has no name. */
const char *tutti_model_file_feature_name(const TuttiModelFile *self, guint feature);

/* GArrays of int: the columns, in order, that a model without names may have been given. The
 * first is all but the target. */
GPtrArray *tutti_table_list_feature_sets(const TuttiTable *table, int target_column);

/* The likeliest target among the columns that none of `files` (TuttiModelFile) learns from, or -1.
 */
int tutti_model_files_guess_target(const GPtrArray *files, const TuttiTable *table);
