#include "engine/learners/held-out.h"

#include "engine/base/random.h"
#include "engine/learners/builtin.h"
#include "engine/learners/generated/feature-boost.h"
#include "engine/learners/recipe.h"
#include "engine/metrics/sort.h"

/* Every `n_parts`th row of each class, so a class too rare to spare one keeps them all. */
static void
deal_rows(const TuttiFit *fit, guint32 *positions, gsize count, guint n_parts, guint64 seed,
          guint8 *parts)
{
    const TuttiTarget *target = fit->dataset->target;
    g_autofree gsize *seen = g_new0(gsize, tutti_fit_n_outputs(fit));

    tutti_random_shuffle(&(TuttiRandom){seed}, positions, count);
    for (gsize i = 0; i < count; i++) {
        gsize row = tutti_rows_at(fit->rows, positions[i]);
        gsize place = ++seen[target->n_classes > 0 ? target->classes[row] : 0];

        parts[positions[i]] = place < n_parts ? n_parts : place % n_parts;
    }
}

/* Lines the rows up by time, or by group in a seeded order, and gives each stretch the groups or
 * times that begin within it. The last stretch is part 0. */
static void
cut_rows(const TuttiFit *fit, guint32 *positions, gsize count, guint n_parts, guint64 seed,
         guint8 *parts)
{
    const TuttiFolds *folds = fit->folds;
    g_autofree guint64 *keys = g_new(guint64, count + 1);
    guint part = 0;

    for (gsize i = 0; i < count; i++) {
        gsize row = tutti_rows_at(fit->rows, positions[i]);
        guint32 key = !folds->ordered        ? tutti_seed_derive(seed, folds->groups[row])
                      : folds->times != NULL ? folds->times[row]
                                             : row;

        keys[i] = (guint64)key << 32 | positions[i];
    }
    tutti_sort_keys(keys, count);
    for (gsize i = 0; i < count; i++) {
        if (i == 0 || keys[i] >> 32 != keys[i - 1] >> 32)
            part = n_parts - 1 - i * n_parts / count;
        parts[(guint32)keys[i]] = part;
    }
}

guint8 *
tutti_fit_deal_parts(const TuttiFit *fit, guint n_parts, guint deal)
{
    gboolean are_tied = fit->folds != NULL && (fit->folds->ordered || fit->folds->groups != NULL);
    g_autofree guint32 *positions = g_new(guint32, fit->rows.n + 1);
    guint8 *parts = memset(g_malloc(fit->rows.n + 1), (int)n_parts, fit->rows.n);
    gsize count = 0;

    for (gsize i = 0; i < fit->rows.n; i++) {
        positions[count] = i;
        count += tutti_fit_weight(fit, i) > 0;
    }
    (are_tied ? cut_rows : deal_rows)(fit, positions, count, n_parts,
                                      tutti_seed_derive(fit->seed, G_MAXUINT64 - deal), parts);
    return parts;
}

gboolean *
tutti_fit_hold_out(const TuttiFit *fit, guint part, guint n_parts)
{
    g_autofree guint8 *parts = tutti_fit_deal_parts(fit, n_parts, part / n_parts);
    g_autofree gboolean *held = g_new(gboolean, fit->rows.n + 1);
    guint wanted = fit->folds != NULL && fit->folds->ordered ? 0 : part % n_parts;
    gsize n_held = 0, n_kept = 0;

    for (gsize i = 0; i < fit->rows.n; i++) {
        held[i] = parts[i] == wanted;
        n_held += held[i];
        n_kept += !held[i] && tutti_fit_weight(fit, i) > 0;
    }
    return n_held > 0 && n_kept > 0 ? g_steal_pointer(&held) : NULL;
}

static gboolean
sets_aside(const TuttiRecipe *recipe)
{
    return recipe->learner == &tutti_learner_network ||
           recipe->learner == &tutti_learner_feature_boost ||
           (g_hash_table_contains(recipe->values, "early-stopping") &&
            tutti_recipe_number(recipe, "early-stopping", TUTTI_TASK_GUESS) > 0);
}

gboolean
tutti_recipe_holds_out(const TuttiRecipe *recipe)
{
    g_autoptr(GPtrArray) bases = tutti_recipe_dup_bases(recipe);

    for (guint i = 0; i < bases->len; i++)
        if (sets_aside(bases->pdata[i]))
            return TRUE;
    return sets_aside(recipe) || recipe->n_trials > 0;
}
