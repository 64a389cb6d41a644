#include "engine/data/target.h"

#include "engine/base/error.h"
#include "engine/base/format.h"
#include "engine/base/limits.h"
#include "engine/table/label.h"
#include "engine/table/levels.h"

#include <glib/gi18n-lib.h>
#include <math.h>

TuttiTarget *
tutti_target_new(const char *name, gsize n_rows, const char *const *class_names)
{
    TuttiTarget *self = g_atomic_rc_box_new0(TuttiTarget);

    self->name = g_strdup(name);
    self->n_rows = n_rows;
    if (class_names == NULL) {
        self->task = TUTTI_TASK_REGRESSION;
        self->values = g_new(double, MAX(n_rows, 1));
        for (gsize row = 0; row < n_rows; row++)
            self->values[row] = NAN;
    } else {
        self->task = TUTTI_TASK_CLASSIFICATION;
        self->class_names = g_strdupv((char **)class_names);
        self->n_classes = g_strv_length(self->class_names);
        self->classes = g_new(gint32, MAX(n_rows, 1));
        memset(self->classes, -1, n_rows * sizeof *self->classes);
    }
    return self;
}

static gboolean
check_class_count(const TuttiColumn *column, guint n_classes, GError **error)
{
    return n_classes <= TUTTI_MAX_CLASSES ||
           tutti_fail(error, TUTTI_ERROR_LIMIT,
                      _("“%1$s” has more than %2$s different values, too many for classes. Choose "
                        "another target, or predict it as a number."),
                      column->name, tutti_format_count(TUTTI_MAX_CLASSES).text);
}

static TuttiTarget *
classes_from_numbers(const TuttiColumn *column, GError **error)
{
    g_autoptr(GArray) distinct = tutti_column_distinct_numbers(column, TUTTI_MAX_CLASSES);
    g_auto(GStrv) unnamed = g_new0(char *, distinct->len + 1);
    TuttiTarget *self;

    if (!check_class_count(column, distinct->len, error))
        return NULL;
    self = tutti_target_new(column->name, column->n_rows, (const char *const *)unnamed);
    for (gsize row = 0; row < column->n_rows; row++) {
        double value = column->numbers[row] + 0.0;
        guint place = tutti_lower_bound((double *)distinct->data, distinct->len, value);

        if (isnan(value))
            continue;
        self->classes[row] = (gint32)place;
        if (unnamed[place] == NULL)
            unnamed[place] = column->type == TUTTI_COLUMN_DATE
                                 ? tutti_column_dup_text(column, row)
                                 : g_strdup(tutti_format_exact(value).text);
    }
    g_strfreev(self->class_names);
    self->class_names = g_steal_pointer(&unnamed);
    self->n_classes = distinct->len;
    return self;
}

static int
compare_levels(gconstpointer a, gconstpointer b, gpointer levels)
{
    return tutti_label_compare(((char **)levels)[*(const guint *)a],
                               ((char **)levels)[*(const guint *)b]);
}

static TuttiTarget *
classes_from_levels(const TuttiColumn *column, GError **error)
{
    g_autofree guint *order = NULL;
    g_autofree gint32 *class_of = NULL;
    g_autofree const char **names = NULL;
    TuttiTarget *self;

    if (!check_class_count(column, column->n_levels, error))
        return NULL;
    order = g_new(guint, column->n_levels + 1);
    class_of = g_new(gint32, column->n_levels + 1);
    names = g_new0(const char *, column->n_levels + 1);
    for (guint i = 0; i < column->n_levels; i++)
        order[i] = i;
    g_qsort_with_data(order, (int)column->n_levels, sizeof *order, compare_levels, column->levels);
    for (guint i = 0; i < column->n_levels; i++) {
        names[i] = column->levels[order[i]];
        class_of[order[i]] = (gint32)i;
    }
    self = tutti_target_new(column->name, column->n_rows, names);
    for (gsize row = 0; row < column->n_rows; row++)
        self->classes[row] = column->codes[row] < 0 ? -1 : class_of[column->codes[row]];
    return self;
}

static gboolean
holds_numbers(const TuttiColumn *column)
{
    return column->type == TUTTI_COLUMN_NUMBER || column->type == TUTTI_COLUMN_DATE;
}

static TuttiTarget *
values_from_column(const TuttiColumn *column, GError **error)
{
    TuttiTarget *self;

    if (!holds_numbers(column)) {
        tutti_fail(error, TUTTI_ERROR_INPUT,
                   _("“%s” holds words, so it cannot be predicted as a number. Predict it as "
                     "classes, or choose another target."),
                   column->name);
        return NULL;
    }
    self = tutti_target_new(column->name, column->n_rows, NULL);
    for (gsize row = 0; row < column->n_rows; row++)
        self->values[row] = column->numbers[row];
    return self;
}

static void
count_known(TuttiTarget *self)
{
    for (gsize row = 0; row < self->n_rows; row++)
        self->n_known += tutti_target_is_known(self, row);
}

TuttiTarget *
tutti_target_from_column(const TuttiColumn *column, TuttiTask task, GError **error)
{
    TuttiTarget *self;

    if (task == TUTTI_TASK_GUESS)
        task = tutti_task_decide(column, NULL);
    if (task == TUTTI_TASK_REGRESSION)
        self = values_from_column(column, error);
    else if (holds_numbers(column))
        self = classes_from_numbers(column, error);
    else
        self = classes_from_levels(column, error);
    if (self != NULL)
        count_known(self);
    return self;
}

TuttiTarget *
tutti_target_select(const TuttiTarget *self, const guint32 *rows, gsize n_rows)
{
    TuttiTarget *part =
        tutti_target_new(self->name, n_rows, (const char *const *)self->class_names);

    for (gsize i = 0; i < n_rows; i++) {
        if (self->task == TUTTI_TASK_REGRESSION)
            part->values[i] = self->values[rows[i]];
        else
            part->classes[i] = self->classes[rows[i]];
    }
    part->first_is_positive = self->first_is_positive;
    part->costs = self->costs;
    count_known(part);
    return part;
}

TuttiTarget *
tutti_target_keep_only(const TuttiTarget *self, const guint32 *rows, gsize n_rows)
{
    TuttiTarget *kept =
        tutti_target_new(self->name, self->n_rows, (const char *const *)self->class_names);

    for (gsize i = 0; i < n_rows; i++) {
        gsize row = rows != NULL ? rows[i] : i;

        if (self->task == TUTTI_TASK_REGRESSION)
            kept->values[row] = self->values[row];
        else
            kept->classes[row] = self->classes[row];
        kept->n_known += tutti_target_is_known(self, row) != FALSE;
    }
    return kept;
}

TuttiTarget *
tutti_target_ref(TuttiTarget *self)
{
    return g_atomic_rc_box_acquire(self);
}

static void
clear_target(gpointer data)
{
    TuttiTarget *self = data;

    g_free(self->name);
    g_free(self->values);
    g_free(self->classes);
    g_strfreev(self->class_names);
}

void
tutti_target_unref(TuttiTarget *self)
{
    g_atomic_rc_box_release_full(self, clear_target);
}
