#include "engine/import/join/task.h"

#include "engine/import/roles/model-columns.h"

#define MOST_GUESSED_LABEL 200

static TuttiTask
task_of_model(const TuttiMapping *mapping, const TuttiModelColumns *model, const TuttiColumn *truth)
{
    TuttiSketch own = tutti_model_sketch(mapping, model), known;
    gboolean says_classes =
        own.of_classes || mapping->conversion != TUTTI_CONVERT_NONE ||
        (own.whole &&
         tutti_name_hints(mapping->table->columns[model->prediction].name, TUTTI_HINT_CLASSES));

    if (model->class_names->len > 0)
        return TUTTI_TASK_CLASSIFICATION;
    /* Words for a measurement are a fault to report, such as numbers written in brackets. */
    if (own.labels != NULL)
        return truth == NULL || tutti_sketch_column(truth).whole ? TUTTI_TASK_CLASSIFICATION
                                                                 : TUTTI_TASK_REGRESSION;
    if (truth == NULL)
        return says_classes ? TUTTI_TASK_CLASSIFICATION
                            : tutti_task_guess(&mapping->table->columns[model->prediction]);
    known = tutti_sketch_column(truth);
    if (!known.whole)
        return TUTTI_TASK_REGRESSION;
    if (says_classes)
        return TUTTI_TASK_CLASSIFICATION;
    if (own.whole)
        return tutti_task_guess(truth);
    /* Fractions for a truth of 0 and 1 are probabilities, or else scores that must be reported. */
    if (known.n_distinct <= 2 && known.min >= -1 && known.max <= (own.shares ? 2 : 1) &&
        tutti_task_guess(truth) == TUTTI_TASK_CLASSIFICATION)
        return TUTTI_TASK_CLASSIFICATION;
    return TUTTI_TASK_REGRESSION;
}

/* With no truth to go by, small whole numbers are labels where two models mostly give the very same
 * one. An amount would seldom be hit exactly. */
static gboolean
models_agree_exactly(const GPtrArray *files, gsize n_rows)
{
    g_autofree double *firsts = NULL;
    gsize n_same = 0, n_compared = 0;

    for (guint i = 0; i < files->len; i++) {
        const TuttiSourceFile *file = files->pdata[i];

        for (guint m = 0; m < file->mapping->models->len; m++) {
            int index = ((TuttiModelColumns *)file->mapping->models->pdata[m])->prediction;
            const TuttiColumn *column = index >= 0 ? &file->outputs->table->columns[index] : NULL;
            gboolean is_first = firsts == NULL;

            if (column == NULL || column->numbers == NULL ||
                !file->mapping->sketches[index].whole ||
                file->mapping->sketches[index].max > MOST_GUESSED_LABEL)
                return FALSE;
            firsts = is_first ? g_new0(double, n_rows + 1) : firsts;
            for (gsize row = 0; row < column->n_rows; row++) {
                if (is_first)
                    firsts[file->rows[row]] = column->numbers[row];
                n_same += !is_first && firsts[file->rows[row]] == column->numbers[row];
            }
            n_compared += is_first ? 0 : column->n_rows;
        }
    }
    return n_compared >= TUTTI_FEW_ROWS && n_same > n_compared / 2;
}

TuttiTask
tutti_find_task(const GPtrArray *files, const TuttiMappingContext *context, gsize n_rows)
{
    const TuttiColumn *truth = context->truth;
    TuttiTask task = TUTTI_TASK_GUESS;

    if (context->task != TUTTI_TASK_GUESS)
        return context->task;
    if (context->classes != NULL || (truth != NULL && truth->numbers == NULL))
        return TUTTI_TASK_CLASSIFICATION;
    for (guint i = 0; i < files->len; i++) {
        const TuttiMapping *mapping = ((TuttiSourceFile *)files->pdata[i])->mapping;

        for (guint m = 0; m < mapping->models->len; m++) {
            const TuttiModelColumns *model = mapping->models->pdata[m];
            TuttiTask own = task_of_model(mapping, model, truth);

            /* Whole numbers suit either task, so they yield to any model that is plainer. */
            if (own == TUTTI_TASK_CLASSIFICATION && model->probabilities->len > 0)
                return own;
            if (task != TUTTI_TASK_REGRESSION)
                task = own;
        }
    }
    if (truth == NULL && task == TUTTI_TASK_REGRESSION && models_agree_exactly(files, n_rows))
        return TUTTI_TASK_CLASSIFICATION;
    if (task == TUTTI_TASK_GUESS)
        return truth != NULL ? tutti_task_decide(truth, NULL) : TUTTI_TASK_REGRESSION;
    return task;
}
