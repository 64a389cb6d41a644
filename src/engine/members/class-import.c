/* First every column of labels and every set of class columns is put in the words of the truth,
 * which settles the list of classes. Only then are the rows read. */
#include "engine/base/format.h"
#include "engine/base/limits.h"
#include "engine/members/import.h"
#include "engine/members/probabilities.h"
#include "engine/members/truth.h"

#include <glib/gi18n-lib.h>
#include <math.h>

typedef struct {
    TuttiSourceFile *file;
    guint file_index;
    TuttiModelColumns *columns;
    char **class_names;  /* Of its probability columns. */
    TuttiTarget *labels; /* May be NULL. */
} Model;

typedef struct {
    const TuttiImport *import;
    GArray *models;
    TuttiTarget *data_truth;
    TuttiTarget **truths; /* For each file; may be NULL. */
    gboolean *numbered;   /* For each file: whether it gives classes by their place. */
    TuttiClasses *given;  /* By the truth or the request, sorted. */
    TuttiClasses *all;
} Reader;

static const char *const *
names_of(const TuttiClasses *classes)
{
    return (const char *const *)classes->names->pdata;
}

static gboolean
all_among(char **names, const TuttiClasses *classes)
{
    return tutti_classes_count(classes, (const char *const *)names) == g_strv_length(names);
}

/* Replaces class numbers with the names in those places, if every name is such a number. */
static gboolean
name_by_place(const Reader *self, char **numbers, const char *const *names, guint n_names,
              const char *label)
{
    if (numbers[0] == NULL || !tutti_classes_are_indices((const char *const *)numbers, n_names))
        return FALSE;
    for (guint i = 0; numbers[i] != NULL; i++) {
        int place = tutti_class_index(numbers[i], n_names);

        g_free(numbers[i]);
        numbers[i] = g_strdup(names[place]);
    }
    tutti_note(
        self->import->join->notes,
        _("“%1$s” numbers its classes. They were taken in sorted order, from 0 for “%2$s” to "
          "%3$u for “%4$s”."),
        label, names[0], n_names - 1, names[n_names - 1]);
    return TRUE;
}

/* MLJAR states the truth as a class's place, and names the classes only in its columns. */
static gboolean
name_truth_by_columns(const Reader *self, TuttiTarget *truth, const char *label)
{
    for (guint i = 0; i < self->models->len; i++) {
        char **names = g_array_index(self->models, Model, i).class_names;
        g_autoptr(TuttiClasses) classes = tutti_classes_new();
        guint n_names = g_strv_length(names);

        if (n_names < 2)
            continue;
        tutti_classes_add(classes, (const char *const *)names);
        return !all_among(truth->class_names, classes) &&
               name_by_place(self, truth->class_names, (const char *const *)names, n_names, label);
    }
    return FALSE;
}

static gboolean
add_truth(Reader *self, TuttiTarget *truth, const char *label)
{
    g_autoptr(TuttiClasses) sorted = tutti_classes_sorted(self->all);
    guint n_found = tutti_classes_count(sorted, (const char *const *)truth->class_names);
    gboolean numbered = (n_found == 0 && name_by_place(self, truth->class_names, names_of(sorted),
                                                       sorted->names->len, label)) ||
                        (n_found < truth->n_classes && name_truth_by_columns(self, truth, label));

    tutti_classes_add(self->all, (const char *const *)truth->class_names);
    return numbered;
}

static gboolean
read_truths(Reader *self, GError **error)
{
    const TuttiImport *import = self->import;

    if (import->request->known_classes != NULL)
        tutti_classes_add(self->all, import->request->known_classes);
    if (import->data_truth != NULL) {
        self->data_truth =
            tutti_target_from_column(import->data_truth, TUTTI_TASK_CLASSIFICATION, error);
        if (self->data_truth == NULL)
            return FALSE;
        if (import->files->len > 0)
            add_truth(self, self->data_truth, import->join->table->name);
        else
            tutti_classes_add(self->all, (const char *const *)self->data_truth->class_names);
    }
    for (guint i = 0; i < import->files->len; i++) {
        const TuttiSourceFile *file = import->files->pdata[i];

        if (!tutti_import_wants_truth(import, file))
            continue;
        self->truths[i] = tutti_source_file_labels(file, file->mapping->truth, error);
        if (self->truths[i] == NULL || !tutti_run_check(import->run, error))
            return FALSE;
        self->numbered[i] = add_truth(self, self->truths[i], file->label);
    }
    self->given = tutti_classes_sorted(self->all);
    return TRUE;
}

static gboolean
add_class_columns(Reader *self, Model *model, gboolean *numbered, GError **error)
{
    guint n_names = g_strv_length(model->class_names), n_given = self->given->names->len;

    if (n_names == 0)
        return TRUE;
    if (!all_among(model->class_names, self->given) &&
        (n_names == n_given || (n_names == 1 && n_given == 2)))
        *numbered = name_by_place(self, model->class_names, names_of(self->given), n_given,
                                  model->file->label);
    if (n_given > 0 &&
        tutti_classes_count(self->given, (const char *const *)model->class_names) == 0 &&
        (n_names > 1 || n_given > 1))
        return tutti_source_file_fail(model->file, error,
                                      _("It gives probabilities for classes such as “%1$s”, but "
                                        "“%2$s” has classes such as “%3$s”."),
                                      model->class_names[0], self->import->target_name,
                                      names_of(self->given)[0]);
    tutti_classes_add(self->all, (const char *const *)model->class_names);
    return TRUE;
}

/* A few labels that no row has as its truth are new classes; mostly such labels are a mistake. */
static gboolean
check_labels(const Reader *self, const Model *model, GError **error)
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
            self->import->target_name, names_of(self->given)[0]);
    tutti_note(self->import->join->notes,
               _("Line %1$lu of “%2$s” predicts “%3$s”, which is the true class of no row."),
               tutti_source_file_line(model->file, first), model->file->label, name);
    return TRUE;
}

static gboolean
add_model_classes(Reader *self, Model *model, GError **error)
{
    gboolean numbered_columns = FALSE;

    if (!add_class_columns(self, model, &numbered_columns, error))
        return FALSE;
    if (model->columns->prediction < 0)
        return TRUE;
    model->labels = tutti_source_file_labels(model->file, model->columns->prediction, error);
    if (model->labels == NULL)
        return FALSE;
    if (self->numbered[model->file_index] ||
        (numbered_columns && !all_among(model->labels->class_names, self->given)))
        name_by_place(self, model->labels->class_names, names_of(self->given),
                      self->given->names->len, model->file->label);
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
list_models(Reader *self)
{
    const TuttiImport *import = self->import;

    for (guint i = 0; i < import->files->len; i++) {
        TuttiSourceFile *file = import->files->pdata[i];
        TuttiMapping *mapping = file->mapping;
        const TuttiColumn *truth =
            mapping->truth >= 0 ? &mapping->table->columns[mapping->truth] : import->data_truth;

        for (guint m = 0; m < mapping->models->len; m++) {
            TuttiModelColumns *columns = mapping->models->pdata[m];
            Model model = {file, i, columns, g_strdupv((char **)columns->class_names->pdata)};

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
has_lone_probability(const Model *model)
{
    return model->columns->probabilities->len == 1 && model->class_names[0] == NULL;
}

static gboolean
settle_classes(Reader *self, GError **error)
{
    static const char *const binary[] = {"0", "1", NULL};
    g_autoptr(TuttiClasses) unsorted = NULL;

    for (guint i = 0; i < self->models->len; i++)
        if (!tutti_run_check(self->import->run, error) ||
            !add_model_classes(self, &g_array_index(self->models, Model, i), error))
            return FALSE;
    for (guint i = 0; i < self->models->len; i++)
        if (g_array_index(self->models, Model, i).columns->probabilities->len == 1 &&
            tutti_classes_are_indices(names_of(self->all), 2))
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

static int *
find_classes(const Reader *self, char **names)
{
    int *places = g_new0(int, g_strv_length(names) + 1);

    for (guint k = 0; names[k] != NULL; k++)
        places[k] = tutti_classes_find(self->all, names[k]);
    return places;
}

/* Writes `labels` as the join's classes. `rows` may be NULL for the same rows. */
static void
copy_labels(const Reader *self, const TuttiTarget *labels, const guint32 *rows, gint32 *to)
{
    g_autofree int *places = find_classes(self, labels->class_names);

    for (gsize row = 0; row < labels->n_rows; row++)
        if (labels->classes[row] >= 0)
            to[rows != NULL ? rows[row] : row] = places[labels->classes[row]];
}

static TuttiTarget *
restate(const Reader *self, const TuttiTarget *labels)
{
    TuttiTarget *target = tutti_target_new(labels->name, labels->n_rows, names_of(self->all));

    copy_labels(self, labels, NULL, target->classes);
    target->n_known = labels->n_known;
    return target;
}

static gboolean
merge_truths(const Reader *self, GError **error)
{
    const TuttiImport *import = self->import;
    TuttiJoin *join = import->join;

    join->target =
        self->data_truth != NULL
            ? restate(self, self->data_truth)
            : tutti_target_new(import->target_name, join->table->n_rows, names_of(self->all));
    for (guint i = 0; i < import->files->len; i++) {
        g_autoptr(TuttiTarget) own =
            self->truths[i] != NULL ? restate(self, self->truths[i]) : NULL;

        if (own != NULL && !tutti_truth_merge(join->target, tutti_import_truth_origin(import),
                                              import->files->pdata[i], own, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean
find_positive_class(const Reader *self, const Model *model, GError **error)
{
    const char *wanted = self->import->request->positive_class;
    const char *const *names = names_of(self->all);
    guint column = g_array_index(model->columns->probabilities, guint, 0);
    TuttiJoin *join = self->import->join;

    if (self->all->names->len != 2)
        return tutti_source_file_fail(
            model->file, error,
            _("The column “%1$s” could only be the probability of one of two classes, but the "
              "number of classes is %2$u. Give each class a column, or predict “%3$s” as a "
              "number."),
            model->file->outputs->table->columns[column].name, self->all->names->len,
            self->import->target_name);
    join->positive_class = wanted != NULL ? tutti_classes_find(self->all, wanted) : 1;
    if (join->positive_class < 0)
        return tutti_fail(error, TUTTI_ERROR_INPUT,
                          _("There is no class “%1$s”. The classes are “%2$s” and “%3$s”."), wanted,
                          names[0], names[1]);
    tutti_note(join->notes, _("A single probability was taken as that of the class “%s”."),
               names[join->positive_class]);
    return TRUE;
}

static gboolean
check_distinct(const Reader *self, const Model *model, const int *classes, GError **error)
{
    g_autofree gboolean *seen = g_new0(gboolean, self->all->names->len);

    for (guint k = 0; model->class_names[k] != NULL; k++) {
        if (seen[classes[k]])
            return tutti_source_file_fail(
                model->file, error,
                _("Two columns give one model's probability of the class “%s”. If they belong to "
                  "different models, name the models."),
                model->class_names[k]);
        seen[classes[k]] = TRUE;
    }
    return TRUE;
}

static gboolean
read_model(const Reader *self, const Model *model, GError **error)
{
    const TuttiModelColumns *columns = model->columns;
    g_autofree int *classes = find_classes(self, model->class_names);
    gboolean by_confidence = columns->probabilities->len == 0 && columns->confidence >= 0;
    gboolean with_chances =
        columns->probabilities->len > 0 || (by_confidence && self->all->names->len == 2);
    TuttiMember *member;

    if (by_confidence && model->labels == NULL)
        return tutti_source_file_fail(
            model->file, error,
            _("The column “%s” is the probability of a predicted label, "
              "but no column of its model holds that label."),
            model->file->outputs->table->columns[columns->confidence].name);
    if (has_lone_probability(model)) {
        if (!find_positive_class(self, model, error))
            return FALSE;
        classes[0] = self->import->join->positive_class;
    }
    if (!check_distinct(self, model, classes, error))
        return FALSE;
    member = tutti_import_add_member(self->import, model->file_index, with_chances, error);
    if (member == NULL)
        return FALSE;
    if (model->labels != NULL)
        copy_labels(self, model->labels, model->file->rows, member->predictions.labels);
    if (by_confidence && !with_chances)
        tutti_note(self->import->join->notes,
                   _("“%s” gives the probability of its predicted class only, so it votes with its "
                     "labels alone."),
                   member->name);
    if (!with_chances)
        return TRUE;
    return by_confidence
               ? tutti_read_confidence(model->file, columns, &member->predictions, error)
               : tutti_read_probabilities(model->file, columns, classes, &member->predictions,
                                          self->import->join->notes, error);
}

static void
clear_reader(Reader *self)
{
    for (guint i = 0; i < self->models->len; i++) {
        g_strfreev(g_array_index(self->models, Model, i).class_names);
        g_clear_pointer(&g_array_index(self->models, Model, i).labels, tutti_target_unref);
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

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reader, clear_reader)

gboolean
tutti_import_classes(const TuttiImport *self, GError **error)
{
    g_auto(Reader) reader = {
        .import = self,
        .models = g_array_new(FALSE, FALSE, sizeof(Model)),
        .truths = g_new0(TuttiTarget *, self->files->len + 1),
        .numbered = g_new0(gboolean, self->files->len + 1),
        .all = tutti_classes_new(),
    };

    list_models(&reader);
    if (!read_truths(&reader, error) || !settle_classes(&reader, error) ||
        !merge_truths(&reader, error))
        return FALSE;
    for (guint i = 0; i < reader.models->len; i++)
        if (!read_model(&reader, &g_array_index(reader.models, Model, i), error))
            return FALSE;
    return TRUE;
}
