#include "engine/analysis/changes/changed-join.h"

#include "engine/analysis/changes/classes.h"
#include "engine/base/error.h"
#include "engine/base/note.h"
#include "engine/table/label.h"
#include "engine/table/patch.h"

#include <glib/gi18n-lib.h>

/* The same as `whole`, with a target of its own. */
static TuttiJoin *
begin_join(TuttiJoin *whole, guint n_changes)
{
    TuttiJoin *self = tutti_join_new_empty(whole->table);
    gsize n_rows = whole->table->n_rows;

    self->whole = tutti_join_ref(whole);
    self->id_column = whole->id_column;
    self->target_column = whole->target_column;
    self->target = tutti_target_keep_only(whole->target, NULL, n_rows);
    g_ptr_array_extend(self->members, whole->members, (GCopyFunc)(gpointer)tutti_member_ref, NULL);
    g_array_append_vals(self->origins, whole->origins->data, whole->origins->len);
    g_ptr_array_extend(self->roles, whole->roles, (GCopyFunc)(gpointer)g_hash_table_ref, NULL);
    self->folds = g_memdup2(whole->folds, n_rows * sizeof *whole->folds);
    self->n_folds = whole->n_folds;
    self->originals = g_memdup2(whole->originals, n_rows * sizeof *whole->originals);
    self->n_appended = whole->n_appended;
    self->learned =
        whole->learned != NULL ? g_memdup2(whole->learned, n_rows) : g_new0(guint8, n_rows);
    self->positive_class = whole->positive_class;
    self->is_unsure = whole->is_unsure;
    tutti_notes_extend(self->notes, whole->notes);
    self->left_out = g_new0(guint8, n_rows + 1);
    self->n_changed = g_new0(gssize, n_changes);
    return self;
}

gboolean
tutti_join_check_correctable(const TuttiJoin *self, const TuttiSettings *settings, int column,
                             GError **error)
{
    if (column == self->target_column ||
        (settings->data != NULL && (column != self->id_column || self->roles->len == 0)))
        return TRUE;
    return tutti_fail(error, TUTTI_ERROR_INPUT,
                      _("“%s” cannot be corrected here, since predictions are read from it or "
                        "matched by it. Correct the file, or leave the row out."),
                      self->table->columns[column].name);
}

/* A file may write its classes as codes, so a row with the same cell knows best. */
static gint32
find_class(const TuttiJoin *self, gsize row, GPtrArray *names)
{
    const TuttiColumn *column = &self->table->columns[self->target_column];
    const TuttiColumn *as_read = &self->whole->table->columns[self->target_column];
    g_autofree char *text = tutti_column_dup_text(column, row);
    int level = tutti_label_find((const char *const *)as_read->levels, as_read->n_levels, text);
    int found;

    if (tutti_column_is_missing(column, row))
        return -1;
    for (gsize other = 0; other < as_read->n_rows; other++)
        if (column->numbers != NULL ? as_read->numbers[other] == column->numbers[row]
                                    : level >= 0 && as_read->codes[other] == level)
            return self->whole->target->classes[other];
    found = tutti_label_find((const char *const *)names->pdata, names->len, text);
    if (found < 0)
        g_ptr_array_add(names, g_steal_pointer(&text));
    return found >= 0 ? found : (gint32)names->len - 1;
}

static gboolean
correct(TuttiJoin *self, const TuttiSettings *settings, const TuttiChange *change, GPtrArray *names,
        GError **error)
{
    int column = tutti_table_find(self->table, change->condition.column);
    gsize wanted = tutti_join_original(self, g_array_index(change->rows, guint32, 0));

    if (column < 0)
        return tutti_fail(error, TUTTI_ERROR_INPUT, _("%1$s has no column “%2$s” to correct."),
                          self->table->name, change->condition.column);
    if (!tutti_join_check_correctable(self, settings, column, error))
        return FALSE;
    if (self->table == self->whole->table) {
        tutti_table_unref(self->table);
        self->table = tutti_patch_new(self->whole->table);
    }
    for (gsize row = wanted; row < (self->originals != NULL ? self->table->n_rows : wanted + 1);
         row++) {
        if (tutti_join_original(self, row) != wanted)
            continue;
        if (!tutti_patch_correct(self->table, column, row, change->condition.value, error))
            return FALSE;
        if (column == self->target_column && self->target->values != NULL)
            self->target->values[row] = self->table->columns[column].numbers[row];
        else if (column == self->target_column)
            self->target->classes[row] = find_class(self, row, names);
    }
    return TRUE;
}

/* A corrected truth is typed in the test file's units, which may not be the data's. */
static gboolean
match_corrected_truth(TuttiJoin *test, const TuttiJoin *training, GError **error)
{
    return test->target->values == NULL || test->table == test->whole->table ||
           test->target_column < 0 || training->target_column < 0 ||
           tutti_target_match(test->target, test->table, &test->table->columns[test->target_column],
                              training->target, &training->table->columns[training->target_column],
                              NULL, error);
}

/* A row's repeats go with it. */
static void
leave_out(TuttiJoin *self, const GArray *rows)
{
    g_autofree guint8 *chosen =
        self->originals != NULL ? g_new0(guint8, self->table->n_rows) : NULL;

    for (guint i = 0; i < rows->len; i++)
        (chosen != NULL
             ? chosen
             : self->left_out)[tutti_join_original(self, g_array_index(rows, guint32, i))] = TRUE;
    for (gsize row = 0; chosen != NULL && row < self->table->n_rows; row++)
        self->left_out[row] |= chosen[self->originals[row]];
}

static gboolean
apply_condition(TuttiJoin *const *joins, guint n_joins, const TuttiFilter *condition, guint index,
                GError **error)
{
    TuttiSifting tables[2] = {{NULL}};
    g_autofree char *text = tutti_filter_dup_text(condition);

    for (guint i = 0; i < n_joins; i++)
        tables[i] = (TuttiSifting){joins[i]->table, joins[i]->left_out};
    if (!tutti_filter_sift(condition, tables, error))
        return FALSE;
    for (guint i = 0; i < n_joins; i++) {
        joins[i]->n_changed[index] = tables[i].n_failed;
        if (tables[i].n_failed == (gssize)tables[i].table->n_rows)
            return tutti_fail(error, TUTTI_ERROR_INPUT,
                              _("The condition “%1$s” keeps no row of %2$s."), text,
                              tables[i].table->name);
    }
    return TRUE;
}

/* A fold that has lost all its rows is no fold. */
static void
renumber_folds(TuttiJoin *self)
{
    g_autofree gint32 *numbers = g_new0(gint32, self->n_folds + 1); /* Of each fold plus one. */
    guint n_folds = self->n_folds;

    for (gsize row = 0; row < self->table->n_rows; row++)
        numbers[self->folds[row] + 1] |= !self->left_out[row];
    numbers[0] = -1;
    self->n_folds = 0;
    for (guint fold = 1; fold <= n_folds; fold++)
        numbers[fold] = numbers[fold] ? (gint32)self->n_folds++ : -1;
    for (gsize row = 0; row < self->table->n_rows; row++)
        self->folds[row] = numbers[self->folds[row] + 1];
    if (self->n_folds < 2) {
        g_clear_pointer(&self->folds, g_free);
        self->n_folds = 0;
    }
}

/* A condition may keep some of a row's repeats only, and the first of those is then the original.
 */
static void
renew_originals(TuttiJoin *self)
{
    g_autofree gint32 *first = g_new0(gint32, self->table->n_rows); /* Plus one. */

    for (gint32 row = 0; row < (gint32)self->table->n_rows; row++) {
        gint32 *known = &first[self->originals[row]];

        if (self->left_out[row])
            continue;
        *known = *known > 0 ? *known : row + 1;
        self->originals[row] = *known - 1;
    }
}

static gboolean
finish_join(TuttiJoin *self, gboolean is_test, GError **error)
{
    TuttiTarget *target = self->target;

    target->n_known = 0;
    for (gsize row = 0; row < target->n_rows; row++) {
        if (self->left_out[row] && target->values != NULL)
            target->values[row] = NAN;
        else if (self->left_out[row])
            target->classes[row] = -1;
        self->learned[row] |= self->left_out[row];
        self->n_left_out += self->left_out[row];
        target->n_known += tutti_target_is_known(target, row);
    }
    if (self->n_left_out == target->n_rows)
        return tutti_fail(error, TUTTI_ERROR_INPUT, _("That would leave out every row of %s."),
                          self->table->name);
    if (target->n_known == 0 && self->whole->target->n_known > 0 && !is_test)
        return tutti_fail(error, TUTTI_ERROR_INPUT,
                          _("That would leave out every row that has a value of “%s”."),
                          target->name);
    if (self->folds != NULL)
        renumber_folds(self);
    if (self->originals != NULL)
        renew_originals(self);
    self->kept_table = tutti_patch_new_without_levels(self->table, self->left_out);
    return TRUE;
}

/* `joins` are the data's and then any test file's. Conditions see the corrected cells. */
static gboolean
apply(TuttiJoin *const *joins, guint n_joins, const TuttiSettings *settings, GError **error)
{
    const TuttiTarget *target = joins[0]->target;
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);

    for (guint k = 0; k < target->n_classes; k++)
        g_ptr_array_add(names, g_strdup(target->class_names[k]));
    for (guint i = 0; i < settings->changes->len; i++) {
        const TuttiChange *change = settings->changes->pdata[i];

        if (change->lapsed || change->kind == TUTTI_CHANGE_CONDITION)
            continue;
        if (change->kind == TUTTI_CHANGE_LEAVE_OUT)
            leave_out(joins[change->in_test], change->rows);
        else if (!correct(joins[change->in_test], settings, change, names, error))
            return FALSE;
    }
    if (n_joins > 1 && !match_corrected_truth(joins[1], joins[0], error))
        return FALSE;
    for (guint i = 0; i < settings->changes->len; i++) {
        const TuttiChange *change = settings->changes->pdata[i];

        if (!change->lapsed && change->kind == TUTTI_CHANGE_CONDITION &&
            !apply_condition(joins, n_joins, &change->condition, i, error))
            return FALSE;
    }
    for (guint i = 0; i < n_joins; i++)
        if (!finish_join(joins[i], i > 0, error))
            return FALSE;
    /* A model file predicts every class. */
    if (target->n_classes > 0)
        tutti_joins_settle_classes(joins, n_joins, names, settings->model_files->len > 0);
    return TRUE;
}

gboolean
tutti_analysis_apply_changes(TuttiAnalysis *self, GError **error)
{
    guint n_changes = self->settings->changes->len;

    if (n_changes == 0)
        return TRUE;

    g_autoptr(TuttiJoin) training = self->training_join;
    g_autoptr(TuttiJoin) scored = self->join;

    self->training_join = begin_join(training, n_changes);
    self->join =
        scored != training ? begin_join(scored, n_changes) : tutti_join_ref(self->training_join);
    if (!apply((TuttiJoin *[]){self->training_join, self->join}, scored != training ? 2 : 1,
               self->settings, error))
        return FALSE;
    tutti_analysis_note_changes(self, self->join->notes);
    return TRUE;
}
