#include "engine/tree/newton.h"

#include "engine/base/machine.h"
#include "engine/model/sweep.h"
#include "engine/tree/crew.h"
#include "engine/tree/newton-search.h"

#include <math.h>

/* Real numbers are summed by stripes of rows, which do not depend on the number of threads. */
#define MAX_STRIPES 32
#define MIN_STRIPE_ROWS 1024
#define LANES 16
#define DISPERSION_ROWS 1024
/* What the sizes of the rounded gradients may sum to. Rounding adds at most half a unit a row. */
#define MAX_TOTAL 0x1.7p30

typedef double Sums __attribute__((vector_size(2 * sizeof(double)), aligned(sizeof(double))));

typedef struct {
    Sums slope;
    double weight;
} LeafSums;

struct TuttiNewton {
    const TuttiNewtonSettings *settings;
    const TuttiBins *bins;
    TuttiGrower *grower;
    TuttiNewtonSearch search;
    guint n_stripes;
    TuttiPacked *packed;
    guint32 *leaves; /* By row. */

    /* Of the tree being grown. */
    const TuttiNewtonSample *sample;
    Sums sizes[MAX_STRIPES];
    float gradient_scale, hessian_scale;
    TuttiTree tree;
    LeafSums *leaf_sums; /* By stripe, then leaf. */
    double *scores;
};

TuttiNewton *
tutti_newton_new(const TuttiPanels *panels, const TuttiNewtonSettings *settings,
                 const TuttiRun *run)
{
    TuttiNewton *self = g_new0(TuttiNewton, 1);
    const TuttiBins *bins = panels->bins;

    self->settings = settings;
    self->bins = bins;
    self->grower = tutti_grower_new(bins, tutti_run_threads(run),
                                    tutti_newton_search_leaf_memory(bins->cuts->n_features), run);
    self->n_stripes = MIN(MAX_STRIPES, 1U << (g_bit_storage(bins->n_rows / MIN_STRIPE_ROWS) - 1));
    self->packed = tutti_pages_new(bins->n_rows * sizeof *self->packed);
    self->leaves = tutti_pages_new(bins->n_rows * sizeof *self->leaves);
    tutti_newton_search_init(&self->search, panels, self->grower->n_shards);
    self->search.gradients = self->packed;
    self->search.min_leaf = settings->min_leaf;
    return self;
}

void
tutti_newton_free(TuttiNewton *self)
{
    tutti_newton_search_clear(&self->search);
    tutti_grower_free(self->grower);
    g_aligned_free(self->packed);
    g_aligned_free(self->leaves);
    g_free(self);
}

double
tutti_newton_memory(gsize n_rows, guint n_features, TuttiPolicy policy, guint n_threads)
{
    double n_open = policy.max_leaves > 0 ? policy.max_leaves : MAX(policy.max_depth, 32);

    return (double)n_rows * (sizeof(TuttiPacked) + 3 * sizeof(guint32)) +
           (MIN(n_open, (double)n_rows) + n_threads + 2) *
               (double)tutti_newton_search_leaf_memory(n_features);
}

static gsize
stripe_begin(const TuttiNewton *self, guint stripe)
{
    return tutti_part_begin(self->bins->n_rows, self->n_stripes, stripe);
}

static void
run_stripes(TuttiNewton *self, TuttiTaskFunc func)
{
    tutti_tasks_run(self->grower->n_shards, self->n_stripes, func, self);
}

/* Sums the sizes of the even and of the odd values, a little too high if anything. */
TUTTI_INLINE void
sum_sizes_body(const float *values, gsize n_values, Sums *sums)
{
    double lanes[LANES] = {0};
    gsize done = 0;

    for (; done + LANES <= n_values; done += LANES)
#pragma omp simd
        for (gsize lane = 0; lane < LANES; lane++)
            lanes[lane] += fabsf(values[done + lane]);
    for (gsize lane = 0; done + lane < n_values; lane++)
        lanes[lane] += fabsf(values[done + lane]);
    *sums = (Sums){0};
    for (gsize lane = 0; lane < LANES; lane += 2)
        *sums += (Sums){lanes[lane], lanes[lane + 1]};
}

TUTTI_KERNEL(sum_sizes, (const float *values, gsize n_values, Sums *sums), (values, n_values, sums))

static void
measure_stripe(gpointer data, guint stripe)
{
    TuttiNewton *self = data;
    gsize begin = stripe_begin(self, stripe), n_rows = stripe_begin(self, stripe + 1) - begin;
    Sums sizes, weights = {(double)n_rows, 0};

    sum_sizes((const float *)(self->sample->slopes + begin), 2 * n_rows, &sizes);
    if (self->settings->first_order) {
        if (self->sample->weights != NULL)
            sum_sizes(self->sample->weights + begin, n_rows, &weights);
        sizes[1] = weights[0] + weights[1];
    }
    self->sizes[stripe] = sizes;
}

TUTTI_INLINE float
split_hessian(gboolean first_order, const float *weights, TuttiSlope slope, gsize row)
{
    return !first_order ? slope.hessian : weights != NULL ? weights[row] : 1;
}

/* A power of two, so that hessians such as 1 and 1/4 are kept exactly. */
static float
scale_for(double total)
{
    return total > 0 ? ldexpf(1, MIN(ilogb(MAX_TOTAL / total), 100)) : 1;
}

/* Σ gradient² / Σ hessian, from a sample of the rows. */
static double
find_dispersion(const TuttiNewton *self)
{
    const TuttiNewtonSample *sample = self->sample;
    gsize step = self->bins->n_rows / DISPERSION_ROWS | 1;
    Sums total = {0};

    for (gsize row = 0; row < self->bins->n_rows; row += step) {
        TuttiSlope slope = sample->slopes[row];

        total += (Sums){(double)slope.gradient * slope.gradient,
                        split_hessian(self->settings->first_order, sample->weights, slope, row)};
    }
    return total[1] > 0 ? total[0] / total[1] : 0;
}

/* Scaling by the sum of the sizes, not the largest, spends the bits where the gain is. */
static void
choose_scales(TuttiNewton *self)
{
    const TuttiNewtonSettings *settings = self->settings;
    Sums total = {0};
    double gradient, hessian;

    run_stripes(self, measure_stripe);
    for (guint stripe = 0; stripe < self->n_stripes; stripe++)
        total += self->sizes[stripe];
    gradient = self->gradient_scale = scale_for(total[0]);
    hessian = self->hessian_scale = scale_for(total[1]);
    self->search.terms = (TuttiNewtonTerms){
        .l1 = MIN(settings->l1 * gradient, G_MAXINT32),
        .l2 = settings->l2 * hessian,
        .min_gain = settings->min_gain * gradient * gradient / hessian,
        .min_hessian = (gint32)CLAMP(ceil(settings->min_hessian * hessian), 1, G_MAXINT32),
        .hessian_one = hessian,
        .random_thresholds = settings->random_thresholds,
        .seed = self->sample->seed,
        .noise_gain = find_dispersion(self) * gradient * gradient / hessian,
    };
}

TUTTI_INLINE void
round_slopes_body(TuttiNewton *self, gsize begin, gsize end)
{
    const TuttiSlope *restrict slopes = self->sample->slopes;
    const float *restrict weights = self->sample->weights;
    TuttiPacked *restrict packed = self->packed;
    guint32 *restrict rows = self->grower->rows;
    float gradient_scale = self->gradient_scale, hessian_scale = self->hessian_scale;
    gboolean first_order = self->settings->first_order;

    for (gsize row = begin; row < end; row++) {
        float gradient = slopes[row].gradient * gradient_scale;
        float hessian = split_hessian(first_order, weights, slopes[row], row);

        packed[row] = tutti_pack((gint32)(gradient + copysignf(0.5F, gradient)),
                                 (gint32)(hessian * hessian_scale + 0.5F));
    }
    for (guint32 row = begin; row < (guint32)end; row++)
        *(rows + begin++) = row;
}

TUTTI_KERNEL(round_slopes, (TuttiNewton * self, gsize begin, gsize end), (self, begin, end))

static void
round_stripe(gpointer data, guint stripe)
{
    round_slopes(data, stripe_begin(data, stripe), stripe_begin(data, stripe + 1));
}

static void
sum_leaves(gpointer data, guint stripe)
{
    TuttiNewton *self = data;
    const TuttiSlope *slopes = self->sample->slopes;
    const float *weights = self->sample->weights;
    LeafSums *sums = self->leaf_sums + (gsize)stripe * tutti_tree_n_leaves(&self->tree);
    gsize end = stripe_begin(self, stripe + 1);
    guint32 *leaves = self->leaves;

    for (gsize begin = stripe_begin(self, stripe);
         begin < end && !tutti_run_is_cancelled(self->grower->run); begin += TUTTI_ROUTE_BLOCK) {
        gsize stop = MIN(end, begin + TUTTI_ROUTE_BLOCK);

        tutti_tree_route(&self->tree, &self->bins->router, begin, stop - begin, leaves + begin);
#pragma GCC unroll 4
        for (gsize row = begin; row < stop; row++) {
            LeafSums *own = &sums[leaves[row]];

            own->slope += (Sums){slopes[row].gradient, slopes[row].hessian};
            own->weight += weights != NULL ? weights[row] : 1;
        }
    }
}

static void
fill_leaves(TuttiNewton *self)
{
    const TuttiNewtonSettings *settings = self->settings;
    gsize n_leaves = tutti_tree_n_leaves(&self->tree);
    g_autofree LeafSums *sums = g_new0(LeafSums, self->n_stripes * n_leaves);

    self->leaf_sums = sums;
    run_stripes(self, sum_leaves);
    for (gsize leaf = 0; leaf < n_leaves; leaf++) {
        Sums total = {0, settings->l2};
        double cover = 0, step;

        for (guint stripe = 0; stripe < self->n_stripes; stripe++) {
            total += sums[stripe * n_leaves + leaf].slope;
            cover += sums[stripe * n_leaves + leaf].weight;
        }
        self->tree.covers[leaf] = (float)MIN(cover, G_MAXFLOAT);
        step = total[1] > 0 ? -tutti_shrink_gradient(total[0], settings->l1) / total[1] : 0;
        self->tree.leaves[leaf].value =
            CLAMP(settings->rate * step, -settings->max_step, settings->max_step);
    }
}

static void
add_to_scores(gpointer data, guint stripe)
{
    const TuttiNewton *self = data;
    const TuttiLeafValue *values = self->tree.leaves;
    const guint32 *leaves = self->leaves;
    double *scores = self->scores;
    gsize end = stripe_begin(self, stripe + 1);

#pragma GCC unroll 4
    for (gsize row = stripe_begin(self, stripe); row < end; row++)
        scores[row] += values[leaves[row]].value;
}

TuttiTree
tutti_newton_grow(TuttiNewton *self, const TuttiNewtonSample *sample, double *scores, double *gains)
{
    guint n_features = self->bins->cuts->n_features;
    g_autofree double *rounded_gains = gains != NULL ? g_new0(double, n_features + 1) : NULL;
    double gain_unit;

    self->sample = sample;
    self->scores = scores;
    self->search.features = sample->features;
    choose_scales(self);
    run_stripes(self, round_stripe);
    if (sample->rows != NULL)
        memcpy(self->grower->rows, sample->rows, sample->n_rows * sizeof *sample->rows);

    self->tree = tutti_grower_grow(self->grower, &self->search.criterion, self->settings->policy,
                                   sample->n_rows, rounded_gains);
    tutti_tree_plan_sweeps(&self->tree);
    fill_leaves(self);
    if (!tutti_run_is_cancelled(self->grower->run))
        run_stripes(self, add_to_scores);

    gain_unit = (double)self->hessian_scale / self->gradient_scale / self->gradient_scale;
    for (guint feature = 0; gains != NULL && feature < n_features; feature++)
        gains[feature] += rounded_gains[feature] * gain_unit;
    return self->tree;
}
