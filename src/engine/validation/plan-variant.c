#include "engine/validation/plan-private.h"

#include "engine/base/note.h"
#include "engine/base/variant.h"

static const char *const use_ids[] = {
    [TUTTI_USE_FEATURE] = "feature",
    [TUTTI_USE_GIVES_AWAY] = "gives-away",
    [TUTTI_USE_TARGET] = "target",
    [TUTTI_USE_SWITCHED_OFF] = "switched-off",
    [TUTTI_USE_ROW_NUMBER] = "row-number",
    [TUTTI_USE_ID] = "id",
    [TUTTI_USE_FREE_TEXT] = "free-text",
    [TUTTI_USE_CONSTANT] = "constant",
    [TUTTI_USE_GROUPS] = "groups",
    [TUTTI_USE_TARGET_AGAIN] = "target-again",
    [TUTTI_USE_PART_OF_TARGET] = "part-of-target",
    [TUTTI_USE_KEPT_PART] = "kept-part",
};

static GVariant *
folds_to_variant(const TuttiFolds *folds)
{
    GVariantBuilder record = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_VARDICT);

    tutti_variant_put(&record, "count", g_variant_new_uint32(folds->n_folds));
    tutti_variant_put(&record, "ordered", g_variant_new_boolean(folds->ordered));
    tutti_variant_put(&record, "group-count", g_variant_new_uint32(folds->n_groups));
    tutti_variant_put_array(&record, "of-row", "i", folds->of_row, folds->n_rows);
    tutti_variant_put_array(&record, "groups", "i", folds->groups, folds->n_rows);
    tutti_variant_put_array(&record, "times", "u", folds->times, folds->n_rows);
    return g_variant_builder_end(&record);
}

static GVariant *
choice_to_variant(const TuttiValidationChoice *choice)
{
    GVariantBuilder record = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_VARDICT);

    tutti_variant_put_string(&record, "kind", tutti_validation_id(choice->kind));
    tutti_variant_put(&record, "column", g_variant_new_int32(choice->column));
    tutti_variant_put(&record, "time-column", g_variant_new_int32(choice->time_column));
    tutti_variant_put(&record, "group-column", g_variant_new_int32(choice->group_column));
    tutti_variant_put(&record, "series", g_variant_new_int32(choice->series.columns[0]));
    tutti_variant_put(&record, "subseries", g_variant_new_int32(choice->series.columns[1]));
    tutti_variant_put(&record, "last-value", g_variant_new_boolean(choice->with_last_value));
    if (choice->evidence != NULL)
        tutti_variant_put(&record, "evidence", choice->evidence);
    return g_variant_builder_end(&record);
}

GVariant *
tutti_plan_to_variant(const TuttiPlan *self)
{
    GVariantBuilder record = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_VARDICT);
    g_autoptr(GPtrArray) uses = g_ptr_array_new();

    for (guint i = 0; i < self->n_columns; i++)
        g_ptr_array_add(uses, (gpointer)use_ids[self->uses[i]]);
    tutti_variant_put_strings(&record, "uses", uses);
    tutti_notes_put(&record, self->notes);
    tutti_variant_put(&record, "choice", choice_to_variant(&self->choice));
    tutti_variant_put_array(&record, "copied", "y", self->copied, self->scored->n_rows);
    if (self->folds != NULL)
        tutti_variant_put(&record, "folds", folds_to_variant(self->folds));
    return g_variant_builder_end(&record);
}

static gboolean
read_uses(TuttiPlan *self, GVariant *record)
{
    g_autoptr(GPtrArray) ids = tutti_variant_dup_strings(record, "uses");

    if (ids->len != self->n_columns)
        return FALSE;
    for (guint i = 0; i < ids->len; i++) {
        TuttiUse use = 0;

        while (!g_str_equal(use_ids[use], ids->pdata[i])) {
            if (++use == G_N_ELEMENTS(use_ids))
                return FALSE;
        }
        self->uses[i] = use;
    }
    return TRUE;
}

static gboolean
read_column(const TuttiPlan *self, GVariant *record, const char *key, int *column)
{
    return tutti_variant_read(record, key, "i", column) && *column >= -1 &&
           *column < (int)self->n_columns;
}

/* In format 1 the settings say it all. */
static gboolean
read_choice(TuttiPlan *self, GVariant *plan_record)
{
    g_autoptr(GVariant) record = tutti_variant_get(plan_record, "choice", "a{sv}");
    TuttiValidationChoice *choice = &self->choice;
    g_autofree char *kind = NULL;

    if (record == NULL)
        return choice->kind != TUTTI_VALIDATION_GROUPED || choice->column >= 0;
    tutti_variant_read(record, "kind", "s", &kind);
    for (choice->kind = 0; g_strcmp0(kind, tutti_validation_id(choice->kind)) != 0; choice->kind++)
        if (choice->kind == TUTTI_VALIDATION_TEST)
            return FALSE;
    choice->evidence = tutti_variant_get(record, "evidence", "(sav)");
    return read_column(self, record, "column", &choice->column) &&
           read_column(self, record, "time-column", &choice->time_column) &&
           read_column(self, record, "group-column", &choice->group_column) &&
           read_column(self, record, "series", &choice->series.columns[0]) &&
           read_column(self, record, "subseries", &choice->series.columns[1]) &&
           tutti_variant_read(record, "last-value", "b", &choice->with_last_value) &&
           choice->kind != TUTTI_VALIDATION_AUTO &&
           (choice->kind == TUTTI_VALIDATION_TEST) == (self->request.test != NULL) &&
           (choice->kind != TUTTI_VALIDATION_GROUPED || choice->column >= 0);
}

static gboolean
folds_are_sound(const TuttiFolds *folds, const TuttiTarget *target)
{
    if (folds->of_row == NULL || folds->n_folds > folds->n_rows || folds->n_groups > folds->n_rows)
        return FALSE;
    for (gsize row = 0; row < folds->n_rows; row++) {
        gint32 fold = folds->of_row[row];

        if (fold < -1 || fold >= (gint32)folds->n_folds ||
            (fold >= 0 && !tutti_target_is_known(target, row)) ||
            (folds->groups != NULL && (guint)folds->groups[row] >= folds->n_groups) ||
            (folds->times != NULL && folds->times[row] >= folds->n_rows))
            return FALSE;
    }
    return TRUE;
}

static gboolean
read_folds(TuttiPlan *self, GVariant *plan_record, const TuttiTarget *target)
{
    g_autoptr(GVariant) record = tutti_variant_get(plan_record, "folds", "a{sv}");
    TuttiFolds *folds;

    if (record == NULL && self->request.folds_only)
        return TRUE;
    folds = self->folds = tutti_folds_new(target->n_rows, 0);
    g_free(folds->of_row);
    folds->of_row = tutti_variant_dup_array(record, "of-row", "i", folds->n_rows);
    folds->groups = tutti_variant_dup_array(record, "groups", "i", folds->n_rows);
    folds->times = tutti_variant_dup_array(record, "times", "u", folds->n_rows);
    return tutti_variant_read(record, "count", "u", &folds->n_folds) &&
           tutti_variant_read(record, "ordered", "b", &folds->ordered) &&
           tutti_variant_read(record, "group-count", "u", &folds->n_groups) &&
           folds_are_sound(folds, target);
}

TuttiPlan *
tutti_plan_from_variant(GVariant *variant, const TuttiPlanRequest *request, GError **error)
{
    g_autoptr(TuttiPlan) self = tutti_plan_alloc(request);

    if (!read_uses(self, variant) || !read_choice(self, variant) ||
        (request->test == NULL && !read_folds(self, variant, request->target)))
        return tutti_variant_damaged(error, "plan");
    if (request->test != NULL)
        self->copied = tutti_variant_dup_array(variant, "copied", "y", request->test->n_rows);
    tutti_notes_read(variant, self->notes);
    return tutti_plan_build_datasets(self, request, NULL, error) ? g_steal_pointer(&self) : NULL;
}
