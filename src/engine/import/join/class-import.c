#include "engine/base/note.h"
#include "engine/import/join/class-reader.h"
#include "engine/import/join/probabilities.h"
#include "engine/import/join/truth.h"
#include "engine/import/roles/question.h"
#include "engine/table/answers.h"
#include "engine/table/label.h"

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

        if (own != NULL && !tutti_truth_merge(join->target, tutti_import_truth_origin(import),
                                              import->files->pdata[i], own, error))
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

/* The correlation of the single probability with whether `labels` has its class. */
static double
measure_direction(const TuttiClassModel *model, const TuttiPredictions *predictions,
                  const gint32 *labels, int positive, guint *n_rows)
{
    TuttiSketch chances = {MIN(model->file->outputs->table->n_rows, TUTTI_SKETCH_ROWS)};
    TuttiSketch is_positive = chances;

    for (guint i = 0; i < chances.n_values; i++) {
        gsize row = model->file->rows[i * model->file->outputs->table->n_rows / chances.n_values];
        gboolean is_known = labels[row] >= 0 && predictions->labels[row] >= 0;

        chances.values[i] = is_known ? predictions->probabilities[2 * row + positive] : NAN;
        is_positive.values[i] = is_known ? (double)(labels[row] == positive) : NAN;
    }
    tutti_sketch_summarise(&chances);
    tutti_sketch_summarise(&is_positive);
    *n_rows = chances.n_present;
    return tutti_sketch_correlation(&chances, &is_positive);
}

static gboolean
ask_for_class(const TuttiClassReader *self, const TuttiClassModel *model, guint column,
              GError **error)
{
    const TuttiMapping *mapping = model->file->mapping;
    const char *name = mapping->table->columns[column].name, *stem = mapping->roles[column].model;
    g_autoptr(GPtrArray) choices = tutti_choice_list_new();

    for (int k = 0; k < 2; k++) {
        const char *class_name =
            tutti_classes_names(self->all)[k ^ !self->import->join->positive_class];
        TuttiReadingChoice *choice = tutti_choice_new();

        choice->roles = tutti_mapping_dup_roles(mapping);
        tutti_roles_set(choice->roles, name, TUTTI_ROLE_PROBABILITY, stem, class_name);
        tutti_roles_set(choice->stated, name, TUTTI_ROLE_PROBABILITY, stem, class_name);
        choice->summary = tutti_note_new("choice-of-class", tutti_arg_text(name),
                                         tutti_arg_text(class_name), NULL);
        g_ptr_array_add(choices, choice);
    }
    return tutti_ask(error, model->file->label, choices);
}

/* A single probability that falls where the model's own label is its class, or else where the truth
 * is, may be the other class's. That it is the second class's is a firm habit for numbers and for
 * yes and no, and a loose one for other words. */
static gboolean
check_direction(const TuttiClassReader *self, const TuttiClassModel *model,
                const TuttiPredictions *predictions, GError **error)
{
    const TuttiJoin *join = self->import->join;
    const char *second = tutti_classes_names(self->all)[1];
    guint column = g_array_index(model->columns->probabilities, guint, 0), n_rows;
    gboolean is_habit = tutti_answer_read(second) == 1 || !isnan(tutti_label_number(second));
    double direction = measure_direction(
        model, predictions, model->labels != NULL ? predictions->labels : join->target->classes,
        join->positive_class, &n_rows);

    if (model->labels != NULL)
        return direction > -TUTTI_CONTRARY || ask_for_class(self, model, column, error);
    if (self->import->request->positive_class != NULL || n_rows < TUTTI_FEW_ROWS ||
        direction > (is_habit ? MIN(-TUTTI_CONTRARY, -3 / sqrt(n_rows)) : -1 / sqrt(n_rows)))
        return TRUE;
    return ask_for_class(self, model, column, error);
}

static gboolean
read_chances(const TuttiClassReader *self, const TuttiClassModel *model, const int *classes,
             TuttiPredictions *predictions, GError **error)
{
    if (model->columns->probabilities->len == 0)
        return tutti_read_confidence(model->file, model->columns, predictions, error);
    return tutti_read_probabilities(model->file, model->columns, classes, predictions,
                                    self->import->join->notes, self->import->run, error) &&
           (!has_lone_probability(model) || check_direction(self, model, predictions, error));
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
