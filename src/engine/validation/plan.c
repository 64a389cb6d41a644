#include "engine/validation/plan-private.h"

#include "engine/base/error.h"
#include "engine/base/random.h"
#include "engine/import/roles/table-part.h"
#include "engine/validation/choose.h"
#include "engine/validation/copies.h"
#include "engine/validation/make-folds.h"
#include "engine/validation/past.h"
#include "engine/validation/uses.h"

#include <glib/gi18n-lib.h>

TuttiPlan *
tutti_plan_alloc(const TuttiPlanRequest *request)
{
    TuttiPlan *self = g_atomic_rc_box_new0(TuttiPlan);

    self->request = tutti_plan_request_copy(request);
    self->choice = tutti_choice_as_requested(request);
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
    g_autofree gboolean *used = NULL;
    TuttiTable *table;

    if (request->horizon > 0 && self->choice.with_last_value &&
        (self->past = tutti_past_new(self, notes, error)) == NULL)
        return FALSE;
    table = self->past != NULL ? self->past->known[0].derived : request->table;
    used = g_new(gboolean, table->n_columns);
    for (guint i = 0; i < table->n_columns; i++)
        used[i] = i < self->n_columns ? tutti_use_is_feature(self->uses[i]) : !request->folds_only;
    self->train = tutti_dataset_new(table, used, request->target, error);
    if (self->train == NULL)
        return FALSE;
    self->schema = tutti_dataset_dup_schema(self->train);
    self->schema->deriver = tutti_deriver_ref((TuttiDeriver *)self->past);
    self->scored = request->test != NULL
                       ? tutti_dataset_new_matched(self->schema, request->test,
                                                   request->test_target, notes, error)
                       : tutti_dataset_ref(self->train);
    return self->scored != NULL;
}

static gboolean
find_copied_test_rows(TuttiPlan *self, GError **error)
{
    gsize n_copied = 0;

    self->copied = tutti_find_copied_rows(self->train, self->scored);
    for (gsize row = 0; self->copied != NULL && row < self->scored->n_rows; row++)
        n_copied += self->copied[row];
    return n_copied == 0 || n_copied < self->scored->target->n_known ||
           tutti_fail(error, TUTTI_ERROR_INPUT,
                      _("Every row of %1$s is also a training row in %2$s, so there is no fair "
                        "score. Choose a test file of other rows, or use folds."),
                      self->request.test->name, self->request.table->name);
}

/* A test file needs no folds, but earlier targets still need the training rows' time and series. */
static gboolean
choose_time_beside_test(TuttiPlan *self, const TuttiRun *run, GError **error)
{
    TuttiPlanRequest request = self->request;
    TuttiValidationChoice untested;
    gboolean chosen;

    request.test = NULL;
    chosen = tutti_choose_validation(&request, &untested, NULL, run, error);
    g_clear_pointer(&untested.evidence, g_variant_unref);
    self->choice.time_column = untested.with_last_value ? untested.column : untested.time_column;
    self->choice.with_last_value = untested.with_last_value || untested.time_column >= 0;
    self->choice.series = untested.series;
    return chosen;
}

static gboolean
check_horizon(const TuttiPlan *self, GError **error)
{
    g_auto(TuttiSplit) first = {0};

    if (self->past == NULL || self->request.folds_only || tutti_plan_n_splits(self) == 0)
        return TRUE;
    first = tutti_plan_split(self, 0);
    return first.train.n > 0 || tutti_fail(error, TUTTI_ERROR_INPUT,
                                           _("A horizon of %u leaves the first fold no rows to "
                                             "learn from. Choose a shorter one, or fewer folds."),
                                           self->request.horizon);
}

static gboolean
decide(TuttiPlan *self, const TuttiRun *run, GError **error)
{
    const TuttiPlanRequest *request = &self->request;

    if (!tutti_choose_validation(request, &self->choice, self->notes, run, error) ||
        (request->test != NULL && request->horizon > 0 &&
         !choose_time_beside_test(self, run, error)))
        return FALSE;
    for (guint i = 0; request->folds_only && i < self->n_columns; i++)
        self->uses[i] = TUTTI_USE_SWITCHED_OFF;
    if (!request->folds_only)
        tutti_plan_decide_uses(self, run);
    if (!tutti_run_check(run, error) ||
        !tutti_plan_build_datasets(self, request, self->notes, error))
        return FALSE;
    if (request->test != NULL)
        return find_copied_test_rows(self, error);
    if (request->folds_only && self->choice.kind == TUTTI_VALIDATION_SHUFFLED)
        return TRUE;

    self->folds = tutti_folds_new_chosen(self, error);
    if (self->folds != NULL && request->target->n_classes > 0)
        tutti_plan_note_rare_classes(self);
    return self->folds != NULL && check_horizon(self, error);
}

/* Repeats would pass for copies, and make any rows seem alike. So all is decided without them. */
static gboolean
decide_on_originals(TuttiPlan *self, const TuttiRun *run, GError **error)
{
    TuttiPlanRequest request = self->request;
    gsize n_rows = request.table->n_rows, n_originals = 0;
    g_autofree guint32 *rows = g_new(guint32, n_rows), *places = g_new(guint32, n_rows);
    g_autoptr(TuttiTable) table = NULL;
    g_autoptr(TuttiTarget) target = NULL;
    g_autoptr(TuttiPlan) once = NULL;

    for (gsize row = 0; row < n_rows; row++) {
        gsize original = request.originals[row];

        places[row] = original == row ? n_originals : places[original];
        if (original == row)
            rows[n_originals++] = row;
    }
    request.table = table = tutti_table_part_new(request.table, rows, n_originals);
    request.target = target = tutti_target_select(request.target, rows, n_originals);
    request.originals = request.given_folds = NULL;
    once = tutti_plan_alloc(&request);
    if (!decide(once, run, error))
        return FALSE;

    memcpy(self->uses, once->uses, self->n_columns * sizeof *self->uses);
    tutti_notes_extend(self->notes, once->notes);
    self->choice = once->choice;
    once->choice.evidence = NULL;
    if (once->folds == NULL)
        once->folds = tutti_folds_new_shuffled(target, MAX(request.n_folds, 2), request.seed);
    self->folds = tutti_folds_select(once->folds, places, n_rows);
    if (self->folds->groups == NULL) {
        self->folds->groups = (gint32 *)g_steal_pointer(&places);
        self->folds->n_groups = n_originals;
    }
    return tutti_plan_build_datasets(self, &self->request, NULL, error);
}

TuttiPlan *
tutti_plan_new(const TuttiPlanRequest *request, const TuttiRun *run, GError **error)
{
    g_autoptr(TuttiPlan) self = tutti_plan_alloc(request);

    if (request->originals != NULL && request->test == NULL ? !decide_on_originals(self, run, error)
                                                            : !decide(self, run, error))
        return NULL;
    return g_steal_pointer(&self);
}

TuttiPlan *
tutti_plan_new_for_file(const TuttiPlanRequest *request, TuttiSchema *schema, GPtrArray *notes,
                        GError **error)
{
    g_autoptr(TuttiPlan) self = tutti_plan_alloc(request);

    self->is_for_file = TRUE;
    self->schema = tutti_schema_ref(schema);
    self->train = tutti_dataset_new_matched(schema, request->table, request->target, notes, error);
    if (self->train == NULL)
        return NULL;
    self->scored = tutti_dataset_ref(self->train);
    return g_steal_pointer(&self);
}

TuttiFolds *
tutti_plan_dup_training_folds(const TuttiPlan *self, const TuttiRun *run, GError **error)
{
    TuttiPlanRequest request = self->request;
    g_autoptr(TuttiPlan) untested = NULL;

    if (self->folds != NULL)
        return tutti_folds_ref(self->folds);
    request.test = NULL;
    untested = tutti_plan_new(&request, run, error);
    return untested != NULL ? tutti_folds_ref(untested->folds) : NULL;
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
    g_clear_pointer(&self->choice.evidence, g_variant_unref);
    g_free(self->uses);
    g_free(self->copied);
    tutti_deriver_unref((TuttiDeriver *)self->past);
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

/* A repeat is scored again, but not learned from again. */
static gboolean
is_original(const TuttiPlan *self, gsize row)
{
    return self->request.originals == NULL || self->request.originals[row] == (gint32)row;
}

TuttiSplit
tutti_plan_whole(const TuttiPlan *self)
{
    guint32 *rows = g_new(guint32, self->train->n_rows + 1);
    TuttiSplit split = {.train = {rows}, .seed = tutti_seed_derive(self->seed, 0)};

    for (gsize row = 0; row < self->train->n_rows; row++) {
        if (tutti_target_is_known(self->train->target, row) && is_original(self, row))
            rows[split.train.n++] = row;
    }
    return split;
}

/* A forecast is made a horizon ahead, so the model for a fold must not know the steps just before
 * it either. */
static void
keep_clear_of_horizon(const TuttiPast *past, TuttiSplit *split, guint32 *train)
{
    const double *times = past->known[0].times;
    double first = INFINITY;
    gsize n = 0;

    for (gsize i = 0; i < split->held_out.n; i++)
        first = fmin(first, times[split->held_out.index[i]]);
    for (gsize i = 0; i < split->train.n; i++)
        if (times[train[i]] < tutti_past_look_back(past, first, past->horizon))
            train[n++] = train[i];
    split->train.n = n;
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
        if (tutti_folds_may_learn(folds, split.fold, row) && is_original(self, row))
            train[split.train.n++] = row;
        else if (folds->of_row[row] == (gint32)split.fold)
            held_out[split.held_out.n++] = row;
    }
    if (self->past != NULL && folds->ordered)
        keep_clear_of_horizon(self->past, &split, train);
    return split;
}

void
tutti_split_clear(TuttiSplit *self)
{
    g_free((gpointer)self->train.index);
    g_free((gpointer)self->held_out.index);
    *self = (TuttiSplit){0};
}
