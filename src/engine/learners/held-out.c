#include "engine/learners/held-out.h"

#include "engine/base/random.h"
#include "engine/learners/builtin.h"
#include "engine/learners/recipe.h"
#include "engine/metrics/sort.h"

/* Every `n_parts`th row of each class, so a class too rare to spare one keeps them all. */
static void
deal_rows(const TuttiFit *fit, guint32 *positions, gsize count, guint part, guint n_parts,
          guint64 seed, gboolean *held)
{
    const TuttiTarget *target = fit->dataset->target;
    g_autofree gsize *seen = g_new0(gsize, tutti_fit_n_outputs(fit));

    tutti_random_shuffle(&(TuttiRandom){seed}, positions, count);
    for (gsize i = 0; i < count; i++) {
        gsize row = tutti_rows_at(fit->rows, positions[i]);
        gsize place = ++seen[target->n_classes > 0 ? target->classes[row] : 0];

        held[positions[i]] = place > part && (place - part) % n_parts == 0;
    }
}

/* Lines the rows up by time, or by group in a seeded order, and takes the groups or times that
 * begin within a stretch. The last stretch is part 0. */
static void
cut_rows(const TuttiFit *fit, guint32 *positions, gsize count, guint part, guint n_parts,
         guint64 seed, gboolean *held)
{
    const TuttiFolds *folds = fit->folds;
    guint stretch = n_parts - 1 - (folds->ordered ? 0 : part);
    g_autofree guint64 *keys = g_new(guint64, count + 1);
    gboolean holding = FALSE;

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
            holding = i * n_parts / count == stretch;
        held[(guint32)keys[i]] = holding;
    }
}

gboolean *
tutti_fit_hold_out(const TuttiFit *fit, guint part, guint n_parts)
{
    gboolean are_tied = fit->folds != NULL && (fit->folds->ordered || fit->folds->groups != NULL);
    guint64 seed = tutti_seed_derive(fit->seed, G_MAXUINT64 - part / n_parts);
    g_autofree gboolean *held = g_new0(gboolean, fit->rows.n + 1);
    g_autofree guint32 *positions = g_new(guint32, fit->rows.n + 1);
    gsize count = 0, n_held = 0;

    for (gsize i = 0; i < fit->rows.n; i++) {
        positions[count] = i;
        count += tutti_fit_weight(fit, i) > 0;
    }
    (are_tied ? cut_rows : deal_rows)(fit, positions, count, part % n_parts, n_parts, seed, held);
    for (gsize i = 0; i < fit->rows.n; i++)
        n_held += held[i];
    return n_held > 0 && n_held < count ? g_steal_pointer(&held) : NULL;
}

static gboolean
stops_early(const TuttiRecipe *recipe)
{
    return recipe->learner == &tutti_learner_network ||
           (g_hash_table_contains(recipe->values, "early-stopping") &&
            tutti_recipe_number(recipe, "early-stopping", TUTTI_TASK_GUESS) > 0);
}

gboolean
tutti_recipe_holds_out(const TuttiRecipe *recipe)
{
    g_autoptr(GPtrArray) bases = tutti_recipe_dup_bases(recipe);

    for (guint i = 0; i < bases->len; i++)
        if (stops_early(bases->pdata[i]))
            return TRUE;
    return stops_early(recipe) || recipe->n_trials > 0;
}
