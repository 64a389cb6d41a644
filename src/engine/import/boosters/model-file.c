#include "engine/import/boosters/model-file.h"

#include "engine/base/file.h"
#include "engine/base/limits.h"
#include "engine/base/variant.h"
#include "engine/import/boosters/parsers.h"
#include "engine/table/formats/format.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

TuttiModelFile *
tutti_model_file_new(const TuttiModelFile *fields)
{
    TuttiModelFile *self = g_atomic_rc_box_new(TuttiModelFile);

    *self = (TuttiModelFile){
        g_strdup(fields->path),     g_strdup(fields->name),     tutti_booster_ref(fields->booster),
        g_strdupv(fields->classes), g_strdupv(fields->columns), fields->is_optional,
        fields->is_held_out};
    return self;
}

static TuttiBooster *
parse(const char *id, const char *text, gsize size, const TuttiRun *run, GError **error)
{
    gsize skipped = size >= 3 && memcmp(text, BYTE_ORDER_MARK, 3) == 0 ? 3 : 0;
    g_autofree TuttiJson *document = NULL;

    if (g_str_equal(id, "lightgbm"))
        return tutti_lightgbm_read(text, size, run, error);
    document = g_str_equal(id, "xgboost-json")
                   ? tutti_json_parse(text + skipped, size - skipped, error)
                   : tutti_ubjson_parse(text, size, error);
    return document != NULL ? tutti_xgboost_read(document, run, error) : NULL;
}

static TuttiBooster *
read_booster(const TuttiFileFormat *format, const char *text, gsize size, const TuttiRun *run,
             GError **error)
{
    g_autoptr(TuttiBooster) booster = NULL;

    if (format->kind != TUTTI_FILE_MODEL) {
        tutti_fail(error, TUTTI_ERROR_INPUT,
                   _("It is in none of the forms that open: XGBoost’s JSON or UBJSON, or "
                     "LightGBM’s text. Save it with save_model(), in XGBoost under a name that "
                     "ends in .json."));
        return NULL;
    }
    booster = parse(format->id, text, size, run, error);
    if (booster == NULL || !tutti_booster_is_whole(booster)) {
        if (*error == NULL)
            tutti_fail(error, TUTTI_ERROR_INPUT, _("It is damaged or cut short. Save it again."));
        return NULL;
    }
    if (booster->nodes->len > booster->ends->len)
        return g_steal_pointer(&booster);
    tutti_fail(error, TUTTI_ERROR_INPUT,
               _("Its trees have no splits, so it gives every row the same answer."));
    return NULL;
}

TuttiModelFile *
tutti_model_file_read_bytes(const char *path, GBytes *bytes, const TuttiRun *run, GError **error)
{
    gsize size;
    const char *text = g_bytes_get_data(bytes, &size);
    const TuttiFileFormat *format = tutti_file_format_of_bytes(text, size);
    g_autoptr(GError) cause = NULL;
    g_autoptr(TuttiBooster) booster = NULL;
    g_autofree char *name = g_filename_display_basename(path);
    char *dot = strrchr(name, '.');

    if (format->kind == TUTTI_FILE_FOREIGN) {
        tutti_file_format_refuse(format, name, error);
        return NULL;
    }
    booster = read_booster(format, text, size, run, &cause);
    if (booster == NULL) {
        /* Translators: the second part is a whole sentence that says why. */
        g_set_error(error, cause->domain, cause->code, _("Could not open the model “%1$s”. %2$s"),
                    name, cause->message);
        return NULL;
    }
    if (dot != NULL && dot > name && g_ascii_isalpha(dot[1]))
        *dot = '\0';
    return tutti_model_file_new(&(TuttiModelFile){(char *)path, name, booster});
}

TuttiModelFile *
tutti_model_file_read(const char *path, const TuttiRun *run, GError **error)
{
    g_autoptr(GBytes) bytes = tutti_file_read(path, TUTTI_MAX_FILE_BYTES, run, error);

    return bytes != NULL ? tutti_model_file_read_bytes(path, bytes, run, error) : NULL;
}

guint
tutti_model_file_n_classes(const TuttiModelFile *self)
{
    return self->booster->objective->answers == TUTTI_ANSWERS_NUMBER
               ? 0
               : MAX(self->booster->n_scores, 2);
}

void
tutti_model_file_put_choices(const TuttiModelFile *self, GVariantBuilder *record)
{
    if (self->classes != NULL)
        g_variant_builder_add(record, "{sv}", "classes", g_variant_new("^as", self->classes));
    if (self->columns != NULL)
        g_variant_builder_add(record, "{sv}", "columns", g_variant_new("^as", self->columns));
    if (self->is_held_out)
        tutti_variant_put(record, "held-out", g_variant_new_boolean(TRUE));
}

TuttiModelFile *
tutti_model_file_read_choices(const TuttiModelFile *self, GVariant *record)
{
    g_auto(GStrv) classes = NULL, columns = NULL;
    gboolean is_held_out = FALSE;

    tutti_variant_read(record, "held-out", "b", &is_held_out);
    tutti_variant_read(record, "classes", "^as", &classes);
    tutti_variant_read(record, "columns", "^as", &columns);
    return tutti_model_file_new(&(TuttiModelFile){self->path, self->name, self->booster, classes,
                                                  columns, .is_held_out = is_held_out});
}

GVariant *
tutti_model_file_to_variant(const TuttiModelFile *self)
{
    GVariantBuilder record = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_VARDICT);
    g_autofree char *file = g_filename_display_basename(self->path);

    tutti_variant_put_string(&record, "file", file);
    tutti_variant_put_string(&record, "name", self->name);
    tutti_variant_put(&record, "booster", tutti_booster_to_variant(self->booster));
    tutti_model_file_put_choices(self, &record);
    return g_variant_builder_end(&record);
}

TuttiModelFile *
tutti_model_file_from_variant(GVariant *record, const char *folder, GError **error)
{
    g_autoptr(GVariant) stored = tutti_variant_get(record, "booster", "a{sv}");
    g_autoptr(TuttiBooster) booster = tutti_booster_from_variant(stored);
    g_autofree char *file = NULL, *name = NULL, *path = NULL;

    if (booster == NULL || !tutti_variant_read(record, "file", "s", &file) ||
        !tutti_variant_read(record, "name", "s", &name) || strchr(file, '/') != NULL)
        return tutti_variant_damaged(error, "model-files");
    path = g_build_filename(folder != NULL ? folder : "", file, NULL);
    return tutti_model_file_read_choices(&(TuttiModelFile){path, name, booster}, record);
}

TuttiModelFile *
tutti_model_file_ref(TuttiModelFile *self)
{
    return g_atomic_rc_box_acquire(self);
}

static void
model_file_clear(gpointer data)
{
    TuttiModelFile *self = data;

    g_free(self->path);
    g_free(self->name);
    tutti_booster_unref(self->booster);
    g_strfreev(self->classes);
    g_strfreev(self->columns);
}

void
tutti_model_file_unref(TuttiModelFile *self)
{
    g_atomic_rc_box_release_full(self, model_file_clear);
}
