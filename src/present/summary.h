/* An analysis told to someone who has not seen it, as translated plain text. Each may be NULL. */
#pragma once

#include "engine/analysis/analysis.h"

/* What is predicted, and from what. */
char *tutti_summarise_question(const TuttiAnalysis *analysis);

/* The files, and how many of the rows are scored. */
char *tutti_summarise_data(const TuttiAnalysis *analysis);

/* The columns that are no features, each with its reason. */
char *tutti_summarise_left_out_columns(const TuttiAnalysis *analysis);

/* How rows were held out, why so, and what the scores are therefore for. */
char *tutti_summarise_validation(const TuttiAnalysis *analysis);
