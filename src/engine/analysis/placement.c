#include "engine/analysis/placement.h"

#include "engine/analysis/edits.h"
#include "engine/analysis/kinship.h"
#include "engine/base/file.h"
#include "engine/base/note.h"
#include "engine/import/roles/conventions.h"
#include "engine/table/twins.h"

static TuttiTable *
table_at(const GPtrArray *files, guint index)
{
    return ((TuttiOutputs *)files->pdata[index])->table;
}

static gboolean
any_has_column(const GPtrArray *files, const char *name)
{
    for (guint i = 0; i < files->len; i++)
        if (tutti_find_twin(name, table_at(files, i)) >= 0)
            return TRUE;
    return FALSE;
}

/* What the rows to predict lack is the target, or is not known in time to be a feature. */
static void
settle_absent(TuttiSettings *settings, const GPtrArray *absent, const GPtrArray *outputs)
{
    const char *target = absent->pdata[absent->len - 1];
    const char *new_rows = settings->new_rows->name;

    for (guint i = absent->len; i-- > 0;)
        if (any_has_column(outputs, absent->pdata[i]))
            target = absent->pdata[i];
    if (settings->target == NULL && (absent->len == 1 || any_has_column(outputs, target))) {
        tutti_edit_target(settings, target, settings->task, NULL);
        tutti_note(settings->notes, "target-absent", tutti_arg_text(target),
                   tutti_arg_text(new_rows), NULL);
    }
    if (absent->len == 1)
        return;
    for (guint i = 0; i < absent->len; i++)
        if (!g_hash_table_contains(settings->feature_choices, absent->pdata[i]))
            tutti_edit_feature(settings, absent->pdata[i], FALSE);
    tutti_note(settings->notes, "features-absent", tutti_arg_text(new_rows), NULL);
}

static void
place_sequel(TuttiSettings *settings, TuttiTable *sequel, const GPtrArray *outputs)
{
    g_autoptr(GPtrArray) absent = tutti_list_absent_columns(settings->data, sequel);
    gboolean is_scored = absent->len == 0 && settings->test == NULL;

    /* Out-of-fold predictions can only be scored on the training rows. */
    for (guint i = 0; is_scored && i < outputs->len; i++)
        is_scored = tutti_match_rows(outputs->pdata[i], settings->data) <=
                    tutti_match_rows(outputs->pdata[i], sequel);
    if (is_scored) {
        tutti_edit_test(settings, sequel);
        tutti_note(settings->notes, "test-file-found", tutti_arg_text(sequel->name), NULL);
    } else if (settings->new_rows == NULL) {
        settings->new_rows = tutti_table_ref(sequel);
        tutti_note(settings->notes, "new-rows-kept", tutti_arg_text(sequel->name), NULL);
        if (absent->len > 0)
            settle_absent(settings, absent, outputs);
    } else {
        tutti_note(settings->notes, "file-left-out", tutti_arg_text(sequel->name), NULL);
    }
}

/* A log of training rounds has a sequel too, and may be the longer. */
static gboolean
outranks(const TuttiTable *table, const TuttiTable *other)
{
    int order = tutti_file_is_named(table, TUTTI_TRAINING_NAME) -
                tutti_file_is_named(other, TUTTI_TRAINING_NAME);

    return order != 0 ? order > 0 : table->n_rows > other->n_rows;
}

/* The one that another continues. */
static TuttiTable *
find_training_data(const TuttiSettings *settings, const GPtrArray *files)
{
    TuttiTable *best = NULL;

    for (guint i = 0; i < (settings->data != NULL ? 1 : files->len); i++) {
        TuttiTable *train = settings->data != NULL ? settings->data : table_at(files, i);

        for (guint j = 0; j < files->len && (best == NULL || outranks(train, best)); j++)
            if (tutti_file_continues(train, table_at(files, j)) &&
                (train == settings->data || !tutti_table_looks_like_outputs(train)))
                best = train;
    }
    return best;
}

static void
add_outputs(TuttiSettings *settings, const GPtrArray *outputs)
{
    for (guint i = 0; i < outputs->len; i++) {
        const TuttiOutputs *file = outputs->pdata[i];

        if (tutti_file_is_named(file->table, TUTTI_SAMPLE_NAME) &&
            (outputs->len > 1 || settings->new_rows != NULL))
            tutti_note(settings->notes, "file-left-out", tutti_arg_text(file->table->name), NULL);
        else
            tutti_edit_add_outputs(settings, file->table, file->roles);
    }
}

static gboolean
reports_metrics(const TuttiTable *table)
{
    for (guint i = 0; i < table->n_columns; i++)
        if (tutti_name_hints(table->columns[i].name, TUTTI_HINT_METRIC))
            return TRUE;
    return FALSE;
}

/* A table of scores or a training log, with the rows of neither the training nor a test file. */
static gboolean
is_report(const TuttiOutputs *file, const TuttiTable *train, const GPtrArray *files)
{
    if (!reports_metrics(file->table))
        return FALSE;
    for (guint i = 0; i < files->len; i++)
        if (tutti_file_continues(train, table_at(files, i)) &&
            tutti_match_rows(file, table_at(files, i)) != TUTTI_ROWS_DIFFER)
            return FALSE;
    return tutti_match_rows(file, train) == TUTTI_ROWS_DIFFER;
}

static gboolean
is_outputs(const TuttiTable *table)
{
    return tutti_table_looks_like_outputs(table) || tutti_file_is_named(table, TUTTI_SAMPLE_NAME);
}

/* Beside a training and a test file. One that holds the training data again, with folds or more
 * features, is named like predictions for it but is none. */
static gboolean
is_bystander(const TuttiOutputs *file, const TuttiTable *train, const GPtrArray *files)
{
    g_autoptr(GPtrArray) added = tutti_list_absent_columns(file->table, train);

    return is_report(file, train, files) ||
           (!is_outputs(file->table) &&
            (added != NULL ||
             !tutti_file_is_filed_as(file->table, TUTTI_OUT_OF_FOLD_NAME "|" TUTTI_TEST_NAME)));
}

static void
place_datasets(TuttiSettings *settings, const GPtrArray *files, const GPtrArray *known_outputs)
{
    TuttiTable *train = find_training_data(settings, files);
    g_autoptr(GPtrArray) outputs = g_ptr_array_new(), sequels = g_ptr_array_new();

    if (train != NULL)
        tutti_edit_data(settings, train);
    for (guint i = 0; i < files->len; i++) {
        TuttiTable *table = table_at(files, i);

        if (settings->data != NULL && tutti_paths_are_same(settings->data->path, table->path) &&
            g_strcmp0(settings->data->dialect.sheet, table->dialect.sheet) == 0)
            continue;
        if (train != NULL && tutti_file_continues(train, table))
            g_ptr_array_add(sequels, table);
        else if (train != NULL && is_bystander(files->pdata[i], train, files))
            tutti_note(settings->notes, "file-left-out", tutti_arg_text(table->name), NULL);
        else if (settings->data == NULL && !is_outputs(table))
            tutti_edit_data(settings, table);
        else /* There is one dataset. The join says what a second one lacks to be outputs. */
            g_ptr_array_add(outputs, files->pdata[i]);
    }
    g_ptr_array_extend(outputs, (GPtrArray *)known_outputs, NULL, NULL);
    for (guint i = 0; i < sequels->len; i++)
        place_sequel(settings, sequels->pdata[i], outputs);
    add_outputs(settings, outputs);
}

/* The rows decide where they can, and else the names. */
static gboolean
predicts_new_rows(const TuttiSettings *settings, const TuttiOutputs *file, const TuttiTable *scored,
                  gboolean any_out_of_fold)
{
    gboolean named_so = tutti_file_is_filed_as(file->table, TUTTI_TEST_NAME) &&
                        !tutti_file_is_named(file->table, TUTTI_OUT_OF_FOLD_NAME);
    TuttiRowMatch with_scored, with_new;

    if (file->table == scored || (settings->new_rows == NULL && !named_so))
        return FALSE;
    with_scored = tutti_match_rows(file, scored);
    with_new = tutti_match_rows(file, settings->new_rows);
    if (settings->new_rows != NULL)
        return with_new != with_scored ? with_new > with_scored
                                       : named_so && with_new != TUTTI_ROWS_DIFFER;
    return with_scored == TUTTI_ROWS_DIFFER
               ? tutti_file_is_named(file->table, TUTTI_TEST_NAME) || any_out_of_fold
               : any_out_of_fold;
}

static void
set_aside_new_outputs(TuttiSettings *settings)
{
    GPtrArray *outputs = settings->outputs;
    g_autoptr(GPtrArray) aside = g_ptr_array_new();
    const TuttiTable *scored = settings->data;
    gboolean any_out_of_fold = FALSE;

    for (guint i = 0; i < outputs->len; i++) {
        const TuttiTable *table = table_at(outputs, i);
        gboolean is_out_of_fold = tutti_file_is_named(table, TUTTI_OUT_OF_FOLD_NAME) ||
                                  (tutti_file_is_filed_as(table, TUTTI_OUT_OF_FOLD_NAME) &&
                                   !tutti_file_is_named(table, TUTTI_TEST_NAME));

        any_out_of_fold |= is_out_of_fold;
        if (scored == NULL && (is_out_of_fold || !tutti_file_is_filed_as(table, TUTTI_TEST_NAME)))
            scored = table;
    }
    for (guint i = 0; scored != NULL && i < outputs->len; i++)
        if (predicts_new_rows(settings, outputs->pdata[i], scored, any_out_of_fold))
            g_ptr_array_add(aside, outputs->pdata[i]);

    /* Files that fit nothing that is open are left for the join to refuse. */
    if (aside->len == 0 || (aside->len == outputs->len && settings->new_rows == NULL))
        return;
    tutti_note(settings->notes, "new-outputs-kept", tutti_arg_count(aside->len),
               tutti_arg_text(table_at(aside, 0)->name), NULL);
    for (guint i = 0; i < aside->len; i++) {
        TuttiOutputs *file = aside->pdata[i];

        tutti_outputs_list_add(settings->new_outputs, file->table, file->roles);
        g_ptr_array_remove(outputs, file);
    }
}

void
tutti_edit_place_files(TuttiSettings *settings, const GPtrArray *files, const GPtrArray *outputs)
{
    static const GPtrArray none;

    files = files != NULL ? files : &none;
    outputs = outputs != NULL ? outputs : &none;
    place_datasets(settings, files, outputs);
    if (settings->test == NULL && files->len + outputs->len > 0)
        set_aside_new_outputs(settings);
}
