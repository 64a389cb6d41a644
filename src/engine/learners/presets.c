#include "engine/learners/presets.h"

#include <math.h>

typedef struct {
    const TuttiDataset *dataset;
    double n_rows, n_features;
    double n_scores; /* The trees in a round of boosting. */
    GPtrArray *recipes;
} Set;

static TuttiRecipe *
add(Set *self, const char *learner, const char *name)
{
    TuttiRecipe *recipe = tutti_recipe_new(tutti_learner_find(learner, NULL), name);

    g_ptr_array_add(self->recipes, recipe);
    return recipe;
}

typedef struct {
    const char *id;
    double value;
} Setting;

/* `settings` ends with one that has no id. */
static void
set_all(TuttiRecipe *recipe, const Setting *settings)
{
    for (; settings->id != NULL; settings++)
        tutti_recipe_set_number(recipe, settings->id, settings->value);
}

#define SET(recipe, ...) set_all(recipe, (Setting[]){__VA_ARGS__, {NULL}})

/* The share of the features that leaves about `most` of them. */
static double
share_of_features(const Set *self, double share, double most)
{
    return CLAMP(most / self->n_features, 0.02, share);
}

/* Larger tables bear larger trees. */
static double
count_leaves(const Set *self)
{
    return CLAMP(0.3 * sqrt(self->n_rows), 10, 128);
}

/* A full forest is slower than all the other models together, so on a large table its trees see
 * samples of the rows and fewer of the features. */
static TuttiRecipe *
add_forest(Set *self, const char *name, double most_rows)
{
    TuttiRecipe *forest = add(self, "forest", name);

    if (self->n_rows > 2 * most_rows)
        SET(forest, {"sample", MAX(most_rows / self->n_rows, 0.01)}, {"trees", 30},
            {"min-leaf", 2});
    if (self->dataset->target->n_classes == 0 && self->n_features > 100)
        SET(forest, {"features", 30 + self->n_features / 20});
    return forest;
}

static void
add_suggested(Set *self)
{
    double boosting_cells = self->n_rows * self->n_features * self->n_scores;
    TuttiRecipe *adaboost, *lgbm;

    add(self, "linear", NULL);
    add_forest(self, NULL, 20000);
    adaboost = add(self, "adaboost", NULL);
    lgbm = add(self, "lgbm", NULL);
    if (self->n_rows * self->n_features > 1e6)
        SET(adaboost, {"trees", 15});
    if (self->n_features > 200)
        SET(lgbm, {"leaves", MIN(count_leaves(self), 31)}, {"trees", 60}, {"rate", 0.15});

    /* Boosting grows a tree for each class, where one network serves them all. */
    if (self->n_scores > 10) {
        SET(add(self, "network", NULL), {"networks", 1}, {"steps", 1500});
        if (self->n_scores > 40)
            SET(lgbm, {"trees", 40}, {"l2", 1});
    } else {
        SET(add(self, "lgbm", "smooth-boost"), {"random-thresholds", 1},
            {"leaves", count_leaves(self)}, {"min-leaf", 3}, {"l2", 1},
            {"trees", boosting_cells > 1e6 ? 80 : 200},
            {"rate", self->n_rows > 10000 ? 0.15 : 0.06});
    }
}

/* `effort` is 1 for a quick search. More lowers the rate, and so takes more rounds. */
static TuttiRecipe *
add_booster(Set *self, const char *learner, const char *name, double rate, double effort)
{
    TuttiRecipe *recipe = add(self, learner, name);
    double cells = self->n_rows * self->n_features * self->n_scores;
    double pace = MAX(pow(cells / 2e5, 0.3), 1) / effort;

    SET(recipe, {"rate", MIN(rate * pace, 0.25)}, {"trees", CLAMP(1500 / pace, 200, 6000)},
        {"leaves", count_leaves(self)}, {"l2", 1}, {"row-share", 0.8}, {"early-stopping", 1},
        {"patience", MAX(40 / pace, 15)},
        {"inner-folds", self->n_rows > 50000  ? 0
                        : self->n_rows > 5000 ? 1
                                              : 3});
    return recipe;
}

static TuttiRecipe *
add_network(Set *self, const char *name, double effort)
{
    TuttiRecipe *recipe = add(self, "network", name);
    gboolean large = self->n_rows > 8000;

    SET(recipe, {"layers", 3}, {"units", large ? 128 : 64},
        {"networks", large ? 1 + effort : 5 * MIN(effort, 2)}, {"steps", 2000 * MIN(effort, 3)});
    return recipe;
}

static TuttiRecipe *
add_feature_booster(Set *self, const char *name, double rate, double effort)
{
    TuttiRecipe *recipe = add_booster(self, "feature-boost", name, rate, effort);

    if (self->n_scores > 10)
        SET(recipe, {"formulas", 5 * effort});
    return recipe;
}

static void
add_portfolio(Set *self, gboolean thorough)
{
    double effort = thorough ? 3 : 1, cells = self->n_rows * self->n_features;
    TuttiRecipe *forest = add_forest(self, "soft-forest", 20000 * effort);

    SET(forest, {"vote", 1});
    if (self->dataset->target->n_classes == 0 && self->n_features <= 100)
        SET(forest, {"features", MAX(self->n_features / 3, MIN(self->n_features, 3))});
    add(self, "linear", "tuned-linear")->n_trials = cells * self->n_scores < 3e5 * effort ? 6 : 0;
    SET(add_booster(self, "lgbm", "smooth-boost", 0.04, effort), {"random-thresholds", 1},
        {"leaves", CLAMP(sqrt(self->n_rows / self->n_scores), 40, 200)}, {"min-leaf", 2},
        {"l2", self->n_scores > 1 ? 1 : 5}, {"feature-share", CLAMP(4 / self->n_features, 0.4, 1)});
    SET(add_feature_booster(self, "sharp-boost", 0.04, effort), {"min-leaf", 8},
        {"feature-share", share_of_features(self, 0.4, 25)});
    add_network(self, "neural-net", effort);
    if (!thorough)
        return;
    SET(add_feature_booster(self, "smooth-features", 0.05, effort), {"random-thresholds", 1},
        {"min-leaf", 3}, {"feature-share", 0.6});
    SET(add_booster(self, "lgbm", "shallow-boost", 0.15, effort), {"random-thresholds", 1},
        {"leaves", 4}, {"min-leaf", 3}, {"feature-share", share_of_features(self, 0.6, 25)});
    SET(add_network(self, "wide-net", effort), {"ramps", 24}, {"layers", 2}, {"units", 128},
        {"dropout", 0.15}, {"decay", 0.3}, {"networks", 5});
    if (self->n_rows <= 3000 && cells <= 3e5)
        add(self, "svm", "tuned-svm")->n_trials = 12;
    else
        SET(add_network(self, "plain-net", effort), {"ramps", 0}, {"layers", 2}, {"dropout", 0.1});
}

/* The constants are rough timings. Early stopping is taken to use a third of what it may. */
static double
estimate_one_fit(const TuttiRecipe *recipe, const TuttiDataset *dataset)
{
    const char *id = recipe->learner->id;
    guint n_classes = dataset->target->n_classes;
    double n_rows = (double)dataset->n_rows, cells = n_rows * dataset->n_features;
    double n_scores = n_classes > 2 ? n_classes : 1, n_features = dataset->n_features;

#define NUMBER(param) tutti_recipe_number(recipe, param, dataset->target->task)
    if (g_str_equal(id, "network"))
        return 3e-9 * NUMBER("networks") * MIN(NUMBER("steps"), n_rows / 2) *
               MIN(sqrt(n_rows), 170) * NUMBER("layers") * NUMBER("units") * NUMBER("units") / 8;
    if (g_str_equal(id, "svm"))
        return 2e-8 * pow(MIN(n_rows, NUMBER("max-rows")), 2);
    if (g_str_equal(id, "forest"))
        return 4e-8 * NUMBER("trees") * NUMBER("sample") * n_rows *
               (4 + (NUMBER("features") > 0 ? NUMBER("features")
                     : n_classes > 0        ? sqrt(dataset->n_features)
                                            : dataset->n_features));
    if (g_str_equal(id, "adaboost"))
        return 2e-9 * NUMBER("trees") * cells;
    if (g_str_equal(id, "feature-boost"))
        n_features += NUMBER("formulas");
    if (g_str_equal(id, "feature-boost") || recipe->learner->family == TUTTI_FAMILY_BOOSTED)
        return 1.5e-9 * NUMBER("trees") * n_scores * ((n_rows + 3000) * n_features + 10 * n_rows) *
               (NUMBER("early-stopping") > 0 ? (1 + NUMBER("inner-folds")) / 3 : 1);
    if (g_str_equal(id, "bagging"))
        return 4e-8 * NUMBER("bags") * cells;
#undef NUMBER
    return 2e-8 * cells * n_scores;
}

double
tutti_recipe_estimate_work(const TuttiRecipe *recipe, const TuttiDataset *dataset)
{
    return 1e-4 + estimate_one_fit(recipe, dataset) * (1 + 2 * recipe->n_trials);
}

static int
compare_work(gconstpointer a, gconstpointer b, gpointer dataset)
{
    double first = tutti_recipe_estimate_work(*(TuttiRecipe *const *)a, dataset);
    double second = tutti_recipe_estimate_work(*(TuttiRecipe *const *)b, dataset);

    return (first > second) - (first < second);
}

GPtrArray *
tutti_preset_list_recipes(TuttiPreset preset, const TuttiDataset *dataset)
{
    guint n_classes = dataset->target->n_classes;
    Set self = {dataset, (double)MAX(dataset->target->n_known, 1), MAX(dataset->n_features, 1),
                n_classes > 2 ? n_classes : 1,
                g_ptr_array_new_with_free_func((GDestroyNotify)tutti_recipe_free)};

    if (preset == TUTTI_PRESET_SUGGESTED)
        add_suggested(&self);
    else
        add_portfolio(&self, preset == TUTTI_PRESET_THOROUGH);
    g_ptr_array_sort_with_data(self.recipes, compare_work, (gpointer)dataset);
    return self.recipes;
}
