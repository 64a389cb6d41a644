#include "engine/base/variant.h"
#include "engine/learners/recipe.h"

static const char *const learned_ids[] = {"target", "log-for-mean", "log-for-median", NULL};

static void
add_values(GVariantBuilder *values, const TuttiRecipe *recipe, const char *prefix)
{
    for (const TuttiParam *param = recipe->learner->params; param->id != NULL; param++) {
        const char *text = g_hash_table_lookup(recipe->values, param->id);
        g_autofree char *key = g_strconcat(prefix, param->id, NULL);

        if (text != NULL)
            g_variant_builder_add(values, "{ss}", key, text);
    }
}

GVariant *
tutti_recipe_to_variant(const TuttiRecipe *self)
{
    GVariantBuilder record = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_VARDICT);
    GVariantBuilder values = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a{ss}"));
    g_autoptr(GPtrArray) bases = tutti_recipe_dup_bases(self);

    /* The bases are named before their values are read back. */
    add_values(&values, self, "");
    for (guint i = 0; i < bases->len; i++) {
        const TuttiRecipe *base = bases->pdata[i];
        g_autofree char *prefix = g_strconcat(base->learner->id, ".", NULL);

        add_values(&values, base, prefix);
    }
    tutti_variant_put_string(&record, "name", self->name);
    tutti_variant_put_string(&record, "learner", self->learner->id);
    tutti_variant_put_string(&record, "learned", learned_ids[self->learned]);
    tutti_variant_put(&record, "values", g_variant_builder_end(&values));
    if (self->n_trials > 0)
        tutti_variant_put(&record, "trials", g_variant_new_uint32(self->n_trials));
    return g_variant_builder_end(&record);
}

TuttiRecipe *
tutti_recipe_from_variant(GVariant *variant, GError **error)
{
    g_autoptr(GVariant) values = tutti_variant_get(variant, "values", "a{ss}");
    g_autoptr(TuttiRecipe) self = NULL;
    g_autofree char *name = NULL;
    g_autofree char *id = NULL;
    const TuttiLearner *learner;

    if (values == NULL || !tutti_variant_read(variant, "name", "s", &name) || *name == '\0' ||
        !tutti_variant_read(variant, "learner", "s", &id) ||
        (learner = tutti_learner_find(id, NULL)) == NULL)
        return tutti_variant_damaged(error, "recipe");

    self = tutti_recipe_new(learner, name);
    if (tutti_variant_read(variant, "trials", "u", &self->n_trials) &&
        self->n_trials > TUTTI_MAX_TRIALS)
        return tutti_variant_damaged(error, "recipe");
    self->learned = MAX(tutti_variant_read_id(variant, "learned", learned_ids), 0);
    for (gsize i = 0; i < g_variant_n_children(values); i++) {
        g_autofree char *param = NULL;
        g_autofree char *text = NULL;

        g_variant_get_child(values, i, "{ss}", &param, &text);
        if (!tutti_recipe_set(self, param, text, NULL))
            return tutti_variant_damaged(error, "recipe");
    }
    return g_steal_pointer(&self);
}
