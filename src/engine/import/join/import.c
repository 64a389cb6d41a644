#include "engine/import/join/import.h"

#include "engine/base/memory.h"
#include "engine/base/note.h"
#include "engine/import/join/truth.h"
#include "engine/table/label.h"

#include <glib/gi18n-lib.h>
#include <math.h>

TuttiMember *
tutti_import_add_member(const TuttiImport *self, guint file, gboolean with_probabilities,
                        GError **error)
{
    TuttiJoin *join = self->join;
    guint n_classes = join->target->n_classes;
    double row_bytes = sizeof(double) * (with_probabilities ? n_classes + 1.0 : 1.0);
    TuttiMember *member;

    if (!tutti_run_check(self->run, error) ||
        !tutti_memory_check(row_bytes * (double)join->table->n_rows, error))
        return NULL;
    member = tutti_member_new(self->member_names[join->members->len], TUTTI_SOURCE_IMPORTED,
                              join->table->n_rows, n_classes, with_probabilities);
    g_ptr_array_add(join->members, member);
    g_array_append_val(join->origins, file);
    return member;
}

gboolean
tutti_import_wants_truth(const TuttiImport *self, const TuttiSourceFile *file)
{
    return file->mapping->truth >= 0 && !self->request->skip_truth;
}

const char *
tutti_import_truth_origin(const TuttiImport *self)
{
    for (guint i = 0; self->data_truth == NULL && i < self->files->len; i++)
        if (tutti_import_wants_truth(self, self->files->pdata[i]))
            return ((TuttiSourceFile *)self->files->pdata[i])->label;
    return self->join->table->name;
}

static gboolean
check_numbers(const TuttiSourceFile *file, const TuttiColumn *column, GError **error)
{
    for (gsize row = 0; column->numbers == NULL && row < column->n_rows; row++) {
        const char *text = column->codes[row] >= 0 ? column->levels[column->codes[row]] : "";

        if (*text != '\0' && isnan(tutti_label_number(text)))
            return tutti_source_file_fail(
                file, error,
                _("Line %1$lu has “%2$s” in the column “%3$s”, where a number is needed."),
                tutti_source_file_line(file, row), text, column->name);
    }
    return column->numbers != NULL ||
           tutti_source_file_fail(file, error, _("The column “%s” was not read as numbers."),
                                  column->name);
}

static gboolean
merge_truth(const TuttiImport *self, const TuttiSourceFile *file, GError **error)
{
    const TuttiColumn *column = &file->outputs->table->columns[file->mapping->truth];
    g_autoptr(TuttiTarget) own = NULL;

    if (!check_numbers(file, column, error))
        return FALSE;
    own = tutti_target_from_column(column, TUTTI_TASK_REGRESSION, error);
    return own != NULL &&
           tutti_truth_merge(self->join->target, tutti_import_truth_origin(self), file, own, error);
}

static gboolean
import_values(const TuttiImport *self, guint index, const TuttiModelColumns *model, GError **error)
{
    const TuttiSourceFile *file = self->files->pdata[index];
    const TuttiColumn *columns = file->outputs->table->columns, *column;
    g_autofree double *with_codes = NULL;
    TuttiMember *member;

    if (model->prediction < 0 && model->probabilities->len != 1)
        return tutti_source_file_fail(file, error,
                                      _("It holds the probabilities of classes, but “%s” is being "
                                        "predicted as a number."),
                                      self->target_name);
    column = &columns[model->prediction >= 0 ? model->prediction
                                             : g_array_index(model->probabilities, int, 0)];
    if (!check_numbers(file, column, error))
        return FALSE;
    member = tutti_import_add_member(self, index, FALSE, error);
    if (member == NULL)
        return FALSE;
    /* A model that answers −999 has made a large error, and is not let off that row. */
    with_codes = tutti_column_dup_with_codes(column);
    if (with_codes != NULL)
        tutti_note(self->join->notes, "codes-are-predictions", tutti_arg_text(column->name),
                   tutti_arg_text(file->label), NULL);
    for (gsize row = 0; row < column->n_rows; row++)
        member->predictions.values[file->rows[row]] =
            with_codes != NULL ? with_codes[row] : column->numbers[row];
    return TRUE;
}

gboolean
tutti_import_numbers(const TuttiImport *self, GError **error)
{
    self->join->target =
        self->data_truth != NULL
            ? tutti_target_from_column(self->data_truth, TUTTI_TASK_REGRESSION, error)
            : tutti_target_new(self->target_name, self->join->table->n_rows, NULL);
    if (self->join->target == NULL)
        return FALSE;
    for (guint i = 0; i < self->files->len; i++) {
        const TuttiSourceFile *file = self->files->pdata[i];

        if (tutti_import_wants_truth(self, file) && !merge_truth(self, file, error))
            return FALSE;
        for (guint m = 0; m < file->mapping->models->len; m++)
            if (!import_values(self, i, file->mapping->models->pdata[m], error))
                return FALSE;
    }
    return TRUE;
}
