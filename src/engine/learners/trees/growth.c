#include "engine/learners/trees/growth.h"

#include "engine/base/memory.h"

/* What malloc() adds to the several blocks of a tree, less the tree's place in the list. */
#define TREE_OVERHEAD 32

gboolean
tutti_growth_check_list(guint n_rounds, guint n_classes, GError **error)
{
    return tutti_memory_check(
        (double)n_rounds * (sizeof(TuttiRound) + MAX(n_classes, 1) * sizeof(TuttiTree)), error);
}

gboolean
tutti_growth_check_round(const TuttiBoosted *model, guint n_sure, GError **error)
{
    guint n_done = model->n_rounds;
    /* Asking for much is slow, so the whole is asked for after 1, 2, 4, 8… rounds. */
    gboolean looks_ahead = n_done < n_sure && (n_done & (n_done - 1)) == 0;
    double bytes = 0;

    for (guint i = 0; i < model->n_trees; i++)
        bytes +=
            (double)tutti_tree_count_bytes(&model->rounds[n_done - 1].trees[i]) + TREE_OVERHEAD;
    return tutti_memory_check(bytes * (looks_ahead ? n_sure - n_done : 1), error);
}
