#include "app/core/preferences.h"

#include "config.h"

#define MAX_RECENT 5

/* The schema lies beside the program in a build folder and under any prefix. */
static GSettingsSchema *
find_schema(void)
{
    static const char *const places[] = {"../../data", "../share/glib-2.0/schemas"};
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = g_path_get_dirname(program != NULL ? program : ".");
    GSettingsSchemaSource *system = g_settings_schema_source_get_default();

    for (guint i = 0; i < G_N_ELEMENTS(places); i++) {
        g_autofree char *place = g_build_filename(folder, places[i], NULL);
        g_autoptr(GSettingsSchemaSource) source =
            g_settings_schema_source_new_from_directory(place, NULL, TRUE, NULL);
        GSettingsSchema *schema =
            source != NULL ? g_settings_schema_source_lookup(source, TUTTI_APP_ID, FALSE) : NULL;

        if (schema != NULL)
            return schema;
    }
    return system != NULL ? g_settings_schema_source_lookup(system, TUTTI_APP_ID, TRUE) : NULL;
}

GSettings *
tutti_preferences(void)
{
    static GSettings *settings;

    if (settings == NULL) {
        g_autoptr(GSettingsSchema) schema = find_schema();

        if (schema == NULL)
            g_error("The settings schema %s is not installed", TUTTI_APP_ID);
        settings = g_settings_new_full(schema, NULL, NULL);
    }
    return settings;
}

GPtrArray *
tutti_recent_list(void)
{
    g_autoptr(GVariant) stored = g_settings_get_value(tutti_preferences(), "recent-files");
    GPtrArray *list = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);

    for (gsize i = 0; i < g_variant_n_children(stored); i++) {
        g_autoptr(GVariant) paths = g_variant_get_child_value(stored, i);

        if (g_variant_n_children(paths) > 0)
            g_ptr_array_add(list, g_variant_dup_bytestring_array(paths, NULL));
    }
    return list;
}

void
tutti_recent_add(const char *const *paths)
{
    g_autoptr(GPtrArray) earlier = tutti_recent_list();
    GVariantBuilder list;
    guint n_kept = 1;

    g_variant_builder_init(&list, G_VARIANT_TYPE("aaay"));
    g_variant_builder_add(&list, "^aay", paths);
    for (guint i = 0; i < earlier->len && n_kept < MAX_RECENT; i++) {
        if (!g_strv_equal(earlier->pdata[i], paths)) {
            g_variant_builder_add(&list, "^aay", earlier->pdata[i]);
            n_kept++;
        }
    }
    g_settings_set_value(tutti_preferences(), "recent-files", g_variant_builder_end(&list));
}

void
tutti_recent_clear(void)
{
    g_settings_reset(tutti_preferences(), "recent-files");
}
