#include "engine/base/note.h"
#include "engine/import/join/class-reader.h"
#include "engine/import/join/probabilities.h"
#include "engine/import/join/truth.h"
#include "engine/table/answers.h"

#include <glib/gi18n-lib.h>

static int *
find_classes(const TuttiClassReader *self, char **names)
{
    int *places = g_new0(int, g_strv_length(names) + 1);

    for (guint k = 0; names[k] != NULL; k++)
        places[k] = tutti_classes_find(self->all, names[k]);
    return places;
}

/* Writes `labels` as the join's classes. `rows` may be NULL for the same rows. */
static void
copy_labels(const TuttiClassReader *self, const TuttiTarget *labels, const guint32 *rows,
            gint32 *to)
{
    g_autofree int *places = find_classes(self, labels->class_names);

    for (gsize row = 0; row < labels->n_rows; row++)
        if (labels->classes[row] >= 0)
            to[rows != NULL ? rows[row] : row] = places[labels->classes[row]];
}

static TuttiTarget *
restate(const TuttiClassReader *self, const TuttiTarget *labels)
{
    TuttiTarget *target =
        tutti_target_new(labels->name, labels->n_rows, tutti_classes_names(self->all));

    copy_labels(self, labels, NULL, target->classes);
    target->n_known = labels->n_known;
    return target;
}

/* Numbers that follow the dataset's classes one to one, but not in sorted order. They are refused,
 * since the model's predictions for new rows would hold nothing to tell their order by. */
static gboolean
check_numbering(const TuttiClassReader *self, guint index, const TuttiTarget *own, GError **error)
{
    const TuttiSourceFile *file = self->import->files->pdata[index];
    const TuttiColumn *column = &file->outputs->table->columns[file->mapping->truth];
    const TuttiTarget *target = self->import->join->target;
    TuttiSketch sketch = tutti_sketch_column(column);

    if (!self->numbered[index] || self->data_truth == NULL ||
        !tutti_sketch_mirrors(&sketch, self->import->data_truth, file->rows))
        return TRUE;
    for (gsize row = 0; row < own->n_rows; row++) {
        gint32 truth = target->classes[file->rows[row]];
        g_autofree char *number = NULL;

        if (truth < 0 || own->classes[row] < 0 || own->classes[row] == truth)
            continue;
        number = tutti_column_dup_text(column, row);
        return tutti_source_file_fail(
            file, error,
            _("It numbers the classes in an order of its own: line %1$lu has %2$s for “%3$s”. "
              "Write the names of the classes instead."),
            tutti_source_file_line(file, row), number, target->class_names[truth]);
    }
    return TRUE;
}

static gboolean
merge_truths(const TuttiClassReader *self, GError **error)
{
    const TuttiImport *import = self->import;
    TuttiJoin *join = import->join;

    join->target = self->data_truth != NULL
                       ? restate(self, self->data_truth)
                       : tutti_target_new(import->target_name, join->table->n_rows,
                                          tutti_classes_names(self->all));
    for (guint i = 0; i < import->files->len; i++) {
        g_autoptr(TuttiTarget) own =
            self->truths[i] != NULL ? restate(self, self->truths[i]) : NULL;

        if (own != NULL && (!check_numbering(self, i, own, error) ||
                            !tutti_truth_merge(join->target, tutti_import_truth_origin(import),
                                               import->files->pdata[i], own, error)))
            return FALSE;
    }
    return TRUE;
}

static gboolean
find_positive_class(const TuttiClassReader *self, const TuttiClassModel *model, GError **error)
{
    const char *wanted = self->import->request->positive_class;
    const char *const *names = tutti_classes_names(self->all);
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
        join->positive_class = tutti_answer_find(names, 2, wanted);
    if (join->positive_class < 0)
        return tutti_fail(error, TUTTI_ERROR_INPUT,
                          _("There is no class “%1$s”. The classes are “%2$s” and “%3$s”."), wanted,
                          names[0], names[1]);
    tutti_note(join->notes, "positive-class", tutti_arg_text(names[join->positive_class]), NULL);
    return TRUE;
}

static gboolean
check_distinct(const TuttiClassReader *self, const TuttiClassModel *model, const int *classes,
               GError **error)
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
has_lone_probability(const TuttiClassModel *model)
{
    return model->columns->probabilities->len == 1 && model->class_names[0] == NULL;
}

/* A model's labels show whose its single probability is: they are that class where it is high. */
static gboolean
check_direction(const TuttiClassReader *self, const TuttiClassModel *model,
                const TuttiPredictions *predictions, GError **error)
{
    int positive = self->import->join->positive_class;
    guint column = g_array_index(model->columns->probabilities, guint, 0);
    double most_for = -1, least_against = 2;

    for (gsize row = 0; row < predictions->n_rows && most_for <= least_against; row++) {
        double chance = predictions->probabilities[2 * row + positive];

        if (predictions->labels[row] == positive)
            most_for = MAX(most_for, chance);
        else if (predictions->labels[row] >= 0)
            least_against = MIN(least_against, chance);
    }
    if (most_for < 0 || least_against > 1 || most_for >= least_against)
        return TRUE;
    return tutti_source_file_fail(
        model->file, error,
        _("The column “%1$s” is high where the label is “%2$s”, so it cannot be the probability of "
          "“%3$s”. Say which class it is for."),
        model->file->outputs->table->columns[column].name,
        tutti_classes_names(self->all)[1 - positive], tutti_classes_names(self->all)[positive]);
}

static gboolean
read_chances(const TuttiClassReader *self, const TuttiClassModel *model, const int *classes,
             TuttiPredictions *predictions, GError **error)
{
    if (model->columns->probabilities->len == 0)
        return tutti_read_confidence(model->file, model->columns, predictions, error);
    return tutti_read_probabilities(model->file, model->columns, classes, predictions,
                                    self->import->join->notes, self->import->run, error) &&
           (model->labels == NULL || !has_lone_probability(model) ||
            check_direction(self, model, predictions, error));
}

static gboolean
read_model(const TuttiClassReader *self, const TuttiClassModel *model, GError **error)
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
        tutti_note(self->import->join->notes, "confidence-only", tutti_arg_text(member->name),
                   NULL);
    return !with_chances || read_chances(self, model, classes, &member->predictions, error);
}

gboolean
tutti_import_classes(const TuttiImport *self, GError **error)
{
    g_auto(TuttiClassReader) reader = {0};

    if (!tutti_class_reader_init(&reader, self, error) || !merge_truths(&reader, error))
        return FALSE;
    for (guint i = 0; i < reader.models->len; i++)
        if (!read_model(&reader, &g_array_index(reader.models, TuttiClassModel, i), error))
            return FALSE;
    return TRUE;
}
