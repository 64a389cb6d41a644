/* What files that were opened together are to one another, by their columns, rows and names. */
#pragma once

#include "engine/import/roles/outputs.h"

#define TUTTI_WORDS(alternatives) "(?<![a-z])(?:" alternatives ")(?![a-z])"
#define TUTTI_TEST_NAME TUTTI_WORDS("test|testing|holdout|sub|subs|submissions?") "|테스트|제출"
#define TUTTI_HELD_OUT_NAME TUTTI_TEST_NAME "|" TUTTI_WORDS("val|valid|validation") "|검증"
#define TUTTI_TRAINING_NAME TUTTI_WORDS("train|training") "|학습|훈련"
#define TUTTI_OUT_OF_FOLD_NAME TUTTI_WORDS("oofs?|cv|train|out.of.folds?")
#define TUTTI_SAMPLE_NAME "(?:sample|example).?submission|submission.?(?:sample|example|format)"

typedef enum {
    TUTTI_ROWS_DIFFER,
    TUTTI_ROWS_AMONG,
    TUTTI_ROWS_SAME,
} TuttiRowMatch;

gboolean tutti_file_is_named(const TuttiTable *table, const char *pattern);

/* Predictions are often told apart only by their folder, as in oof/lgbm.csv and test/lgbm.csv. */
gboolean tutti_file_is_filed_as(const TuttiTable *table, const char *pattern);

/* The columns of `train` that `other` lacks or leaves empty. NULL unless it has most of them, and
 * only ids besides. */
GPtrArray *tutti_list_absent_columns(const TuttiTable *train, const TuttiTable *other);

/* Whether `other` holds rows of the same kind: without their target, or named as held out. */
gboolean tutti_file_continues(const TuttiTable *train, const TuttiTable *other);

/* By ids where both have them, else by their number. */
TuttiRowMatch tutti_match_rows(const TuttiOutputs *file, const TuttiTable *table);
