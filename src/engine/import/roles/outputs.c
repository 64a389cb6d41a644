#include "engine/import/roles/outputs.h"

#include "engine/base/variant.h"

static const char *const role_ids[] = {
    [TUTTI_ROLE_IGNORED] = "ignore",        [TUTTI_ROLE_ID] = "id",
    [TUTTI_ROLE_TRUTH] = "truth",           [TUTTI_ROLE_FOLD] = "fold",
    [TUTTI_ROLE_PREDICTION] = "prediction", [TUTTI_ROLE_PROBABILITY] = "probability",
    [TUTTI_ROLE_CONFIDENCE] = "confidence", [TUTTI_ROLE_REPEAT] = "repeat",
    [TUTTI_ROLE_SPLIT] = "split",
};

const char *const tutti_conversion_ids[] = {"none", "sigmoid", "softmax", NULL};
const char *const tutti_sign_ids[] = {"none", "values", "errors", "name", "chosen", NULL};
const char *const tutti_match_ids[] = {"unknown", "first",    "id", "row-number",
                                       "columns", "position", NULL};

#define WHOLE_FILE ""

typedef struct {
    TuttiColumnRole role;
    TuttiFileReading reading; /* Only of WHOLE_FILE. */
} Entry;

const char *
tutti_role_id(TuttiRole role)
{
    return role_ids[role];
}

gboolean
tutti_role_from_id(const char *id, TuttiRole *role)
{
    for (guint i = 0; i < G_N_ELEMENTS(role_ids); i++) {
        if (g_ascii_strcasecmp(id, role_ids[i]) == 0) {
            *role = i;
            return TRUE;
        }
    }
    return FALSE;
}

static void
free_role(gpointer data)
{
    Entry *entry = data;

    g_free(entry->role.model);
    g_free(entry->role.class_name);
    g_strfreev(entry->reading.codes);
    g_free(entry->reading.runner_up);
    g_free(entry);
}

GHashTable *
tutti_roles_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_role);
}

static char *
dup_unless_blank(const char *text)
{
    g_autofree char *copy = text != NULL ? g_strstrip(g_strdup(text)) : NULL;

    return copy != NULL && *copy != '\0' ? g_steal_pointer(&copy) : NULL;
}

void
tutti_roles_set(GHashTable *roles, const char *column, TuttiRole role, const char *model,
                const char *class_name)
{
    TuttiColumnRole *entry = g_malloc0(sizeof(Entry));

    entry->role = role;
    entry->model = role >= TUTTI_ROLE_PREDICTION ? dup_unless_blank(model) : NULL;
    entry->class_name = role == TUTTI_ROLE_PROBABILITY ? dup_unless_blank(class_name) : NULL;
    g_hash_table_replace(roles, g_strdup(column), entry);
}

const TuttiFileReading *
tutti_roles_get_reading(GHashTable *roles)
{
    static const TuttiFileReading blank;
    const Entry *entry = g_hash_table_lookup(roles, WHOLE_FILE);

    return entry != NULL ? &entry->reading : &blank;
}

TuttiFileReading *
tutti_roles_edit_reading(GHashTable *roles)
{
    if (!g_hash_table_contains(roles, WHOLE_FILE))
        tutti_roles_set(roles, WHOLE_FILE, TUTTI_ROLE_IGNORED, NULL, NULL);
    return &((Entry *)g_hash_table_lookup(roles, WHOLE_FILE))->reading;
}

static void
put_reading(GVariantBuilder *record, const TuttiFileReading *reading)
{
    tutti_variant_put_string(record, "conversion", tutti_conversion_ids[reading->conversion]);
    tutti_variant_put_string(record, "sign", tutti_sign_ids[reading->sign]);
    tutti_variant_put_string(record, "runner-up", reading->runner_up);
    tutti_variant_put_string(record, "match", tutti_match_ids[reading->match]);
    if (reading->codes != NULL)
        tutti_variant_put(record, "codes", g_variant_new_strv((const char **)reading->codes, -1));
}

GVariant *
tutti_roles_to_variant(GHashTable *roles)
{
    g_autoptr(GList) columns = g_list_sort(g_hash_table_get_keys(roles), (GCompareFunc)g_strcmp0);
    GVariantBuilder all = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("aa{sv}"));

    for (GList *column = columns; column != NULL; column = column->next) {
        const TuttiColumnRole *role = g_hash_table_lookup(roles, column->data);
        GVariantBuilder record = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_VARDICT);

        tutti_variant_put_string(&record, "column", column->data);
        tutti_variant_put_string(&record, "role", tutti_role_id(role->role));
        tutti_variant_put_string(&record, "model", role->model);
        tutti_variant_put_string(&record, "class", role->class_name);
        if (g_str_equal(column->data, WHOLE_FILE))
            put_reading(&record, tutti_roles_get_reading(roles));
        g_variant_builder_add_value(&all, g_variant_builder_end(&record));
    }
    return g_variant_builder_end(&all);
}

static gboolean
read_reading(GVariant *record, TuttiFileReading *reading)
{
    int conversion = tutti_variant_read_id(record, "conversion", tutti_conversion_ids);
    int sign = tutti_variant_read_id(record, "sign", tutti_sign_ids),
        match = tutti_variant_read_id(record, "match", tutti_match_ids);

    *reading = (TuttiFileReading){MAX(conversion, 0), .sign = MAX(sign, 0), .match = MAX(match, 0)};
    tutti_variant_read(record, "runner-up", "s", &reading->runner_up);
    tutti_variant_read(record, "codes", "^as", &reading->codes);
    return conversion >= 0 && (reading->codes == NULL || g_strv_length(reading->codes) % 2 == 0);
}

GHashTable *
tutti_roles_from_variant(GVariant *variant, GError **error)
{
    g_autoptr(GHashTable) roles = tutti_roles_new();

    if (variant == NULL || !g_variant_is_of_type(variant, G_VARIANT_TYPE("aa{sv}")))
        return tutti_variant_damaged(error, "roles");
    for (gsize i = 0; i < g_variant_n_children(variant); i++) {
        g_autoptr(GVariant) record = g_variant_get_child_value(variant, i);
        g_autofree char *column = NULL, *id = NULL, *model = NULL, *class_name = NULL;
        TuttiRole role;

        if (!tutti_variant_read(record, "column", "s", &column) ||
            !tutti_variant_read(record, "role", "s", &id) || !tutti_role_from_id(id, &role))
            return tutti_variant_damaged(error, "roles");
        tutti_variant_read(record, "model", "s", &model);
        tutti_variant_read(record, "class", "s", &class_name);
        tutti_roles_set(roles, column, role, model, class_name);
        if (g_str_equal(column, WHOLE_FILE) &&
            !read_reading(record, tutti_roles_edit_reading(roles)))
            return tutti_variant_damaged(error, "roles");
    }
    return g_steal_pointer(&roles);
}

TuttiOutputs *
tutti_outputs_new(TuttiTable *table, GHashTable *roles)
{
    TuttiOutputs *self = g_atomic_rc_box_new0(TuttiOutputs);

    self->table = tutti_table_ref(table);
    self->roles = roles != NULL ? g_hash_table_ref(roles) : tutti_roles_new();
    return self;
}

TuttiOutputs *
tutti_outputs_ref(TuttiOutputs *self)
{
    return g_atomic_rc_box_acquire(self);
}

static void
clear_outputs(gpointer data)
{
    TuttiOutputs *self = data;

    tutti_table_unref(self->table);
    g_hash_table_unref(self->roles);
}

void
tutti_outputs_unref(TuttiOutputs *self)
{
    g_atomic_rc_box_release_full(self, clear_outputs);
}
