#include "engine/tree/thresholds.h"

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
    renaming->rank_of[0] = 0;
    if (cuts->is_category)
        renaming->rank_of[TUTTI_MAX_RANK] = TUTTI_MAX_RANK;
    renaming->table = self->n_tables;
    self->tables[self->n_tables++] =
        tutti_split_table_make(feature, cuts->is_category, values, n_values);
}

void
tutti_ensemble_take_thresholds(TuttiEnsemble *self, const TuttiCuts *cuts)
{
    /* Leaves go through the first entry, which changes nothing and spares a branch. */
    g_autofree Renaming *renamings = g_new0(Renaming, cuts->n_features + 1);

    for (const TuttiTree *tree = self->trees; tree < self->trees + self->n_trees; tree++)
        for (const TuttiNode *node = tree->nodes; node < tree->nodes + tree->n_nodes; node++)
            renamings[node->table + (node->left >= 0)].rank_of[node->rank] = TRUE;
    renamings[0].rank_of[0] = 0;

    self->tables = g_new(TuttiSplitTable, cuts->n_features);
    for (guint feature = 0; feature < cuts->n_features; feature++)
        add_table(self, feature, &cuts->features[feature], &renamings[feature + 1]);

    for (TuttiTree *tree = self->trees; tree < self->trees + self->n_trees; tree++) {
        for (TuttiNode *node = tree->nodes; node < tree->nodes + tree->n_nodes; node++) {
            const Renaming *renaming = &renamings[node->table + (node->left >= 0)];

            node->rank = renaming->rank_of[node->rank];
            node->table = renaming->table;
        }
    }
}
