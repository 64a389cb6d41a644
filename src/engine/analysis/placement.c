#include "engine/analysis/placement.h"

#include "engine/analysis/edits.h"
#include "engine/base/file.h"
#include "engine/base/note.h"
#include "engine/import/join/id-index.h"
#include "engine/import/roles/conventions.h"
#include "engine/table/label.h"
#include "engine/table/twins.h"

#define WORDS(alternatives) "(?<![a-z])(?:" alternatives ")(?![a-z])"
#define TEST_NAME WORDS("test|testing|holdout|sub|subs|submissions?") "|테스트|제출"
#define HELD_OUT_NAME TEST_NAME "|" WORDS("val|valid|validation") "|검증"
#define TRAINING_NAME WORDS("train|training") "|학습|훈련"
#define OUT_OF_FOLD_NAME WORDS("oofs?|cv|train|out.of.folds?")
#define SAMPLE_NAME "(?:sample|example).?submission|submission.?(?:sample|example|format)"

static gboolean
is_named(const TuttiTable *table, const char *pattern)
{
    return g_regex_match_simple(pattern, table->name, G_REGEX_CASELESS, 0);
}

/* Predictions are often told apart only by their folder, as in oof/lgbm.csv and test/lgbm.csv. */
static gboolean
is_filed_as(const TuttiTable *table, const char *pattern)
{
    g_autofree char *parent = g_path_get_dirname(table->path);
    g_autofree char *folder = g_filename_display_basename(parent);

    return is_named(table, pattern) || g_regex_match_simple(pattern, folder, G_REGEX_CASELESS, 0);
}

static TuttiTable *
table_at(const GPtrArray *files, guint index)
{
    return ((TuttiOutputs *)files->pdata[index])->table;
}

/* The columns of `train` that `other` lacks or leaves empty. NULL unless it has most of them, and
 * only ids besides. */
static GPtrArray *
list_absent(const TuttiTable *train, const TuttiTable *other)
{
    g_autofree int *twins = tutti_find_twins(train, other),
                   *origins = tutti_find_twins(other, train);
    g_autoptr(GPtrArray) absent = g_ptr_array_new();
    guint n_shared = 0, n_extra_ids = 0;

    for (guint i = 0; i < other->n_columns; i++) {
        const TuttiColumn *column = &other->columns[i];

        n_extra_ids += origins[i] < 0 && (!column->named || tutti_name_suggests_id(column->name));
    }
    for (guint i = 0; i < train->n_columns; i++) {
        n_shared += twins[i] >= 0;
        if (twins[i] < 0 || (other->columns[twins[i]].n_missing == other->n_rows &&
                             train->columns[i].n_missing < train->n_rows))
            g_ptr_array_add(absent, train->columns[i].name);
    }
    return 2 * n_shared >= train->n_columns && other->n_columns <= n_shared + n_extra_ids
               ? g_steal_pointer(&absent)
               : NULL;
}

/* Whether `other` holds rows of the same kind: without their target, or named as held out. */
static gboolean
is_sequel(const TuttiTable *train, const TuttiTable *other)
{
    g_autoptr(GPtrArray) absent = train != other ? list_absent(train, other) : NULL;

    if (absent == NULL || is_named(train, TEST_NAME))
        return FALSE;
    return (is_named(other, HELD_OUT_NAME) ||
            (absent->len > 0 && other->n_columns <= train->n_columns)) &&
           !is_named(other, SAMPLE_NAME) && !tutti_table_looks_like_outputs(other);
}

typedef enum {
    ROWS_DIFFER,
    ROWS_AMONG,
    ROWS_SAME,
} RowMatch;

static const TuttiColumn *
find_named_id(const TuttiOutputs *file)
{
    g_autoptr(GHashTable) roles = tutti_outputs_guess_roles(file);

    for (guint i = 0; i < file->table->n_columns; i++) {
        const TuttiColumn *column = &file->table->columns[i];
        const TuttiColumnRole *role = g_hash_table_lookup(roles, column->name);

        if (column->named && role != NULL && role->role == TUTTI_ROLE_ID)
            return column;
    }
    return NULL;
}

/* By ids where both have them, else by their number. */
static RowMatch
match_rows(const TuttiOutputs *file, const TuttiTable *table)
{
    const TuttiColumn *ids = table != NULL ? find_named_id(file) : NULL;
    int twin = ids != NULL ? tutti_find_twin(ids->name, table) : -1;
    gboolean as_many = table != NULL && file->table->n_rows == table->n_rows;
    g_autoptr(TuttiIdIndex) index = NULL;
    g_autofree guint32 *rows = NULL;
    gsize n_found = 0;

    if (twin < 0)
        return as_many ? ROWS_SAME : ROWS_DIFFER;
    index = tutti_id_index_new(&table->columns[twin], TRUE, NULL);
    rows = tutti_id_index_find_all(index, ids, NULL);
    for (gsize row = 0; row < ids->n_rows; row++)
        n_found += rows[row] != TUTTI_NO_ROW;
    if (2 * n_found <= ids->n_rows)
        return ROWS_DIFFER;
    return as_many && n_found == ids->n_rows ? ROWS_SAME : ROWS_AMONG;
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
    g_autoptr(GPtrArray) absent = list_absent(settings->data, sequel);
    gboolean is_scored = absent->len == 0 && settings->test == NULL;

    /* Out-of-fold predictions can only be scored on the training rows. */
    for (guint i = 0; is_scored && i < outputs->len; i++)
        is_scored =
            match_rows(outputs->pdata[i], settings->data) <= match_rows(outputs->pdata[i], sequel);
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
    int order = is_named(table, TRAINING_NAME) - is_named(other, TRAINING_NAME);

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
            if (is_sequel(train, table_at(files, j)) &&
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

        if (is_named(file->table, SAMPLE_NAME) && (outputs->len > 1 || settings->new_rows != NULL))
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
        if (is_sequel(train, table_at(files, i)) &&
            match_rows(file, table_at(files, i)) != ROWS_DIFFER)
            return FALSE;
    return match_rows(file, train) == ROWS_DIFFER;
}

static gboolean
is_outputs(const TuttiTable *table)
{
    return tutti_table_looks_like_outputs(table) || is_named(table, SAMPLE_NAME);
}

/* Beside a training and a test file. One that holds the training data again, with folds or more
 * features, is named like predictions for it but is none. */
static gboolean
is_bystander(const TuttiOutputs *file, const TuttiTable *train, const GPtrArray *files)
{
    g_autoptr(GPtrArray) added = list_absent(file->table, train);

    return is_report(file, train, files) ||
           (!is_outputs(file->table) &&
            (added != NULL || !is_filed_as(file->table, OUT_OF_FOLD_NAME "|" TEST_NAME)));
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

        if (settings->data != NULL && tutti_paths_are_same(settings->data->path, table->path))
            tutti_edit_data(settings, train != NULL ? train : table);
        else if (train != NULL && is_sequel(train, table))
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
    gboolean named_so =
        is_filed_as(file->table, TEST_NAME) && !is_named(file->table, OUT_OF_FOLD_NAME);
    RowMatch with_scored, with_new;

    if (file->table == scored || (settings->new_rows == NULL && !named_so))
        return FALSE;
    with_scored = match_rows(file, scored);
    with_new = match_rows(file, settings->new_rows);
    if (settings->new_rows != NULL)
        return with_new != with_scored ? with_new > with_scored
                                       : named_so && with_new != ROWS_DIFFER;
    return with_scored == ROWS_DIFFER ? is_named(file->table, TEST_NAME) || any_out_of_fold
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
        gboolean is_out_of_fold =
            is_named(table, OUT_OF_FOLD_NAME) ||
            (is_filed_as(table, OUT_OF_FOLD_NAME) && !is_named(table, TEST_NAME));

        any_out_of_fold |= is_out_of_fold;
        if (scored == NULL && (is_out_of_fold || !is_filed_as(table, TEST_NAME)))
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
