#include "engine/tree/bins.h"

#define ROWS_PER_CHECK (1 << 18)

G_STATIC_ASSERT(TUTTI_BIN_MISSING == TUTTI_RANK_MISSING && TUTTI_MAX_BINS == TUTTI_MAX_RANK + 1);

static void
bin_feature(const TuttiBins *self, guint feature, const TuttiInputs *inputs, const TuttiRun *run)
{
    const TuttiFeatureCuts *cuts = &self->cuts->features[feature];
    const TuttiInput *input = &inputs->features[feature];
    g_auto(TuttiSplitTable) table =
        tutti_split_table_make(feature, cuts->is_category, cuts->limits + 1, cuts->n_bins - 1);

    for (gsize first = 0; first < self->n_rows && !tutti_run_is_cancelled(run);
         first += ROWS_PER_CHECK) {
        const guint32 *index = inputs->rows != NULL ? inputs->rows + first : NULL;
        gsize skipped = index != NULL ? 0 : first, n = MIN(ROWS_PER_CHECK, self->n_rows - first);
        guint8 *bins = self->router.ranks + feature * self->router.stride + first;

        if (cuts->is_category)
            tutti_split_table_rank_levels(&table, input->codes + skipped, index, n, bins);
        else
            tutti_split_table_rank_numbers(&table, input->numbers + skipped, index, n, bins);
    }
}

TuttiBins *
tutti_bins_new(const TuttiCuts *cuts, const TuttiInputs *inputs, const TuttiRun *run)
{
    TuttiBins *self = g_new(TuttiBins, 1);
    int n_threads = tutti_run_threads_for(run, inputs->n_rows * cuts->n_features);

    *self = (TuttiBins){cuts, inputs->n_rows,
                        tutti_router_make_blank(cuts->n_features, inputs->n_rows)};
#pragma omp parallel for num_threads(n_threads) schedule(dynamic)
    for (guint feature = 0; feature < cuts->n_features; feature++)
        if (!tutti_run_is_cancelled(run))
            bin_feature(self, feature, inputs, run);
    return self;
}

void
tutti_bins_free(TuttiBins *self)
{
    tutti_router_clear(&self->router);
    g_free(self);
}
