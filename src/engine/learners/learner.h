/* A learner is a way to fit, a recipe is a learner with its settings, and a model is a fit. */
#pragma once

#include "engine/data/folds.h"
#include "engine/model/model.h"

/* No fit gives a larger coefficient, and with none larger, a stored model cannot overflow. */
#define TUTTI_MAX_COEFFICIENT 1e100

typedef struct TuttiRecipe TuttiRecipe;

typedef enum {
    TUTTI_PARAM_INTEGER,
    TUTTI_PARAM_REAL,
    TUTTI_PARAM_SWITCH,
    TUTTI_PARAM_CHOICE,   /* Its number is an index into `choices`. */
    TUTTI_PARAM_LEARNERS, /* Learner ids joined by "+". */
} TuttiParamType;

/* Declared once; forms, flags and help are built from it. The fields are in reading order. */
typedef struct {              /* NOLINT(clang-analyzer-optin.performance.Padding) */
    const char *id;           /* NULL ends a list. */
    const char *title, *help; /* To be passed through gettext. */
    TuttiParamType type;
    const char *initial;            /* As a user would type it. */
    const char *initial_regression; /* NULL where it is the same. */
    double min, max;
    const char *const *choices; /* NULL-terminated ids, marked with N_(). */
    TuttiTask only_for;         /* TUTTI_TASK_GUESS for both tasks. */
    double
        tuned[2]; /* The range that tuning tries, on a log scale unless it starts at 0. Or none. */
} TuttiParam;

typedef struct {
    const TuttiDataset *dataset;
    TuttiRows rows;        /* Each has a truth. Some classes may not occur. */
    const double *weights; /* One for each of `rows`, 0 or more; NULL for all 1. */
    const TuttiRecipe *recipe;
    guint64 seed;
    const TuttiRun *run;
    const TuttiFolds *folds; /* Of the dataset, for its groups and times. May be NULL. */
} TuttiFit;

typedef enum {
    TUTTI_FAMILY_SINGLE,
    TUTTI_FAMILY_BAGGED,
    TUTTI_FAMILY_BOOSTED,
} TuttiFamily;

typedef struct {
    const char *id;
    const char *title, *help; /* To be passed through gettext. */
    TuttiFamily family;
    TuttiTask only_for; /* TUTTI_TASK_GUESS for both tasks. */
    const TuttiParam *params;
    TuttiModel *(*fit)(const TuttiFit *fit, GError **error);
} TuttiLearner;

TuttiModel *tutti_model_fit(const TuttiFit *fit, GError **error);

static inline double
tutti_fit_weight(const TuttiFit *fit, gsize position)
{
    return fit->weights != NULL ? fit->weights[position] : 1;
}

/* 1, or the number of classes. */
static inline guint
tutti_fit_n_outputs(const TuttiFit *fit)
{
    return MAX(fit->dataset->target->n_classes, 1);
}

/* Writes what guessing would predict: the weighted mean, or each class's share of the weight. */
void tutti_fit_baseline(const TuttiFit *fit, double *out);

/* Whether something declared `only_for` one task applies to `task`. */
static inline gboolean
tutti_task_allows(TuttiTask only_for, TuttiTask task)
{
    return only_for == TUTTI_TASK_GUESS || task == TUTTI_TASK_GUESS || only_for == task;
}

/* NULL-terminated. */
const TuttiLearner *const *tutti_learners(void);
const TuttiLearner *tutti_learner_find(const char *id, GError **error);
