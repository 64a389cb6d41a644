#include "engine/import/join/class-reader.h"

#include "engine/base/format.h"
#include "engine/base/limits.h"
#include "engine/base/note.h"
#include "engine/import/join/class-names.h"
#include "engine/import/join/codes.h"
#include "engine/table/label.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* The known classes are those of the training data, where a test file is read. */
static gboolean
read_data_truth(TuttiClassReader *self, GError **error)
{
    const TuttiImport *import = self->import;
    TuttiTarget *truth = self->data_truth =
        tutti_target_from_column(import->data_truth, TUTTI_TASK_CLASSIFICATION, error);

    if (truth == NULL)
        return FALSE;
    tutti_name_truth(self, truth);
    if (self->all->names->len > 1 && truth->n_classes > 1 &&
        tutti_classes_count(self->all, (const char *const *)truth->class_names) == 0)
        return tutti_fail(error, TUTTI_ERROR_INPUT,
                          _("“%1$s” has classes such as “%2$s”, but the training data has classes "
                            "such as “%3$s”. Write them alike in both files."),
                          import->join->table->name, truth->class_names[0],
                          tutti_classes_names(self->all)[0]);
    tutti_classes_add(self->all, (const char *const *)truth->class_names);
    return TRUE;
}

/* New rows have no truth to pair their numbers with, so they inherit the pairs. */
static void
pair_codes(const TuttiClassReader *self, TuttiSourceFile *file, const TuttiTarget *truth)
{
    const TuttiMapping *mapping = file->mapping;
    const TuttiColumn *columns = mapping->table->columns;

    if (truth != NULL && mapping->codes >= 0)
        file->codes = tutti_codes_pair(&columns[mapping->codes], truth, NULL);
    else if (truth != NULL && self->data_truth != NULL)
        file->codes = tutti_codes_pair(&columns[mapping->truth], self->data_truth, file->rows);
    else if (truth == NULL)
        file->codes = g_strdupv(tutti_roles_get_reading(file->outputs->roles)->codes);
}

static gboolean
read_truths(TuttiClassReader *self, GError **error)
{
    const TuttiImport *import = self->import;

    if (import->request->known_classes != NULL)
        tutti_classes_add(self->all, import->request->known_classes);
    if (import->data_truth != NULL && !read_data_truth(self, error))
        return FALSE;
    for (guint i = 0; i < import->files->len; i++) {
        TuttiSourceFile *file = import->files->pdata[i];

        if (tutti_import_wants_truth(import, file)) {
            self->truths[i] = tutti_source_file_labels(file, file->mapping->truth, error);
            if (self->truths[i] == NULL || !tutti_run_check(import->run, error))
                return FALSE;
        }
        pair_codes(self, file, self->truths[i]);
        if (self->truths[i] == NULL)
            continue;
        if (file->mapping->codes >= 0 ||
            !tutti_codes_translate(file->codes, self->truths[i]->class_names))
            self->numbered[i] = tutti_name_truth(self, self->truths[i]);
        tutti_classes_add(self->all, (const char *const *)self->truths[i]->class_names);
    }
    self->given = tutti_classes_sorted(self->all);
    return TRUE;
}

/* A single probability is that of the class that the model calls 1. */
static void
name_lone_probability(TuttiClassModel *model)
{
    char *const *codes = model->file->codes;

    if (codes != NULL && g_strv_length((char **)codes) == 4 &&
        tutti_label_compare(codes[0], codes[2]) > 0) {
        g_strfreev(model->class_names);
        model->class_names = g_strdupv((char *[]){codes[0], NULL});
    }
}

/* Columns numbered from 0 are in sorted order, even where that puts yes before no. */
static gboolean
add_class_columns(TuttiClassReader *self, TuttiClassModel *model, gboolean *numbered,
                  GError **error)
{
    guint n_names, n_given = self->given->names->len;
    const TuttiMapping *mapping = model->file->mapping;
    gboolean has_own_numbers =
        mapping->truth >= 0 && mapping->sketches[mapping->truth].labels == NULL;

    if (model->columns->probabilities->len == 1 && model->class_names[0] == NULL &&
        self->import->request->positive_class == NULL)
        name_lone_probability(model);
    n_names = g_strv_length(model->class_names);
    if (n_names == 0)
        return TRUE;
    if (!tutti_name_by_codes(self, model, model->class_names) &&
        !tutti_classes_hold_all(model->class_names, self->given)) {
        if (n_names == n_given && !has_own_numbers)
            *numbered = tutti_name_by_place(self, model->class_names,
                                            tutti_classes_names(self->given), n_given);
        if (!*numbered && !tutti_respell_answers(self, model->class_names) &&
            (n_names == n_given || (n_names == 1 && n_given == 2)))
            *numbered = tutti_name_by_place(self, model->class_names,
                                            tutti_classes_names(self->given), n_given);
        if (n_names == n_given && !tutti_classes_hold_all(model->class_names, self->given))
            tutti_abbreviate_classes(self, model->class_names);
    } else {
        tutti_respell_answers(self, model->class_names);
    }
    if (n_given > 0 &&
        tutti_classes_count(self->given, (const char *const *)model->class_names) == 0 &&
        (n_names > 1 || n_given > 1))
        return tutti_source_file_fail(model->file, error,
                                      _("It gives probabilities for classes such as “%1$s”, but "
                                        "“%2$s” has classes such as “%3$s”."),
                                      model->class_names[0], self->import->target_name,
                                      tutti_classes_names(self->given)[0]);
    tutti_classes_add(self->all, (const char *const *)model->class_names);
    return TRUE;
}

/* A few labels that no row has as its truth are new classes; mostly such labels are a mistake. */
static gboolean
check_labels(const TuttiClassReader *self, const TuttiClassModel *model, GError **error)
{
    const TuttiTarget *labels = model->labels;
    g_autofree gboolean *is_new = g_new(gboolean, labels->n_classes + 1);
    gsize n_new = 0, first = 0;
    const char *name;

    for (guint k = 0; k < labels->n_classes; k++)
        is_new[k] = tutti_classes_find(self->all, labels->class_names[k]) < 0;
    for (gsize row = labels->n_rows; row-- > 0;) {
        if (labels->classes[row] >= 0 && is_new[labels->classes[row]]) {
            n_new++;
            first = row;
        }
    }
    if (n_new == 0 || self->given->names->len < 2)
        return TRUE;
    name = labels->class_names[labels->classes[first]];
    if (n_new * 2 > labels->n_known)
        return tutti_source_file_fail(
            model->file, error,
            _("Line %1$lu predicts “%2$s” in the column “%3$s”, but “%4$s” "
              "has classes such as “%5$s”."),
            tutti_source_file_line(model->file, first), name, labels->name,
            self->import->target_name, tutti_classes_names(self->given)[0]);
    tutti_note(self->import->join->notes, "unknown-class",
               tutti_arg_count(tutti_source_file_line(model->file, first)),
               tutti_arg_text(model->file->label), tutti_arg_text(name), NULL);
    return TRUE;
}

static gboolean
add_model_classes(TuttiClassReader *self, TuttiClassModel *model, GError **error)
{
    gboolean numbered_columns = FALSE;
    char **names;

    if (!add_class_columns(self, model, &numbered_columns, error))
        return FALSE;
    if (model->columns->prediction < 0)
        return TRUE;
    model->labels = tutti_source_file_labels(model->file, model->columns->prediction, error);
    if (model->labels == NULL)
        return FALSE;
    names = model->labels->class_names;
    if (!tutti_name_by_codes(self, model, names) &&
        !((self->numbered[model->file_index] || numbered_columns) &&
          tutti_name_by_place(self, names, tutti_classes_names(self->given),
                              self->given->names->len)) &&
        !tutti_respell_answers(self, names) && !tutti_classes_hold_all(names, self->given))
        tutti_renumber_labels(self, model->labels);
    if (!check_labels(self, model, error))
        return FALSE;
    tutti_classes_add(self->all, (const char *const *)model->labels->class_names);
    return TRUE;
}

static gboolean
has_fractions(const TuttiColumn *column)
{
    for (gsize row = 0; column->numbers != NULL && row < column->n_rows; row++)
        if (column->numbers[row] > floor(column->numbers[row]))
            return TRUE;
    return FALSE;
}

/* Among classes, a prediction with fractions can only be a probability. */
static void
list_models(TuttiClassReader *self)
{
    const TuttiImport *import = self->import;

    for (guint i = 0; i < import->files->len; i++) {
        TuttiSourceFile *file = import->files->pdata[i];
        TuttiMapping *mapping = file->mapping;
        const TuttiColumn *truth =
            mapping->truth >= 0 ? &mapping->table->columns[mapping->truth] : import->data_truth;

        for (guint m = 0; m < mapping->models->len; m++) {
            TuttiModelColumns *columns = mapping->models->pdata[m];
            TuttiClassModel model = {file, i, columns,
                                     g_strdupv((char **)columns->class_names->pdata)};

            if (columns->prediction >= 0 && columns->probabilities->len == 0 &&
                has_fractions(&mapping->table->columns[columns->prediction]) &&
                (truth == NULL || !has_fractions(truth))) {
                mapping->roles[columns->prediction].role = TUTTI_ROLE_PROBABILITY;
                g_array_append_val(columns->probabilities, columns->prediction);
                columns->prediction = -1;
            }
            g_array_append_val(self->models, model);
        }
    }
}

static gboolean
settle_classes(TuttiClassReader *self, GError **error)
{
    static const char *const binary[] = {"0", "1", NULL};
    g_autoptr(TuttiClasses) unsorted = NULL;

    for (guint i = 0; i < self->models->len; i++)
        if (!tutti_run_check(self->import->run, error) ||
            !add_model_classes(self, &g_array_index(self->models, TuttiClassModel, i), error))
            return FALSE;
    for (guint i = 0; i < self->models->len; i++)
        if (g_array_index(self->models, TuttiClassModel, i).columns->probabilities->len == 1 &&
            tutti_classes_are_indices(tutti_classes_names(self->all), 2))
            tutti_classes_add(self->all, binary);
    unsorted = self->all;
    self->all = tutti_classes_sorted(unsorted);
    if (self->all->names->len == 0)
        return tutti_fail(error, TUTTI_ERROR_INPUT,
                          _("“%s” has no values, so there are no classes."),
                          self->import->target_name);
    return self->all->names->len <= TUTTI_MAX_CLASSES ||
           tutti_fail(error, TUTTI_ERROR_LIMIT, _("The files name more than %s classes."),
                      tutti_format_count(TUTTI_MAX_CLASSES).text);
}

gboolean
tutti_class_reader_init(TuttiClassReader *self, const TuttiImport *import, GError **error)
{
    *self = (TuttiClassReader){
        .import = import,
        .models = g_array_new(FALSE, FALSE, sizeof(TuttiClassModel)),
        .truths = g_new0(TuttiTarget *, import->files->len + 1),
        .numbered = g_new0(gboolean, import->files->len + 1),
        .all = tutti_classes_new(),
    };
    list_models(self);
    return read_truths(self, error) && settle_classes(self, error);
}

void
tutti_class_reader_clear(TuttiClassReader *self)
{
    for (guint i = 0; i < self->models->len; i++) {
        g_strfreev(g_array_index(self->models, TuttiClassModel, i).class_names);
        g_clear_pointer(&g_array_index(self->models, TuttiClassModel, i).labels,
                        tutti_target_unref);
    }
    for (guint i = 0; i < self->import->files->len; i++)
        g_clear_pointer(&self->truths[i], tutti_target_unref);
    g_clear_pointer(&self->data_truth, tutti_target_unref);
    g_clear_pointer(&self->given, tutti_classes_free);
    tutti_classes_free(self->all);
    g_array_unref(self->models);
    g_free(self->truths);
    g_free(self->numbered);
}
