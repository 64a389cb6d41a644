#include "engine/validation/plan-private.h"

#include "engine/base/note.h"
#include "engine/base/random.h"
#include "engine/validation/giveaway.h"
#include "engine/validation/make-folds.h"
#include "engine/validation/screen.h"

#include <glib/gi18n-lib.h>

#define MAX_NAMES_IN_NOTE 5

gboolean
tutti_use_is_feature(TuttiUse use)
{
    return use == TUTTI_USE_FEATURE || use == TUTTI_USE_GIVES_AWAY;
}

const char *
tutti_use_describe(TuttiUse use)
{
    static const char *const descriptions[] = {
        [TUTTI_USE_FEATURE] = N_("Feature"),
        [TUTTI_USE_GIVES_AWAY] = N_("Nearly gives away the target"),
        [TUTTI_USE_TARGET] = N_("Target"),
        [TUTTI_USE_SWITCHED_OFF] = N_("Switched off"),
        [TUTTI_USE_ROW_NUMBER] = N_("Left out: it only numbers the rows"),
        [TUTTI_USE_ID] = N_("Left out: it is an id"),
        [TUTTI_USE_FREE_TEXT] = N_("Left out: it is free text"),
        [TUTTI_USE_CONSTANT] = N_("Left out: it never changes"),
        [TUTTI_USE_GROUPS] = N_("Left out: it groups the folds"),
        [TUTTI_USE_TARGET_AGAIN] = N_("Left out: it repeats the target"),
    };

    g_return_val_if_fail(use < G_N_ELEMENTS(descriptions), "");

    return _(descriptions[use]);
}

static TuttiUse
decide_use(const TuttiPlanRequest *request, const TuttiGiveawayTest *giveaway, int index,
           int group_column)
{
    const TuttiColumn *column = &request->table->columns[index];
    TuttiUse use;
    gpointer on = NULL;

    if (index == request->target_column)
        return TUTTI_USE_TARGET;
    if (request->feature_choices != NULL &&
        g_hash_table_lookup_extended(request->feature_choices, column->name, NULL, &on))
        use = on != NULL ? TUTTI_USE_FEATURE : TUTTI_USE_SWITCHED_OFF;
    else
        use = index == group_column ? TUTTI_USE_GROUPS : tutti_screen_column(column);
    if (use != TUTTI_USE_FEATURE || !tutti_giveaway_test_flags(giveaway, column))
        return use;
    /* A table's only feature stays, as does one that the user switched on. */
    if (on != NULL || request->table->n_columns <= 2)
        return TUTTI_USE_GIVES_AWAY;
    if (tutti_column_repeats_target(column, request->target))
        return TUTTI_USE_TARGET_AGAIN;
    /* In a table sorted by class, any id gives the class away, however wide its gaps. */
    return request->target->n_classes > 0 && tutti_screen_rises(column) ? TUTTI_USE_ID
                                                                        : TUTTI_USE_GIVES_AWAY;
}

static void
decide_uses(TuttiPlan *self, const TuttiPlanRequest *request, const TuttiRun *run)
{
    g_autoptr(TuttiGiveawayTest) giveaway = tutti_giveaway_test_new(request->target);
    int group_column = self->folds != NULL && request->validation == TUTTI_VALIDATION_GROUPED
                           ? tutti_table_find(request->table, request->fold_column)
                           : -1;

#pragma omp parallel for schedule(dynamic)                                                         \
    num_threads(tutti_run_threads(run)) if (self->n_columns > 32)
    for (guint i = 0; i < self->n_columns; i++) {
        if (!tutti_run_is_cancelled(run))
            self->uses[i] = decide_use(request, giveaway, (int)i, group_column);
    }
}

static void
append_name(GString *list, const char *name, guint index)
{
    if (index < MAX_NAMES_IN_NOTE)
        g_string_append_printf(list, "%s“%s”", index > 0 ? ", " : "", name);
    else if (index == MAX_NAMES_IN_NOTE)
        g_string_append(list, ", …");
}

/* Lists the columns of one use in `list`, and counts them. */
static guint
list_columns(const TuttiPlan *self, const TuttiTable *table, TuttiUse use, GString *list)
{
    guint n_found = 0;

    g_string_truncate(list, 0);
    for (guint i = 0; i < self->n_columns; i++) {
        if (self->uses[i] == use)
            append_name(list, table->columns[i].name, n_found++);
    }
    return n_found;
}

static void
note_uses(TuttiPlan *self, const TuttiTable *table)
{
    g_autoptr(GString) list = g_string_new(NULL);

    if (list_columns(self, table, TUTTI_USE_ROW_NUMBER, list) > 0)
        tutti_note(self->notes, "row-numbers-left-out", tutti_arg_text(list->str), NULL);
    if (list_columns(self, table, TUTTI_USE_ID, list) > 0)
        tutti_note(self->notes, "ids-left-out", tutti_arg_text(list->str), NULL);
    if (list_columns(self, table, TUTTI_USE_FREE_TEXT, list) > 0)
        tutti_note(self->notes, "free-text-left-out", tutti_arg_text(list->str), NULL);
    if (list_columns(self, table, TUTTI_USE_CONSTANT, list) > 0)
        tutti_note(self->notes, "constants-left-out", tutti_arg_text(list->str), NULL);
    if (list_columns(self, table, TUTTI_USE_TARGET_AGAIN, list) > 0)
        tutti_note(self->notes, "target-copies-left-out", tutti_arg_text(list->str), NULL);
    if (list_columns(self, table, TUTTI_USE_GIVES_AWAY, list) > 0)
        tutti_note(self->notes, "gives-away", tutti_arg_text(list->str), NULL);
}

static void
note_rare_classes(TuttiPlan *self, const TuttiTarget *target)
{
    g_autofree gsize *counts = g_new0(gsize, target->n_classes);
    g_autoptr(GString) list = g_string_new(NULL);
    guint n_rare = 0;

    for (gsize row = 0; row < target->n_rows; row++) {
        if (target->classes[row] >= 0)
            counts[target->classes[row]]++;
    }
    for (guint k = 0; k < target->n_classes; k++) {
        if (counts[k] > 0 && counts[k] < self->folds->n_folds)
            append_name(list, target->class_names[k], n_rare++);
    }
    if (n_rare > 0)
        tutti_note(self->notes, "rare-classes", tutti_arg_count(n_rare), tutti_arg_text(list->str),
                   NULL);
}

TuttiPlan *
tutti_plan_alloc(const TuttiPlanRequest *request)
{
    TuttiPlan *self = g_atomic_rc_box_new0(TuttiPlan);

    self->request = tutti_plan_request_copy(request);
    self->n_columns = request->table->n_columns;
    self->uses = g_new0(TuttiUse, self->n_columns);
    self->seed = request->seed;
    self->notes = tutti_notes_new();
    return self;
}

gboolean
tutti_plan_build_datasets(TuttiPlan *self, const TuttiPlanRequest *request, GPtrArray *notes,
                          GError **error)
{
    g_autofree gboolean *used = g_new(gboolean, self->n_columns);

    for (guint i = 0; i < self->n_columns; i++)
        used[i] = tutti_use_is_feature(self->uses[i]);
    self->train = tutti_dataset_new(request->table, used, request->target, error);
    if (self->train == NULL)
        return FALSE;
    self->schema = tutti_dataset_dup_schema(self->train);
    self->scored = request->test != NULL
                       ? tutti_dataset_new_matched(self->schema, request->test,
                                                   request->test_target, notes, error)
                       : tutti_dataset_ref(self->train);
    return self->scored != NULL;
}

TuttiPlan *
tutti_plan_new(const TuttiPlanRequest *request, const TuttiRun *run, GError **error)
{
    g_autoptr(TuttiPlan) self = tutti_plan_alloc(request);

    if (request->test == NULL) {
        self->folds = tutti_folds_new_requested(request, self->notes, error);
        if (self->folds == NULL)
            return NULL;
        if (request->target->n_classes > 0)
            note_rare_classes(self, request->target);
    }
    decide_uses(self, request, run);
    if (!tutti_run_check(run, error))
        return NULL;
    note_uses(self, request->table);
    if (!tutti_plan_build_datasets(self, request, self->notes, error))
        return NULL;
    return g_steal_pointer(&self);
}

/* The other rows lose their truth, so nothing can learn from them or be scored on them. */
TuttiPlan *
tutti_plan_new_subset(const TuttiPlan *self, TuttiRows rows, guint n_folds, guint64 seed,
                      GError **error)
{
    g_autoptr(TuttiTarget) target = tutti_target_keep_only(self->train->target, rows.index, rows.n);
    TuttiPlanRequest request = {.table = self->request.table,
                                .target = target,
                                .target_column = self->request.target_column,
                                .n_folds = n_folds,
                                .seed = seed};
    g_autoptr(TuttiPlan) subset = tutti_plan_alloc(&request);

    memcpy(subset->uses, self->uses, self->n_columns * sizeof *self->uses);
    subset->folds = tutti_folds_new_within(self->folds, &request, error);
    if (subset->folds == NULL || !tutti_plan_build_datasets(subset, &request, NULL, error))
        return NULL;
    return g_steal_pointer(&subset);
}

TuttiPlan *
tutti_plan_ref(TuttiPlan *self)
{
    return g_atomic_rc_box_acquire(self);
}

static void
plan_clear(gpointer data)
{
    TuttiPlan *self = data;

    tutti_plan_request_release(&self->request);
    g_free(self->uses);
    g_clear_pointer(&self->schema, tutti_schema_unref);
    g_clear_pointer(&self->train, tutti_dataset_unref);
    g_clear_pointer(&self->scored, tutti_dataset_unref);
    g_clear_pointer(&self->folds, tutti_folds_unref);
    g_ptr_array_unref(self->notes);
}

void
tutti_plan_unref(TuttiPlan *self)
{
    g_atomic_rc_box_release_full(self, plan_clear);
}

guint
tutti_plan_n_splits(const TuttiPlan *self)
{
    if (self->folds == NULL)
        return 1;
    return self->folds->n_folds < 2 ? 0 : self->folds->n_folds - (self->folds->ordered ? 1 : 0);
}

TuttiSplit
tutti_plan_whole(const TuttiPlan *self)
{
    guint32 *rows = g_new(guint32, self->train->n_rows + 1);
    TuttiSplit split = {.train = {rows}, .seed = tutti_seed_derive(self->seed, 0)};

    for (gsize row = 0; row < self->train->n_rows; row++) {
        if (tutti_target_is_known(self->train->target, row))
            rows[split.train.n++] = row;
    }
    return split;
}

TuttiSplit
tutti_plan_split(const TuttiPlan *self, guint index)
{
    const TuttiFolds *folds = self->folds;
    guint32 *train, *held_out;
    TuttiSplit split;

    if (folds == NULL) {
        split = tutti_plan_whole(self);
        split.held_out.n = self->scored->n_rows;
        return split;
    }
    train = g_new(guint32, folds->n_rows + 1);
    held_out = g_new(guint32, folds->n_rows + 1);
    split = (TuttiSplit){index + (folds->ordered ? 1 : 0),
                         {train},
                         {held_out},
                         tutti_seed_derive(self->seed, index + 1)};
    for (gsize row = 0; row < folds->n_rows; row++) {
        if (tutti_folds_may_learn(folds, split.fold, row))
            train[split.train.n++] = row;
        else if (folds->of_row[row] == (gint32)split.fold)
            held_out[split.held_out.n++] = row;
    }
    return split;
}

void
tutti_split_clear(TuttiSplit *self)
{
    g_free((gpointer)self->train.index);
    g_free((gpointer)self->held_out.index);
    *self = (TuttiSplit){0};
}
