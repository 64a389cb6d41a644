#include "engine/learners/generated/features.h"

#include "engine/base/variant.h"
#include "engine/tree/sort.h"

#include <math.h>

#define MOST_STORED 1000

double
tutti_formula_apply(const TuttiFormula *self, const TuttiDataset *dataset, gsize row)
{
    double a = self->first_scale * dataset->features[self->first].numbers[row];
    double b = self->second_scale * dataset->features[self->second].numbers[row];
    double value = self->kind == TUTTI_OPERATOR_RATIO     ? a / b
                   : self->kind == TUTTI_OPERATOR_PRODUCT ? a * b
                                                          : a + b;

    return isinf(value) ? copysign(G_MAXDOUBLE, value) : value;
}

TuttiCoding
tutti_coding_of_numbers(guint feature, double *values, gsize n_values, guint n_ranges)
{
    double *knots = g_new(double, n_ranges);
    gsize n_known = 0;
    guint n_knots = 0;

    for (gsize i = 0; i < n_values; i++) {
        values[n_known] = values[i];
        n_known += !isnan(values[i]);
    }
    tutti_sort_values(values, n_known);
    for (gsize i = 1; n_known > 0 && i < n_ranges; i++) {
        knots[n_knots] = values[i * (n_known - 1) / n_ranges];
        n_knots += n_knots == 0 || knots[n_knots] > knots[n_knots - 1];
    }
    return (TuttiCoding){feature, n_knots + 2, knots};
}

TuttiCoding
tutti_coding_copy(const TuttiCoding *self)
{
    TuttiCoding copy = *self;

    if (self->knots != NULL) {
        copy.knots = g_new(double, self->n_codes - 1);
        memcpy(copy.knots, self->knots, (self->n_codes - 2) * sizeof *self->knots);
    }
    return copy;
}

guint
tutti_coding_rank(const TuttiCoding *self, double value)
{
    guint below = 0;

    for (guint count = self->n_codes - 1; count > 1; count -= count / 2)
        below += self->knots[below + count / 2 - 1] < value ? count / 2 : 0;
    return isnan(value) ? 0 : below + 1;
}

guint
tutti_coding_apply(const TuttiCoding *self, const TuttiDataset *dataset, gsize row)
{
    const TuttiFeature *feature = &dataset->features[self->feature];

    if (self->knots != NULL)
        return tutti_coding_rank(self, feature->numbers[row]);
    return feature->codes[row] + 1U < self->n_codes ? feature->codes[row] + 1U : 0;
}

void
tutti_coding_clear(TuttiCoding *self)
{
    g_clear_pointer(&self->knots, g_free);
}

gsize
tutti_statistic_n_cells(const TuttiStatistic *self)
{
    return (gsize)self->codings[0].n_codes * self->codings[1].n_codes;
}

static double
look_up(const TuttiStatistic *self, const TuttiDataset *dataset, gsize row)
{
    return self->cells[tutti_coding_apply(&self->codings[0], dataset, row) *
                           (gsize)self->codings[1].n_codes +
                       tutti_coding_apply(&self->codings[1], dataset, row)];
}

static void
statistic_clear(gpointer data)
{
    TuttiStatistic *self = data;

    tutti_coding_clear(&self->codings[0]);
    tutti_coding_clear(&self->codings[1]);
    g_free(self->cells);
}

TuttiGenerated
tutti_generated_new(void)
{
    TuttiGenerated self = {g_array_new(FALSE, FALSE, sizeof(TuttiFormula)),
                           g_array_new(FALSE, TRUE, sizeof(TuttiStatistic))};

    g_array_set_clear_func(self.statistics, statistic_clear);
    return self;
}

void
tutti_generated_clear(TuttiGenerated *self)
{
    g_array_unref(self->formulas);
    g_array_unref(self->statistics);
}

guint
tutti_generated_count(const TuttiGenerated *self)
{
    return self->formulas->len + self->statistics->len;
}

gsize
tutti_generated_count_bytes(const TuttiGenerated *self)
{
    gsize n_cells = 0;

    for (guint i = 0; i < self->statistics->len; i++)
        n_cells += tutti_statistic_n_cells(&g_array_index(self->statistics, TuttiStatistic, i));
    return n_cells * sizeof(float);
}

TuttiDataset *
tutti_generated_widen(const TuttiGenerated *self, const TuttiDataset *dataset, TuttiRows rows,
                      gsize first)
{
    guint n_own = dataset->n_features, n_formulas = self->formulas->len;
    TuttiDataset *wide = tutti_dataset_new_empty(tutti_rows_at(rows, rows.n - 1) + 1 - first,
                                                 n_own + tutti_generated_count(self),
                                                 first == 0 ? dataset->target : NULL);

    for (guint j = 0; j < n_own; j++) {
        const TuttiFeature *own = &dataset->features[j];

        wide->features[j] =
            (TuttiFeature){NULL, own->numbers != NULL ? own->numbers + first : NULL,
                           own->codes != NULL ? own->codes + first : NULL, own->n_levels};
    }
    for (guint j = 0; j < tutti_generated_count(self); j++) {
        double *column = tutti_dataset_keep(wide, g_new0(double, wide->n_rows));

        wide->features[n_own + j].numbers = column;
        for (gsize i = 0; i < rows.n; i++) {
            gsize row = tutti_rows_at(rows, i);

            column[row - first] =
                j < n_formulas
                    ? tutti_formula_apply(&g_array_index(self->formulas, TuttiFormula, j), dataset,
                                          row)
                    : look_up(&g_array_index(self->statistics, TuttiStatistic, j - n_formulas),
                              dataset, row);
        }
    }
    return wide;
}

void
tutti_generated_store(const TuttiGenerated *self, GVariantBuilder *record)
{
    GVariantBuilder formulas = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a(uuudd)"));
    GVariantBuilder statistics = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("aa{sv}"));

    for (guint i = 0; i < self->formulas->len; i++) {
        const TuttiFormula *formula = &g_array_index(self->formulas, TuttiFormula, i);

        g_variant_builder_add(&formulas, "(uuudd)", formula->kind, formula->first, formula->second,
                              formula->first_scale, formula->second_scale);
    }
    for (guint i = 0; i < self->statistics->len; i++) {
        const TuttiStatistic *statistic = &g_array_index(self->statistics, TuttiStatistic, i);

        g_variant_builder_open(&statistics, G_VARIANT_TYPE_VARDICT);
        for (guint side = 0; side < 2; side++) {
            const TuttiCoding *coding = &statistic->codings[side];
            GVariantBuilder own = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_VARDICT);

            tutti_variant_put(&own, "feature", g_variant_new_uint32(coding->feature));
            tutti_variant_put(&own, "codes", g_variant_new_uint32(coding->n_codes));
            if (coding->knots != NULL)
                tutti_variant_put_array(&own, "knots", "d", coding->knots, coding->n_codes - 2);
            tutti_variant_put(&statistics, side == 0 ? "first" : "second",
                              g_variant_builder_end(&own));
        }
        tutti_variant_lend_array(&statistics, "cells", "u", statistic->cells,
                                 tutti_statistic_n_cells(statistic));
        g_variant_builder_close(&statistics);
    }
    tutti_variant_put(record, "formulas", g_variant_builder_end(&formulas));
    tutti_variant_put(record, "statistics", g_variant_builder_end(&statistics));
}

static gboolean
is_number(const TuttiSchema *schema, guint feature)
{
    return feature < schema->n_features && !schema->features[feature].is_category;
}

static gboolean
restore_coding(TuttiCoding *self, GVariant *statistic, const char *key, const TuttiSchema *schema)
{
    g_autoptr(GVariant) record = tutti_variant_get(statistic, key, "a{sv}");

    if (!tutti_variant_read(record, "feature", "u", &self->feature) ||
        !tutti_variant_read(record, "codes", "u", &self->n_codes) ||
        self->feature >= schema->n_features)
        return FALSE;
    if (!is_number(schema, self->feature))
        return self->n_codes > 0;
    if (self->n_codes >= 2)
        self->knots = tutti_variant_dup_bounded(record, "knots", self->n_codes - 2, G_MAXDOUBLE);
    return self->knots != NULL;
}

gboolean
tutti_generated_restore(TuttiGenerated *self, GVariant *record, const TuttiSchema *schema)
{
    g_autoptr(GVariant) formulas = tutti_variant_get(record, "formulas", "a(uuudd)");
    g_autoptr(GVariant) statistics = tutti_variant_get(record, "statistics", "aa{sv}");

    if (formulas == NULL || statistics == NULL ||
        g_variant_n_children(formulas) + g_variant_n_children(statistics) > MOST_STORED)
        return FALSE;
    for (gsize i = 0; i < g_variant_n_children(formulas); i++) {
        TuttiFormula formula;

        g_variant_get_child(formulas, i, "(uuudd)", &formula.kind, &formula.first, &formula.second,
                            &formula.first_scale, &formula.second_scale);
        if (formula.kind >= TUTTI_N_OPERATORS || !is_number(schema, formula.first) ||
            !is_number(schema, formula.second))
            return FALSE;
        g_array_append_val(self->formulas, formula);
    }
    g_array_set_size(self->statistics, g_variant_n_children(statistics));
    for (guint i = 0; i < self->statistics->len; i++) {
        g_autoptr(GVariant) stored = g_variant_get_child_value(statistics, i);
        TuttiStatistic *statistic = &g_array_index(self->statistics, TuttiStatistic, i);

        if (!restore_coding(&statistic->codings[0], stored, "first", schema) ||
            !restore_coding(&statistic->codings[1], stored, "second", schema))
            return FALSE;
        statistic->cells =
            tutti_variant_dup_array(stored, "cells", "u", tutti_statistic_n_cells(statistic));
        if (statistic->cells == NULL)
            return FALSE;
    }
    return TRUE;
}
