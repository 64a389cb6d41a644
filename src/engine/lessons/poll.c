#include "engine/lessons/poll.h"

#include "engine/combine/combination.h"
#include "engine/combine/tally.h"
#include "engine/table/label.h"

#define ROUNDING 1e-9

/* The models as voters. Their classes are in sorted order, on which the tie rule depends. */
typedef struct {
    guint column_of[TUTTI_POLL_MOST_COLUMNS];
    double cells[TUTTI_POLL_MOST_MODELS][TUTTI_POLL_MOST_COLUMNS];
    gint32 labels[TUTTI_POLL_MOST_MODELS];
    TuttiPredictions predictions[TUTTI_POLL_MOST_MODELS];
    const TuttiPredictions *of[TUTTI_POLL_MOST_MODELS];
} Voters;

const char *
tutti_poll_model_name(guint model)
{
    static const char *const names[TUTTI_POLL_MOST_MODELS] = {"A", "B", "C", "D", "E",
                                                              "F", "G", "H", "I", "J"};

    return names[model];
}

double
tutti_poll_total(const TuttiPoll *self, guint model)
{
    double total = tutti_weights_total(self->given[model], self->n_columns);

    return fabs(total - 1) < ROUNDING ? 1 : total;
}

static int
compare_columns(gconstpointer a, gconstpointer b, gpointer data)
{
    const TuttiPoll *self = data;

    return tutti_label_compare(self->names[*(const guint *)a], self->names[*(const guint *)b]);
}

static void
seat_voters(const TuttiPoll *self, Voters *voters)
{
    for (guint k = 0; k < self->n_columns; k++)
        voters->column_of[k] = k;
    g_qsort_with_data(voters->column_of, (int)self->n_columns, sizeof(guint), compare_columns,
                      (gpointer)self);
    for (guint m = 0; m < self->n_models; m++) {
        double total = tutti_poll_total(self, m);

        for (guint k = 0; total > 0 && k < self->n_columns; k++)
            voters->cells[m][k] = self->given[m][voters->column_of[k]] / total;
        voters->labels[m] = (gint32)tutti_most_probable(voters->cells[m], self->n_columns);
        voters->predictions[m] = (TuttiPredictions){
            1, self->n_columns, .labels = &voters->labels[m], .probabilities = voters->cells[m]};
        voters->of[m] = &voters->predictions[m];
    }
}

/* FALSE where no model is left with any weight. */
static gboolean
weigh(const TuttiPoll *self, gboolean by_accuracy, double *weights)
{
    for (guint m = 0; m < self->n_models; m++)
        weights[m] = tutti_poll_total(self, m) == 0 ? 0 : by_accuracy ? self->accuracy[m] : 1;
    return tutti_weights_are_usable(weights, self->n_models);
}

static void
sum_by_column(const TuttiCount *count, const Voters *voters, double *by_column)
{
    double sums[TUTTI_POLL_MOST_COLUMNS];

    tutti_count_sums(count, 0, sums);
    for (guint k = 0; k < count->voters.of[0]->n_classes; k++)
        by_column[voters->column_of[k]] = sums[k];
}

TuttiPollCount
tutti_poll_count(const TuttiPoll *self, TuttiPollRule rule)
{
    static const char *const ids[] = {"hard-vote", "soft-vote", "accuracy-weighted"};
    TuttiPollCount out = {tutti_combiner_find(ids[rule]), .winner = -1};
    Voters voters = {0};
    TuttiCount count = {out.combiner->tally, {self->n_models, voters.of}, out.weights};
    double shares[TUTTI_POLL_MOST_COLUMNS];
    gint32 label = 0;
    TuttiPredictions answer = {1, self->n_columns, .labels = &label, .probabilities = shares};

    if (!weigh(self, rule == TUTTI_POLL_WEIGHTED, out.weights)) {
        out.weightless = weigh(self, FALSE, out.weights);
        if (!out.weightless)
            return out;
    }
    seat_voters(self, &voters);
    for (guint m = 0; m < self->n_models; m++)
        sum_by_column(&(TuttiCount){count.tally, {1, &voters.of[m]}, &out.weights[m]}, &voters,
                      out.terms[m]);
    sum_by_column(&count, &voters, out.sums);
    out.tie = tutti_count_all(&count, &answer, NULL) > 0;
    out.winner = (gint32)voters.column_of[label];
    for (guint k = 0; k < self->n_columns; k++)
        out.shares[voters.column_of[k]] = shares[k];
    return out;
}

void
tutti_poll_combine(const TuttiPoll *self, const TuttiCombiner *combiner, double *answers)
{
    Voters voters = {0};
    TuttiFitting fitting = {{self->n_models, voters.of}, &(TuttiTarget){0}, &(TuttiFolds){0}};
    g_autoptr(TuttiCombination) combination = NULL;
    g_autoptr(TuttiMember) combined = NULL;

    memcpy(voters.cells, self->given, sizeof voters.cells);
    for (guint m = 0; m < self->n_models; m++) {
        voters.predictions[m] = (TuttiPredictions){self->n_columns, .values = voters.cells[m]};
        voters.of[m] = &voters.predictions[m];
    }
    combination = tutti_combination_fit(combiner, &fitting, NULL);
    combined = tutti_combination_predict(combination, &fitting.voters, NULL, NULL, NULL);
    memcpy(answers, combined->predictions.values, self->n_columns * sizeof *answers);
}
