#include "engine/project/migrate.h"

#include "engine/base/note.h"
#include "engine/base/variant.h"
#include "engine/project/migrate-trees.h"

/* Format 1 held notes in words, which named a file by its whole path where two shared a name. */
static GVariant *
migrate_notes(GVariant *sentences, GRegex *folders)
{
    GVariantBuilder notes = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a(sav)"));
    const char *sentence;
    GVariantIter iter;

    g_variant_iter_init(&iter, sentences);
    while (g_variant_iter_next(&iter, "&s", &sentence)) {
        g_autofree char *short_form =
            folders != NULL ? g_regex_replace_literal(folders, sentence, -1, 0, "", 0, NULL) : NULL;
        g_autoptr(TuttiNote) note = tutti_note_new(
            "verbatim", tutti_arg_text(short_form != NULL ? short_form : sentence), NULL);

        g_variant_builder_add_value(&notes, note);
    }
    return g_variant_builder_end(&notes);
}

/* Format 1 called a column that repeats the target switched off, and flagged it apart. */
static GVariant *
migrate_uses(GVariant *plan)
{
    g_autoptr(GPtrArray) uses = tutti_variant_dup_strings(plan, "uses");
    g_autofree guint8 *repeats = tutti_variant_dup_array(plan, "repeats-target", "y", uses->len);
    GVariantBuilder list = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_STRING_ARRAY);

    for (guint i = 0; i < uses->len; i++)
        g_variant_builder_add(&list, "s",
                              repeats != NULL && repeats[i] ? "target-again" : uses->pdata[i]);
    return g_variant_builder_end(&list);
}

static GVariant *migrate_record(GVariant *record, GRegex *folders);

static GVariant *
migrate_list(GVariant *records, GRegex *folders)
{
    GVariantBuilder list = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("aa{sv}"));

    for (gsize i = 0; i < g_variant_n_children(records); i++) {
        g_autoptr(GVariant) record = g_variant_get_child_value(records, i);

        g_variant_builder_add_value(&list, migrate_record(record, folders));
    }
    return g_variant_builder_end(&list);
}

/* Either `value` itself or a floating replacement. */
static GVariant *
migrate_value(GVariant *record, const char *key, GVariant *value, GRegex *folders)
{
    if (g_str_equal(key, "notes") && g_variant_is_of_type(value, G_VARIANT_TYPE_STRING_ARRAY))
        return migrate_notes(value, folders);
    if (g_str_equal(key, "uses"))
        return migrate_uses(record);
    if (g_str_equal(key, "model") && g_variant_is_of_type(value, G_VARIANT_TYPE_VARDICT))
        return tutti_migrate_boosted_trees(value);
    if (g_variant_is_of_type(value, G_VARIANT_TYPE_VARDICT))
        return migrate_record(value, folders);
    if (g_variant_is_of_type(value, G_VARIANT_TYPE("aa{sv}")))
        return migrate_list(value, folders);
    return value;
}

static GVariant *
migrate_record(GVariant *record, GRegex *folders)
{
    GVariantBuilder migrated = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_VARDICT);
    GVariantIter iter;
    const char *key;
    GVariant *value;

    g_variant_iter_init(&iter, record);
    while (g_variant_iter_loop(&iter, "{&sv}", &key, &value)) {
        tutti_variant_put(&migrated, key, migrate_value(record, key, value, folders));
        /* Format 1 kept no predictions for Apply. */
        if (g_str_equal(key, "outputs"))
            tutti_variant_put(&migrated, "new-outputs",
                              g_variant_new_array(G_VARIANT_TYPE_VARDICT, NULL, 0));
    }
    return g_variant_builder_end(&migrated);
}

/* Matches all but the last folder in the path of any file of outputs. NULL where there are none. */
static GRegex *
folders_regex_new(GVariant *record)
{
    g_autoptr(GVariant) analysis = tutti_variant_get(record, "analysis", "a{sv}");
    g_autoptr(GVariant) settings = tutti_variant_get(analysis, "settings", "a{sv}");
    g_autoptr(GVariant) files = tutti_variant_get(settings, "outputs", "aa{sv}");
    g_autoptr(GString) pattern = g_string_new(NULL);

    for (gsize i = 0; files != NULL && i < g_variant_n_children(files); i++) {
        g_autoptr(GVariant) file = g_variant_get_child_value(files, i);
        g_autoptr(GVariant) table = tutti_variant_get(file, "table", "a{sv}");
        g_autofree char *path = NULL;

        if (!tutti_variant_read(table, "path", "^ay", &path))
            continue;

        g_autofree char *shown = g_filename_display_name(path);
        g_autofree char *parent = g_path_get_dirname(shown), *above = g_path_get_dirname(parent);
        g_autofree char *escaped = g_regex_escape_string(above, -1);

        if (strlen(above) > 1)
            g_string_append_printf(pattern, "%s(?<![^“ ])%s/", pattern->len > 0 ? "|" : "",
                                   escaped);
    }
    return pattern->len > 0 ? g_regex_new(pattern->str, 0, 0, NULL) : NULL;
}

GVariant *
tutti_project_migrate(GVariant *record, guint format)
{
    g_autoptr(GRegex) folders = NULL;

    if (format > 1)
        return g_variant_ref(record);
    folders = folders_regex_new(record);
    return g_variant_ref_sink(migrate_record(record, folders));
}
