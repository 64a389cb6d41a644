#include "engine/model/ensemble-variant.h"

#include "engine/base/variant.h"
#include "engine/model/tree-variant.h"

#include <math.h>

/* As many as a node can name. */
#define MAX_TABLES (1 << 22)

void
tutti_ensemble_store(const TuttiEnsemble *self, GVariantBuilder *record)
{
    GVariantBuilder tables = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a(uad)"));
    GVariantBuilder trees = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("aa{sv}"));
    g_autoptr(GArray) without_zero = g_array_new(FALSE, FALSE, sizeof(guint32));

    for (guint i = 0; i < self->n_tables; i++) {
        const TuttiSplitTable *table = &self->tables[i];

        g_variant_builder_add(&tables, "(u@ad)", table->feature,
                              g_variant_new_fixed_array(G_VARIANT_TYPE_DOUBLE, table->values,
                                                        table->n_values, sizeof(double)));
        if (table->zero_is_missing)
            g_array_append_val(without_zero, i);
    }
    tutti_variant_put_array(record, "zero-is-missing", "u", without_zero->data, without_zero->len);
    for (gsize i = 0; i < self->n_trees; i++)
        g_variant_builder_add_value(&trees, tutti_tree_to_variant(&self->trees[i]));
    tutti_variant_put(record, "tables", g_variant_builder_end(&tables));
    tutti_variant_put(record, "trees", g_variant_builder_end(&trees));
}

static gboolean
values_suit(const TuttiFeatureSchema *feature, const double *values, gsize n_values)
{
    for (gsize i = 0; i < n_values; i++) {
        double value = values[i];

        if (isnan(value) || (i > 0 && value <= values[i - 1]))
            return FALSE;
        if (feature->is_category ? value < 0 || value >= feature->n_levels || value != floor(value)
                                 : i + 1 >= TUTTI_MAX_RANK && value < INFINITY)
            return FALSE;
    }
    return TRUE;
}

static gboolean
read_table(TuttiEnsemble *self, GVariant *tables, const TuttiSchema *schema)
{
    g_autoptr(GVariant) stored = NULL;
    const double *values;
    gboolean is_category;
    guint32 feature;
    gsize n_values;

    g_variant_get_child(tables, self->n_tables, "(u@ad)", &feature, &stored);
    values = g_variant_get_fixed_array(stored, &n_values, sizeof *values);
    if (feature >= schema->n_features || !values_suit(&schema->features[feature], values, n_values))
        return FALSE;
    is_category = schema->features[feature].is_category;
    if (self->n_tables > 0 && feature < self->tables[self->n_tables - 1].feature + is_category)
        return FALSE;
    self->tables[self->n_tables++] = tutti_split_table_make(feature, is_category, values, n_values);
    return TRUE;
}

/* Infinite where a value is not a number. */
static double
largest_value(const TuttiTree *tree)
{
    double largest = 0;

    for (guint32 leaf = 0; tree->n_classes == 0 && leaf < tutti_tree_n_leaves(tree); leaf++) {
        double size = fabs(tree->leaves[leaf].value);

        largest = isnan(size) ? INFINITY : MAX(largest, size);
    }
    return largest;
}

gboolean
tutti_ensemble_restore(TuttiEnsemble *self, GVariant *record, const TuttiSchema *schema,
                       guint n_classes)
{
    g_autoptr(GVariant) tables = tutti_variant_get(record, "tables", "a(uad)");
    g_autoptr(GVariant) trees = tutti_variant_get(record, "trees", "aa{sv}");
    g_autofree guint32 *without_zero = NULL;
    guint n_without_zero = 0;
    double reach = 0;

    *self = (TuttiEnsemble){0};
    if (tables == NULL || trees == NULL || g_variant_n_children(tables) > MAX_TABLES)
        return FALSE;
    /* These are not touched before they are filled, so a false count costs no memory. */
    self->tables = g_try_new0(TuttiSplitTable, g_variant_n_children(tables));
    self->trees = g_try_new(TuttiTree, g_variant_n_children(trees));
    while (self->n_tables < g_variant_n_children(tables))
        if (self->tables == NULL || !read_table(self, tables, schema))
            return FALSE;
    without_zero =
        tutti_variant_dup_indices(record, "zero-is-missing", self->n_tables, &n_without_zero);
    for (guint i = 0; without_zero != NULL && i < n_without_zero; i++)
        self->tables[without_zero[i]].zero_is_missing = !self->tables[without_zero[i]].is_category;
    while (self->n_trees < g_variant_n_children(trees)) {
        g_autoptr(GVariant) stored = g_variant_get_child_value(trees, self->n_trees);

        if (self->trees == NULL ||
            !tutti_tree_from_variant(&self->trees[self->n_trees++], stored, self->tables,
                                     self->n_tables, n_classes))
            return FALSE;
        reach += largest_value(&self->trees[self->n_trees - 1]);
    }
    return reach <= TUTTI_MAX_TREE_SUM;
}
