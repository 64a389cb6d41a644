#include "engine/validation/last-value.h"

#include "engine/base/sum.h"
#include "engine/validation/series.h"

typedef struct {
    const TuttiTarget *target;
    const guint32 *times;
    guint32 *counts; /* For each class; all 0 between uses. */
    TuttiPredictions *out;
} Forecast;

static double
summarise(const Forecast *self, const TuttiKeyed *rows, gsize n_rows)
{
    const gint32 *classes = self->target->classes;
    TuttiSum sum = {0};
    gint32 best;

    if (classes == NULL) {
        for (gsize i = 0; i < n_rows; i++)
            tutti_sum_add(&sum, self->target->values[rows[i].item] / (double)n_rows);
        return tutti_sum_get(&sum);
    }
    best = classes[rows[0].item];
    for (gsize i = 0; i < n_rows; i++) {
        gint32 own = classes[rows[i].item];

        if (++self->counts[own] > self->counts[best] ||
            (self->counts[own] == self->counts[best] && own < best))
            best = own;
    }
    for (gsize i = 0; i < n_rows; i++)
        self->counts[classes[rows[i].item]] = 0;
    return best;
}

static void
predict(const Forecast *self, const TuttiKeyed *rows, gsize n_rows, double value)
{
    for (gsize i = 0; i < n_rows; i++) {
        if (self->target->classes != NULL)
            self->out->labels[rows[i].item] = (gint32)value;
        else
            self->out->values[rows[i].item] = value;
    }
}

/* `rows` are in time order. Those of the first time are left as they are. */
static void
carry_forward(const Forecast *self, const TuttiKeyed *rows, gsize n_rows)
{
    for (gsize before = 0, start = 0, end = 0; start < n_rows; before = start, start = end) {
        end++;
        while (end < n_rows && self->times != NULL &&
               self->times[rows[end].item] == self->times[rows[start].item])
            end++;
        if (start > 0)
            predict(self, rows + start, end - start,
                    summarise(self, rows + before, start - before));
    }
}

TuttiMember *
tutti_last_value(const TuttiPlan *plan)
{
    const TuttiTarget *target = plan->train->target;
    g_autofree guint32 *counts = NULL;
    g_auto(TuttiSorted) known = {0}, series = {0};
    TuttiMember *member;
    Forecast self;
    gsize n_timed = 0;

    if (!plan->choice.with_last_value || plan->folds == NULL || target->n_known == 0)
        return NULL;
    member = tutti_member_new("last-value", TUTTI_SOURCE_BASELINE, target->n_rows,
                              target->n_classes, FALSE);
    counts = g_new0(guint32, target->n_classes + 1);
    self = (Forecast){target, plan->folds->times, counts, &member->predictions};
    known = tutti_sorted_new_known(target, NULL);
    predict(&self, known.rows, known.n_rows, summarise(&self, known.rows, known.n_rows));

    for (gsize i = 0; i < known.n_rows; i++) {
        guint32 row = known.rows[i].item;

        if (plan->folds->of_row[row] >= 0)
            known.rows[n_timed++] = (TuttiKeyed){self.times != NULL ? self.times[row] : row, row};
    }
    known.n_rows = n_timed;
    tutti_keyed_sort(known.rows, known.n_rows);
    carry_forward(&self, known.rows, known.n_rows);
    if (plan->choice.series.columns[0] >= 0)
        series = tutti_series_sort(plan->choice.series, plan->request.table, &known);
    for (gsize t = 0; t < series.n_ties; t++)
        carry_forward(&self, series.rows + series.ties[t].start, series.ties[t].size);
    return member;
}
