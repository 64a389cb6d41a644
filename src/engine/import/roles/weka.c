#include "engine/import/roles/weka.h"

gboolean
tutti_weka_wrote(const TuttiTable *table)
{
    return table->n_columns >= 3 && g_str_equal(table->columns[0].name, "inst#") &&
           g_str_equal(table->columns[1].name, "actual") &&
           g_str_equal(table->columns[2].name, "predicted");
}

const char *
tutti_weka_label(const char *text)
{
    const char *colon = text + strspn(text, "0123456789");

    if (colon == text || *colon != ':')
        return text;
    return g_str_equal(colon, ":?") ? NULL : colon + 1;
}

/* A class that is never true and never predicted is known only by its place. */
static char *
dup_class_at(const TuttiTable *table, guint place)
{
    g_autofree char *prefix = g_strdup_printf("%u:", place);

    for (guint i = 1; i <= 2; i++) {
        const TuttiColumn *column = &table->columns[i];

        for (guint level = 0; level < column->n_levels; level++)
            if (g_str_has_prefix(column->levels[level], prefix) &&
                tutti_weka_label(column->levels[level]) != NULL)
                return g_strdup(tutti_weka_label(column->levels[level]));
    }
    return g_strdup_printf("#%u", place);
}

void
tutti_weka_claim_columns(TuttiMapping *mapping)
{
    const TuttiTable *table = mapping->table;
    int confidence = tutti_table_find(table, "prediction");
    int first = tutti_table_find(table, "distribution");

    if (confidence >= 0 && !mapping->taken[confidence])
        tutti_mapping_assign(mapping, confidence, TUTTI_ROLE_CONFIDENCE, NULL, NULL);
    for (int i = first; first >= 0 && i < (int)table->n_columns; i++) {
        g_autofree char *class_name = NULL;

        if (i > first && table->columns[i].named)
            break;
        class_name = dup_class_at(table, i - first + 1);
        if (!mapping->taken[i])
            tutti_mapping_assign(mapping, i, TUTTI_ROLE_PROBABILITY, NULL, class_name);
    }
}
