#include "engine/import/join/target.h"

#include "engine/import/join/align.h"
#include "engine/table/twins.h"

#include <glib/gi18n-lib.h>

/* On fewer rows, a model may well make no mistake. */
#define FEWEST_ROWS_FOR_COPY 50

static void
map_all(GPtrArray *files, const TuttiMappingContext *context, const TuttiRun *run)
{
#pragma omp parallel for schedule(dynamic) num_threads(tutti_run_threads(run)) if (files->len > 1)
    for (guint i = 0; i < files->len; i++)
        if (!tutti_run_is_cancelled(run))
            tutti_source_file_map(files->pdata[i], context);
}

static int
find_named(const TuttiTable *data, const char *name)
{
    return name != NULL ? tutti_find_twin(name, data) : -1;
}

/* The truth, a submission's only column, `price_pred` and `P (price=…)` all name the target. */
static int
find_named_by_outputs(const TuttiTable *data, const TuttiMapping *mapping)
{
    int found = -1;

    if (mapping->truth >= 0 && mapping->table->columns[mapping->truth].named)
        found = find_named(data, mapping->table->columns[mapping->truth].name);
    for (guint i = 0; found < 0 && i < mapping->table->n_columns; i++) {
        const TuttiColumn *column = &mapping->table->columns[i];
        const TuttiName *name = &mapping->names[i];
        TuttiRole role = mapping->roles[i].role;

        if (role >= TUTTI_ROLE_PREDICTION || role == TUTTI_ROLE_TRUTH)
            found = find_named(data, name->target);
        if (found < 0 && role >= TUTTI_ROLE_PREDICTION && mapping->models->len == 1)
            found = find_named(
                data, name->kind == TUTTI_NAME_PREDICTION || name->kind == TUTTI_NAME_PROBABILITY
                          ? name->model
                      : name->kind < TUTTI_NAME_PREDICTION && column->named ? column->name
                                                                            : NULL);
    }
    return found;
}

/* Whether the predictions are the places of the column's labels, such as 0 and 1 for no and yes. */
static gboolean
numbers_labels(const TuttiSketch *sketch, const TuttiColumn *column)
{
    guint n_classes = sketch->n_labels;

    if (column->type != TUTTI_COLUMN_CATEGORY)
        return FALSE;
    if (sketch->labels == NULL)
        return sketch->whole && sketch->min == 0 && sketch->max == column->n_levels - 1.0;
    return n_classes == column->n_levels && tutti_class_index(sketch->labels[0], n_classes) == 0;
}

static int
find_by_values(const TuttiTable *data, const TuttiSourceFile *file)
{
    const TuttiMapping *mapping = file->mapping;
    int favourite = tutti_guess_target(data, NULL), found;
    const TuttiModelColumns *model;
    TuttiSketch sketch;

    if (mapping->truth >= 0) {
        sketch = tutti_sketch_column(&mapping->table->columns[mapping->truth]);
        if (favourite >= 0 && tutti_sketch_mirrors(&sketch, &data->columns[favourite], file->rows))
            return favourite;
        found = tutti_guess_copy(data, &sketch, file->rows);
        return found >= 0 ? found : tutti_guess_truth(data, NULL, favourite, &sketch, file->rows);
    }
    if (mapping->models->len == 0)
        return favourite;
    model = mapping->models->pdata[0];
    sketch = tutti_mapping_sketch(mapping, model);
    found = tutti_guess_truth(data, NULL, favourite, &sketch, file->rows);
    /* Class numbers may well follow a measurement, but they do not predict it. */
    if (favourite >= 0 && numbers_labels(&sketch, &data->columns[favourite]) &&
        (found < 0 || !tutti_sketch_column(&data->columns[found]).whole))
        return favourite;
    /* Outputs with ids may be for a test file, which has no truth to fall back on. */
    return found < 0 && mapping->id < 0 && tutti_column_suits(data, favourite, &sketch) ? favourite
                                                                                        : found;
}

static int
guess_in_data(const TuttiTable *data, GPtrArray *files, const TuttiRun *run)
{
    int found = -1, id = tutti_guess_id(data, NULL);

    if (files->len == 0)
        return tutti_guess_target(data, NULL);
    map_all(files, &(TuttiMappingContext){.data = data}, run);
    if (tutti_run_is_cancelled(run))
        return -1;
    for (guint i = 0; found < 0 && i < files->len; i++)
        found = find_named_by_outputs(data, ((TuttiSourceFile *)files->pdata[i])->mapping);
    if (found >= 0)
        return found;
    /* Rows that cannot be matched are reported when the join itself tries. */
    if (!tutti_align(files, data, &id, NULL, run, NULL))
        return tutti_guess_target(data, NULL);
    for (guint i = 0; found < 0 && i < files->len; i++)
        found = find_by_values(data, files->pdata[i]);
    return found;
}

static const char *
find_in_outputs(const GPtrArray *files, const char *target, gboolean by_number)
{
    for (guint i = 0; i < files->len; i++) {
        const TuttiTable *table = ((TuttiSourceFile *)files->pdata[i])->outputs->table;
        int column = by_number ? tutti_table_find_name_or_number(table, target)
                               : tutti_table_find(table, target);

        if (column >= 0)
            return table->columns[column].name;
    }
    return NULL;
}

static gboolean
fail_unknown_target(const TuttiJoinRequest *request, GError **error)
{
    const TuttiTable *table =
        request->data != NULL ? request->data : ((TuttiOutputs *)request->outputs->pdata[0])->table;
    g_autoptr(GString) names = g_string_new(NULL);

    for (guint i = 0; i < MIN(table->n_columns, 30); i++)
        g_string_append_printf(names, i > 0 ? ", %s" : "%s", table->columns[i].name);
    if (table->n_columns > 30)
        g_string_append(names, ", …");
    return tutti_fail(error, TUTTI_ERROR_INPUT,
                      _("“%1$s” has no column “%2$s” to predict. Its columns are: %3$s."),
                      table->name, request->target, names->str);
}

/* A file without a truth is read in the light of the first that has one. */
static void
share_truth(GPtrArray *files, TuttiMappingContext *context)
{
    for (guint i = 0; context->truth == NULL && i < files->len; i++) {
        const TuttiMapping *mapping = ((TuttiSourceFile *)files->pdata[i])->mapping;

        if (mapping->truth >= 0)
            context->truth = &mapping->table->columns[mapping->truth];
    }
    if (context->truth != NULL && context->truth->named && context->target == NULL)
        context->target = context->truth->name;
    for (guint i = 0; context->truth != NULL && i < files->len; i++) {
        TuttiSourceFile *file = files->pdata[i];

        if (file->mapping->truth < 0 ||
            (file->mapping->truth_guessed &&
             context->truth != &file->outputs->table->columns[file->mapping->truth]))
            tutti_source_file_map(file, context);
    }
}

gboolean
tutti_find_target(const TuttiJoinRequest *request, GPtrArray *files, TuttiMappingContext *context,
                  int *data_column, const TuttiRun *run, GError **error)
{
    const TuttiTable *data = request->data;
    int column = -1;

    *context = (TuttiMappingContext){data, .classes = request->known_classes, .task = request->task,
                                     .without_truth = request->skip_truth};
    if (data != NULL && !request->skip_truth)
        column = request->target != NULL ? tutti_table_find_name_or_number(data, request->target)
                                         : guess_in_data(data, files, run);
    if (column >= 0) {
        context->truth = &data->columns[column];
        context->target = context->truth->name;
    } else if (request->target != NULL) {
        context->target = find_in_outputs(files, request->target, !request->truth_optional);
        if (context->target == NULL && !request->truth_optional)
            return fail_unknown_target(request, error);
        if (context->target == NULL)
            context->target = request->target;
    }
    *data_column = column;
    map_all(files, context, run);
    if (!tutti_run_check(run, error))
        return FALSE;
    if (context->truth == NULL)
        share_truth(files, context);
    return TRUE;
}

void
tutti_find_copied_truths(GPtrArray *files, const TuttiColumn *truth)
{
    for (guint i = 0; i < files->len; i++) {
        const TuttiSourceFile *file = files->pdata[i];
        TuttiMapping *mapping = file->mapping;
        const TuttiModelColumns *first;
        TuttiSketch sketch;

        if (mapping->truth >= 0 || mapping->models->len < 2 ||
            mapping->table->n_rows < FEWEST_ROWS_FOR_COPY)
            continue;
        first = mapping->models->pdata[0];
        if (first->prediction < 0 || first->probabilities->len > 0 ||
            mapping->chosen[first->prediction] ||
            mapping->names[first->prediction].kind != TUTTI_NAME_UNKNOWN)
            continue;
        sketch = tutti_mapping_sketch(mapping, first);
        if (tutti_sketch_mirrors(&sketch, truth, file->rows)) {
            tutti_mapping_give(mapping, first->prediction, TUTTI_ROLE_TRUTH);
            mapping->truth_guessed = TRUE;
            tutti_mapping_gather_models(mapping);
            tutti_mapping_name_models(mapping);
        }
    }
}

static TuttiTask
task_of_model(const TuttiMapping *mapping, const TuttiModelColumns *model, const TuttiColumn *truth)
{
    TuttiSketch own = tutti_mapping_sketch(mapping, model), known;

    if (model->class_names->len > 0)
        return TUTTI_TASK_CLASSIFICATION;
    /* Words for a measurement are a fault to report, such as numbers written in brackets. */
    if (own.labels != NULL)
        return truth == NULL || tutti_sketch_column(truth).whole ? TUTTI_TASK_CLASSIFICATION
                                                                 : TUTTI_TASK_REGRESSION;
    if (truth == NULL)
        return model->probabilities->len > 0 || model->confidence >= 0
                   ? TUTTI_TASK_CLASSIFICATION
                   : tutti_task_guess(&mapping->table->columns[model->prediction]);
    known = tutti_sketch_column(truth);
    if (!known.whole)
        return TUTTI_TASK_REGRESSION;
    if (model->probabilities->len > 0 || model->confidence >= 0)
        return TUTTI_TASK_CLASSIFICATION;
    if (own.whole)
        return tutti_task_guess(truth);
    /* Fractions for a truth of 0 and 1 are probabilities, or else scores that must be reported. */
    if (known.n_distinct <= 2 && known.min >= -1 && known.max <= (own.shares ? 2 : 1) &&
        tutti_task_guess(truth) == TUTTI_TASK_CLASSIFICATION)
        return TUTTI_TASK_CLASSIFICATION;
    return TUTTI_TASK_REGRESSION;
}

TuttiTask
tutti_find_task(const GPtrArray *files, const TuttiMappingContext *context)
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
    if (task == TUTTI_TASK_GUESS)
        return truth != NULL ? tutti_task_guess(truth) : TUTTI_TASK_REGRESSION;
    return task;
}
