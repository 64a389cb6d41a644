/* One tree of a model, read in terms of the data: its questions, its rows and its answers. */
#pragma once

#include "engine/data/rows.h"
#include "engine/learners/trees/boosted.h"

/* Those of a single tree, a forest, a boosted model, or the bags of any of these. */
gsize tutti_model_count_trees(const TuttiModel *model);

/* Borrows the model and the dataset. */
typedef struct {
    const TuttiEnsemble *ensemble;
    const TuttiTree *tree;
    const TuttiDataset *dataset;
    double *counts;    /* By leaf: its rows. */
    gboolean of_draws; /* They are those of a bootstrap sample, with its repeats. */
    gboolean adds;     /* Its answers are added to those of the trees before it. */
    TuttiLink link;    /* The scale on which they do. */
    guint round;       /* From 1; 0 unless it is boosted. */
    int class_index;   /* Whose score it adds to, or -1. */
} TuttiTreeReading;

/* The `index`th tree of a model that was fitted on `rows`. */
TuttiTreeReading tutti_tree_reading_make(const TuttiModel *model, gsize index,
                                         const TuttiDataset *dataset, TuttiRows rows);
void tutti_tree_reading_clear(TuttiTreeReading *self);

/* A node with all that lies below it. */
typedef struct {
    double n_rows;
    double answer; /* The mean of its leaves' values, or their commonest class. */
    double share;  /* Of that class. */
    gsize n_questions;
    guint depth; /* The most questions that a row may still be asked. */
} TuttiBranch;

TuttiBranch tutti_tree_read_branch(const TuttiTreeReading *self, guint32 node);

typedef enum {
    TUTTI_QUESTION_AT_MOST,
    TUTTI_QUESTION_BELOW, /* Where the threshold lies just under a value, as XGBoost's do. */
    TUTTI_QUESTION_EQUAL, /* For a feature that has only two numbers. */
    TUTTI_QUESTION_AMONG,
    TUTTI_QUESTION_MISSING,
} TuttiQuestionKind;

typedef struct {
    guint feature;
    TuttiQuestionKind kind;
    double value;    /* The roundest number that parts the data's values as the threshold does. */
    GArray *levels;  /* gint32 codes. */
    guint32 yes, no; /* The children. */
    gboolean has_missing, missing_is_yes;
} TuttiQuestion;

/* `also` has more rows that the question must be true to, and may be NULL. */
TuttiQuestion tutti_tree_read_question(const TuttiTreeReading *self, guint32 node,
                                       const TuttiDataset *also);
void tutti_question_clear(TuttiQuestion *self);

/* guint32: the nodes that a row of `dataset` passes, from the root to its leaf. */
GArray *tutti_tree_read_path(const TuttiTreeReading *self, const TuttiDataset *dataset, gsize row);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TuttiTreeReading, tutti_tree_reading_clear)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TuttiQuestion, tutti_question_clear)
