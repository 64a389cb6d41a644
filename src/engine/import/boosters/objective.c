#include "engine/import/boosters/objective.h"

static double
logistic(double prediction, double truth, double positive_weight)
{
    return prediction * (1 - prediction) * (truth == 1 ? positive_weight : 1);
}

static double
softmax(double prediction, double truth, double setting)
{
    return 2 * prediction * (1 - prediction);
}

static double
poisson(double prediction, double truth, double max_step)
{
    return prediction * exp(max_step);
}

static double
gamma_deviance(double prediction, double truth, double setting)
{
    return truth / prediction;
}

static double
tweedie(double prediction, double truth, double power)
{
    return ((power - 1) * truth + (2 - power) * prediction) * pow(prediction, 1 - power);
}

static double
pseudo_huber(double prediction, double truth, double slope)
{
    return pow(1 + pow((prediction - truth) / slope, 2), -1.5);
}

static double
squared_log(double prediction, double truth, double setting)
{
    return (log1p(truth) - log1p(prediction) + 1) / pow(prediction + 1, 2);
}

#define XGBOOST(id, answers, link, ...)                                                            \
    {                                                                                              \
        TUTTI_LIBRARY_XGBOOST, id, TUTTI_ANSWERS_##answers, TUTTI_LINK_##link, __VA_ARGS__         \
    }
#define LIGHTGBM(id, answers, link)                                                                \
    {                                                                                              \
        TUTTI_LIBRARY_LIGHTGBM, id, TUTTI_ANSWERS_##answers, TUTTI_LINK_##link                     \
    }

static const TuttiObjective objectives[] = {
    XGBOOST("reg:squarederror", NUMBER, NONE, NULL),
    XGBOOST("reg:linear", NUMBER, NONE, NULL),
    XGBOOST("reg:absoluteerror", NUMBER, NONE, NULL),
    XGBOOST("reg:quantileerror", NUMBER, NONE, NULL),
    XGBOOST("reg:squaredlogerror", NUMBER, NONE, squared_log),
    XGBOOST("reg:pseudohubererror", NUMBER, NONE, pseudo_huber, "pseudo_huber_param/huber_slope"),
    XGBOOST("count:poisson", NUMBER, LOG, poisson, "poisson_regression_param/max_delta_step"),
    XGBOOST("reg:gamma", NUMBER, LOG, gamma_deviance),
    XGBOOST("reg:tweedie", NUMBER, LOG, tweedie, "tweedie_regression_param/tweedie_variance_power"),
    XGBOOST("reg:logistic", SHARE, LOGIT, logistic, "reg_loss_param/scale_pos_weight"),
    XGBOOST("binary:logistic", CLASSES, LOGIT, logistic, "reg_loss_param/scale_pos_weight"),
    XGBOOST("multi:softprob", CLASSES, NONE, softmax),
    XGBOOST("multi:softmax", CLASSES, NONE, softmax),
    LIGHTGBM("regression", NUMBER, NONE),
    LIGHTGBM("regression_l1", NUMBER, NONE),
    LIGHTGBM("huber", NUMBER, NONE),
    LIGHTGBM("fair", NUMBER, NONE),
    LIGHTGBM("quantile", NUMBER, NONE),
    LIGHTGBM("mape", NUMBER, NONE),
    LIGHTGBM("poisson", NUMBER, LOG),
    LIGHTGBM("gamma", NUMBER, LOG),
    LIGHTGBM("tweedie", NUMBER, LOG),
    LIGHTGBM("cross_entropy", SHARE, LOGIT),
    LIGHTGBM("binary", CLASSES, LOGIT),
    LIGHTGBM("multiclass", CLASSES, NONE),
};

const TuttiObjective *
tutti_objective_find(TuttiLibrary library, const char *id)
{
    for (gsize i = 0; i < G_N_ELEMENTS(objectives); i++)
        if (objectives[i].library == library && g_strcmp0(objectives[i].id, id) == 0)
            return &objectives[i];
    return NULL;
}
