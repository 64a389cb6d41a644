/* A learner is a way to fit, a recipe is a learner with its settings, and a model is a fit. */
#pragma once

#include "engine/base/run.h"
#include "engine/learners/dataset.h"

typedef struct TuttiRecipe TuttiRecipe;
typedef struct TuttiModel TuttiModel;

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
} TuttiParam;

typedef struct {
    const TuttiDataset *dataset;
    TuttiRows rows;        /* Each has a truth. Some classes may not occur. */
    const double *weights; /* One for each of `rows`, 0 or more; NULL for all 1. */
    const TuttiRecipe *recipe;
    guint64 seed;
    const TuttiRun *run;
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

typedef struct {
    /* Writes rows.n × n_outputs numbers by row: a value, or each class's probability. May stop
     * early once `run` is cancelled. */
    void (*predict)(const TuttiModel *self, const TuttiDataset *dataset, TuttiRows rows,
                    double *out, const TuttiRun *run);
    void (*clear)(TuttiModel *self);

    /* Optional: adds each feature's share of the gain in the model's splits. */
    void (*add_importance)(const TuttiModel *self, double *by_feature);

    /* Bagged models only: how often a bag drew each training row, and its own predictions. */
    void (*count_draws)(const TuttiModel *self, guint bag, guint32 *by_training_row);
    void (*predict_bag)(const TuttiModel *self, guint bag, const TuttiDataset *dataset,
                        TuttiRows rows, double *out, const TuttiRun *run);
} TuttiModelClass;

/* The first field of each learner's own model. Immutable once fitted. */
struct TuttiModel {
    const TuttiModelClass *klass;
    guint n_outputs; /* 1, or the number of classes. */
    guint n_bags;
    GPtrArray *notes; /* Such as why it stopped early, or that it saw only a sample. */
};

/* A zeroed model of `size` bytes. */
gpointer tutti_model_new(gsize size, const TuttiModelClass *klass, guint n_outputs);
TuttiModel *tutti_model_fit(const TuttiFit *fit, GError **error);
gboolean tutti_model_predict(const TuttiModel *self, const TuttiDataset *dataset, TuttiRows rows,
                             double *out, const TuttiRun *run, GError **error);
TuttiModel *tutti_model_ref(TuttiModel *self);
void tutti_model_unref(TuttiModel *self);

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

/* Turns scores into probabilities in place. */
void tutti_softmax(double *scores, guint n_classes);

/* The same. The log of the sum of the scores' exponentials is `top` plus the log of the result. */
double tutti_softmax_and_sum(double *scores, guint n_classes, double *top);

/* Whether something declared `only_for` one task applies to `task`. */
static inline gboolean
tutti_task_allows(TuttiTask only_for, TuttiTask task)
{
    return only_for == TUTTI_TASK_GUESS || task == TUTTI_TASK_GUESS || only_for == task;
}

/* NULL-terminated. */
const TuttiLearner *const *tutti_learners(void);
const TuttiLearner *tutti_learner_find(const char *id, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiModel, tutti_model_unref)
