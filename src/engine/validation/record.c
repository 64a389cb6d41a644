#include "engine/validation/record.h"

#include "engine/base/sum.h"

/* Where one gap makes up this share of all, the rows keep to it, and the others are omissions. */
#define REGULAR_SHARE 0.3

static gboolean
is_before(const TuttiMoment *self, double series, double time)
{
    return self->series < series || (self->series == series && self->time < time);
}

const TuttiMoment *
tutti_record_look_back(const GArray *self, double series, double time, gsize *hint)
{
    const TuttiMoment *moments = (const TuttiMoment *)self->data;
    gsize low = 0, high = self->len;

    if (*hint > 0 && is_before(&moments[*hint - 1], series, time))
        low = *hint;
    if (*hint + 1 < high && !is_before(&moments[*hint + 1], series, time))
        high = *hint + 1;
    while (low < high) {
        gsize middle = (low + high) / 2;

        if (is_before(&moments[middle], series, time))
            low = middle + 1;
        else
            high = middle;
    }
    *hint = low;
    return low > 0 && moments[low - 1].series == series ? &moments[low - 1] : NULL;
}

double
tutti_truths_summarise(const TuttiTarget *target, const TuttiKeyed *items, gsize n_items)
{
    g_autofree guint32 *counts = NULL;
    TuttiSum sum = {0};
    guint best = 0;

    if (target->classes == NULL) {
        for (gsize i = 0; i < n_items; i++)
            tutti_sum_add(&sum, target->values[items[i].item] / (double)n_items);
        return tutti_sum_get(&sum);
    }
    if (n_items == 1)
        return target->classes[items->item];
    counts = g_new0(guint32, target->n_classes);
    for (gsize i = 0; i < n_items; i++)
        counts[target->classes[items[i].item]]++;
    for (guint k = 1; k < target->n_classes; k++)
        best = counts[k] > counts[best] ? k : best;
    return best;
}

/* By series and then by time. Their keys are their series. */
static TuttiKeyed *
sort_known(const TuttiTimedRows *rows, gsize *n_known)
{
    TuttiKeyed *sorted = g_new(TuttiKeyed, rows->n_rows + 1);
    gsize n = 0;

    for (gsize row = 0; rows->target != NULL && row < rows->n_rows; row++)
        if (!isnan(rows->times[row]) && tutti_target_is_known(rows->target, row))
            sorted[n++] = (TuttiKeyed){rows->times[row], row};
    tutti_keyed_sort(sorted, n);
    for (gsize i = 0; i < n; i++)
        sorted[i].key = rows->series != NULL ? rows->series[sorted[i].item] : 0;
    if (rows->series != NULL)
        tutti_keyed_sort(sorted, n);
    *n_known = n;
    return sorted;
}

GArray *
tutti_record_new(const GArray *earlier, const TuttiTimedRows *rows)
{
    gsize n_known, n_earlier = earlier != NULL ? earlier->len : 0, next = 0;
    const TuttiMoment *old = earlier != NULL ? (const TuttiMoment *)earlier->data : NULL;
    g_autofree TuttiKeyed *sorted = sort_known(rows, &n_known);
    GArray *self =
        g_array_set_size(g_array_new(FALSE, FALSE, sizeof(TuttiMoment)), n_earlier + n_known);
    TuttiMoment *moments = (TuttiMoment *)self->data;
    gsize n = 0;

    for (gsize start = 0, end = 0; start < n_known; start = end) {
        TuttiMoment moment = {sorted[start].key, rows->times[sorted[start].item]};

        while (end < n_known && sorted[end].key == moment.series &&
               rows->times[sorted[end].item] == moment.time)
            end++;
        while (next < n_earlier && old[next].series <= moment.series)
            moments[n++] = old[next++];
        moment.value = tutti_truths_summarise(rows->target, sorted + start, end - start);
        if (n == 0 || is_before(&moments[n - 1], moment.series, moment.time))
            moments[n++] = moment;
    }
    while (next < n_earlier)
        moments[n++] = old[next++];
    return g_array_set_size(self, n);
}

double
tutti_record_find_step(const GArray *self)
{
    const TuttiMoment *moments = (const TuttiMoment *)self->data;
    TuttiKeyed *gaps = g_new(TuttiKeyed, self->len + 1);
    g_auto(TuttiSorted) sorted = {0};
    TuttiTie commonest = {0};
    gsize n = 0;

    for (guint i = 1; i < self->len; i++)
        if (moments[i].series == moments[i - 1].series)
            gaps[n++] = (TuttiKeyed){(float)(moments[i].time - moments[i - 1].time)};
    sorted = tutti_sorted_new(gaps, n);
    for (gsize t = 0; t < sorted.n_ties; t++)
        if (sorted.ties[t].size > commonest.size)
            commonest = sorted.ties[t];
    if (n == 0)
        return 1;
    return sorted.rows[commonest.size >= REGULAR_SHARE * n ? commonest.start : n / 2].key;
}
