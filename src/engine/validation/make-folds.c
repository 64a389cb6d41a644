#include "engine/validation/make-folds.h"

#include "engine/base/error.h"
#include "engine/base/note.h"
#include "engine/base/random.h"
#include "engine/validation/copies.h"
#include "engine/validation/keyed.h"
#include "engine/validation/timeline.h"

#include <glib/gi18n-lib.h>
#include <math.h>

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
deal_groups(TuttiFolds *folds, const TuttiTarget *target, const TuttiSorted *groups, guint64 seed)
{
    const TuttiKeyed *sorted = groups->rows;
    guint n_folds = folds->n_folds;
    g_autofree TuttiKeyed *turns = g_new(TuttiKeyed, groups->n_ties);
    g_autofree gsize *sizes = g_new0(gsize, n_folds);
    g_autofree gsize *by_class = g_new0(gsize, (gsize)n_folds * MAX(target->n_classes, 1));
    TuttiRandom random = {seed};

    for (guint i = 0; i < groups->n_ties; i++)
        turns[i] = (TuttiKeyed){tutti_random_uniform(&random) - groups->ties[i].size, i};
    tutti_keyed_sort(turns, groups->n_ties);

    for (guint i = 0; i < groups->n_ties; i++) {
        TuttiTie group = groups->ties[turns[i].item];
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
    gsize n_rows = request->target->n_rows;
    g_auto(TuttiSorted) groups = tutti_sorted_new_known(request->target, column);
    TuttiFolds *folds;

    if (groups.n_ties < 2)
        return fail_one_value(column, error);
    folds = tutti_folds_new(n_rows, MIN(request->n_folds, groups.n_ties));
    folds->n_groups = groups.n_ties;
    folds->groups = g_new0(gint32, n_rows);
    deal_groups(folds, request->target, &groups, request->seed);
    return folds;
}

static TuttiFolds *
new_shuffled(const TuttiPlanRequest *request, const TuttiDataset *dataset, GPtrArray *notes)
{
    g_autofree double *keys = tutti_find_copies(dataset);
    TuttiColumn copies = {.name = "", .n_rows = request->target->n_rows, .numbers = keys};
    TuttiFolds *folds = keys != NULL ? new_grouped(request, &copies, NULL) : NULL;

    if (folds == NULL)
        return tutti_folds_new_shuffled(request->target, request->n_folds, request->seed);
    tutti_note(notes, "copies-share-fold", NULL);
    return folds;
}

/* Rows of the same time share a fold, so that no model learns from the moment it predicts. */
static void
cut_times(TuttiFolds *folds, const TuttiSorted *times)
{
    const TuttiKeyed *sorted = times->rows;
    gsize n_rows = times->n_rows, fold_start = 0;
    guint fold = 0;

    for (guint i = 0; i < times->n_ties; i++) {
        TuttiTie time = times->ties[i];
        guint n_open = folds->n_folds - fold;
        gboolean full = (time.start - fold_start + time.size / 2.0) * n_open > n_rows - fold_start;

        if (i > 0 && n_open > 1 && (full || times->n_ties - i < n_open)) {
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
    gsize n_rows = request->target->n_rows;
    g_auto(TuttiSorted) times = tutti_sorted_new_known(request->target, column);
    gsize n_untimed = tutti_sorted_drop_missing(&times);
    TuttiFolds *folds;

    if (column != NULL && times.n_ties < 2)
        return fail_one_value(column, error);
    if (column != NULL && n_untimed > 0)
        tutti_note(notes, "rows-without-time", tutti_arg_count(n_untimed),
                   tutti_arg_text(column->name), NULL);

    folds = tutti_folds_new(n_rows, MIN(request->n_folds, times.n_ties));
    folds->ordered = TRUE;
    folds->times = column != NULL ? g_new0(guint32, n_rows) : NULL;
    cut_times(folds, &times);
    return folds;
}

static TuttiFolds *
new_timed(const TuttiPlanRequest *request, int column, GPtrArray *notes, GError **error)
{
    g_auto(TuttiTimeline) timeline =
        tutti_timeline_new(request->table, column, request->target_column);

    if (timeline.times.numbers != NULL)
        return new_ordered(request, &timeline.times, notes, error);
    tutti_fail(error, TUTTI_ERROR_INPUT,
               _("“%s” holds neither dates nor numbers, so it cannot put the rows in time "
                 "order. Choose another column, or the order of the file."),
               timeline.times.name);
    return NULL;
}

static TuttiFolds *
new_given(const TuttiPlanRequest *request, const TuttiColumn *groups, GError **error)
{
    TuttiFolds *folds = groups != NULL ? new_grouped(request, groups, error)
                                       : tutti_folds_new(request->target->n_rows, 0);

    if (folds == NULL)
        return NULL;
    folds->n_folds = request->n_given_folds;
    for (gsize row = 0; row < folds->n_rows; row++) {
        if (tutti_target_is_known(request->target, row))
            folds->of_row[row] = request->given_folds[row];
    }
    return folds;
}

TuttiFolds *
tutti_folds_new_chosen(const TuttiPlan *plan, GError **error)
{
    const TuttiPlanRequest *request = &plan->request;
    int index = plan->choice.column;
    const TuttiColumn *column = index >= 0 ? &request->table->columns[index] : NULL;

    if (request->n_folds < 2) {
        tutti_fail(error, TUTTI_ERROR_USAGE, _("Cross-validation needs at least two folds."));
        return NULL;
    }
    switch (plan->choice.kind) {
    case TUTTI_VALIDATION_IMPORTED:
        return new_given(request, column, error);
    case TUTTI_VALIDATION_GROUPED:
        return new_grouped(request, column, error);
    case TUTTI_VALIDATION_ORDERED:
        return column != NULL ? new_timed(request, index, plan->notes, error)
                              : new_ordered(request, NULL, plan->notes, error);
    default:
        return new_shuffled(request, plan->train, plan->notes);
    }
}
