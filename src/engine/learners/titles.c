#include "engine/learners/titles.h"

#include <glib/gi18n-lib.h>

/* The members of presets.c that are not named after their learner. */
static const struct {
    const char *id, *title;
} preset_members[] = {
    {"smooth-boost", N_("Smooth boosting")},
    {"sharp-boost", N_("Sharp boosting")},
    {"shallow-boost", N_("Shallow boosting")},
    {"neural-net", N_("Deep network")},
    {"plain-net", N_("Plain network")},
    {"soft-forest", N_("Soft forest")},
    {"smooth-features", N_("Smooth feature boosting")},
    {"wide-net", N_("Wide network")},
    {"tuned-linear", N_("Tuned linear model")},
    {"tuned-svm", N_("Tuned SVM")},
};

/* Such as `tree`, and `tree-2` for the second that the window adds. */
static gboolean
is_named_after(const char *name, const TuttiLearner *learner)
{
    const char *rest = g_str_has_prefix(name, learner->id) ? name + strlen(learner->id) : NULL;

    return rest != NULL &&
           (*rest == '\0' ||
            (*rest == '-' && g_ascii_string_to_unsigned(rest + 1, 10, 2, 99, NULL, NULL)));
}

static gboolean
cut_suffix(char *name, const char *suffix)
{
    if (!g_str_has_suffix(name, suffix) || g_str_equal(name, suffix))
        return FALSE;
    name[strlen(name) - strlen(suffix)] = '\0';
    return TRUE;
}

static const char *
with_detail(const char *title, const char *detail)
{
    g_autofree char *joined = g_strconcat(title, ", ", detail, NULL);

    return g_intern_string(joined);
}

/* NULL for a name that the user chose. */
static const char *
find_stock_title(const char *name, const TuttiLearner *learner)
{
    for (gsize i = 0; i < G_N_ELEMENTS(preset_members); i++)
        if (g_str_equal(name, preset_members[i].id))
            return _(preset_members[i].title);
    return is_named_after(name, learner) ? _(learner->title) : NULL;
}

const char *
tutti_recipe_title(const TuttiRecipe *self)
{
    g_autofree char *stem = g_strdup(self->name);
    gboolean tuned = FALSE, logarithm = FALSE;
    const char *title;

    for (;;) {
        if (self->n_trials > 0 && cut_suffix(stem, "-tuned"))
            tuned = TRUE;
        else if (self->learned != TUTTI_LEARN_TARGET && cut_suffix(stem, "-log"))
            logarithm = TRUE;
        else if (!cut_suffix(stem, "-trained"))
            break;
    }
    title = find_stock_title(stem, self->learner);
    if (title == NULL)
        title = tuned || logarithm ? stem : self->name;
    if (tuned)
        title = with_detail(title, C_("after a model’s name", "tuned"));
    if (logarithm)
        title = with_detail(title, C_("after a model’s name", "log target"));
    return g_intern_string(title);
}

static char *
dup_learner_titles(const char *ids)
{
    g_autoptr(GPtrArray) learners = tutti_learners_parse(ids, NULL);
    GString *titles = g_string_new(NULL);

    for (guint i = 0; i < learners->len; i++)
        g_string_append_printf(titles, "%s%s", i > 0 ? " + " : "",
                               _(((const TuttiLearner *)learners->pdata[i])->title));
    return g_string_free(titles, FALSE);
}

/* Such as “depth 3”. */
static char *
dup_setting(const TuttiRecipe *self, const TuttiParam *param, TuttiTask task)
{
    const char *value = tutti_recipe_text(self, param->id, task);
    char *setting;

    if (param->type == TUTTI_PARAM_LEARNERS)
        return dup_learner_titles(value);
    if (param->type == TUTTI_PARAM_CHOICE)
        value = _(param->choices[(int)tutti_recipe_number(self, param->id, task)]);
    else if (param->type == TUTTI_PARAM_SWITCH)
        value = tutti_recipe_number(self, param->id, task) != 0 ? C_("a setting is", "on")
                                                                : C_("a setting is", "off");
    setting = g_strconcat(_(param->title), " ", value, NULL);
    if (g_ascii_islower(setting[1]))
        setting[0] = g_ascii_tolower(setting[0]);
    return setting;
}

static void
add_changed_settings(const TuttiRecipe *self, TuttiTask task, GPtrArray *settings)
{
    g_autoptr(TuttiRecipe) initial = tutti_recipe_new(self->learner, NULL);

    for (const TuttiParam *param = self->learner->params; param->id != NULL; param++) {
        g_autofree char *setting = dup_setting(self, param, task);
        g_autofree char *usual = dup_setting(initial, param, task);

        if (tutti_task_allows(param->only_for, task) && !g_str_equal(setting, usual))
            g_ptr_array_add(settings, g_steal_pointer(&setting));
    }
}

static GPtrArray *
list_changed_settings(const TuttiRecipe *self, TuttiTask task)
{
    GPtrArray *settings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) bases = tutti_recipe_dup_bases(self);

    add_changed_settings(self, task, settings);
    for (guint i = 0; i < bases->len; i++)
        add_changed_settings(bases->pdata[i], task, settings);
    return settings;
}

static gboolean
holds(GPtrArray *texts, const char *text)
{
    return g_ptr_array_find_with_equal_func(texts, text, g_str_equal, NULL);
}

/* Names a changed setting only if it rules out a namesake that the earlier ones did not. */
static const char *
tell_apart(const TuttiRecipe *self, const GPtrArray *recipes, TuttiTask task)
{
    const char *title = tutti_recipe_title(self);
    g_autoptr(GPtrArray) own = list_changed_settings(self, task);
    g_autoptr(GPtrArray) namesakes =
        g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);

    for (guint i = 0; i < recipes->len; i++)
        if (recipes->pdata[i] != self && tutti_recipe_title(recipes->pdata[i]) == title)
            g_ptr_array_add(namesakes, list_changed_settings(recipes->pdata[i], task));
    for (guint s = 0; s < own->len; s++) {
        guint n_before = namesakes->len;

        for (guint i = n_before; i-- > 0;)
            if (!holds(namesakes->pdata[i], own->pdata[s]))
                g_ptr_array_remove_index(namesakes, i);
        if (namesakes->len < n_before)
            title = with_detail(title, own->pdata[s]);
    }
    return title;
}

/* Other languages may have no one name for linear and logistic regression. */
static const char *
suit_to_task(const char *title, const TuttiLearner *learner, TuttiTask task)
{
    g_autoptr(GString) suited = g_string_new(title);

    if (g_str_equal(learner->id, "linear"))
        g_string_replace(suited, _(learner->title),
                         task == TUTTI_TASK_REGRESSION ? C_("of a number", "Linear model")
                                                       : C_("of classes", "Linear model"),
                         1);
    return g_intern_string(suited->str);
}

static gboolean
is_taken(const char *title, const GPtrArray *recipes, GPtrArray *titles)
{
    return holds(titles, title) || tutti_recipes_find((GPtrArray *)recipes, title, NULL);
}

void
tutti_recipes_add_titles(const GPtrArray *recipes, TuttiTask task, GPtrArray *titles)
{
    for (guint i = 0; i < recipes->len; i++) {
        const TuttiRecipe *recipe = recipes->pdata[i];
        const char *title = tutti_recipe_title(recipe);

        if (!g_str_equal(title, recipe->name)) {
            title = suit_to_task(tell_apart(recipe, recipes, task), recipe->learner, task);
            while (is_taken(title, recipes, titles))
                title = with_detail(title, recipe->name);
        }
        g_ptr_array_add(titles, (gpointer)title);
    }
}
