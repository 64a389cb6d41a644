#include "engine/combine/weighted.h"

#include "engine/base/variant.h"

typedef struct {
    TuttiCombination parent;
    double *sets; /* The weights of each model, as the combiner gave them. */
} Weighted;

static gsize
count_weights(const TuttiCombination *self)
{
    return (self->n_folds + (gsize)1) * self->n_voters;
}

/* Takes `sets`. A model that gives no voter any weight lets all weigh 1. */
static void
set_weights(TuttiCombination *self, double *sets)
{
    guint n_voters = self->n_voters;
    const double *final = sets + self->n_folds * n_voters;
    double total;

    for (double *set = sets; set <= final; set += n_voters) {
        if (tutti_weights_are_usable(set, n_voters))
            continue;
        for (guint voter = 0; voter < n_voters; voter++)
            set[voter] = 1;
        self->weightless = self->combiner->weigh != NULL && set == final;
    }
    total = tutti_weights_total(final, n_voters);
    self->weights = g_new(double, n_voters);
    for (guint voter = 0; voter < n_voters; voter++)
        self->weights[voter] = final[voter] / total;
    ((Weighted *)self)->sets = sets;
}

static void
fit(TuttiCombination *self, const TuttiFitting *fitting, const TuttiRun *run)
{
    double *sets = g_new0(double, count_weights(self));

    if (self->combiner->weigh != NULL)
        self->combiner->weigh(fitting, sets, run);
    set_weights(self, sets);
}

TuttiCount
tutti_weighted_count(const TuttiCombination *self, const TuttiVoters *voters,
                     const gint32 *fold_of_row)
{
    TuttiCount count = {self->combiner->tally, *voters, ((const Weighted *)self)->sets};

    if (self->n_folds > 0 && fold_of_row != NULL)
        count.fold_of_row = fold_of_row;
    else if (self->n_folds > 0)
        count.weights = self->weights;
    return count;
}

static gsize
predict(const TuttiCombination *self, const TuttiVoters *voters, const gint32 *fold_of_row,
        TuttiPredictions *out, const TuttiRun *run)
{
    TuttiCount count = tutti_weighted_count(self, voters, fold_of_row);

    return tutti_count_all(&count, out, run);
}

static void
store(const TuttiCombination *self, GVariantBuilder *record)
{
    if (self->combiner->weigh != NULL)
        tutti_variant_put_array(record, "weights", "d", ((const Weighted *)self)->sets,
                                count_weights(self));
    if (self->weightless)
        tutti_variant_put(record, "weightless", g_variant_new_boolean(TRUE));
}

static gboolean
restore(TuttiCombination *self, GVariant *record)
{
    g_autofree double *sets = NULL;

    if (self->combiner->weigh == NULL) {
        fit(self, NULL, NULL);
        return TRUE;
    }
    sets = tutti_variant_dup_array(record, "weights", "d", count_weights(self));
    for (guint set = 0; set <= self->n_folds; set++) {
        if (sets == NULL || !tutti_weights_are_usable(sets + set * self->n_voters, self->n_voters))
            return FALSE;
    }
    set_weights(self, g_steal_pointer(&sets));
    tutti_variant_read(record, "weightless", "b", &self->weightless);
    return TRUE;
}

static void
clear(TuttiCombination *self)
{
    g_free(self->weights);
    g_free(((Weighted *)self)->sets);
}

const TuttiCombinationClass tutti_weighted_class = {
    .size = sizeof(Weighted),
    .fit = fit,
    .predict = predict,
    .store = store,
    .restore = restore,
    .clear = clear,
};
