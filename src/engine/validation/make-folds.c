#include "engine/validation/make-folds.h"

#include "engine/base/error.h"
#include "engine/base/note.h"
#include "engine/base/random.h"
#include "engine/validation/copies.h"
#include "engine/validation/keyed.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* A run of rows that share a key, in the sorted rows. */
typedef struct {
    guint32 start, size;
} Group;

/* The rows with a truth, sorted by `column` or, without one, left in the file's order. */
static TuttiKeyed *
sort_known_rows(const TuttiTarget *target, const TuttiColumn *column, gsize *n_known)
{
    TuttiKeyed *sorted = g_new(TuttiKeyed, target->n_rows + 1);

    *n_known = 0;
    for (gsize row = 0; row < target->n_rows; row++) {
        if (tutti_target_is_known(target, row))
            sorted[(*n_known)++] =
                (TuttiKeyed){column != NULL ? tutti_column_key(column, row) : (double)row, row};
    }
    if (column != NULL)
        tutti_keyed_sort(sorted, *n_known);
    return sorted;
}

static GArray *
find_groups(const TuttiKeyed *sorted, gsize n_rows)
{
    GArray *groups = g_array_new(FALSE, FALSE, sizeof(Group));

    for (gsize start = 0, end = 0; start < n_rows; start = end) {
        while (end < n_rows && sorted[end].key == sorted[start].key)
            end++;
        g_array_append_vals(groups, &(Group){start, end - start}, 1);
    }
    return groups;
}

static gpointer
fail_one_value(const TuttiColumn *column, GError **error)
{
    tutti_fail(error, TUTTI_ERROR_INPUT,
               _("“%s” needs at least two different values to make folds from. Choose another "
                 "column."),
               column->name);
    return NULL;
}

/* Largest first, each group joins the fold that has least of its class, else fewest rows. */
static void
deal_groups(TuttiFolds *folds, const TuttiTarget *target, const TuttiKeyed *sorted,
            const GArray *groups, guint64 seed)
{
    guint n_folds = folds->n_folds;
    g_autofree TuttiKeyed *turns = g_new(TuttiKeyed, groups->len);
    g_autofree gsize *sizes = g_new0(gsize, n_folds);
    g_autofree gsize *by_class = g_new0(gsize, (gsize)n_folds * MAX(target->n_classes, 1));
    TuttiRandom random = {seed};

    for (guint i = 0; i < groups->len; i++)
        turns[i] =
            (TuttiKeyed){tutti_random_uniform(&random) - g_array_index(groups, Group, i).size, i};
    tutti_keyed_sort(turns, groups->len);

    for (guint i = 0; i < groups->len; i++) {
        Group group = g_array_index(groups, Group, turns[i].item);
        gsize stratum = target->classes != NULL ? target->classes[sorted[group.start].item] : 0;
        gsize *alike = by_class + stratum * n_folds;
        guint fold = 0;

        for (guint other = 1; other < n_folds; other++) {
            if (alike[other] != alike[fold] ? alike[other] < alike[fold]
                                            : sizes[other] < sizes[fold])
                fold = other;
        }
        alike[fold] += group.size;
        sizes[fold] += group.size;
        for (guint32 at = group.start; at < group.start + group.size; at++) {
            folds->of_row[sorted[at].item] = (gint32)fold;
            folds->groups[sorted[at].item] = (gint32)turns[i].item;
        }
    }
}

/* Rows without a group stay together, since they might belong together. */
static TuttiFolds *
new_grouped(const TuttiPlanRequest *request, const TuttiColumn *column, GError **error)
{
    gsize n_known, n_rows = request->target->n_rows;
    g_autofree TuttiKeyed *sorted = sort_known_rows(request->target, column, &n_known);
    g_autoptr(GArray) groups = find_groups(sorted, n_known);
    TuttiFolds *folds;

    if (groups->len < 2)
        return fail_one_value(column, error);
    folds = tutti_folds_new(n_rows, MIN(request->n_folds, groups->len));
    folds->n_groups = groups->len;
    folds->groups = g_new0(gint32, n_rows);
    deal_groups(folds, request->target, sorted, groups, request->seed);
    return folds;
}

static TuttiFolds *
new_shuffled(const TuttiPlanRequest *request, GPtrArray *notes)
{
    g_autofree double *keys = tutti_find_copies(request);
    TuttiColumn copies = {.name = "", .n_rows = request->target->n_rows, .numbers = keys};
    TuttiFolds *folds = keys != NULL ? new_grouped(request, &copies, NULL) : NULL;

    if (folds == NULL)
        return tutti_folds_new_shuffled(request->target, request->n_folds, request->seed);
    tutti_note(notes, "copies-share-fold", NULL);
    return folds;
}

/* Rows of the same time share a fold, so that no model learns from the moment it predicts. */
static void
cut_times(TuttiFolds *folds, const TuttiKeyed *sorted, gsize n_rows, const GArray *times)
{
    gsize fold_start = 0;
    guint fold = 0;

    for (guint i = 0; i < times->len; i++) {
        Group time = g_array_index(times, Group, i);
        guint n_open = folds->n_folds - fold;
        gboolean full = (time.start - fold_start + time.size / 2.0) * n_open > n_rows - fold_start;

        if (i > 0 && n_open > 1 && (full || times->len - i < n_open)) {
            fold++;
            fold_start = time.start;
        }
        for (guint32 at = time.start; at < time.start + time.size; at++) {
            folds->of_row[sorted[at].item] = (gint32)fold;
            if (folds->times != NULL)
                folds->times[sorted[at].item] = i;
        }
    }
}

static TuttiFolds *
new_ordered(const TuttiPlanRequest *request, const TuttiColumn *column, GPtrArray *notes,
            GError **error)
{
    gsize n_known, n_timed, n_rows = request->target->n_rows;
    g_autofree TuttiKeyed *sorted = sort_known_rows(request->target, column, &n_known);
    g_autoptr(GArray) times = NULL;
    TuttiFolds *folds;

    if (column != NULL && column->codes != NULL) {
        tutti_fail(error, TUTTI_ERROR_INPUT,
                   _("“%s” holds neither dates nor numbers, so it cannot put the rows in time "
                     "order. Choose another column, or the order of the file."),
                   column->name);
        return NULL;
    }
    for (n_timed = n_known; n_timed > 0 && isinf(sorted[n_timed - 1].key);)
        n_timed--;
    times = find_groups(sorted, n_timed);
    if (column != NULL && times->len < 2)
        return fail_one_value(column, error);
    if (column != NULL && n_timed < n_known)
        tutti_note(notes, "rows-without-time", tutti_arg_count(n_known - n_timed),
                   tutti_arg_text(column->name), NULL);

    folds = tutti_folds_new(n_rows, MIN(request->n_folds, times->len));
    folds->ordered = TRUE;
    folds->times = column != NULL ? g_new0(guint32, n_rows) : NULL;
    cut_times(folds, sorted, n_timed, times);
    return folds;
}

static TuttiFolds *
new_given(const TuttiPlanRequest *request)
{
    TuttiFolds *folds = tutti_folds_new(request->target->n_rows, request->n_given_folds);

    for (gsize row = 0; row < folds->n_rows; row++) {
        if (tutti_target_is_known(request->target, row))
            folds->of_row[row] = request->given_folds[row];
    }
    return folds;
}

TuttiFolds *
tutti_folds_new_requested(const TuttiPlanRequest *request, GPtrArray *notes, GError **error)
{
    const TuttiColumn *column = NULL;

    if (request->n_folds < 2) {
        tutti_fail(error, TUTTI_ERROR_USAGE, _("Cross-validation needs at least two folds."));
        return NULL;
    }
    if (request->validation == TUTTI_VALIDATION_SHUFFLED)
        return request->given_folds != NULL && request->n_given_folds > 1
                   ? new_given(request)
                   : new_shuffled(request, notes);

    if (request->fold_column != NULL) {
        int found = tutti_table_find(request->table, request->fold_column);

        if (found < 0) {
            tutti_fail(error, TUTTI_ERROR_USAGE, _("%1$s has no column “%2$s” to make folds from."),
                       request->table->name, request->fold_column);
            return NULL;
        }
        column = &request->table->columns[found];
    }
    if (request->validation == TUTTI_VALIDATION_ORDERED)
        return new_ordered(request, column, notes, error);
    if (column != NULL)
        return new_grouped(request, column, error);
    tutti_fail(error, TUTTI_ERROR_USAGE, _("Choose the column that names the groups."));
    return NULL;
}

TuttiFolds *
tutti_folds_new_within(const TuttiFolds *outer, const TuttiPlanRequest *request, GError **error)
{
    TuttiColumn column = {.name = request->table->name, .n_rows = request->target->n_rows};
    g_autofree double *keys = NULL;

    if (outer == NULL || (!outer->ordered && outer->groups == NULL))
        return tutti_folds_new_shuffled(request->target, request->n_folds, request->seed);
    column.numbers = keys = g_new(double, column.n_rows);
    for (gsize row = 0; row < column.n_rows; row++) {
        if (outer->ordered)
            keys[row] = outer->times != NULL ? outer->times[row] : (double)row;
        else
            keys[row] = outer->groups[row];
    }
    return outer->ordered ? new_ordered(request, &column, NULL, error)
                          : new_grouped(request, &column, error);
}
