#include "engine/inspect/explain/contributions.h"

#include "engine/base/memory.h"
#include "engine/combine/combined-predictor.h"
#include "engine/inspect/explain/shapley.h"

#include <math.h>

#define TERM_ROWS 256

/* A linear model's contribution is its term less that term's mean. */
static gboolean
add_terms(const TuttiShapley *job, const TuttiModel *model, const TuttiAdditive *sum,
          const TuttiRun *run, GError **error)
{
    gsize p = job->dataset->n_features, n_background = job->background_rows.n, n = job->rows.n;
    g_autofree double *terms = g_new(double, TERM_ROWS *p), *means = g_new0(double, p);

    for (gsize first = 0; first < n_background && !tutti_run_is_cancelled(run);
         first += TERM_ROWS) {
        gsize count = MIN(TERM_ROWS, n_background - first);

        sum->write_terms(model, job->output, job->background, job->background_rows, first, count,
                         terms);
        for (gsize i = 0; i < count; i++)
            for (gsize f = 0; f < p; f++)
                means[f] += terms[i * p + f] / (double)n_background;
    }
    for (gsize f = 0; f < p; f++)
        *job->base += job->weight * means[f];
    for (gsize first = 0; first < n && !tutti_run_is_cancelled(run); first += TERM_ROWS) {
        gsize count = MIN(TERM_ROWS, n - first);

        sum->write_terms(model, job->output, job->dataset, job->rows, first, count, terms);
        for (gsize f = 0; f < p; f++)
            for (gsize i = 0; i < count; i++) {
                job->values[job->player_of_feature[f] * n + first + i] +=
                    job->weight * (terms[i * p + f] - means[f]);
                job->totals[first + i] += job->weight * terms[i * p + f];
            }
    }
    return tutti_run_check(run, error);
}

static gboolean
add_sum(const TuttiShapley *job, const TuttiModel *model, const TuttiAdditive *sum,
        const TuttiRun *run, GError **error)
{
    *job->base += job->weight * sum->constant;
    for (gsize i = 0; i < job->rows.n; i++)
        job->totals[i] += job->weight * sum->constant;
    return (sum->write_terms == NULL || add_terms(job, model, sum, run, error)) &&
           (sum->ensemble == NULL || tutti_shapley_add_trees(job, sum, run, error));
}

static gboolean
add_single(TuttiContributions *self, const TuttiShapley *job, const TuttiPredictor *predictor,
           gboolean allows_log_odds, const TuttiRun *run, GError **error)
{
    const TuttiModel *model = predictor->model;
    g_auto(TuttiAdditive) sum = {0};

    if (model != NULL && model->klass->as_sum != NULL &&
        model->klass->as_sum(model, job->output, &sum) && (allows_log_odds || !sum.in_log_odds)) {
        self->in_log_odds = sum.in_log_odds;
        return add_sum(job, model, &sum, run, error);
    }
    self->is_estimate = TRUE;
    return tutti_shapley_add_sampled(job, predictor, run, error);
}

/* A voter may read only some of the columns, and make other features of them. */
static gboolean
add_voter(TuttiContributions *self, TuttiShapley job, const TuttiSchema *whole,
          const TuttiPredictor *voter, const TuttiRun *run, GError **error)
{
    TuttiSchema *schema = voter->schema;
    g_autoptr(TuttiDataset) dataset = NULL;
    g_autoptr(TuttiDataset) background = NULL;
    g_autofree guint *players = NULL;

    if (!tutti_schema_equal(schema, whole)) {
        job.dataset = dataset = tutti_dataset_new_part(job.dataset, whole, schema);
        job.background = background = tutti_dataset_new_part(job.background, whole, schema);
        job.player_of_feature = players = g_new(guint, schema->n_features);
        for (guint f = 0; f < schema->n_features; f++)
            players[f] = MAX(tutti_players_find(&self->players, dataset->features[f].column), 0);
    }
    return add_single(self, &job, voter, FALSE, run, error);
}

static gboolean
add_predictor(TuttiContributions *self, TuttiShapley job, const TuttiContributionRequest *request,
              const TuttiRun *run, GError **error)
{
    const TuttiCombined *combined = tutti_combined_from_predictor(request->predictor);
    g_autofree double *weights = combined != NULL ? tutti_combined_dup_weights(combined) : NULL;

    if (weights == NULL)
        return add_single(self, &job, request->predictor, request->allows_log_odds, run, error);
    for (guint i = 0; i < combined->voters->len; i++) {
        double n = combined->voters->len;
        TuttiRun part = tutti_run_part(run, i / n, (i + 1) / n, NULL);

        job.weight = weights[i];
        if (job.weight != 0 && !add_voter(self, job, request->predictor->schema,
                                          combined->voters->pdata[i], &part, error))
            return FALSE;
    }
    return TRUE;
}

/* Shares out what rounding and sampling leave over by size, so that an idle column stays at 0. */
static void
settle(TuttiContributions *self, double base)
{
    gsize n = self->n_rows;
    g_autofree double *left = g_new(double, n), *sizes = g_new0(double, n);
    double *end = self->values + self->players.n * n;

    for (gsize i = 0; i < n; i++)
        left[i] = self->predictions[i] - base;
    for (const double *values = self->values; values < end; values += n)
        for (gsize i = 0; i < n; i++) {
            left[i] -= values[i];
            sizes[i] += fabs(values[i]);
        }
    for (gsize i = 0; i < n; i++) {
        self->bases[i] = sizes[i] > 0 ? base : self->predictions[i];
        left[i] = sizes[i] > 0 ? left[i] / sizes[i] : 0;
    }
    for (double *values = self->values; values < end; values += n)
        for (gsize i = 0; i < n; i++)
            values[i] += left[i] * fabs(values[i]);
}

TuttiContributions *
tutti_contributions_new_blank(const TuttiSchema *schema, gsize n_rows, GError **error)
{
    g_autoptr(TuttiContributions) self = g_new0(TuttiContributions, 1);

    self->players = tutti_players_make(schema);
    if (!tutti_memory_check((self->players.n + 5.0) * (double)n_rows * sizeof(double), error))
        return NULL;
    self->n_rows = n_rows;
    self->rows = g_new0(guint32, n_rows);
    self->values = g_new0(double, n_rows * self->players.n);
    self->bases = g_new0(double, n_rows);
    self->predictions = g_new0(double, n_rows);
    return g_steal_pointer(&self);
}

TuttiContributions *
tutti_contributions_new(const TuttiContributionRequest *request, const TuttiRun *run,
                        GError **error)
{
    g_autoptr(TuttiContributions) self =
        tutti_contributions_new_blank(request->predictor->schema, request->rows.n, error);
    double base = 0;

    if (self == NULL || self->n_rows == 0)
        return g_steal_pointer(&self);
    for (gsize i = 0; i < self->n_rows; i++)
        self->rows[i] = tutti_rows_at(request->rows, i);
    if (!add_predictor(self,
                       (TuttiShapley){request->dataset, request->background, request->rows,
                                      request->background_rows, request->output, request->seed,
                                      request->is_rough, self->players.n, self->players.of_feature,
                                      1, self->values, self->predictions, &base},
                       request, run, error))
        return NULL;
    settle(self, base);
    return g_steal_pointer(&self);
}

guint *
tutti_contributions_rank(const TuttiContributions *self)
{
    g_autofree double *sizes = g_new0(double, self->players.n + 1);

    for (gsize player = 0; player < self->players.n; player++)
        for (gsize i = 0; i < self->n_rows; i++)
            sizes[player] += fabs(self->values[player * self->n_rows + i]);
    return tutti_players_rank(&self->players, sizes);
}

void
tutti_contributions_free(TuttiContributions *self)
{
    tutti_players_clear(&self->players);
    g_free(self->rows);
    g_free(self->values);
    g_free(self->bases);
    g_free(self->predictions);
    g_free(self);
}
