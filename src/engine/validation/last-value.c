#include "engine/validation/last-value.h"

#include "engine/validation/past.h"
#include "engine/validation/series.h"

/* Rows with nothing before them in `record` are left as they are. `past` may be NULL. */
static void
carry_forward(const GArray *record, const TuttiTimedRows *rows, const TuttiPast *past,
              double *values)
{
    gsize hint = 0;

    for (gsize row = 0; row < rows->n_rows; row++) {
        double time = past != NULL ? tutti_past_look_back(past, rows->times[row], past->horizon)
                                   : rows->times[row];
        const TuttiMoment *earlier = tutti_record_look_back(
            record, rows->series != NULL ? rows->series[row] : 0, time, &hint);

        if (earlier != NULL)
            values[row] = earlier->value;
    }
}

/* Without a horizon the order is enough, and the folds have it. */
static void
carry_in_order(const TuttiPlan *plan, double *values)
{
    const TuttiFolds *folds = plan->folds;
    gboolean has_series = plan->choice.series.columns[0] >= 0;
    g_autofree double *times = g_new(double, folds->n_rows);
    g_autofree double *series = has_series ? g_new(double, folds->n_rows) : NULL;

    for (gsize row = 0; row < folds->n_rows; row++) {
        times[row] =
            folds->of_row[row] < 0 ? NAN : (double)(folds->times != NULL ? folds->times[row] : row);
        if (has_series)
            series[row] = tutti_series_key(plan->choice.series, plan->request.table, row);
    }
    for (gboolean by_series = FALSE; by_series <= has_series; by_series++) {
        TuttiTimedRows rows = {folds->n_rows, times, by_series ? series : NULL,
                               plan->train->target};
        g_autoptr(GArray) record = tutti_record_new(NULL, &rows);

        carry_forward(record, &rows, NULL, values);
    }
}

static void
carry_over_horizon(const TuttiPast *past, double *values)
{
    g_autoptr(GArray) pooled = NULL;
    TuttiTimedRows rows = {0};
    guint n_files = past->known[1].table != NULL ? 2 : 1;

    for (guint i = 0; i < n_files; i++) {
        g_autoptr(GArray) before = g_steal_pointer(&pooled);

        rows = (TuttiTimedRows){past->known[i].table->n_rows, past->known[i].times, NULL,
                                past->known[i].target};
        pooled = tutti_record_new(before, &rows);
    }
    carry_forward(pooled, &rows, past, values);
    rows.series = past->known[n_files - 1].series;
    carry_forward(past->record, &rows, past, values);
}

TuttiMember *
tutti_last_value(const TuttiPlan *plan)
{
    const TuttiTarget *target = plan->scored->target;
    g_auto(TuttiSorted) known = {0};
    g_autofree double *values = NULL;
    TuttiMember *member;
    double overall;

    if (!plan->choice.with_last_value || (plan->folds == NULL && plan->past == NULL) ||
        plan->train->target->n_known == 0)
        return NULL;
    known = tutti_sorted_new_known(plan->train->target, NULL);
    overall = tutti_truths_summarise(plan->train->target, known.rows, known.n_rows);
    values = g_new(double, target->n_rows);
    for (gsize row = 0; row < target->n_rows; row++)
        values[row] = overall;
    if (plan->past != NULL)
        carry_over_horizon(plan->past, values);
    else
        carry_in_order(plan, values);
    member = tutti_member_new("last-value", TUTTI_SOURCE_BASELINE, target->n_rows,
                              target->n_classes, FALSE);
    for (gsize row = 0; row < target->n_rows; row++) {
        if (!tutti_target_is_known(target, row))
            continue;
        if (target->n_classes > 0)
            member->predictions.labels[row] = (gint32)values[row];
        else
            member->predictions.values[row] = values[row];
    }
    return member;
}
