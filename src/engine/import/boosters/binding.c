#include "engine/import/boosters/binding.h"

#include "engine/base/error.h"
#include "engine/import/boosters/classes.h"
#include "engine/import/boosters/columns.h"
#include "engine/import/boosters/question.h"
#include "engine/import/boosters/trees.h"
#include "engine/table/label.h"

#include <glib/gi18n-lib.h>

/* Enough to judge a reading by. */
#define TRIED_TREES 128
#define TRIED_ROWS 20000
/* See tutti_trial_misfit(). */
#define MOST_MISFIT 0.04
#define CLEARLY_LESS 0.005
#define MOST_LISTED 8

typedef struct {
    const TuttiModelFile *file;
    TuttiTable *table;
    TuttiTarget *target;
    int target_column;
    GPtrArray *notes;
} Request;

/* The first of the names that are not NULL. */
static char *
dup_list(char **names, guint n_names)
{
    GString *list = g_string_new(NULL);

    for (guint i = 0, n_listed = 0; i < n_names && n_listed <= MOST_LISTED; i++)
        if (names[i] != NULL)
            g_string_append_printf(list, list->len > 0 ? ", %s" : "%s",
                                   n_listed++ < MOST_LISTED ? names[i] : "…");
    return g_string_free(list, FALSE);
}

static gboolean
check_task(const Request *self, GError **error)
{
    const TuttiTarget *target = self->target;
    guint n_classes = tutti_model_file_n_classes(self->file);

    if (target->n_classes == 0 && self->file->booster->objective->answers == TUTTI_ANSWERS_CLASSES)
        return tutti_fail(error, TUTTI_ERROR_INPUT,
                          _("It predicts classes, but “%s” is taken as numbers."), target->name);
    if (target->n_classes > 0 && n_classes == 0)
        return tutti_fail(error, TUTTI_ERROR_INPUT,
                          _("It predicts numbers, but “%s” is taken as classes."), target->name);
    return target->n_classes == 0 || target->n_classes == n_classes ||
           tutti_fail(error, TUTTI_ERROR_INPUT,
                      _("It tells %1$u classes apart, but “%2$s” has %3$u."), n_classes,
                      target->name, target->n_classes);
}

/* A feature that no tree asks about changes no prediction, so it may be absent. */
static gboolean
check_columns(const Request *self, const int *columns, GError **error)
{
    const TuttiBooster *booster = self->file->booster;
    g_autofree char **absent = g_new0(char *, booster->n_features), *list = NULL;
    gboolean is_needed = FALSE;

    for (guint i = 0; i < booster->n_features; i++) {
        if (columns[i] >= 0 && columns[i] == self->target_column)
            return tutti_fail(error, TUTTI_ERROR_INPUT,
                              _("It learns from “%s”, so that cannot be the target. Choose the "
                                "column that it predicts."),
                              self->target->name);
        if (columns[i] < 0)
            absent[i] = (char *)tutti_model_file_feature_name(self->file, i);
        is_needed |= columns[i] < 0 && booster->features[i].is_used;
    }
    list = dup_list(absent, booster->n_features);
    if (*list != '\0')
        tutti_note(self->notes, "model-features-unused", tutti_arg_text(list), NULL);
    return !is_needed ||
           tutti_fail(error, TUTTI_ERROR_INPUT, _("It learns from columns that %1$s lacks: %2$s."),
                      self->table->name, list);
}

/* Of the booster's `feature`, or of all for -1, as the map now reads them. Infinite, with `error`
 * set, where they cannot be read so. */
static double
measure_misfit(const Request *self, TuttiFeatureMap *map, int feature, GError **error)
{
    g_auto(TuttiEnsemble) ensemble = {0};
    g_autoptr(TuttiDataset) dataset = NULL;
    int place = 0;

    if (!tutti_feature_map_build(map, self->target->class_names, error) ||
        !tutti_booster_build_trees(map, TRIED_TREES, &ensemble, error))
        return INFINITY;
    dataset = tutti_dataset_new_matched(map->schema, self->table, self->target, NULL, error);
    if (dataset == NULL)
        return INFINITY;
    while (feature >= 0 && (int)map->features[place] != feature)
        place++;
    return tutti_trial_misfit(&(TuttiTrial){map->booster, &ensemble, dataset, 1},
                              feature >= 0 ? place : -1);
}

/* The trees' cover shows how a feature's values were spread in training. */
static void
choose_readings(const Request *self, TuttiFeatureMap *map)
{
    for (int i = 0; i < (int)map->booster->n_features; i++) {
        TuttiFeatureReading first = map->readings[i];
        TuttiFeatureReading other = tutti_feature_map_other_reading(map, i);
        double misfit;

        if (other == first)
            continue;
        misfit = measure_misfit(self, map, i, NULL);
        map->readings[i] = other;
        if (!(measure_misfit(self, map, i, NULL) < misfit - CLEARLY_LESS))
            map->readings[i] = first;
    }
}

static gboolean
check_readings(const Request *self, TuttiFeatureMap *map, GError **error)
{
    for (int i = 0; i < (int)map->booster->n_features; i++) {
        const char *name = map->columns[i] >= 0 ? self->table->columns[map->columns[i]].name : NULL;
        double misfit;

        if (map->booster->features[i].flags & TUTTI_SPLIT_ZERO_IS_MISSING)
            tutti_note(self->notes, "model-zeros-missing", NULL);
        if (map->readings[i] == TUTTI_READ_GAPS)
            tutti_note(self->notes, "model-codes-missing", tutti_arg_text(name), NULL);
        if (map->readings[i] != TUTTI_READ_SORTED_ORDER)
            continue;
        misfit = measure_misfit(self, map, i, error);
        if (misfit == INFINITY)
            return FALSE;
        if (misfit > MOST_MISFIT)
            return tutti_fail(error, TUTTI_ERROR_INPUT,
                              _("It does not name the categories of “%s”, and in sorted order they "
                                "do not fit its trees. Put the codes that it was trained on in "
                                "that column."),
                              name);
        tutti_note(self->notes, "model-categories-sorted", tutti_arg_text(name), NULL);
    }
    return TRUE;
}

static gboolean
take_given_classes(const Request *self, guint *classes, GError **error)
{
    char **given = self->file->classes, **names = self->target->class_names;
    guint n = self->target->n_classes, n_found = 0;
    g_autofree guint8 *is_taken = g_new0(guint8, n);
    g_autofree char *list = dup_list(names, n);

    for (; n_found < n && given[n_found] != NULL; n_found++) {
        int found = tutti_label_find((const char *const *)names, n, given[n_found]);

        if (found < 0 || is_taken[found]++)
            break;
        classes[n_found] = found;
    }
    return (n_found == n && given[n] == NULL) ||
           tutti_fail(error, TUTTI_ERROR_USAGE, _("Name each of these classes once: %s."), list);
}

/* `is_sure` is cleared where the classes are a guess, or the model does not predict the target. */
static gboolean
find_classes(const Request *self, TuttiBinding *binding, gboolean must_predict, gboolean *is_sure,
             GError **error)
{
    guint n_classes = self->target->n_classes;
    gboolean is_open =
        n_classes > 0 && self->file->classes == NULL && !tutti_classes_are_codes(self->target);
    g_autoptr(TuttiDataset) dataset = NULL;
    g_auto(TuttiReplay) replay = {0};

    binding->classes = g_new0(guint, n_classes + 2);
    for (guint k = 0; k < n_classes; k++)
        binding->classes[k] = k;
    if (n_classes > 0 && self->file->classes != NULL &&
        !take_given_classes(self, binding->classes, error))
        return FALSE;
    if (!is_open && !must_predict)
        return TRUE;
    dataset = tutti_dataset_new_matched(binding->schema, self->table, self->target, NULL, error);
    if (dataset == NULL)
        return FALSE;
    replay = tutti_replay_begin(&(TuttiTrial){self->file->booster, &binding->ensemble, dataset},
                                TRIED_ROWS);
    tutti_replay_finish(&replay);
    *is_sure = (!is_open || tutti_replay_find_classes(&replay, binding->classes)) &&
               (!must_predict || tutti_replay_beats_baseline(&replay, binding->classes));
    return TRUE;
}

static TuttiModelFile *
decide(const Request *self, const int *columns, const guint *classes)
{
    guint n_features = self->file->booster->n_features, n_classes = self->target->n_classes;
    g_autofree char **column_names = g_new0(char *, n_features + 1);
    g_autofree char **class_names = g_new0(char *, n_classes + 1);
    TuttiModelFile fields = *self->file;

    for (guint i = 0; columns != NULL && i < n_features; i++)
        column_names[i] = self->table->columns[columns[i]].name;
    for (guint k = 0; classes != NULL && k < n_classes; k++)
        class_names[k] = self->target->class_names[classes[k]];
    fields.columns = columns != NULL ? column_names : fields.columns;
    fields.classes = class_names[0] != NULL ? class_names : fields.classes;
    return tutti_model_file_new(&fields);
}

/* Columns that are only a guess must fit the trees and predict the target, or `is_sure` is cleared.
 */
static gboolean
bind_columns(const Request *self, const int *columns, gboolean are_guessed, TuttiBinding *binding,
             gboolean *is_sure, GError **error)
{
    g_auto(TuttiFeatureMap) map = {0};

    if (!tutti_feature_map_init(&map, self->file->booster, self->table, columns, error))
        return FALSE;
    choose_readings(self, &map);
    *is_sure = !are_guessed || measure_misfit(self, &map, -1, NULL) <= MOST_MISFIT;
    if (!*is_sure)
        return TRUE;
    if (!check_readings(self, &map, error) ||
        !tutti_feature_map_build(&map, self->target->class_names, error) ||
        !tutti_booster_build_trees(&map, G_MAXUINT, &binding->ensemble, error))
        return FALSE;
    binding->schema = tutti_schema_ref(map.schema);
    if (!find_classes(self, binding, are_guessed, is_sure, error))
        return FALSE;
    binding->decided = decide(self, are_guessed ? columns : NULL, binding->classes);
    return TRUE;
}

static gboolean
bind_by_order(const Request *self, TuttiBinding *binding, GError **error)
{
    g_autoptr(GPtrArray) sets = tutti_table_list_feature_sets(self->table, self->target_column);
    const GArray *all = sets->pdata[0], *nearest = all;
    guint n_features = self->file->booster->n_features;
    g_autofree char **options = g_new0(char *, all->len + 1), *list = NULL;
    g_autoptr(TuttiModelFile) guess = NULL;
    gboolean is_sure = FALSE;

    if (self->file->columns != NULL || all->len < n_features)
        return tutti_fail(error, TUTTI_ERROR_INPUT,
                          _("It needs a column for each of its features, and has %u of them."),
                          n_features);
    for (guint i = 0; i < sets->len && !is_sure; i++) {
        const GArray *set = sets->pdata[i];

        tutti_binding_clear(binding);
        g_ptr_array_set_size(self->notes, 0);
        if (set->len >= n_features && set->len < nearest->len)
            nearest = set;
        is_sure = set->len == n_features &&
                  bind_columns(self, (int *)set->data, TRUE, binding, &is_sure, NULL) && is_sure;
    }
    if (is_sure) {
        list = dup_list(binding->decided->columns, n_features);
        tutti_note(self->notes, "model-features-by-order", tutti_arg_text(list), NULL);
        return TRUE;
    }
    for (guint i = 0; i < all->len; i++)
        options[i] = self->table->columns[g_array_index(all, int, i)].name;
    guess = decide(self, (int *)nearest->data, NULL);
    return tutti_ask_about_model(error, TUTTI_ASK_COLUMNS, guess, options);
}

static gboolean
bind(const Request *self, TuttiBinding *binding, GError **error)
{
    g_autofree int *columns = tutti_model_file_find_columns(self->file, self->table);
    gboolean is_sure;

    if (columns == NULL)
        return check_task(self, error) && bind_by_order(self, binding, error);
    return check_columns(self, columns, error) && check_task(self, error) &&
           bind_columns(self, columns, FALSE, binding, &is_sure, error) &&
           (is_sure || tutti_ask_about_model(error, TUTTI_ASK_CLASSES, binding->decided,
                                             self->target->class_names));
}

gboolean
tutti_model_file_bind(const TuttiModelFile *file, TuttiTable *table, TuttiTarget *target,
                      int target_column, TuttiBinding *binding, GPtrArray *notes, GError **error)
{
    g_autoptr(GPtrArray) own = tutti_notes_new();
    g_autoptr(GError) cause = NULL;
    g_autofree char *list = NULL;

    if (!bind(&(Request){file, table, target, target_column, own}, binding, &cause)) {
        if (cause->domain != TUTTI_ERROR)
            g_propagate_error(error, g_steal_pointer(&cause));
        else
            /* Translators: the second part is a whole sentence that says why. */
            tutti_fail(error, cause->code, _("The model “%1$s” does not fit this data. %2$s"),
                       file->name, cause->message);
        return FALSE;
    }
    tutti_notes_extend(notes, own);
    if (file->classes == NULL && !tutti_classes_are_codes(target)) {
        list = dup_list(binding->decided->classes, target->n_classes);
        tutti_note(notes, "model-classes", tutti_arg_text(list), NULL);
    }
    return TRUE;
}

void
tutti_binding_clear(TuttiBinding *self)
{
    g_clear_pointer(&self->schema, tutti_schema_unref);
    tutti_ensemble_clear(&self->ensemble);
    g_clear_pointer(&self->classes, g_free);
    g_clear_pointer(&self->decided, tutti_model_file_unref);
}
