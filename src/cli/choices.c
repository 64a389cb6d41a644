#include "cli/choices.h"

#include "cli/changes.h"
#include "cli/options.h"
#include "engine/analysis/edits.h"
#include "engine/analysis/log-target.h"
#include "engine/analysis/over-time.h"
#include "engine/import/join/naming.h"
#include "engine/learners/log-model.h"
#include "engine/learners/presets.h"
#include "engine/validation/past.h"

#define MOST_FOLDS 1000

gboolean
tutti_choices_any(const TuttiChoices *self)
{
    return memcmp(self, &(TuttiChoices){0}, sizeof *self) != 0;
}

static gboolean
is_suggested(gconstpointer item, gconstpointer unused)
{
    return g_ascii_strcasecmp(item, "suggested") == 0;
}

gboolean
tutti_choices_need_plan(const TuttiChoices *self)
{
    g_autoptr(GPtrArray) items = tutti_option_items(self->train);

    return self->search != NULL ||
           g_ptr_array_find_with_equal_func(items, NULL, is_suggested, NULL);
}

/* Each item is ID or NAME=ID. One that a project already has under that name is replaced. */
static gboolean
add_recipes(GPtrArray *recipes, const char *option, char *const *lists, GError **error)
{
    g_autoptr(GPtrArray) items = tutti_option_items(lists);
    guint n_earlier = recipes->len, place;

    for (guint i = 0; i < items->len; i++) {
        g_auto(GStrv) parts = g_strsplit(items->pdata[i], "=", 2);
        const TuttiLearner *learner;
        const char *name;

        if (g_str_equal(option, "--train") && is_suggested(items->pdata[i], NULL))
            continue;
        if (parts[0] == NULL || *parts[0] == '\0')
            return tutti_option_fail(option, items->pdata[i], "[NAME=]ID,…", error);
        learner = tutti_learner_find(parts[parts[1] != NULL], error);
        if (learner == NULL)
            return FALSE;
        name = parts[1] != NULL ? parts[0] : learner->id;
        if (tutti_recipes_find(recipes, name, &place) && place < n_earlier) {
            g_ptr_array_remove_index(recipes, place);
            n_earlier--;
        }
        if (tutti_member_name_is_reserved(name) || tutti_recipes_find(recipes, name, NULL))
            return tutti_fail(
                error, TUTTI_ERROR_USAGE,
                _("The name “%s” is taken. Give each model a name of its own, as NAME=ID."), name);
        g_ptr_array_add(recipes, tutti_recipe_new(learner, name));
    }
    return TRUE;
}

/* The dot between a model's name and its parameter, both of which may hold dots of their own. */
static char *
find_end_of_name(GPtrArray *const lists[2], char *path)
{
    for (char *dot = strrchr(path, '.'); dot != NULL; dot = g_strrstr_len(path, dot - path, ".")) {
        g_autofree char *name = g_strndup(path, dot - path);

        if (tutti_recipes_find(lists[0], name, NULL) || tutti_recipes_find(lists[1], name, NULL))
            return dot;
    }
    return strrchr(path, '.');
}

/* Passes over `text` unless `of_base` says rightly whether it sets a base learner's parameter. */
static gboolean
set_parameter(GPtrArray *const lists[2], const char *text, gboolean of_base, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(text, "=", 2);
    char *dot = parts[0] != NULL ? find_end_of_name(lists, parts[0]) : NULL;
    gboolean found = FALSE;
    guint place;

    if (dot == NULL || parts[1] == NULL)
        return tutti_option_fail("--set", text, "NAME.PARAM=VALUE", error);
    if ((strchr(dot + 1, '.') != NULL) != of_base)
        return TRUE;
    *dot = '\0';
    for (guint i = 0; i < 2; i++) {
        if (!tutti_recipes_find(lists[i], parts[0], &place))
            continue;
        if (!tutti_recipe_set(lists[i]->pdata[place], dot + 1, parts[1], error))
            return FALSE;
        found = TRUE;
    }
    return found || tutti_fail(error, TUTTI_ERROR_USAGE,
                               _("--set names “%s”, which --train does not add."), parts[0]);
}

static void
put_preset(TuttiSettings *settings, TuttiPreset preset, const TuttiPlan *plan)
{
    g_autoptr(GPtrArray) recipes = tutti_preset_list_recipes(preset, plan->train);

    tutti_edit_put_recipes(settings, recipes);
}

/* Into settings of their own: the presets, unless `plan` is NULL, and then the named learners. */
static gboolean
gather_learners(const TuttiChoices *self, const TuttiPlan *plan, TuttiSettings *added,
                GError **error)
{
    g_autoptr(GPtrArray) items = tutti_option_items(self->train);
    int effort = -1;

    if (!tutti_option_choice("--search", self->search, "quick|thorough", &effort, error))
        return FALSE;
    if (plan != NULL && g_ptr_array_find_with_equal_func(items, NULL, is_suggested, NULL))
        put_preset(added, TUTTI_PRESET_SUGGESTED, plan);
    if (plan != NULL && effort >= 0)
        put_preset(added, effort == 0 ? TUTTI_PRESET_QUICK : TUTTI_PRESET_THOROUGH, plan);
    return add_recipes(added->recipes, "--train", self->train, error);
}

static gboolean
tune_learners(const TuttiChoices *self, TuttiSettings *settings, GError **error)
{
    g_autoptr(GPtrArray) names = tutti_option_items(self->tune);

    for (guint i = 0; i < names->len; i++)
        if (tutti_edit_tune(settings, names->pdata[i]) == NULL)
            return tutti_fail(
                error, TUTTI_ERROR_USAGE,
                _("--tune names “%s”, which is no trained model with settings left to tune."),
                (char *)names->pdata[i]);
    return TRUE;
}

gboolean
tutti_choices_apply_learners(const TuttiChoices *self, const TuttiPlan *plan,
                             TuttiSettings *settings, GError **error)
{
    g_autoptr(TuttiSettings) added = tutti_settings_new();
    g_autoptr(GPtrArray) measured = tutti_recipes_copy(settings->bias_variance_recipes);
    g_autoptr(GPtrArray) trained = NULL;
    gboolean with_bias_variance = settings->with_bias_variance || self->bias_variance != NULL;

    if (!gather_learners(self, plan, added, error) ||
        !add_recipes(measured, "--bias-variance", self->bias_variance, error))
        return FALSE;
    if (plan == NULL && tutti_choices_need_plan(self))
        return TRUE;
    tutti_edit_put_recipes(settings, added->recipes);
    trained = tutti_recipes_copy(settings->recipes);

    /* It is for those that were added, which come last, or else for all of a project's. */
    for (guint i = added->recipes->len > 0 ? trained->len - added->recipes->len : 0;
         self->log_target && i < trained->len; i++)
        ((TuttiRecipe *)trained->pdata[i])->learned = TUTTI_LEARN_LOG_FOR_MEAN;
    if (self->log_target && trained->len == 0)
        return tutti_fail(error, TUTTI_ERROR_USAGE,
                          _("--log-target needs learners. Add some with --train."));

    /* Base learners are chosen before they are set, in whatever order the options come. */
    for (gboolean of_base = FALSE; of_base <= TRUE; of_base++)
        for (char **text = self->set; text != NULL && *text != NULL; text++)
            if (!tutti_option_check_text(*text, error) ||
                !set_parameter((GPtrArray *[]){trained, measured}, *text, of_base, error))
                return FALSE;
    tutti_edit_set_recipes(settings, trained);
    tutti_edit_bias_variance_recipes(settings, measured);
    tutti_edit_bias_variance(settings, with_bias_variance);
    return tune_learners(self, settings, error);
}

static gboolean
apply_validation(const TuttiChoices *self, TuttiSettings *settings, GError **error)
{
    guint64 n_folds = settings->n_folds, seed = settings->seed, horizon = settings->horizon;
    int kind = -1;

    if (!tutti_options_exclude("--group-by", self->group_by, "--order-by", self->order_by, error) ||
        !tutti_option_choice("--validation", self->validation, "auto|shuffled", &kind, error) ||
        !tutti_option_count("--folds", self->folds, 2, MOST_FOLDS, &n_folds, error) ||
        !tutti_option_count("--horizon", self->horizon, 0, TUTTI_MOST_HORIZON, &horizon, error) ||
        !tutti_option_count("--seed", self->seed, 0, G_MAXUINT64, &seed, error))
        return FALSE;
    tutti_edit_folds(settings, n_folds);
    tutti_edit_seed(settings, seed);
    tutti_edit_horizon(settings, horizon);
    if (kind >= 0)
        tutti_edit_validation(settings,
                              kind == 0 ? TUTTI_VALIDATION_AUTO : TUTTI_VALIDATION_SHUFFLED, NULL);
    if (self->group_by != NULL)
        tutti_edit_validation(settings, TUTTI_VALIDATION_GROUPED, self->group_by);
    if (self->order_by != NULL)
        tutti_edit_validation(settings, TUTTI_VALIDATION_ORDERED, self->order_by);
    return tutti_option_check_text(self->group_by, error) &&
           tutti_option_check_text(self->order_by, error);
}

static gboolean
read_weight(const char *text, double *weight, GError **error)
{
    return tutti_option_number("--weights", text, weight, error) &&
           (*weight >= 0 || tutti_fail(error, TUTTI_ERROR_USAGE,
                                       _("A weight cannot be negative, as “%s” is."), text));
}

static gboolean
apply_votes(const TuttiChoices *self, TuttiSettings *settings, GError **error)
{
    g_autoptr(GPtrArray) left_out = tutti_option_items(self->leave_out);
    g_autoptr(GPtrArray) weights = tutti_option_items(self->weights);
    gboolean any_weight = self->weights == NULL;
    double weight;

    for (guint i = 0; i < left_out->len; i++)
        tutti_edit_voting(settings, left_out->pdata[i], FALSE);
    for (guint i = 0; i < weights->len; i++) {
        if (!read_weight(weights->pdata[i], &weight, error))
            return FALSE;
        any_weight |= weight > 0;
    }
    return any_weight ||
           tutti_fail(error, TUTTI_ERROR_USAGE, _("At least one weight must be above 0."));
}

static gboolean
apply_target(const TuttiChoices *self, TuttiSettings *settings, GPtrArray *notes, GError **error)
{
    static const TuttiTask tasks[] = {TUTTI_TASK_GUESS, TUTTI_TASK_REGRESSION,
                                      TUTTI_TASK_CLASSIFICATION};
    TuttiMetric metric;
    int task = -1;

    if (!tutti_option_choice("--task", self->task, "regression|classification", &task, error) ||
        !tutti_option_check_text(self->target, error) ||
        !tutti_option_check_text(self->positive_class, error) ||
        !tutti_option_check_text(self->metric, error) ||
        (self->metric != NULL && !tutti_metric_from_id(self->metric, &metric, error)))
        return FALSE;
    /* A metric that is about to be replaced needs no note. */
    if (self->metric != NULL)
        tutti_edit_metric(settings, NULL);
    if (self->target != NULL)
        tutti_edit_target(settings, self->target, tasks[task + 1], notes);
    else if (self->task != NULL)
        tutti_edit_task(settings, tasks[task + 1], notes);
    if (self->positive_class != NULL)
        tutti_edit_positive_class(settings, self->positive_class);
    if (self->metric != NULL)
        tutti_edit_metric(settings, self->metric);
    return TRUE;
}

gboolean
tutti_choices_apply(const TuttiChoices *self, TuttiSettings *settings, GPtrArray *notes,
                    GError **error)
{
    return apply_target(self, settings, notes, error) && apply_validation(self, settings, error) &&
           tutti_choices_apply_learners(self, NULL, settings, error) &&
           apply_votes(self, settings, error) &&
           tutti_deciding_apply(&self->deciding, settings, error);
}

static gboolean
switch_features(TuttiSettings *settings, char *const *lists, gboolean on, GError **error)
{
    if (lists != NULL && settings->data == NULL)
        return tutti_fail(error, TUTTI_ERROR_USAGE,
                          _("Only a dataset has features. Give one with --data."));
    for (; lists != NULL && *lists != NULL; lists++) {
        g_autoptr(GPtrArray) names = tutti_option_items((char *[]){*lists, NULL});

        /* A column's own name may hold commas. */
        if (g_utf8_validate(*lists, -1, NULL) && tutti_table_find(settings->data, *lists) >= 0) {
            g_ptr_array_set_size(names, 0);
            g_ptr_array_add(names, g_strdup(*lists));
        }
        for (guint i = 0; i < names->len; i++) {
            const char *name = tutti_option_column(settings->data, names->pdata[i], error);

            if (name == NULL)
                return FALSE;
            tutti_edit_feature(settings, name, on);
        }
    }
    return TRUE;
}

gboolean
tutti_choices_apply_columns(const TuttiChoices *self, TuttiSettings *settings, GError **error)
{
    const TuttiTable *table = settings->data != NULL
                                  ? settings->data
                                  : ((TuttiOutputs *)settings->outputs->pdata[0])->table;

    if (g_strcmp0(self->order_by, "row") == 0 && tutti_table_find(table, "row") < 0) {
        tutti_edit_validation(settings, TUTTI_VALIDATION_ORDERED, NULL);
    } else if (self->group_by != NULL || self->order_by != NULL) {
        const char *name = tutti_option_column(table, settings->fold_column, error);

        if (name == NULL)
            return FALSE;
        tutti_edit_validation(settings, settings->validation, name);
    }
    return switch_features(settings, self->use_features, TRUE, error) &&
           switch_features(settings, self->drop_features, FALSE, error) &&
           tutti_choices_apply_changes(self, settings, error);
}

static char *
join_names(const GPtrArray *names)
{
    GString *list = g_string_new(NULL);

    for (guint i = 0; i < names->len; i++)
        g_string_append_printf(list, i > 0 ? ", %s" : "%s", (const char *)names->pdata[i]);
    return g_string_free(list, FALSE);
}

gboolean
tutti_choices_apply_members(const TuttiChoices *self, TuttiAnalysis *begun, GError **error)
{
    g_autoptr(GPtrArray) names = tutti_analysis_list_names(begun);
    g_autoptr(GPtrArray) named = tutti_option_items(self->leave_out);
    g_autoptr(GPtrArray) weights = tutti_option_items(self->weights);
    g_autofree char *list = join_names(names);
    const TuttiPlan *timed = tutti_analysis_timed_plan(begun);

    g_ptr_array_extend_and_steal(named, tutti_option_items(self->deciding.calibrate));
    for (guint i = 0; i < named->len; i++)
        if (!g_ptr_array_find_with_equal_func(names, named->pdata[i], g_str_equal, NULL))
            return tutti_fail(error, TUTTI_ERROR_USAGE,
                              _("There is no member “%1$s”. The members are: %2$s."),
                              (const char *)named->pdata[i], list);
    if (tutti_settings_have_log_target(begun->settings) &&
        !tutti_target_check_log(begun->training_join->target, error))
        return FALSE;
    if (self->horizon != NULL && begun->settings->horizon > 0 &&
        (timed == NULL || timed->past == NULL))
        return tutti_fail(
            error, TUTTI_ERROR_USAGE,
            _("--horizon needs the rows in time order. Name the time with --order-by."));
    if (self->weights != NULL && weights->len != names->len)
        return tutti_fail(error, TUTTI_ERROR_USAGE,
                          _("--weights needs one weight for each member (%1$u), but has %2$u. The "
                            "members are: %3$s."),
                          names->len, weights->len, list);
    for (guint i = 0; i < weights->len; i++)
        tutti_edit_weight(begun->settings, names->pdata[i],
                          g_ascii_strtod(weights->pdata[i], NULL));
    return tutti_deciding_apply_members(&self->deciding, begun, error);
}
