#include "engine/table/read.h"

void
tutti_read_options_set_type(TuttiReadOptions *self, const char *column, TuttiColumnType type)
{
    if (self->column_types == NULL)
        self->column_types = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_hash_table_insert(self->column_types, g_strdup(column), GINT_TO_POINTER(type));
}

void
tutti_read_options_set_codes(TuttiReadOptions *self, const char *column, const char *codes)
{
    if (self->missing_codes == NULL)
        self->missing_codes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_hash_table_insert(self->missing_codes, g_strdup(column), g_strdup(codes));
}

static void
copy_codes(gpointer column, gpointer codes, gpointer copy)
{
    tutti_read_options_set_codes(copy, column, codes);
}

static void
copy_type(gpointer column, gpointer type, gpointer copy)
{
    tutti_read_options_set_type(copy, column, GPOINTER_TO_INT(type));
}

void
tutti_read_options_copy(const TuttiReadOptions *self, TuttiReadOptions *copy)
{
    *copy = self != NULL ? *self : (TuttiReadOptions){0};
    copy->encoding = g_strdup(copy->encoding);
    copy->sheet = g_strdup(copy->sheet);
    copy->kept_lines = g_strdup(copy->kept_lines);
    copy->column_types = copy->missing_codes = NULL;
    if (self != NULL && self->missing_codes != NULL)
        g_hash_table_foreach(self->missing_codes, copy_codes, copy);
    if (self != NULL && self->column_types != NULL)
        g_hash_table_foreach(self->column_types, copy_type, copy);
}

void
tutti_read_options_clear(TuttiReadOptions *self)
{
    g_free(self->encoding);
    g_free(self->sheet);
    g_clear_pointer(&self->column_types, g_hash_table_unref);
    g_free(self->kept_lines);
    g_clear_pointer(&self->missing_codes, g_hash_table_unref);
    *self = (TuttiReadOptions){0};
}
