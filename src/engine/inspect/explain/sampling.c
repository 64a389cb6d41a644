/* Shapley values by permutations: start from a background row, put in the explained row's columns
 * one at a time, and credit each with the step that it makes. Every order is also walked backwards,
 * which is exact for pairs of columns that act together.
 *
 * Most of the error of few permutations is that their background rows are not typical. So these are
 * picked from many more, such that each column's mean effect among them is what it is among all.
 * All rows share the orders and the background. */
#include "engine/base/random.h"
#include "engine/base/sum.h"
#include "engine/data/rows.h"
#include "engine/inspect/explain/shapley.h"
#include "engine/inspect/explain/splice.h"

/* Wide tables get fewer pairs of orders, and many rows as few as an eighth of them. */
#define MOST_PAIRS 256
#define LEAST_PAIRS 4
#define STEPS_PER_ROW 16384
#define STEPS_IN_ALL (1 << 20)
#define ROUGH_SHARE 8

#define CANDIDATES_PER_PAIR 16
#define MOST_CANDIDATES 1024
#define MOST_CANDIDATE_STEPS 65536
#define MOST_BASE_CELLS 1000000
#define MOST_BASE_ROWS 20000

typedef struct {
    const TuttiShapley *job;
    TuttiSplicer splicer;
    guint width; /* Of the predictor's answers. */
    guint n_pairs;
    guint32 donors[MOST_PAIRS];
    double starts[MOST_PAIRS]; /* The donors' own predictions. */
    guint *places;             /* By order, then player. */
} Sampler;

static gboolean
measure_base(const Sampler *self, const TuttiSplicer *among, double *base, const TuttiRun *run,
             GError **error)
{
    const TuttiShapley *job = self->job;
    gsize most = CLAMP(MOST_BASE_CELLS / MAX(job->n_players, self->width), 1, MOST_BASE_ROWS);
    g_auto(TuttiSample) sample = tutti_sample_rows(job->background_rows, most, job->seed);
    g_autofree TuttiSplice *splices = g_new0(TuttiSplice, sample.rows.n);
    g_autofree double *answers = NULL;
    TuttiSum sum = {0};

    for (gsize i = 0; i < sample.rows.n; i++)
        splices[i].own = sample.rows.index[i];
    answers = tutti_splicer_predict(among, splices, sample.rows.n, run, error);
    for (gsize i = 0; answers != NULL && i < sample.rows.n; i++)
        tutti_sum_add(&sum, answers[i * self->width + job->output] / (double)sample.rows.n);
    *base = tutti_sum_get(&sum);
    return answers != NULL;
}

/* Swaps a candidate in wherever that brings the sums of the picked ones' `effects` nearer to 0. */
static void
balance(const double *effects, gsize n_candidates, gsize n_effects, guint n_picked, gsize *picked)
{
    g_autofree double *sums = g_new0(double, n_effects);

    for (guint k = 0; k < n_picked; k++) {
        picked[k] = k % MAX(n_candidates, 1);
        for (gsize j = 0; j < n_effects; j++)
            sums[j] += effects[picked[k] * n_effects + j];
    }
    for (gsize candidate = n_picked; n_picked > 0 && candidate < n_candidates; candidate++) {
        gsize *place = &picked[candidate % n_picked];
        const double *in = effects + candidate * n_effects, *out = effects + *place * n_effects;
        double change = 0;

        for (gsize j = 0; j < n_effects; j++)
            change += (in[j] - out[j]) * (2 * sums[j] + in[j] - out[j]);
        if (!(change < 0))
            continue;
        for (gsize j = 0; j < n_effects; j++)
            sums[j] += in[j] - out[j];
        *place = candidate;
    }
}

/* A candidate's effects are what each column loses when it is taken from one other row, and last
 * the candidate's own prediction. */
static gboolean
pick_donors(Sampler *self, const TuttiSplicer *among, double base, const TuttiRun *run,
            GError **error)
{
    const TuttiShapley *job = self->job;
    gsize p = job->n_players, picked[MOST_PAIRS];
    gsize most =
        MIN(MIN(CANDIDATES_PER_PAIR * self->n_pairs, MOST_CANDIDATES), MOST_CANDIDATE_STEPS / p);
    g_auto(TuttiSample) sample =
        tutti_sample_rows(job->background_rows, MAX(most, self->n_pairs), job->seed);
    gsize n = sample.rows.n;
    g_autofree TuttiSplice *splices = g_new(TuttiSplice, n * (p + 1));
    g_autofree double *effects = g_new(double, n *(p + 1)), *means = g_new0(double, p + 1);
    g_autofree double *answers = NULL;
    guint32 *rows = (guint32 *)sample.rows.index;

    tutti_random_shuffle(&(TuttiRandom){job->seed}, rows, n);
    for (gsize i = 0; i < n * (p + 1); i++)
        splices[i] = (TuttiSplice){rows[i / (p + 1)], rows[0], i % (p + 1), i % (p + 1) + 1};
    answers = tutti_splicer_predict(among, splices, n * (p + 1), run, error);
    if (answers == NULL)
        return FALSE;
    for (gsize i = 0; i < n * (p + 1); i++) {
        gsize j = i % (p + 1);
        double own = answers[(i - j + p) * self->width + job->output];

        effects[i] = own - (j < p ? answers[i * self->width + job->output] : base);
        means[j] += j < p ? effects[i] / (double)n : 0;
    }
    for (gsize i = 0; i < n * (p + 1); i++)
        effects[i] -= means[i % (p + 1)];
    balance(effects, n, p + 1, self->n_pairs, picked);
    for (guint k = 0; k < self->n_pairs; k++) {
        self->donors[k] = rows[picked[k]];
        self->starts[k] = answers[(picked[k] * (p + 1) + p) * self->width + job->output];
    }
    return TRUE;
}

/* A small background is gone through a whole number of times. */
static guint
count_pairs(const TuttiShapley *job)
{
    gsize steps = 2 * (gsize)job->n_players, n_background = job->background_rows.n;
    gsize most = MIN(STEPS_PER_ROW / steps, MOST_PAIRS);
    gsize afforded = job->is_rough ? 0 : STEPS_IN_ALL / (steps * job->rows.n);
    gsize n = MAX(CLAMP(afforded, most / ROUGH_SHARE, most), LEAST_PAIRS);

    return n > n_background ? n - n % n_background : n;
}

static guint *
orders_new(guint n_pairs, gsize p, guint64 seed)
{
    TuttiRandom random = {tutti_seed_derive(seed, 1)};
    guint *places = g_new(guint, 2 * p * n_pairs);

    for (guint *order = places; order < places + 2 * p * n_pairs; order += 2 * p) {
        for (gsize j = 0; j < p; j++)
            order[j] = j;
        tutti_random_shuffle(&random, order, p);
        for (gsize j = 0; j < p; j++)
            order[p + j] = p - 1 - order[j];
    }
    return places;
}

static gboolean
add_rows(const Sampler *self, gsize first, gsize n_rows, const TuttiRun *run, GError **error)
{
    const TuttiShapley *job = self->job;
    gsize p = job->n_players, n_orders = 2 * (gsize)self->n_pairs, width = self->width;
    g_autofree TuttiSplice *splices = g_new(TuttiSplice, n_rows * n_orders * p);
    g_autofree double *answers = NULL;
    TuttiSplice *next = splices;

    for (gsize i = 0; i < n_rows; i++)
        for (gsize k = 0; k < n_orders; k++)
            for (gsize step = 1; step <= p; step++)
                *next++ = (TuttiSplice){tutti_rows_at(job->rows, first + i), self->donors[k / 2],
                                        step, p, self->places + k * p};
    answers = tutti_splicer_predict(&self->splicer, splices, next - splices, run, error);
    for (gsize i = 0; answers != NULL && i < n_rows; i++) {
        const double *walk = answers + i * n_orders * p * width + job->output;

        job->totals[first + i] += job->weight * walk[(p - 1) * width];
        for (gsize k = 0; k < n_orders; k++, walk += p * width)
            for (gsize j = 0; j < p; j++) {
                gsize place = self->places[k * p + j];
                double before = place > 0 ? walk[(place - 1) * width] : self->starts[k / 2];

                job->values[j * job->rows.n + first + i] +=
                    job->weight * (walk[place * width] - before) / (double)n_orders;
            }
    }
    return answers != NULL;
}

gboolean
tutti_shapley_add_sampled(const TuttiShapley *self, const TuttiPredictor *predictor,
                          const TuttiRun *run, GError **error)
{
    guint n_pairs = count_pairs(self);
    g_autofree guint *places = orders_new(n_pairs, self->n_players, self->seed);
    TuttiSplicer among = {predictor, self->background, self->background, self->player_of_feature};
    Sampler sampler = {self,
                       {predictor, self->dataset, self->background, self->player_of_feature},
                       tutti_schema_n_outputs(predictor->schema),
                       n_pairs,
                       .places = places};
    gsize batch = tutti_splicer_batch(&among, 2 * (gsize)n_pairs * self->n_players);
    TuttiRun quiet = tutti_run_quiet(run, tutti_run_threads(run));
    double base, n = (double)self->rows.n;

    if (!measure_base(&sampler, &among, &base, &quiet, error) ||
        !pick_donors(&sampler, &among, base, &quiet, error))
        return FALSE;
    *self->base += self->weight * base;
    for (gsize first = 0; first < self->rows.n; first += batch) {
        gsize n_rows = MIN(batch, self->rows.n - first);
        TuttiRun part = tutti_run_part(run, (double)first / n, (double)(first + n_rows) / n, NULL);

        if (!add_rows(&sampler, first, n_rows, &part, error))
            return FALSE;
    }
    return TRUE;
}
