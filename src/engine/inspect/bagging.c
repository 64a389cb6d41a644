#include "engine/inspect/bagging.h"

#include "engine/base/sum.h"
#include "engine/data/rows.h"

#include <math.h>

static TuttiSpread
spread_at(const TuttiStudy *study, gboolean held_out, gsize position)
{
    const TuttiKeptRows *kept = held_out ? &study->bagging->held_out : &study->bagging->training;
    const TuttiTarget *target = (held_out ? study->plan->scored : study->plan->train)->target;
    TuttiSpread spread = {
        .row = tutti_rows_at(kept->rows, position),
        .held_out = held_out,
        .answers = kept->answers + position * study->n_steps,
        .aggregate = kept->aggregates[position],
    };
    double total = 0;

    spread.truth = tutti_truth_at(target, spread.row);
    for (guint bag = 0; bag < study->n_steps; bag++) {
        double answer = spread.answers[bag];

        if (isnan(answer) || isnan(spread.aggregate))
            continue;
        spread.n_answers++;
        total += tutti_answer_loss(target, answer, spread.aggregate);
    }
    total /= MAX(spread.n_answers, 1);
    spread.disagreement = target->n_classes > 0 ? total : sqrt(total);
    return spread;
}

gboolean
tutti_bagging_find_spread(const TuttiStudy *study, gssize row, TuttiSpread *spread)
{
    gssize position = tutti_rows_find(study->bagging->held_out.rows, row);
    gboolean held_out = position >= 0;

    if (!held_out && tutti_study_shares_rows(study))
        position = tutti_rows_find(study->bagging->training.rows, row);
    if (position < 0)
        return FALSE;
    *spread = spread_at(study, held_out, position);
    return spread->n_answers > 0;
}

static int
compare_disagreement(gconstpointer a, gconstpointer b)
{
    double first = ((const TuttiSpread *)a)->disagreement;
    double second = ((const TuttiSpread *)b)->disagreement;

    return (first < second) - (first > second);
}

GArray *
tutti_bagging_list_disputed(const TuttiStudy *study, guint most)
{
    GArray *spreads = g_array_new(FALSE, FALSE, sizeof(TuttiSpread));

    for (gsize i = 0; i < study->bagging->held_out.rows.n; i++) {
        TuttiSpread spread = spread_at(study, TRUE, i);

        if (spread.n_answers > 0)
            g_array_append_val(spreads, spread);
    }
    g_array_sort(spreads, compare_disagreement);
    return g_array_set_size(spreads, MIN(spreads->len, most));
}

guint *
tutti_spread_count_votes(const TuttiStudy *study, const TuttiSpread *spread)
{
    guint *votes = g_new0(guint, study->plan->train->target->n_classes);

    for (guint bag = 0; bag < study->n_steps; bag++)
        if (!isnan(spread->answers[bag]))
            votes[(guint)spread->answers[bag]]++;
    return votes;
}

double
tutti_bagging_mean_unseen(const TuttiStudy *study)
{
    return tutti_moments(study->bagging->unseen_shares, study->n_steps).mean;
}
