/* The score table, for the window, the terminal, the report and files. Its rows are
 * entries of the comparison. Each starts with a name, which is not among the columns. */
#pragma once

#include "engine/analysis/standings.h"

typedef enum {
    TUTTI_SCORES_BASELINE, /* No combinations: the chosen score, its interval, the error left. */
    TUTTI_SCORES_VOTING,   /* The chosen score, its interval, the other scores, the ties. */
    TUTTI_SCORES_REPORTED, /* The chosen score, the error left, the other scores. */
    TUTTI_SCORES_PRINTED,  /* The same. Only this and the next have a row for `train-mean`. */
    TUTTI_SCORES_FILED,    /* Every score, in an order that the chosen metric does not change. */
} TuttiScoreLayout;

typedef enum {
    TUTTI_SCORE_COLUMN_METRIC,
    TUTTI_SCORE_COLUMN_MOVE,
    TUTTI_SCORE_COLUMN_INTERVAL,
    TUTTI_SCORE_COLUMN_ERROR_LEFT,
    TUTTI_SCORE_COLUMN_TIES,
} TuttiScoreColumnKind;

typedef struct {
    TuttiScoreColumnKind kind;
    TuttiMetric metric;
    char *title, *help; /* Translated. */
} TuttiScoreColumn;

typedef struct {
    TuttiComparison *comparison;
    TuttiStandings *before; /* May be NULL. */
    TuttiScoreLayout layout;
    const TuttiEntry **rows;
    guint n_rows, n_columns;
    const char *name_title; /* Translated. It explains the mark, where a row has it. */
    TuttiScoreColumn columns[TUTTI_N_METRICS + 3];
} TuttiScoreTable;

/* Without a truth only TUTTI_SCORES_FILED has columns. */
TuttiScoreTable *tutti_score_table_new(TuttiComparison *comparison, TuttiScoreLayout layout);
void tutti_score_table_free(TuttiScoreTable *self);

/* Adds a column of how far the chosen score has moved, unless none has or `before` is NULL. */
void tutti_score_table_add_moves(TuttiScoreTable *self, TuttiStandings *before);

/* What follows the row's name: a mark for the recommended entry, else nothing. */
const char *tutti_score_table_mark(const TuttiScoreTable *self, guint row);

char *tutti_score_table_dup_text(const TuttiScoreTable *self, guint row, guint column);

/* In full; for an interval, its lower end. */
double tutti_score_table_number(const TuttiScoreTable *self, guint row, guint column);

/* Whether the cell is a score that no other row beats. */
gboolean tutti_score_table_is_best(const TuttiScoreTable *self, guint row, guint column);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiScoreTable, tutti_score_table_free)

/* A copy, from the best on the comparison's metric to the worst. */
GPtrArray *tutti_entries_rank(const TuttiComparison *comparison, const GPtrArray *entries);
