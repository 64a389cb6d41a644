#include "engine/validation/plan-private.h"

#include "engine/table/patch.h"

static GHashTable *
copy_choices(GHashTable *choices)
{
    GHashTable *copy = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GHashTableIter iter;
    gpointer column, choice;

    if (choices == NULL)
        return copy;
    g_hash_table_iter_init(&iter, choices);
    while (g_hash_table_iter_next(&iter, &column, &choice))
        g_hash_table_insert(copy, g_strdup(column), choice);
    return copy;
}

TuttiPlanRequest
tutti_plan_request_copy(const TuttiPlanRequest *self)
{
    TuttiPlanRequest copy = *self;

    tutti_table_ref(self->table);
    tutti_target_ref(self->target);
    if (self->test != NULL) {
        tutti_table_ref(self->test);
        tutti_target_ref(self->test_target);
    }
    copy.fold_column = g_strdup(self->fold_column);
    copy.given_folds = g_memdup2(self->given_folds, self->table->n_rows * sizeof(gint32));
    copy.originals = g_memdup2(self->originals, self->table->n_rows * sizeof(gint32));
    copy.feature_choices = copy_choices(self->feature_choices);
    return copy;
}

void
tutti_plan_request_release(TuttiPlanRequest *self)
{
    tutti_table_unref(self->table);
    tutti_target_unref(self->target);
    if (self->test != NULL) {
        tutti_table_unref(self->test);
        tutti_target_unref(self->test_target);
    }
    g_free((char *)self->fold_column);
    g_free((gint32 *)self->given_folds);
    g_free((gint32 *)self->originals);
    g_hash_table_unref(self->feature_choices);
}

static gboolean
same_bytes(const void *a, const void *b, gsize size)
{
    return a == b || (a != NULL && b != NULL && memcmp(a, b, size) == 0);
}

static gboolean
same_target(const TuttiTarget *a, const TuttiTarget *b)
{
    if (a == b || a == NULL || b == NULL)
        return a == b;
    return g_str_equal(a->name, b->name) && a->n_rows == b->n_rows &&
           a->n_classes == b->n_classes &&
           (a->n_classes == 0 || g_strv_equal((const char *const *)a->class_names,
                                              (const char *const *)b->class_names)) &&
           same_bytes(a->values, b->values, a->n_rows * sizeof *a->values) &&
           same_bytes(a->classes, b->classes, a->n_rows * sizeof *a->classes);
}

static gboolean
same_choices(GHashTable *a, GHashTable *b)
{
    GHashTableIter iter;
    gpointer column, choice, other;

    if (b == NULL)
        return g_hash_table_size(a) == 0;
    g_hash_table_iter_init(&iter, a);
    while (g_hash_table_iter_next(&iter, &column, &choice))
        if (!g_hash_table_lookup_extended(b, column, NULL, &other) || choice != other)
            return FALSE;
    return g_hash_table_size(a) == g_hash_table_size(b);
}

gboolean
tutti_plan_answers(const TuttiPlan *self, const TuttiPlanRequest *request)
{
    const TuttiPlanRequest *a = &self->request, *b = request;

    return tutti_patches_are_equal(a->table, b->table) &&
           tutti_patches_are_equal(a->test, b->test) && a->target_column == b->target_column &&
           a->validation == b->validation && a->n_folds == b->n_folds && a->seed == b->seed &&
           g_strcmp0(a->fold_column, b->fold_column) == 0 &&
           same_choices(a->feature_choices, b->feature_choices) &&
           same_target(a->target, b->target) && same_target(a->test_target, b->test_target) &&
           a->folds_only == b->folds_only && a->horizon == b->horizon &&
           same_bytes(a->originals, b->originals, a->table->n_rows * sizeof *a->originals) &&
           same_bytes(a->given_folds, b->given_folds, a->table->n_rows * sizeof *a->given_folds);
}
