#include "engine/import/join/import.h"

#include "engine/base/note.h"

/* Weights are fitted once for each fold, so leave-one-out files get seeded folds instead. */
#define MOST_FOLDS 100

static TuttiTarget *
read_folds(const TuttiSourceFile *file, GPtrArray *notes)
{
    const TuttiColumn *column = &file->outputs->table->columns[file->mapping->fold];
    g_autoptr(TuttiTarget) folds =
        tutti_target_from_column(column, TUTTI_TASK_CLASSIFICATION, NULL);

    if (folds != NULL && folds->n_classes >= 2 && folds->n_classes <= MOST_FOLDS &&
        column->n_missing == 0)
        return g_steal_pointer(&folds);
    tutti_note(notes, "folds-unusable", tutti_arg_text(column->name), tutti_arg_text(file->label),
               tutti_arg_count(MOST_FOLDS), NULL);
    return NULL;
}

static void
adopt(TuttiJoin *join, const TuttiSourceFile *file, const TuttiTarget *folds)
{
    join->n_folds = folds->n_classes;
    join->folds = g_new(gint32, join->table->n_rows);
    memset(join->folds, -1, join->table->n_rows * sizeof *join->folds);
    for (gsize row = 0; row < folds->n_rows; row++)
        join->folds[file->rows[row]] = folds->classes[row];
}

/* Whether the same rows share a fold, whatever the folds are called. */
static gboolean
split_alike(const TuttiJoin *join, const TuttiSourceFile *file, const TuttiTarget *folds)
{
    gint32 twins[MOST_FOLDS];

    memset(twins, -1, sizeof twins);
    for (gsize row = 0; row < folds->n_rows; row++) {
        gint32 adopted = join->folds[file->rows[row]], *twin = &twins[folds->classes[row]];

        if (*twin < 0)
            *twin = adopted;
        else if (adopted >= 0 && adopted != *twin)
            return FALSE;
    }
    return folds->n_classes == join->n_folds;
}

void
tutti_import_folds(const TuttiImport *self)
{
    TuttiJoin *join = self->join;
    const TuttiSourceFile *source = NULL;

    for (guint i = 0; i < self->files->len && !tutti_run_is_cancelled(self->run); i++) {
        const TuttiSourceFile *file = self->files->pdata[i];
        g_autoptr(TuttiTarget) folds =
            file->mapping->fold >= 0 ? read_folds(file, source == NULL ? join->notes : NULL) : NULL;

        if (folds != NULL && source == NULL) {
            adopt(join, file, folds);
            source = file;
        } else if (folds != NULL && !split_alike(join, file, folds)) {
            tutti_note(join->notes, "folds-differ", tutti_arg_text(file->label),
                       tutti_arg_text(source->label), NULL);
            return;
        }
    }
}
