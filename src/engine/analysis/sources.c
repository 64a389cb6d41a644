#include "engine/analysis/sources.h"

GPtrArray *
tutti_settings_list_tables(const TuttiSettings *self)
{
    TuttiTable *const single[] = {self->data, self->test, self->new_rows};
    GPtrArray *tables = g_ptr_array_new();

    for (guint i = 0; i < G_N_ELEMENTS(single); i++)
        if (single[i] != NULL)
            g_ptr_array_add(tables, single[i]);
    for (guint i = 0; i < self->outputs->len; i++)
        g_ptr_array_add(tables, ((TuttiOutputs *)self->outputs->pdata[i])->table);
    for (guint i = 0; i < self->new_outputs->len; i++)
        g_ptr_array_add(tables, ((TuttiOutputs *)self->new_outputs->pdata[i])->table);
    return tables;
}
