#include "engine/import/boosters/classes.h"

#include "engine/table/answers.h"
#include "engine/table/label.h"

/* In standard errors: the support that sorted order needs, and that any other does. */
#define LIKELY 2
#define PLAIN 3
#define MOST_ERROR_LEFT 0.98
#define MOST_PASSES 20

typedef struct {
    const TuttiReplay *replay;
    guint n_classes;
    GPtrArray *members; /* For each class, a GArray of its rows' positions. */
    guint *classes;
} Order;

static double
probability(const TuttiReplay *replay, gsize position, guint answer)
{
    gsize n_scores = replay->trial.booster->n_scores;

    if (n_scores > 1)
        return replay->predictions[position * n_scores + answer];
    return answer == 1 ? replay->predictions[position] : 1 - replay->predictions[position];
}

/* By how many standard errors answers `k` and `l` favour their own classes over each
 * other's; NaN where one has no rows. Only differences count, so class weights in training do not.
 */
static double
support(const Order *self, guint k, guint l)
{
    double sizes[2], sums[2] = {0}, squares = 0, n, variance;

    for (guint side = 0; side < 2; side++) {
        const GArray *members = self->members->pdata[self->classes[side == 0 ? k : l]];

        sizes[side] = members->len;
        for (guint i = 0; i < members->len; i++) {
            gsize position = g_array_index(members, guint32, i);
            double lead =
                probability(self->replay, position, k) - probability(self->replay, position, l);

            sums[side] += lead;
            squares += lead * lead;
        }
    }
    n = sizes[0] + sizes[1];
    variance = MAX(squares / n - pow((sums[0] + sums[1]) / n, 2), 1e-12);
    return (sums[0] / sizes[0] - sums[1] / sizes[1]) /
           sqrt(variance * (1 / sizes[0] + 1 / sizes[1]));
}

/* The least and the most support of any pair. With `mends`, a pair below 0 is swapped. */
static void
survey(const Order *self, gboolean mends, double *least, double *most)
{
    *least = INFINITY;
    *most = -INFINITY;
    for (guint k = 0; k < self->n_classes; k++) {
        for (guint l = 0; l < k; l++) {
            double own = support(self, k, l);
            guint earlier = self->classes[k];

            *least = fmin(*least, own);
            *most = fmax(*most, own);
            if (mends && own < 0) {
                self->classes[k] = self->classes[l];
                self->classes[l] = earlier;
            }
        }
    }
}

gboolean
tutti_replay_find_classes(const TuttiReplay *replay, guint *classes)
{
    const TuttiTarget *target = replay->trial.dataset->target;
    g_autoptr(GPtrArray) members = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    Order self = {replay, target->n_classes, members, classes};
    /* No comes before yes, however they are spelled. */
    gboolean are_answers =
        tutti_are_answers((const char *const *)target->class_names, self.n_classes);
    /* The best of many pairs is partly chance. */
    double selection_bias = sqrt(2 * log(self.n_classes - 1.0)), least, most;

    for (guint k = 0; k < self.n_classes; k++) {
        g_ptr_array_add(members, g_array_new(FALSE, FALSE, sizeof(guint32)));
        classes[k] = are_answers ? (guint)tutti_answer_read(target->class_names[k]) : k;
    }
    for (guint32 i = 0; i < replay->n_rows; i++)
        g_array_append_val((GArray *)members->pdata[target->classes[replay->rows[i]]], i);
    survey(&self, FALSE, &least, &most);
    if (least > -PLAIN)
        return least > -LIKELY && (are_answers || most >= LIKELY + selection_bias);

    /* Once sorted order has failed, every pair has to speak for itself. */
    for (guint pass = 0; pass < MOST_PASSES && least < 0; pass++)
        survey(&self, TRUE, &least, &most);
    return least >= LIKELY;
}

gboolean
tutti_classes_are_codes(const TuttiTarget *target)
{
    for (guint k = 0; k < target->n_classes; k++)
        if (tutti_label_number(target->class_names[k]) != k)
            return FALSE;
    return TRUE;
}

gboolean
tutti_replay_beats_baseline(const TuttiReplay *replay, const guint *classes)
{
    const TuttiTarget *target = replay->trial.dataset->target;
    double error = 0, variance = 0;

    for (guint k = 0; k < MAX(target->n_classes, 1); k++) {
        double mean = 0;

        for (gsize i = 0; i < replay->n_rows; i++) {
            gsize row = replay->rows[i];
            double truth = target->n_classes > 0 ? (guint)target->classes[row] == classes[k]
                                                 : target->values[row];
            double step = truth - mean;

            mean += step / (double)(i + 1);
            variance += step * (truth - mean);
            error += pow(truth - (target->n_classes > 0 ? probability(replay, i, k)
                                                        : replay->predictions[i]),
                         2);
        }
    }
    return error < MOST_ERROR_LEFT * variance;
}
