#include "engine/inspect/varied-settings.h"

#include "engine/base/format.h"
#include "engine/metrics/sort.h"

#include <math.h>

#define MOST_VALUES 10
#define DEEPEST_BOOSTED 10
#define TIMES_OWN_VALUE 5
#define LEAST_TOP 100
#define SMALLEST_POWER (-3)
#define LARGEST_POWER 5

static void
setting_clear(gpointer data)
{
    g_free(((TuttiVaried *)data)->id);
    g_free(((TuttiVaried *)data)->value);
}

static const TuttiVaried *
find_setting(const GArray *settings, const char *id)
{
    for (guint i = 0; id != NULL && i < settings->len; i++)
        if (g_ascii_strcasecmp(g_array_index(settings, TuttiVaried, i).id, id) == 0)
            return &g_array_index(settings, TuttiVaried, i);
    return NULL;
}

static void
add_settings(GArray *settings, const TuttiRecipe *recipe, const TuttiLearner *base, TuttiTask task)
{
    for (const TuttiParam *param = recipe->learner->params; param->id != NULL; param++) {
        g_autofree char *id =
            base != NULL ? g_strconcat(base->id, ".", param->id, NULL) : g_strdup(param->id);

        if (param->type == TUTTI_PARAM_LEARNERS || !tutti_task_allows(param->only_for, task) ||
            find_setting(settings, id) != NULL)
            continue;
        g_array_append_vals(settings,
                            &(TuttiVaried){g_steal_pointer(&id), param, base,
                                           g_strdup(tutti_recipe_text(recipe, param->id, task))},
                            1);
    }
}

GArray *
tutti_recipe_list_varied(const TuttiRecipe *recipe, TuttiTask task)
{
    g_autoptr(GPtrArray) bases = tutti_recipe_dup_bases(recipe);
    GArray *settings = g_array_new(FALSE, FALSE, sizeof(TuttiVaried));

    g_array_set_clear_func(settings, setting_clear);
    add_settings(settings, recipe, NULL, task);
    for (guint i = 0; i < bases->len; i++)
        add_settings(settings, bases->pdata[i], ((TuttiRecipe *)bases->pdata[i])->learner, task);
    return settings;
}

gboolean
tutti_varied_is_depth(const TuttiVaried *self)
{
    return g_str_equal(self->param->id, "depth");
}

const TuttiVaried *
tutti_varied_choose(const GArray *settings, const char *id)
{
    const TuttiVaried *all = (const TuttiVaried *)settings->data;
    const TuttiVaried *found = find_setting(settings, id);

    for (guint i = 0; found == NULL && i < settings->len; i++)
        found = tutti_varied_is_depth(&all[i]) ? &all[i] : NULL;
    return found != NULL ? found : all;
}

gboolean
tutti_varied_is_unlimited(const TuttiVaried *self, const char *value)
{
    return tutti_varied_is_depth(self) && g_ascii_strtod(value, NULL) == 0;
}

static void
add_value(GArray *values, double value, double min, double max)
{
    if (value >= min && value <= max)
        g_array_append_val(values, value);
}

/* Boosting adds up many trees, so deep ones are slow and of no use to it. */
static void
list_depths(GArray *values, const TuttiLearner *learner)
{
    static const double depths[] = {1, 2, 3, 4, 5, 7, 10, 14, 20, INFINITY};

    for (guint i = 0; i < G_N_ELEMENTS(depths); i++)
        add_value(values, depths[i], 1,
                  learner->family == TUTTI_FAMILY_BOOSTED ? DEEPEST_BOOSTED : INFINITY);
}

/* 1, 2, 5, 10 and so on. A larger number usually costs more time, so they end near the own value.
 */
static void
list_counts(GArray *values, double min, double max)
{
    for (int power = 0; pow(10, power) <= max; power++)
        for (int digit = 1; digit <= 5; digit += 2 * digit - 1)
            add_value(values, digit * pow(10, power), min, max);
    if (values->len > MOST_VALUES)
        g_array_remove_range(values, 0, values->len - MOST_VALUES);
}

/* Powers of ten, and steps between them where the range has few. */
static void
list_reals(GArray *values, const TuttiParam *param)
{
    gboolean is_narrow = param->max < 100;

    for (int power = SMALLEST_POWER; power <= LARGEST_POWER; power++)
        for (int digit = 1; digit <= (is_narrow ? 3 : 1); digit += 2)
            add_value(values, power < 0 ? digit / pow(10, -power) : digit * pow(10, power),
                      param->min, param->max);
}

static void
list_numbers(GPtrArray *texts, const TuttiVaried *self, const TuttiRecipe *recipe, guint n_features)
{
    const TuttiParam *param = self->param;
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(double));
    double own =
        tutti_varied_is_unlimited(self, self->value) ? INFINITY : g_ascii_strtod(self->value, NULL);

    if (tutti_varied_is_depth(self)) {
        list_depths(values, self->base != NULL ? self->base : recipe->learner);
    } else if (g_str_equal(param->id, "features")) {
        list_counts(values, 1, n_features);
        add_value(values, n_features, 1, param->max);
    } else if (param->type == TUTTI_PARAM_INTEGER) {
        list_counts(values, param->min, MIN(param->max, MAX(TIMES_OWN_VALUE * own, LEAST_TOP)));
    } else {
        list_reals(values, param);
    }
    add_value(values, own, G_MINDOUBLE, INFINITY);
    g_array_sort(values, tutti_compare_doubles);
    for (guint i = 0; i < values->len; i++) {
        double value = g_array_index(values, double, i);

        if (i == 0 || value > g_array_index(values, double, i - 1))
            g_ptr_array_add(
                texts, g_strdup(value == own ? self->value
                                             : tutti_format_exact(isinf(value) ? 0 : value).text));
    }
}

GPtrArray *
tutti_varied_list_values(const TuttiVaried *self, const TuttiRecipe *recipe, guint n_features)
{
    static const char *const switches[] = {"off", "on", NULL};
    const char *const *words =
        self->param->type == TUTTI_PARAM_SWITCH ? switches : self->param->choices;
    GPtrArray *texts = g_ptr_array_new_with_free_func(g_free);

    for (guint i = 0; words != NULL && words[i] != NULL; i++)
        g_ptr_array_add(texts, g_strdup(words[i]));
    if (words == NULL)
        list_numbers(texts, self, recipe, n_features);
    return texts;
}
