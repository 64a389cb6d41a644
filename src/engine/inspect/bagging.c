#include "engine/inspect/bagging.h"

#include "engine/base/sum.h"
#include "engine/base/variant.h"
#include "engine/inspect/study-private.h"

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
        double gap = spread.answers[bag] - spread.aggregate;

        if (isnan(gap))
            continue;
        spread.n_answers++;
        total += target->n_classes > 0 ? gap != 0 : gap * gap;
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

static void
kept_rows_clear(TuttiKeptRows *self)
{
    g_free((gpointer)self->rows.index);
    g_free(self->answers);
    g_free(self->aggregates);
}

void
tutti_bagging_free(TuttiBagging *self)
{
    kept_rows_clear(&self->training);
    kept_rows_clear(&self->held_out);
    g_free(self->unseen_shares);
    g_free(self->draws);
    g_free(self);
}

/* GVariant has no single-precision type, so the answers are stored as their 32 bits. */
static GVariant *
kept_rows_to_variant(const TuttiKeptRows *self, guint n_bags)
{
    GVariantBuilder record;

    g_variant_builder_init(&record, G_VARIANT_TYPE_VARDICT);
    tutti_sample_put(&record, self->rows);
    tutti_variant_put_array(&record, "answers", "u", self->answers, self->rows.n * n_bags);
    tutti_variant_put_array(&record, "aggregates", "d", self->aggregates, self->rows.n);
    return g_variant_builder_end(&record);
}

GVariant *
tutti_bagging_to_variant(const TuttiStudy *study)
{
    const TuttiBagging *self = study->bagging;
    guint n_bags = study->n_steps;
    GVariantBuilder record;

    g_variant_builder_init(&record, G_VARIANT_TYPE_VARDICT);
    tutti_variant_put_string(&record, "rule", tutti_curve_id(self->rule));
    tutti_variant_put(&record, "single-error", g_variant_new_double(self->single_error));
    tutti_variant_put(&record, "out-of-bag-score", g_variant_new_double(self->out_of_bag_score));
    tutti_variant_put_array(&record, "unseen-shares", "d", self->unseen_shares, n_bags);
    tutti_variant_put(&record, "training", kept_rows_to_variant(&self->training, n_bags));
    tutti_variant_put(&record, "held-out", kept_rows_to_variant(&self->held_out, n_bags));
    tutti_variant_put_array(&record, "draws", "y", self->draws, self->training.rows.n * n_bags);
    return g_variant_builder_end(&record);
}

static gboolean
is_answer(double answer, guint n_classes)
{
    return n_classes == 0 || isnan(answer) || (answer >= 0 && answer < n_classes);
}

static gboolean
kept_rows_restore(TuttiKeptRows *self, const TuttiStudy *study, GVariant *parent, const char *key,
                  TuttiRows among)
{
    g_autoptr(GVariant) record = tutti_variant_get(parent, key, "a{sv}");
    guint n_classes = study->plan->train->target->n_classes;
    gsize n;

    if (!tutti_sample_read(record, among, &self->rows))
        return FALSE;
    n = self->rows.n;
    self->answers = tutti_variant_dup_array(record, "answers", "u", n * study->n_steps);
    self->aggregates = tutti_variant_dup_array(record, "aggregates", "d", n);
    if (self->answers == NULL || self->aggregates == NULL)
        return FALSE;
    for (gsize i = 0; i < n; i++)
        if (!is_answer(self->aggregates[i], n_classes))
            return FALSE;
    for (gsize i = 0; i < n * study->n_steps; i++)
        if (!is_answer(self->answers[i], n_classes))
            return FALSE;
    return TRUE;
}

gboolean
tutti_bagging_restore(TuttiStudy *study, GVariant *record)
{
    TuttiBagging *self = study->bagging = g_new0(TuttiBagging, 1);
    g_autofree char *rule = NULL;

    if (!tutti_variant_read(record, "rule", "s", &rule) ||
        !tutti_variant_read(record, "single-error", "d", &self->single_error) ||
        !tutti_variant_read(record, "out-of-bag-score", "d", &self->out_of_bag_score) ||
        !kept_rows_restore(&self->training, study, record, "training", study->split.train) ||
        !kept_rows_restore(&self->held_out, study, record, "held-out", study->split.held_out))
        return FALSE;
    if (study->plan->train->target->n_classes == 0)
        self->rule = TUTTI_CURVE_AVERAGE;
    else if (g_str_equal(rule, tutti_curve_id(TUTTI_CURVE_HARD_VOTE)))
        self->rule = TUTTI_CURVE_HARD_VOTE;
    else
        self->rule = TUTTI_CURVE_SOFT_VOTE;
    self->unseen_shares = tutti_variant_dup_array(record, "unseen-shares", "d", study->n_steps);
    self->draws =
        tutti_variant_dup_array(record, "draws", "y", self->training.rows.n * study->n_steps);
    return self->unseen_shares != NULL && self->draws != NULL &&
           study->curves[TUTTI_CURVE_OUT_OF_BAG] != NULL;
}
