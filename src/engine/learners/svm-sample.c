#include "engine/learners/svm-sample.h"

#include "engine/base/random.h"

#include <math.h>

static guint
class_at(const TuttiFit *fit, gsize position)
{
    const gint32 *classes = fit->dataset->target->classes;

    return classes != NULL ? classes[tutti_rows_at(fit->rows, position)] : 0;
}

/* The positions of the rows that have weight, class by class and shuffled within each. */
static guint32 *
order_rows(const TuttiFit *fit, TuttiRandom *random, gsize *n_ordered)
{
    guint n_classes = tutti_fit_n_outputs(fit);
    g_autofree gsize *next = g_new0(gsize, n_classes + 1);
    g_autofree guint32 *shuffled = g_new(guint32, fit->rows.n);
    guint32 *ordered = g_new0(guint32, fit->rows.n);

    *n_ordered = 0;
    for (gsize i = 0; i < fit->rows.n; i++) {
        if (tutti_fit_weight(fit, i) > 0) {
            shuffled[(*n_ordered)++] = i;
            next[class_at(fit, i) + 1]++;
        }
    }
    tutti_random_shuffle(random, shuffled, *n_ordered);
    for (guint k = 1; k < n_classes; k++)
        next[k] += next[k - 1];
    for (gsize i = 0; i < *n_ordered; i++)
        ordered[next[class_at(fit, shuffled[i])]++] = shuffled[i];
    return ordered;
}

/* Whole weights, such as a bootstrap's, are copied exactly. Gives the weight of one copy. */
static double
choose_step(TuttiSvmSample *self, const TuttiFit *fit, gsize n_weighted, guint max_copies)
{
    gboolean whole = TRUE;
    double total = 0;

    for (gsize i = 0; i < fit->rows.n; i++) {
        total += tutti_fit_weight(fit, i);
        whole &= tutti_fit_weight(fit, i) == floor(tutti_fit_weight(fit, i));
    }
    self->copy_weight = whole ? 1 : total / n_weighted;
    self->partial = total / self->copy_weight > max_copies;
    return self->partial ? total / max_copies : self->copy_weight;
}

TuttiSvmSample
tutti_svm_sample_new(const TuttiFit *fit, guint max_copies)
{
    guint n_classes = tutti_fit_n_outputs(fit), room = max_copies + n_classes + 1;
    TuttiSvmSample self = {.rows = g_new(guint32, room),
                           .copies = g_new(guint32, room),
                           .present = g_new(guint, n_classes),
                           .starts = g_new(guint, n_classes + 1)};
    TuttiRandom random = {fit->seed};
    gsize n_weighted;
    g_autofree guint32 *order = order_rows(fit, &random, &n_weighted);
    double step = choose_step(&self, fit, n_weighted, max_copies), due = 0;

    for (gsize i = 0; i < n_weighted; i++) {
        gboolean opens_class = i == 0 || class_at(fit, order[i]) != class_at(fit, order[i - 1]);
        guint n_copies;

        due = (opens_class ? 0.5 : due) + tutti_fit_weight(fit, order[i]) / step;
        if (opens_class) {
            self.starts[self.n_present] = self.n_copies;
            self.present[self.n_present++] = class_at(fit, order[i]);
            due = MAX(due, 1);
        }
        n_copies = (guint)due;
        due -= n_copies;
        for (guint copy = 0; copy < n_copies; copy++)
            self.copies[self.n_copies++] = self.n_points;
        if (n_copies > 0)
            self.rows[self.n_points++] = tutti_rows_at(fit->rows, order[i]);
    }
    self.starts[self.n_present] = self.n_copies;
    return self;
}

void
tutti_svm_sample_clear(TuttiSvmSample *self)
{
    g_free(self->rows);
    g_free(self->copies);
    g_free(self->present);
    g_free(self->starts);
}
