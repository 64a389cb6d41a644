#include "engine/import/join/join.h"

#include "engine/base/format.h"
#include "engine/base/limits.h"
#include "engine/base/note.h"
#include "engine/import/join/import.h"
#include "engine/import/join/join-notes.h"
#include "engine/import/join/naming.h"
#include "engine/import/join/repeats.h"
#include "engine/import/join/target.h"
#include "engine/import/join/task.h"
#include "engine/import/join/training-rows.h"

#include <glib/gi18n-lib.h>

TuttiJoin *
tutti_join_new_empty(TuttiTable *table)
{
    TuttiJoin *self = g_atomic_rc_box_new0(TuttiJoin);

    self->table = tutti_table_ref(table);
    self->id_column = self->target_column = self->positive_class = -1;
    self->members = g_ptr_array_new_with_free_func((GDestroyNotify)tutti_member_unref);
    self->origins = g_array_new(FALSE, FALSE, sizeof(guint));
    self->roles = g_ptr_array_new_with_free_func((GDestroyNotify)g_hash_table_unref);
    self->notes = tutti_notes_new();
    return self;
}

static gboolean
check_roles(const TuttiSourceFile *file, GError **error)
{
    const TuttiMapping *mapping = file->mapping;
    const TuttiColumn *columns = mapping->table->columns;
    const int holders[] = {[TUTTI_ROLE_ID] = mapping->id,
                           [TUTTI_ROLE_TRUTH] = mapping->truth,
                           [TUTTI_ROLE_FOLD] = mapping->fold,
                           [TUTTI_ROLE_REPEAT] = mapping->repeat,
                           [TUTTI_ROLE_SPLIT] = mapping->split};

    for (guint i = 0; i < mapping->table->n_columns; i++) {
        TuttiRole role = mapping->roles[i].role;

        if (tutti_role_is_single(role) && holders[role] != (int)i)
            return tutti_source_file_fail(
                file, error, _("The columns “%1$s” and “%2$s” have a role that only one may have."),
                columns[i].name, columns[holders[role]].name);
        if (role >= TUTTI_ROLE_PREDICTION && columns[i].n_rows > 0 &&
            columns[i].n_missing == columns[i].n_rows)
            return tutti_source_file_fail(
                file, error, _("The column “%s” has no values. Fill it in, or ignore it."),
                columns[i].name);
    }
    if (mapping->table->n_rows == 0)
        return tutti_source_file_fail(file, error, "%s", _("It has no rows."));
    return TRUE;
}

static gboolean
check_models(const GPtrArray *files, GError **error)
{
    guint n_models = 0;

    for (guint i = 0; i < files->len; i++) {
        if (!check_roles(files->pdata[i], error))
            return FALSE;
        n_models += ((TuttiSourceFile *)files->pdata[i])->mapping->models->len;
    }
    for (guint i = 0; i < files->len; i++) {
        const TuttiSourceFile *file = files->pdata[i];
        const TuttiMapping *mapping = file->mapping;
        gboolean is_truth_file =
            mapping->truth >= 0 && n_models > 0 &&
            (mapping->chosen[mapping->truth] || mapping->table->n_columns <= 2 ||
             tutti_file_is_named_as_truth(mapping->table));

        if (mapping->models->len == 0 && !is_truth_file)
            return tutti_source_file_fail(file, error, "%s",
                                          _("No column in it looks like a prediction. Say which "
                                            "columns are, or open it as the dataset."));
    }
    return n_models <= TUTTI_MAX_MEMBERS ||
           tutti_fail(error, TUTTI_ERROR_LIMIT,
                      _("The number of models in the files is %1$s, and the limit is %2$s."),
                      tutti_format_count(n_models).text,
                      tutti_format_count(TUTTI_MAX_MEMBERS).text);
}

static const char *
choose_target_name(const GPtrArray *files, const TuttiMappingContext *context)
{
    const TuttiMapping *mapping;

    if (context->truth != NULL)
        return context->truth->name;
    if (context->target != NULL)
        return context->target;
    mapping = ((TuttiSourceFile *)files->pdata[0])->mapping;
    for (guint i = 0; i < mapping->table->n_columns; i++) {
        if (mapping->names[i].target != NULL)
            return mapping->names[i].target;
        if (mapping->roles[i].role == TUTTI_ROLE_PREDICTION && mapping->models->len == 1 &&
            mapping->names[i].kind < TUTTI_NAME_PREDICTION && mapping->table->columns[i].named)
            return mapping->table->columns[i].name;
    }
    return "target";
}

static gboolean
import_all(TuttiJoin *self, const TuttiJoinRequest *request, GPtrArray *files,
           const TuttiMappingContext *context, const TuttiRun *run, GError **error)
{
    g_auto(GStrv) names = tutti_name_members(files);
    gboolean truth_in_data = request->data != NULL && self->target_column >= 0;
    TuttiImport import = {request,
                          self,
                          files,
                          truth_in_data ? context->truth : NULL,
                          choose_target_name(files, context),
                          names,
                          run};

    if (!(tutti_find_task(files, context, self->table->n_rows) == TUTTI_TASK_REGRESSION
              ? tutti_import_numbers(&import, error)
              : tutti_import_classes(&import, error)))
        return FALSE;
    for (guint i = 0; i < files->len; i++) {
        const TuttiSourceFile *file = files->pdata[i];

        tutti_note_columns(file, self->notes);
        g_ptr_array_add(self->roles, tutti_source_file_dup_roles(file));
    }
    tutti_import_repeats(&import);
    if (self->originals == NULL)
        tutti_import_folds(&import);
    tutti_note_logarithms(self);
    return tutti_import_training_rows(&import, error) && tutti_run_check(run, error);
}

static void
find_keys(TuttiJoin *self, const TuttiJoinRequest *request, const GPtrArray *files)
{
    g_autofree gboolean *taken = g_new0(gboolean, self->table->n_columns + 1);

    if (request->data == NULL) {
        const TuttiMapping *first = ((TuttiSourceFile *)files->pdata[0])->mapping;

        self->id_column = first->id;
        self->target_column = first->truth;
        return;
    }
    if (self->target_column >= 0)
        taken[self->target_column] = TRUE;
    self->id_column = tutti_guess_id(self->table, taken);
}

/* Where the target was named in the outputs, the dataset may hold it under another name, and no
 * model must learn from that. */
static int
find_copy_of_truth(const TuttiTable *data, const GPtrArray *files)
{
    int found = -1;

    for (guint i = 0; found < 0 && i < files->len; i++)
        found = tutti_source_file_find_truth(files->pdata[i], data,
                                             ((TuttiSourceFile *)files->pdata[i])->rows);
    return found;
}

TuttiJoin *
tutti_join_new(const TuttiJoinRequest *request, const TuttiRun *run, GError **error)
{
    g_autoptr(GPtrArray) files = tutti_source_files_new(request->outputs);
    g_autoptr(TuttiJoin) self = NULL;
    TuttiRun quiet = tutti_run_quiet(run, tutti_run_threads(run));
    TuttiMappingContext context;

    if (request->data == NULL && files->len == 0) {
        tutti_fail(error, TUTTI_ERROR_USAGE, _("Open a dataset or a model's outputs first."));
        return NULL;
    }
    self = tutti_join_new_empty(request->data != NULL
                                    ? request->data
                                    : ((TuttiOutputs *)request->outputs->pdata[0])->table);
    if (!tutti_find_target(request, files, &context, &self->target_column, &quiet, error) ||
        !check_models(files, error))
        return NULL;
    if (files->len == 0 && context.target == NULL) {
        tutti_fail(error, TUTTI_ERROR_INPUT,
                   _("“%s” has no column that could be predicted, only ids, dates or free text."),
                   self->table->name);
        return NULL;
    }
    find_keys(self, request, files);
    if (!tutti_align_repeats(self, files, request->data, run, error))
        return NULL;
    if (request->data != NULL && self->target_column >= 0 && self->n_appended > 0)
        context.truth = &self->table->columns[self->target_column];
    if (!tutti_settle_readings(files, &context, self->table->n_rows, error))
        return NULL;
    if (!import_all(self, request, files, &context, run, error))
        return NULL;
    if (request->data != NULL && self->target_column < 0)
        self->target_column = find_copy_of_truth(self->table, files);
    if (files->len == 0 && self->target_column >= 0)
        tutti_note_doubts(self, request);
    return g_steal_pointer(&self);
}

GArray *
tutti_join_list_kept(const TuttiJoin *self)
{
    GArray *rows = self->n_left_out > 0 ? g_array_new(FALSE, FALSE, sizeof(guint32)) : NULL;

    if (rows == NULL)
        return NULL;
    g_array_set_size(rows, self->table->n_rows - self->n_left_out);
    for (guint32 row = 0, n_kept = 0; row < self->table->n_rows; row++)
        if (!self->left_out[row])
            g_array_index(rows, guint32, n_kept++) = row;
    return rows;
}

TuttiJoin *
tutti_join_ref(TuttiJoin *self)
{
    return g_atomic_rc_box_acquire(self);
}

static void
clear_join(gpointer data)
{
    TuttiJoin *self = data;

    tutti_table_unref(self->table);
    g_clear_pointer(&self->target, tutti_target_unref);
    g_ptr_array_unref(self->members);
    g_array_unref(self->origins);
    g_ptr_array_unref(self->roles);
    g_ptr_array_unref(self->notes);
    g_free(self->folds);
    g_free(self->originals);
    g_free(self->learned);
    g_clear_pointer(&self->whole, tutti_join_unref);
    g_free(self->left_out);
    g_free(self->n_changed);
    g_clear_pointer(&self->kept_table, tutti_table_unref);
}

void
tutti_join_unref(TuttiJoin *self)
{
    g_atomic_rc_box_release_full(self, clear_join);
}
