#include "engine/metrics/ranking.h"

#include "engine/metrics/sort.h"

/* Steps are at most about one part in this many of either class's rows apart. */
#define FINEST_STEPS 2000

struct TuttiRanking {
    gsize n_own, n_others;
    guint64 *others, own[]; /* Keys, ascending. The others follow the own. */
};

TuttiRanking *
tutti_ranking_new(const TuttiTarget *target, const TuttiPredictions *predictions, guint class_index)
{
    TuttiRanking *self = g_malloc0(sizeof *self + target->n_rows * sizeof(guint64));
    gsize others_start = target->n_rows;

    for (gsize row = 0; row < target->n_rows; row++)
        self->own[target->classes[row] == (gint32)class_index ? self->n_own++ : --others_start] =
            tutti_sort_key(tutti_predictions_probability(predictions, row, class_index));
    self->others = self->own + self->n_own;
    self->n_others = target->n_rows - self->n_own;
    tutti_sort_keys(self->own, self->n_own);
    tutti_sort_keys(self->others, self->n_others);
    return self;
}

static gsize
count_below(const guint64 *keys, gsize n_keys, guint64 key)
{
    gsize low = 0, high = n_keys;

    while (low < high) {
        gsize middle = (low + high) / 2;

        if (keys[middle] < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static TuttiActions
leave_out(const TuttiRanking *self, gsize n_own, gsize n_others)
{
    return (TuttiActions){self->n_own - n_own, n_own, self->n_others - n_others, n_others};
}

TuttiActions
tutti_ranking_act(const TuttiRanking *self, double threshold)
{
    guint64 key = tutti_sort_key(threshold);

    return leave_out(self, count_below(self->own, self->n_own, key),
                     count_below(self->others, self->n_others, key));
}

TuttiActions
tutti_ranking_act_on_top(const TuttiRanking *self, guint64 capacity)
{
    guint64 low = tutti_sort_key(0), high = tutti_sort_key(2);

    while (low < high) {
        guint64 middle = low + (high - low) / 2;

        if (tutti_actions_n_acted(tutti_ranking_act(self, tutti_sort_value(middle))) > capacity)
            low = middle + 1;
        else
            high = middle;
    }
    return tutti_ranking_act(self, tutti_sort_value(low));
}

/* A step that lies close to the one before it gives way to the next, if that is close too. */
static void
extend_thinly(const TuttiRanking *self, GArray *steps, TuttiStep step)
{
    TuttiStep *last = &g_array_index(steps, TuttiStep, steps->len - 1);

    if (steps->len > 1 && (step.actions.found - last[-1].actions.found) / MAX(self->n_own, 1) +
                                  (step.actions.false_alarms - last[-1].actions.false_alarms) /
                                      MAX(self->n_others, 1) <
                              1.0 / FINEST_STEPS)
        *last = step;
    else
        g_array_append_val(steps, step);
}

GArray *
tutti_ranking_trace(const TuttiRanking *self)
{
    GArray *steps = g_array_new(FALSE, FALSE, sizeof(TuttiStep));
    gsize i = self->n_own, j = self->n_others;

    g_array_append_vals(steps, &(TuttiStep){NAN, leave_out(self, i, j)}, 1);
    while (i > 0 || j > 0) {
        guint64 key = MAX(i > 0 ? self->own[i - 1] : 0, j > 0 ? self->others[j - 1] : 0);

        while (i > 0 && self->own[i - 1] == key)
            i--;
        while (j > 0 && self->others[j - 1] == key)
            j--;
        extend_thinly(self, steps, (TuttiStep){tutti_sort_value(key), leave_out(self, i, j)});
    }
    return steps;
}
