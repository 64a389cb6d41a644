#include "engine/tree/tree.h"

#include <math.h>

void
tutti_tree_clear(TuttiTree *self)
{
    g_free(self->nodes);
    g_free(self->sets);
    g_free(self->shares);
    *self = (TuttiTree){0};
}

gsize
tutti_tree_size(const TuttiTree *self)
{
    return self->n_nodes * sizeof *self->nodes + self->n_sets * sizeof *self->sets +
           self->n_shares * sizeof *self->shares;
}

void
tutti_tree_rule(const TuttiTree *self, guint32 node, const TuttiCuts *cuts, TuttiRule *rule)
{
    const TuttiNode *split = &self->nodes[node];
    const TuttiFeatureCuts *feature = &cuts->features[split->feature];

    *rule = (TuttiRule){
        .feature = split->feature,
        .is_category = split->is_category,
        .missing_left = !split->missing_right,
        .threshold = split->is_category ? NAN : feature->limits[split->last_left],
    };
    for (guint bin = 1; split->is_category && bin < feature->n_bins; bin++) {
        if (tutti_bin_set_has(&self->sets[split->set], bin))
            rule->right[rule->n_right++] = (gint32)feature->limits[bin];
        else
            rule->left[rule->n_left++] = (gint32)feature->limits[bin];
    }
}

void
tutti_tree_mark_limits(const TuttiTree *self, TuttiBinSet *asked)
{
    for (guint32 i = 0; i < self->n_nodes; i++)
        if (!tutti_tree_is_leaf(self, i) && !self->nodes[i].is_category)
            tutti_bin_set_add(&asked[self->nodes[i].feature], self->nodes[i].last_left);
}

TuttiCuts *
tutti_cuts_thin(const TuttiCuts *cuts, const TuttiBinSet *asked)
{
    TuttiCuts *thin = g_memdup2(cuts, sizeof *cuts + cuts->n_features * sizeof *cuts->features);

    for (guint i = 0; i < thin->n_features; i++) {
        TuttiFeatureCuts *feature = &thin->features[i];
        guint n_asked = 0;

        for (guint bin = 0; bin < feature->n_bins; bin++)
            n_asked += tutti_bin_set_has(&asked[i], bin);
        if (feature->is_category || n_asked > TUTTI_FEW_LIMITS)
            continue;
        for (guint bin = feature->n_bins - 1; bin-- > 1;)
            if (!tutti_bin_set_has(&asked[i], bin))
                feature->limits[bin] = feature->limits[bin + 1];
    }
    return thin;
}

void
tutti_tree_add_shares(const TuttiTree *self, guint32 leaf, double weight, double *by_class)
{
    const TuttiNode *node = &self->nodes[leaf];

    if (node->n_shares == 0)
        by_class[node->top_class] += weight;
    for (guint i = 0; i < node->n_shares; i++) {
        const TuttiShare *share = &self->shares[node->first_share + i];

        by_class[share->class_index] += weight * share->share;
    }
}

void
tutti_tree_add_values(const TuttiTree *self, const TuttiBins *bins, gsize first_row, gsize n_rows,
                      double *sums)
{
    guint32 leaves[TUTTI_ROUTE_BLOCK];

    for (gsize done = 0; done < n_rows; done += TUTTI_ROUTE_BLOCK) {
        gsize n = MIN(TUTTI_ROUTE_BLOCK, n_rows - done);

        tutti_tree_route(self, bins, first_row + done, n, leaves);
#pragma GCC unroll 4
        for (gsize i = 0; i < n; i++)
            sums[done + i] += self->nodes[leaves[i]].value;
    }
}

void
tutti_tree_predict(const TuttiTree *self, const TuttiBins *bins, gsize first_row, gsize n_rows,
                   double *out)
{
    guint32 leaves[TUTTI_ROUTE_BLOCK];

    memset(out, 0, n_rows * MAX(self->n_classes, 1) * sizeof *out);
    if (self->n_classes == 0) {
        tutti_tree_add_values(self, bins, first_row, n_rows, out);
        return;
    }
    for (gsize done = 0; done < n_rows; done += TUTTI_ROUTE_BLOCK) {
        gsize n = MIN(TUTTI_ROUTE_BLOCK, n_rows - done);

        tutti_tree_route(self, bins, first_row + done, n, leaves);
        for (gsize i = 0; i < n; i++)
            tutti_tree_add_shares(self, leaves[i], 1, out + (done + i) * self->n_classes);
    }
}
