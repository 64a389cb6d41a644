#include "engine/import/join/target.h"

#include "engine/import/join/align.h"
#include "engine/import/join/target-values.h"
#include "engine/import/roles/question.h"
#include "engine/import/roles/target-column.h"
#include "engine/table/twins.h"

#include <glib/gi18n-lib.h>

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

    if (mapping->sign >= TUTTI_SIGN_NAME && mapping->truth >= 0 &&
        mapping->table->columns[mapping->truth].named)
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

static gboolean
guess_in_data(const TuttiTable *data, GPtrArray *files, int *found, const TuttiRun *run,
              GError **error)
{
    int id = files->len > 0 ? tutti_guess_id(data, NULL) : -1;

    map_all(files, &(TuttiMappingContext){.data = data}, run);
    if (!tutti_run_check(run, error))
        return FALSE;
    for (guint i = 0; *found < 0 && i < files->len; i++)
        *found = find_named_by_outputs(data, ((TuttiSourceFile *)files->pdata[i])->mapping);
    if (*found >= 0)
        return TRUE;
    /* Rows that cannot be matched are reported when the join itself tries. */
    if (files->len == 0 || !tutti_align(files, data, &id, NULL, run, NULL)) {
        *found = tutti_guess_target(data, NULL);
        return TRUE;
    }
    for (guint i = 0; *found < 0 && i < files->len; i++)
        if (!tutti_find_target_by_values(data, files->pdata[i], found, error))
            return FALSE;
    return TRUE;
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

/* The other files are read in the light of the one that is surest of its truth. */
static void
share_truth(GPtrArray *files, TuttiMappingContext *context)
{
    const TuttiMapping *surest = NULL;

    for (guint i = 0; i < files->len; i++) {
        const TuttiMapping *mapping = ((TuttiSourceFile *)files->pdata[i])->mapping;

        if (mapping->truth >= 0 && (surest == NULL || mapping->sign > surest->sign))
            surest = mapping;
    }
    if (surest == NULL)
        return;
    context->truth = &surest->table->columns[surest->truth];
    if (context->truth->named && context->target == NULL)
        context->target = context->truth->name;
    for (guint i = 0; i < files->len; i++) {
        TuttiSourceFile *file = files->pdata[i];

        if (file->mapping != surest &&
            (file->mapping->truth < 0 || file->mapping->choices != NULL ||
             file->mapping->sign < TUTTI_SIGN_NAME))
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
    if (data != NULL && !request->skip_truth && request->target != NULL)
        column = tutti_table_find_name_or_number(data, request->target);
    else if (data != NULL && !request->skip_truth &&
             !guess_in_data(data, files, &column, run, error))
        return FALSE;
    if (column >= 0) {
        context->truth = &data->columns[column];
        context->target = context->truth->name;
    } else if (request->target != NULL && *request->target != '\0') {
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

/* The file that `truth` is a column of; NULL where it is the dataset's. */
static const TuttiSourceFile *
find_holder(const GPtrArray *files, const TuttiColumn *truth)
{
    for (guint i = 0; i < files->len; i++) {
        const TuttiSourceFile *file = files->pdata[i];

        if (file->mapping->truth >= 0 &&
            &file->outputs->table->columns[file->mapping->truth] == truth)
            return file;
    }
    return NULL;
}

static void
read_with_rows(TuttiSourceFile *file, TuttiMappingContext context, const TuttiSourceFile *holder,
               gsize n_rows)
{
    g_autofree guint32 *held = holder != NULL ? g_new(guint32, n_rows + 1) : NULL;
    g_autofree guint32 *rows = holder != NULL ? g_new(guint32, n_rows + 1) : NULL;

    if (holder != NULL) {
        memset(held, -1, n_rows * sizeof *held);
        for (guint32 row = 0; row < holder->outputs->table->n_rows; row++)
            held[holder->rows[row]] = row;
        for (gsize row = 0; row < file->outputs->table->n_rows; row++)
            rows[row] = held[file->rows[row]];
    }
    context.rows = holder != NULL ? rows : file->rows;
    tutti_source_file_map(file, &context);
}

gboolean
tutti_settle_readings(GPtrArray *files, const TuttiMappingContext *context, gsize n_rows,
                      GError **error)
{
    const TuttiSourceFile *holder = find_holder(files, context->truth);

    if (holder != NULL && holder->mapping->choices != NULL)
        return tutti_ask(error, holder->label, holder->mapping->choices);
    for (guint i = 0; i < files->len; i++) {
        TuttiSourceFile *file = files->pdata[i];

        if (file->mapping->wants_rows && file != holder)
            read_with_rows(file, *context, holder, n_rows);
        if (file->mapping->choices != NULL)
            return tutti_ask(error, file->label, file->mapping->choices);
    }
    return TRUE;
}
