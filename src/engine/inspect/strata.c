#include "engine/inspect/strata.h"

#include "engine/base/sum.h"

/* For each class plus one, its part. The commonest keep their order. */
static guint *
choose_parts(TuttiStrata *self, const TuttiTarget *target)
{
    guint n_classes = target->n_classes, n_parts = 0;
    guint n_own = n_classes <= TUTTI_MOST_PARTS ? n_classes : TUTTI_MOST_PARTS - 1;
    g_autofree gsize *sizes = g_new0(gsize, n_classes + 1);
    guint *parts = g_new(guint, n_classes + 1);

    for (gsize row = 0; row < target->n_rows; row++)
        sizes[target->classes[row] + 1]++;
    for (guint k = 1; k <= n_classes; k++) {
        guint rank = 0;

        for (guint other = 1; other <= n_classes; other++)
            rank += sizes[other] > sizes[k] || (sizes[other] == sizes[k] && other < k);
        parts[k] = rank < n_own ? n_parts++ : n_own;
        self->classes[parts[k]] = rank < n_own ? (int)k - 1 : -1;
    }
    parts[0] = MIN(n_classes, TUTTI_MOST_PARTS);
    self->n_parts = parts[0] + 1;
    return parts;
}

static double *
find_means(const TuttiTarget *target, TuttiRows rows, const gint32 *groups, guint n_groups)
{
    g_autofree TuttiSum *sums = g_new0(TuttiSum, n_groups + 1);
    g_autofree gsize *counts = g_new0(gsize, n_groups + 1);
    double *means = g_new(double, n_groups + 1);

    for (gsize i = 0; i < rows.n; i++) {
        double value = target->values[tutti_rows_at(rows, i)];

        if (groups[i] >= 0 && !isnan(value)) {
            tutti_sum_add(&sums[groups[i]], value);
            counts[groups[i]]++;
        }
    }
    for (guint group = 0; group < n_groups; group++)
        means[group] = counts[group] > 0 ? tutti_sum_get(&sums[group]) / counts[group] : NAN;
    return means;
}

TuttiStrata
tutti_strata(const TuttiTarget *target, TuttiRows rows, gint32 *groups, guint n_groups)
{
    TuttiStrata self = {n_groups, 1};
    g_autofree guint *parts =
        target != NULL && target->n_classes > 0 ? choose_parts(&self, target) : NULL;

    if (target != NULL && target->n_classes == 0)
        self.means = find_means(target, rows, groups, n_groups);
    self.counts = g_new0(gsize, (gsize)n_groups * self.n_parts + 1);
    for (gsize i = 0; i < rows.n; i++) {
        if (groups[i] < 0)
            continue;
        if (parts != NULL)
            groups[i] = (gint32)(groups[i] * self.n_parts +
                                 parts[target->classes[tutti_rows_at(rows, i)] + 1]);
        self.counts[groups[i]]++;
    }
    return self;
}

void
tutti_strata_clear(TuttiStrata *self)
{
    g_free(self->counts);
    g_free(self->means);
}
