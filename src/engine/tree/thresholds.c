#include "engine/tree/thresholds.h"

#include "engine/model/sweep.h"

/* What becomes of a feature. */
typedef struct {
    guint32 table;
    guint8 rank_of[TUTTI_MAX_BINS]; /* At first, whether a split has that bin. */
} Renaming;

/* Splits on a category keep their ranks, since their sets count on the whole table. */
static void
add_table(TuttiEnsemble *self, guint feature, const TuttiFeatureCuts *cuts, Renaming *renaming)
{
    double values[TUTTI_MAX_BINS];
    guint n_values = 0;

    if (memchr(renaming->rank_of, TRUE, TUTTI_MAX_BINS) == NULL)
        return;
    for (guint bin = 1; bin < cuts->n_bins; bin++) {
        if (cuts->is_category || renaming->rank_of[bin]) {
            values[n_values++] = cuts->limits[bin];
            renaming->rank_of[bin] = n_values;
        }
    }
    renaming->table = self->n_tables;
    self->tables[self->n_tables++] =
        tutti_split_table_make(feature, cuts->is_category, values, n_values);
}

void
tutti_ensemble_take_thresholds(TuttiEnsemble *self, const TuttiCuts *cuts, const TuttiRun *run)
{
    /* Leaves go through the first entry, which changes nothing and spares a branch. */
    g_autofree Renaming *renamings = g_new0(Renaming, cuts->n_features + 1);
    gsize n_nodes = 0;

    if (tutti_run_is_cancelled(run))
        return;
    for (const TuttiTree *tree = self->trees; tree < self->trees + self->n_trees; tree++) {
        const TuttiNode *end = tree->nodes + tree->n_nodes;

        for (const TuttiNode *node = tree->nodes; node < end; node++)
            renamings[node->table + (node->left >= 0)].rank_of[node->rank] = TRUE;
        n_nodes += tree->n_nodes;
    }
    renamings[0].rank_of[0] = 0;

    self->tables = g_new(TuttiSplitTable, cuts->n_features);
    for (guint feature = 0; feature < cuts->n_features; feature++)
        add_table(self, feature, &cuts->features[feature], &renamings[feature + 1]);

#pragma omp parallel for num_threads(tutti_run_threads_for(run, n_nodes)) schedule(dynamic)
    for (gsize i = 0; i < self->n_trees; i++) {
        TuttiTree *tree = &self->trees[i];

        for (TuttiNode *at = tree->nodes, *end = at + tree->n_nodes; at < end; at++) {
            TuttiNode node = *at;
            const Renaming *renaming = &renamings[node.table + (node.left >= 0)];
            guint8 rank = renaming->rank_of[node.rank];

            /* The other order would stall, reading a word just after writing a byte of it. */
            at->table = renaming->table;
            at->rank = rank;
        }
        tutti_tree_plan_sweeps(tree);
    }
}
