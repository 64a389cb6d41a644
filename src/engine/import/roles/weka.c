#include "engine/import/roles/weka.h"

gboolean
tutti_weka_wrote(const TuttiTable *table)
{
    return table->n_columns >= 3 && g_str_equal(table->columns[0].name, "inst#") &&
           g_str_equal(table->columns[1].name, "actual") &&
           g_str_equal(table->columns[2].name, "predicted");
}

char *
tutti_weka_dup_label(const char *text)
{
    const char *number = text + (*text == '\''), *colon = number + strspn(number, "0123456789");
    const char *start = colon + 1;
    gboolean is_quoted;

    if (colon == number || *colon != ':')
        return g_strdup(text);
    if (g_str_equal(start, "?"))
        return NULL;
    is_quoted =
        (*start == '\'' || number > text) && strlen(start) > 1 && g_str_has_suffix(start, "'");
    start += is_quoted && number == text;
    return g_strndup(start, strlen(start) - is_quoted);
}

/* A class that is never true and never predicted is known only by its place. */
static char *
dup_class_at(const TuttiTable *table, guint place)
{
    g_autofree char *prefix = g_strdup_printf("%u:", place);

    for (guint i = 1; i <= 2; i++) {
        const TuttiColumn *column = &table->columns[i];

        for (guint level = 0; level < column->n_levels; level++)
            if (g_str_has_prefix(column->levels[level] + (*column->levels[level] == '\''),
                                 prefix) &&
                !g_str_has_suffix(column->levels[level], ":?"))
                return tutti_weka_dup_label(column->levels[level]);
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
