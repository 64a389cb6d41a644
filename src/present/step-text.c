#include "present/step-text.h"

#include "engine/analysis/changes/change.h"
#include "engine/learners/titles.h"
#include "present/score-text.h"

#include <glib/gi18n-lib.h>

/* Of the baseline's score, or of 1 where that is 0: a smaller move is an error of rounding. */
#define LEAST_MOVE 1e-9

typedef char *(*NameFunc)(const TuttiSettings *before, const TuttiSettings *after);

static gboolean
differ(const char *a, const char *b)
{
    return g_strcmp0(a, b) != 0;
}

static char *
name_table(const TuttiTable *before, const TuttiTable *after)
{
    if (before == after)
        return NULL;
    /* Translators: this and the following name a step that can be undone. */
    if (after == NULL)
        return g_strdup_printf(_("Remove %s"), before->name);
    if (before != NULL && g_str_equal(before->path, after->path))
        return g_strdup_printf(_("Reload %s"), after->name);
    return g_strdup_printf(_("Add %s"), after->name);
}

static const TuttiTable *
find_lone_table(const GPtrArray *outputs, GPtrArray *others)
{
    for (guint i = 0; i < outputs->len; i++)
        if (!g_ptr_array_find(others, outputs->pdata[i], NULL))
            return ((TuttiOutputs *)outputs->pdata[i])->table;
    return NULL;
}

static char *
name_files(const TuttiSettings *before, const TuttiSettings *after)
{
    const TuttiTable *gone = find_lone_table(before->outputs, after->outputs);
    const TuttiTable *come = find_lone_table(after->outputs, before->outputs);

    if (before->data != after->data)
        return name_table(before->data, after->data);
    if (gone == NULL && after->outputs->len > before->outputs->len + 1)
        return g_strdup(_("Add model outputs"));
    if (gone != come)
        return name_table(gone, come);
    if (come != NULL)
        return g_strdup_printf(_("Change the models of %s"), come->name);
    if (before->model_files->len != after->model_files->len)
        return g_strdup(before->model_files->len < after->model_files->len
                            ? _("Add a model file")
                            : _("Remove a model file"));
    if (before->test != after->test)
        return name_table(before->test, after->test);
    if (before->new_rows != after->new_rows ||
        before->new_outputs->len != after->new_outputs->len ||
        find_lone_table(after->new_outputs, before->new_outputs) != NULL)
        return g_strdup(_("Change the rows to predict"));
    return NULL;
}

static char *
name_setup(const TuttiSettings *before, const TuttiSettings *after)
{
    if (differ(before->target, after->target))
        return g_strdup(_("Change the target"));
    if (before->task != after->task)
        return g_strdup(_("Change the task"));
    if (differ(before->positive_class, after->positive_class))
        return g_strdup(_("Change the positive class"));
    if (differ(before->metric, after->metric))
        return g_strdup(_("Change the metric"));
    if (before->validation != after->validation || differ(before->fold_column, after->fold_column))
        return g_strdup(_("Change the validation"));
    if (before->horizon != after->horizon)
        return g_strdup(_("Change how far ahead to forecast"));
    if (before->n_folds != after->n_folds)
        return g_strdup(_("Change the number of folds"));
    return before->seed != after->seed ? g_strdup(_("Change the seed")) : NULL;
}

/* Counts the recipes that `others` lacks, and gives the title of one. */
static guint
count_lone_recipes(const GPtrArray *recipes, GPtrArray *others, const char **name)
{
    guint n_lone = 0, index;

    for (guint i = 0; i < recipes->len; i++) {
        const TuttiRecipe *recipe = recipes->pdata[i];

        if (!tutti_recipes_find(others, recipe->name, &index) ||
            !tutti_recipe_equal(recipe, others->pdata[index])) {
            *name = tutti_recipe_title(recipe);
            n_lone++;
        }
    }
    return n_lone;
}

static char *
name_training(const TuttiSettings *before, const TuttiSettings *after)
{
    const char *gone = NULL, *come = NULL;
    guint n_gone = count_lone_recipes(before->recipes, after->recipes, &gone);
    guint n_come = count_lone_recipes(after->recipes, before->recipes, &come);

    if (n_gone == 1 && n_come == 1 && !differ(gone, come))
        return g_strdup_printf(_("Change the parameters of %s"), come);
    if (n_gone + n_come == 1)
        return g_strdup_printf(n_come > 0 ? _("Train %s") : _("Remove %s"),
                               n_come > 0 ? come : gone);
    if (n_gone + n_come > 0)
        return g_strdup(n_gone > 0 ? _("Change the models") : _("Train models"));
    if (before->with_bias_variance != after->with_bias_variance ||
        before->bias_variance_recipes->len != after->bias_variance_recipes->len)
        return g_strdup(_("Change what bias and variance are measured for"));
    return NULL;
}

/* A key of `table` that `other` lacks, or has another value for. */
static const char *
find_changed_key(GHashTable *table, GHashTable *other, GEqualFunc same_value)
{
    GHashTableIter iter;
    gpointer key, value, other_value;

    g_hash_table_iter_init(&iter, table);
    while (g_hash_table_iter_next(&iter, &key, &value))
        if (!g_hash_table_lookup_extended(other, key, NULL, &other_value) ||
            !same_value(value, other_value))
            return key;
    return NULL;
}

static const char *
find_title(const TuttiSettings *settings, const char *name)
{
    guint index;

    return tutti_recipes_find(settings->recipes, name, &index)
               ? tutti_recipe_title(settings->recipes->pdata[index])
               : name;
}

static char *
name_ticks(const TuttiSettings *before, const TuttiSettings *after)
{
    const char *feature =
        find_changed_key(after->feature_choices, before->feature_choices, g_direct_equal);
    const char *out = find_changed_key(after->left_out, before->left_out, g_str_equal);
    const char *in = find_changed_key(before->left_out, after->left_out, g_str_equal);

    if (feature != NULL)
        return g_strdup_printf(g_hash_table_lookup(after->feature_choices, feature) != NULL
                                   ? _("Switch on %s")
                                   : _("Switch off %s"),
                               feature);
    if (out != NULL)
        return g_strdup_printf(_("Leave %s out of the vote"), find_title(after, out));
    if (in != NULL)
        return g_strdup_printf(_("Include %s in the vote"), find_title(after, in));
    if (find_changed_key(after->manual_weights, before->manual_weights, g_double_equal) != NULL)
        return g_strdup(_("Change the weights"));
    return NULL;
}

static char *
name_rows(const TuttiSettings *before, const TuttiSettings *after)
{
    for (guint i = after->changes->len; i-- > 0;) {
        const TuttiChange *change = after->changes->pdata[i];

        if (!g_ptr_array_find(before->changes, change, NULL))
            return g_strdup(change->kind == TUTTI_CHANGE_CORRECTION ? _("Correct a cell")
                                                                    : _("Change the rows in use"));
    }
    return before->changes->len > after->changes->len ? g_strdup(_("Take back a change of rows"))
                                                      : NULL;
}

static char *
name_decisions(const TuttiSettings *before, const TuttiSettings *after)
{
    if (before->policy.costs.miss != after->policy.costs.miss ||
        before->policy.costs.false_alarm != after->policy.costs.false_alarm)
        return g_strdup(_("Change the costs"));
    if (!tutti_policy_equal(&before->policy, &after->policy))
        return g_strdup(_("Change the threshold"));
    if (g_hash_table_size(before->calibrated) != g_hash_table_size(after->calibrated))
        return g_strdup(_("Change the calibration"));
    return NULL;
}

char *
tutti_change_dup_name(const TuttiSettings *before, const TuttiSettings *after)
{
    /* An edit takes along only settings that come later in this list. */
    static const NameFunc namers[] = {name_files,    name_setup, name_rows,
                                      name_training, name_ticks, name_decisions};

    for (guint i = 0; i < G_N_ELEMENTS(namers); i++) {
        char *name = namers[i](before, after);

        if (name != NULL)
            return name;
    }
    return g_strdup(_("Change a setting"));
}

char *
tutti_move_dup_text(const TuttiStandings *before, const TuttiComparison *comparison,
                    const TuttiEntry *entry, gboolean *is_better)
{
    double move = before != NULL ? tutti_standings_get_move(before, entry) : NAN;
    gboolean better = tutti_metric_gain(comparison->metric, move, 0) > 0;
    double scale;

    /* A move that the score's own decimals do not show is none. */
    if (!isfinite(move) || !tutti_difference_shows(comparison, move))
        return NULL;
    scale = comparison->baseline->scores.of[comparison->metric];
    if (fabs(move) < LEAST_MOVE * (scale != 0 ? scale : 1))
        return NULL;
    if (is_better != NULL)
        *is_better = better;
    /* Translators: how far a score has moved, such as “−0.52”. */
    return g_strdup_printf(better ? _("%s better") : _("%s worse"),
                           tutti_format_difference(comparison, move).text);
}
