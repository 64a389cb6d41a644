#include "engine/base/variant.h"
#include "engine/table/read.h"

static const char *const date_order_ids[] = {"guess", "day-first", "month-first", "year-first"};

void
tutti_read_options_set_type(TuttiReadOptions *self, const char *column, TuttiColumnType type)
{
    if (self->column_types == NULL)
        self->column_types = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_hash_table_insert(self->column_types, g_strdup(column), GINT_TO_POINTER(type));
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
    copy->column_types = NULL;
    if (self != NULL && self->column_types != NULL)
        g_hash_table_foreach(self->column_types, copy_type, copy);
}

void
tutti_read_options_clear(TuttiReadOptions *self)
{
    g_free(self->encoding);
    g_clear_pointer(&self->column_types, g_hash_table_unref);
    *self = (TuttiReadOptions){0};
}

static void
store_type(gpointer column, gpointer type, gpointer types)
{
    g_autofree char *name = g_utf8_make_valid(column, -1);

    g_variant_builder_add(types, "{ss}", name, tutti_column_type_id(GPOINTER_TO_INT(type)));
}

GVariant *
tutti_read_options_to_variant(const TuttiReadOptions *self)
{
    GVariantBuilder record = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_VARDICT);
    GVariantBuilder types;

    g_variant_builder_init(&types, G_VARIANT_TYPE("a{ss}"));
    if (self->column_types != NULL)
        g_hash_table_foreach(self->column_types, store_type, &types);
    tutti_variant_put(&record, "column-types", g_variant_builder_end(&types));
    tutti_variant_put_string(&record, "encoding", self->encoding);
    tutti_variant_put(&record, "separator", g_variant_new_byte(self->separator));
    tutti_variant_put(&record, "decimal-mark", g_variant_new_byte(self->decimal_mark));
    tutti_variant_put(&record, "header-line", g_variant_new_int32(self->header_line));
    tutti_variant_put_string(&record, "date-order", date_order_ids[self->date_order]);
    return g_variant_builder_end(&record);
}

void
tutti_read_options_from_variant(GVariant *variant, TuttiReadOptions *options)
{
    g_autoptr(GVariant) types = tutti_variant_get(variant, "column-types", "a{ss}");
    g_autofree char *date_order = NULL;

    *options = (TuttiReadOptions){0};
    tutti_variant_read(variant, "encoding", "s", &options->encoding);
    tutti_variant_read(variant, "separator", "y", &options->separator);
    tutti_variant_read(variant, "decimal-mark", "y", &options->decimal_mark);
    tutti_variant_read(variant, "header-line", "i", &options->header_line);
    tutti_variant_read(variant, "date-order", "s", &date_order);
    for (guint i = 0; i < G_N_ELEMENTS(date_order_ids); i++)
        if (g_strcmp0(date_order, date_order_ids[i]) == 0)
            options->date_order = i;
    for (gsize i = 0; types != NULL && i < g_variant_n_children(types); i++) {
        g_autofree char *column = NULL;
        g_autofree char *id = NULL;
        TuttiColumnType type;

        g_variant_get_child(types, i, "{ss}", &column, &id);
        if (tutti_column_type_from_id(id, &type))
            tutti_read_options_set_type(options, column, type);
    }
}
