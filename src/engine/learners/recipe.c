#include "engine/learners/recipe.h"

#include "engine/base/error.h"
#include "engine/base/format.h"

#include <glib/gi18n-lib.h>
#include <math.h>

TuttiRecipe *
tutti_recipe_new(const TuttiLearner *learner, const char *name)
{
    TuttiRecipe *self;

    g_return_val_if_fail(learner != NULL, NULL);

    self = g_new0(TuttiRecipe, 1);
    self->name = g_strdup(name != NULL ? name : learner->id);
    self->learner = learner;
    self->values = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return self;
}

TuttiRecipe *
tutti_recipe_copy(const TuttiRecipe *self)
{
    TuttiRecipe *copy = tutti_recipe_new(self->learner, self->name);
    GHashTableIter iter;
    gpointer id, text;

    copy->n_trials = self->n_trials;
    copy->learned = self->learned;
    g_hash_table_iter_init(&iter, self->values);
    while (g_hash_table_iter_next(&iter, &id, &text))
        g_hash_table_insert(copy->values, g_strdup(id), g_strdup(text));
    return copy;
}

static char *
dup_base_key(const TuttiRecipe *base, const TuttiParam *param)
{
    return g_strconcat(base->learner->id, ".", param->id, NULL);
}

static TuttiRecipe *
base_new(const TuttiRecipe *self, const TuttiLearner *learner)
{
    g_autofree char *name = g_strconcat(self->name, ".", learner->id, NULL);
    TuttiRecipe *base = tutti_recipe_new(learner, name);

    for (const TuttiParam *param = learner->params; param->id != NULL; param++) {
        g_autofree char *key = dup_base_key(base, param);
        const char *text = g_hash_table_lookup(self->values, key);

        if (text != NULL)
            g_hash_table_insert(base->values, g_strdup(param->id), g_strdup(text));
    }
    return base;
}

GPtrArray *
tutti_recipe_dup_bases(const TuttiRecipe *self)
{
    GPtrArray *bases = g_ptr_array_new_with_free_func((GDestroyNotify)tutti_recipe_free);

    for (const TuttiParam *param = self->learner->params; param->id != NULL; param++) {
        g_autoptr(GPtrArray) learners = NULL;

        if (param->type != TUTTI_PARAM_LEARNERS)
            continue;
        learners = tutti_learners_parse(tutti_recipe_text(self, param->id, TUTTI_TASK_GUESS), NULL);
        for (guint i = 0; i < learners->len; i++)
            g_ptr_array_add(bases, base_new(self, learners->pdata[i]));
    }
    return bases;
}

void
tutti_recipe_set_base(TuttiRecipe *self, const TuttiRecipe *base)
{
    for (const TuttiParam *param = base->learner->params; param->id != NULL; param++) {
        g_autofree char *key = dup_base_key(base, param);
        const char *text = g_hash_table_lookup(base->values, param->id);

        if (text != NULL)
            g_hash_table_insert(self->values, g_steal_pointer(&key), g_strdup(text));
        else
            g_hash_table_remove(self->values, key);
    }
}

static gboolean
have_same_values(const TuttiRecipe *a, const TuttiRecipe *b)
{
    for (const TuttiParam *param = a->learner->params; param->id != NULL; param++) {
        for (TuttiTask task = TUTTI_TASK_REGRESSION; task <= TUTTI_TASK_CLASSIFICATION; task++) {
            if (!g_str_equal(tutti_recipe_text(a, param->id, task),
                             tutti_recipe_text(b, param->id, task)))
                return FALSE;
        }
    }
    return TRUE;
}

gboolean
tutti_recipe_equal(const TuttiRecipe *a, const TuttiRecipe *b)
{
    g_autoptr(GPtrArray) bases = NULL, others = NULL;

    if (a->learner != b->learner || a->n_trials != b->n_trials || a->learned != b->learned ||
        !g_str_equal(a->name, b->name) || !have_same_values(a, b))
        return FALSE;
    bases = tutti_recipe_dup_bases(a);
    others = tutti_recipe_dup_bases(b);
    for (guint i = 0; i < bases->len; i++)
        if (!have_same_values(bases->pdata[i], others->pdata[i]))
            return FALSE;
    return TRUE;
}

TuttiFamily
tutti_recipe_family(const TuttiRecipe *self)
{
    return self->learned == TUTTI_LEARN_TARGET ? self->learner->family : TUTTI_FAMILY_SINGLE;
}

void
tutti_recipe_free(TuttiRecipe *self)
{
    if (self == NULL)
        return;
    g_free(self->name);
    g_hash_table_unref(self->values);
    g_free(self);
}

static const TuttiParam *
find_param(const TuttiRecipe *self, const char *id, GError **error)
{
    g_autoptr(GString) known = NULL;

    for (const TuttiParam *param = self->learner->params; param->id != NULL; param++) {
        if (g_ascii_strcasecmp(param->id, id) == 0)
            return param;
    }
    known = g_string_new(NULL);
    for (const TuttiParam *param = self->learner->params; param->id != NULL; param++)
        g_string_append_printf(known, "%s%s", known->len > 0 ? ", " : "", param->id);
    tutti_fail(error, TUTTI_ERROR_USAGE, _("“%1$s” has no setting “%2$s”. Its settings are: %3$s."),
               self->name, id, known->str);
    return NULL;
}

static double
find_word(const char *const *words, const char *text)
{
    for (guint i = 0; words[i] != NULL; i++) {
        if (g_ascii_strcasecmp(words[i], text) == 0)
            return i;
    }
    return NAN;
}

/* NaN where the declaration does not allow `text`. */
static double
parse_value(const TuttiParam *param, const char *text)
{
    static const char *const switches[] = {"off", "on", "false", "true", "no",
                                           "yes", "0",  "1",     NULL};
    char *end;
    double value;

    if (param->type == TUTTI_PARAM_SWITCH)
        return fmod(find_word(switches, text), 2);
    if (param->type == TUTTI_PARAM_CHOICE)
        return find_word(param->choices, text);

    value = g_ascii_strtod(text, &end);
    if (end == text || *end != '\0' || !(value >= param->min && value <= param->max))
        return NAN;
    return param->type == TUTTI_PARAM_INTEGER && value != floor(value) ? NAN : value;
}

static gboolean
refuse_value(const TuttiRecipe *self, const TuttiParam *param, const char *text, GError **error)
{
    g_autofree char *setting = g_strconcat(self->name, ".", param->id, NULL);
    g_autofree char *choices = NULL;

    if (param->type == TUTTI_PARAM_INTEGER || param->type == TUTTI_PARAM_REAL)
        return tutti_fail(error, TUTTI_ERROR_USAGE,
                          param->type == TUTTI_PARAM_INTEGER
                              ? _("%1$s must be a whole number from %2$s to %3$s, not “%4$s”.")
                              : _("%1$s must be a number from %2$s to %3$s, not “%4$s”."),
                          setting, tutti_format_exact(param->min).text,
                          tutti_format_exact(param->max).text, text);
    choices = param->type == TUTTI_PARAM_SWITCH ? g_strdup("on, off")
                                                : g_strjoinv(", ", (char **)param->choices);
    return tutti_fail(error, TUTTI_ERROR_USAGE, _("%1$s cannot be “%2$s”. The choices are: %3$s."),
                      setting, text, choices);
}

static gboolean
set_own_value(TuttiRecipe *self, const char *param, const char *text, GError **error)
{
    const TuttiParam *declared = find_param(self, param, error);
    g_autofree char *value = g_strstrip(g_strdup(text));

    if (declared == NULL)
        return FALSE;
    if (declared->type == TUTTI_PARAM_LEARNERS) {
        g_autoptr(GPtrArray) learners = tutti_learners_parse(value, error);

        if (learners == NULL)
            return FALSE;
    } else if (isnan(parse_value(declared, value))) {
        return refuse_value(self, declared, value, error);
    }
    g_hash_table_insert(self->values, g_strdup(declared->id), g_steal_pointer(&value));
    return TRUE;
}

static gboolean
set_learned(TuttiRecipe *self, const TuttiParam *param, const char *text, GError **error)
{
    double on = parse_value(param, text);

    if (isnan(on))
        return refuse_value(self, param, text, error);
    self->learned = on != 0 ? TUTTI_LEARN_LOG_FOR_MEAN : TUTTI_LEARN_TARGET;
    return TRUE;
}

gboolean
tutti_recipe_set(TuttiRecipe *self, const char *param, const char *text, GError **error)
{
    static const TuttiParam log_target = {"log-target", .type = TUTTI_PARAM_SWITCH};
    g_autoptr(GPtrArray) bases = tutti_recipe_dup_bases(self);
    g_auto(GStrv) path = g_strsplit(param, ".", 2);

    if (g_ascii_strcasecmp(param, log_target.id) == 0)
        return set_learned(self, &log_target, text, error);
    if (bases->len == 0 || g_strv_length(path) < 2)
        return set_own_value(self, param, text, error);
    for (guint i = 0; i < bases->len; i++) {
        TuttiRecipe *base = bases->pdata[i];

        if (g_ascii_strcasecmp(base->learner->id, path[0]) != 0)
            continue;
        if (!set_own_value(base, path[1], text, error))
            return FALSE;
        tutti_recipe_set_base(self, base);
        return TRUE;
    }
    return tutti_fail(error, TUTTI_ERROR_USAGE,
                      _("“%1$s” does not train “%2$s”. Add that learner to %1$s.base."), self->name,
                      path[0]);
}

void
tutti_recipe_set_number(TuttiRecipe *self, const char *param, double value)
{
    const TuttiParam *declared = find_param(self, param, NULL);
    char text[G_ASCII_DTOSTR_BUF_SIZE];

    g_return_if_fail(declared != NULL);

    if (declared->type == TUTTI_PARAM_CHOICE)
        g_strlcpy(text, declared->choices[(int)value], sizeof text);
    else if (declared->type == TUTTI_PARAM_SWITCH)
        g_strlcpy(text, value > 0 ? "on" : "off", sizeof text);
    else
        g_ascii_formatd(text, sizeof text,
                        declared->type == TUTTI_PARAM_INTEGER || value >= 10 ? "%.0f" : "%.2g",
                        CLAMP(value, declared->min, declared->max));
    g_hash_table_insert(self->values, g_strdup(declared->id), g_strdup(text));
}

const char *
tutti_recipe_text(const TuttiRecipe *self, const char *param, TuttiTask task)
{
    const TuttiParam *declared = find_param(self, param, NULL);
    const char *text;

    g_return_val_if_fail(declared != NULL, "");

    text = g_hash_table_lookup(self->values, declared->id);
    if (text == NULL && task == TUTTI_TASK_REGRESSION)
        text = declared->initial_regression;
    return text != NULL ? text : declared->initial;
}

double
tutti_recipe_number(const TuttiRecipe *self, const char *param, TuttiTask task)
{
    const TuttiParam *declared = find_param(self, param, NULL);

    g_return_val_if_fail(declared != NULL, NAN);

    return parse_value(declared, tutti_recipe_text(self, param, task));
}

static gboolean
has_name(gconstpointer recipe, gconstpointer name)
{
    return g_str_equal(((const TuttiRecipe *)recipe)->name, name);
}

gboolean
tutti_recipes_find(GPtrArray *recipes, const char *name, guint *index)
{
    return g_ptr_array_find_with_equal_func(recipes, name, has_name, index);
}

double
tutti_fit_number(const TuttiFit *fit, const char *param)
{
    return tutti_recipe_number(fit->recipe, param, fit->dataset->target->task);
}
