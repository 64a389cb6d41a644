#include "engine/lessons/sample.h"

#include "engine/analysis/examples.h"
#include "engine/base/sum.h"
#include "engine/metrics/curves.h"
#include "engine/metrics/loss.h"

#define LEARNING_RATE 0.06
/* A mean error below this share of the RMSE is too small to see, and the last step takes it all. */
#define AT_REST 0.01

TuttiHandSample
tutti_hand_sample_of_example(const char *id)
{
    g_autoptr(TuttiSettings) settings =
        tutti_example_load(tutti_example_find(id, NULL), NULL, NULL);
    const TuttiTable *table = ((const TuttiOutputs *)settings->outputs->pdata[0])->table;
    TuttiHandSample self = {MIN(table->n_rows, TUTTI_SAMPLE_MOST_ROWS)};

    memcpy(self.actual, table->columns[1].numbers, self.n_rows * sizeof(double));
    memcpy(self.predicted, table->columns[2].numbers, self.n_rows * sizeof(double));
    return self;
}

TuttiHandScores
tutti_hand_sample_score(const TuttiHandSample *self)
{
    TuttiHandSample rows = *self;
    TuttiTarget target = {.task = TUTTI_TASK_REGRESSION,
                          .n_rows = rows.n_rows,
                          .n_known = rows.n_rows,
                          .values = rows.actual};
    TuttiPredictions predictions = {rows.n_rows, .values = rows.predicted};
    TuttiMoments moments = tutti_moments(rows.actual, rows.n_rows);
    TuttiScores scores = tutti_scores_measure(&target, &predictions, TUTTI_METRIC_MSE, NULL, NULL);
    g_autofree double *errors = tutti_residuals_new(&target, &predictions);
    TuttiHandScores out = {.mean = moments.mean,
                           .variance = moments.variance,
                           .mse = scores.of[TUTTI_METRIC_MSE],
                           .r2 = scores.of[TUTTI_METRIC_R2]};

    for (guint i = 0; i < rows.n_rows; i++) {
        out.error[i] = errors[i];
        out.squared_error[i] = tutti_squared_error(rows.predicted[i], rows.actual[i]);
        out.squared_deviation[i] =
            moments.variance > 0 ? tutti_squared_error(moments.mean, rows.actual[i]) : 0;
    }
    return out;
}

void
tutti_hand_sample_predict_always(TuttiHandSample *self, double constant)
{
    for (guint i = 0; i < TUTTI_SAMPLE_MOST_ROWS; i++)
        self->predicted[i] = constant;
}

gboolean
tutti_hand_sample_descend(TuttiHandSample *self)
{
    TuttiHandScores scores = tutti_hand_sample_score(self);
    double gradient = -2 * tutti_moments(scores.error, self->n_rows).mean;
    gboolean rests = fabs(gradient) / 2 <= AT_REST * sqrt(scores.mse) || scores.variance == 0;

    tutti_hand_sample_predict_always(self, rests ? scores.mean
                                                 : self->predicted[0] - LEARNING_RATE * gradient);
    return !rests;
}
