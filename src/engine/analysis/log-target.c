#include "engine/analysis/log-target.h"

#include "engine/analysis/edits.h"
#include "engine/base/sum.h"
#include "engine/data/rows.h"
#include "engine/learners/log-model.h"

#define SAMPLED_ROWS 5000
#define FEWEST_ROWS 20

/* By the usual rule of thumb, a skewness above this is high. */
#define HIGH_SKEWNESS 1

static double
measure_skewness(const double *values, gsize n)
{
    TuttiMoments moments = tutti_moments(values, n);
    double cubes = 0;

    for (gsize i = 0; i < n; i++)
        cubes += pow((values[i] - moments.mean) / sqrt(moments.variance), 3);
    return cubes / n;
}

gboolean
tutti_target_wants_log(const TuttiTarget *target, TuttiSkew *evidence)
{
    g_auto(TuttiSample) sample = {0};
    g_autofree double *values = NULL;
    gsize n = 0;

    if (!tutti_target_check_log(target, NULL))
        return FALSE;
    sample = tutti_sample_rows((TuttiRows){.n = target->n_rows}, SAMPLED_ROWS, TUTTI_DEFAULT_SEED);
    values = g_new(double, sample.rows.n);
    for (gsize i = 0; i < sample.rows.n; i++)
        if (tutti_target_is_known(target, tutti_rows_at(sample.rows, i)))
            values[n++] = target->values[tutti_rows_at(sample.rows, i)];
    if (n < FEWEST_ROWS)
        return FALSE;
    evidence->skewness = measure_skewness(values, n);
    for (gsize i = 0; i < n; i++)
        values[i] = log(values[i]);
    evidence->log_skewness = measure_skewness(values, n);
    return evidence->skewness > HIGH_SKEWNESS &&
           fabs(evidence->log_skewness) < evidence->skewness * 2 / 3;
}

gboolean
tutti_settings_have_log_target(const TuttiSettings *settings)
{
    for (guint i = 0; i < settings->recipes->len; i++)
        if (((TuttiRecipe *)settings->recipes->pdata[i])->learned != TUTTI_LEARN_TARGET)
            return TRUE;
    return FALSE;
}

void
tutti_edit_log_twins(TuttiSettings *settings, gboolean on)
{
    g_autoptr(GPtrArray) before = tutti_recipes_copy(settings->recipes);

    for (guint i = before->len; !on && i-- > 0;)
        if (((TuttiRecipe *)before->pdata[i])->learned != TUTTI_LEARN_TARGET)
            g_ptr_array_remove_index(settings->recipes, i);
    for (guint i = 0; on && i < before->len; i++) {
        TuttiRecipe *twin = before->pdata[i];
        g_autofree char *name = twin->name;

        twin->name = g_strconcat(name, "-log", NULL);
        if (twin->learned != TUTTI_LEARN_TARGET)
            continue;
        twin->learned = TUTTI_LEARN_LOG_FOR_MEAN;
        tutti_edit_add_recipe(settings, twin);
    }
}

void
tutti_recipes_follow_metric(GPtrArray *recipes, TuttiMetric metric)
{
    for (guint i = 0; i < recipes->len; i++) {
        TuttiRecipe *recipe = recipes->pdata[i];

        if (recipe->learned != TUTTI_LEARN_TARGET)
            recipe->learned =
                metric == TUTTI_METRIC_MAE ? TUTTI_LEARN_LOG_FOR_MEDIAN : TUTTI_LEARN_LOG_FOR_MEAN;
    }
}
