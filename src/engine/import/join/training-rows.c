#include "engine/import/join/training-rows.h"

#include "engine/base/note.h"
#include "engine/table/answers.h"
#include "engine/table/levels.h"

#include <glib/gi18n-lib.h>

#define MOST_PARTS 10

static gboolean
matches(const char *pattern, const char *text)
{
    return g_regex_match_simple(pattern, text, G_REGEX_CASELESS, 0);
}

/* "train", or a yes under "is_train", or a no under "is_test". */
static gboolean
means_training(const TuttiColumn *column, const char *label)
{
    int yes = tutti_answer_read(label);

    if (yes >= 0)
        return matches(yes == 1 ? "train" : "test|val|holdout", column->name);
    return matches(
        "^(?:\\d_)?(?:train(?:ing)?(?:[ _-]?(?:set|data))?|trn?|in[ _-]?sample)$|^학습|^훈련",
        label);
}

/* Flags the rows that `column` marks as training. NULL where there are none. */
static guint8 *
read_marks(const TuttiColumn *column)
{
    g_autoptr(TuttiLevels) levels = tutti_column_levels(column, MOST_PARTS);
    gboolean training[MOST_PARTS + 1] = {FALSE}, any = FALSE;
    guint8 *marks;

    for (guint level = 0; levels != NULL && level < levels->n_levels; level++)
        any |= training[level + 1] = means_training(column, levels->labels[level]);
    if (!any)
        return NULL;
    marks = g_new(guint8, column->n_rows);
    for (gsize row = 0; row < column->n_rows; row++)
        marks[row] = training[levels->codes[row] + 1];
    return marks;
}

/* Where the training rows alone have folds, their answers are out of fold. */
static gboolean
are_out_of_fold(const TuttiSourceFile *file, const guint8 *marks)
{
    const TuttiColumn *folds;

    if (file->mapping->fold < 0)
        return FALSE;
    folds = &file->outputs->table->columns[file->mapping->fold];
    for (gsize row = 0; row < folds->n_rows; row++)
        if (marks[row] == (tutti_column_is_missing(folds, row) ||
                           (folds->numbers != NULL && folds->numbers[row] < 0)))
            return FALSE;
    return TRUE;
}

static gboolean
can_be_scored(const TuttiJoin *join, gsize row)
{
    for (guint i = 0; i < join->members->len; i++)
        if (!tutti_member_predicts(join->members->pdata[i], row))
            return FALSE;
    return tutti_target_is_known(join->target, row);
}

/* `rows` leads from the column's rows to the join's, or is NULL where they are the same. Does
 * nothing, and gives FALSE, where no row would be left to score. */
static gboolean
withhold(TuttiJoin *join, const TuttiColumn *column, const char *label, const guint8 *marks,
         const guint32 *rows)
{
    gsize n_marked = 0, n_left = 0;

    for (gsize i = 0; i < column->n_rows; i++) {
        gboolean scored = can_be_scored(join, rows != NULL ? rows[i] : i);

        n_marked += scored && marks[i];
        n_left += scored && !marks[i];
    }
    if (n_marked == 0 || n_left == 0)
        return n_marked == 0;
    if (join->learned == NULL)
        join->learned = g_new0(guint8, join->table->n_rows);
    for (gsize i = 0; i < column->n_rows; i++)
        join->learned[rows != NULL ? rows[i] : i] |= marks[i];
    tutti_note(join->notes, "training-rows-unscored", tutti_arg_count(n_marked),
               tutti_arg_text(column->name), tutti_arg_text(label), NULL);
    return TRUE;
}

/* Answers for the dataset's training rows alone, or with folds, come from cross-validation. */
static void
follow_dataset(const TuttiImport *self)
{
    const TuttiTable *data = self->join->table;

    for (guint i = 0; i < self->files->len; i++) {
        const TuttiMapping *mapping = ((TuttiSourceFile *)self->files->pdata[i])->mapping;

        if (mapping->fold >= 0 || mapping->split >= 0)
            return;
    }
    for (int i = 0; i < (int)data->n_columns; i++) {
        const TuttiColumn *column = &data->columns[i];
        g_autofree guint8 *marks = NULL;

        if (i != self->join->target_column &&
            matches("split|set|partition|phase|train|test", column->name) &&
            tutti_name_kind(column) == TUTTI_NAME_SPLIT && (marks = read_marks(column)) != NULL)
            withhold(self->join, column, data->name, marks, NULL);
    }
}

gboolean
tutti_import_training_rows(const TuttiImport *self, GError **error)
{
    if (self->request->truth_optional || self->request->skip_truth)
        return TRUE;
    for (guint i = 0; i < self->files->len; i++) {
        const TuttiSourceFile *file = self->files->pdata[i];
        const TuttiColumn *column =
            file->mapping->split >= 0 ? &file->outputs->table->columns[file->mapping->split] : NULL;
        g_autofree guint8 *marks = column != NULL ? read_marks(column) : NULL;

        if (marks != NULL && file->mapping->models->len > 0 && !are_out_of_fold(file, marks) &&
            !withhold(self->join, column, file->label, marks, file->rows))
            return tutti_source_file_fail(
                file, error,
                _("The column “%s” marks every row that could be scored as a training row. If the "
                  "predictions are from cross-validation, ignore that column."),
                column->name);
    }
    if (self->request->data != NULL && self->files->len > 0)
        follow_dataset(self);
    return TRUE;
}
