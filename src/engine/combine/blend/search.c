/* Accuracy, F1 and AUC change in steps, so no slope leads to their best weights. The search tries
 * a few other shares for one member at a time, and keeps any that scores better. */
#include "engine/base/memory.h"
#include "engine/base/random.h"
#include "engine/combine/blend/blend.h"
#include "engine/metrics/auc.h"
#include "engine/metrics/counts.h"
#include "engine/metrics/sort.h"

#include <math.h>

#define MOST_SWEEPS 3

/* Beyond this many probabilities the search runs on a sample. Ranking them costs more. */
#define MOST_CELLS 1000000
#define MOST_RANKED_CELLS 400000

/* A gain on a sample of n rows counts only above this over √n: less may be sampling error, and
 * the start was fitted on all rows. */
#define SAMPLE_MARGIN 0.25
#define ROUNDING_MARGIN 1e-12

/* A sample's rows lie far apart, so each is asked of memory well before it is read. */
#define ROWS_AHEAD 24

typedef struct {
    const TuttiFitting *fitting;
    const TuttiRun *run;
    TuttiTarget *target;   /* Of the sampled rows. */
    double *stands_for;    /* For each class: how many rows a sampled one represents. */
    double *probabilities; /* For each voter, `n_cells` of them. */
    gsize n_cells;
    double margin;

    double *weights, *blend, score; /* The best so far. */
    double *trial;
    TuttiClassCounts *counts;
} Search;

/* A row, with what sampling needs of it at hand. */
typedef struct {
    guint32 row;
    guint16 truth, fold;
} Listed;

static guint64
hash_content(const TuttiFitting *fitting, gsize row)
{
    guint64 hash = 0;

    for (guint voter = 0; voter < fitting->voters.n_voters; voter++) {
        const TuttiPredictions *given = fitting->voters.of[voter];
        double probability =
            tutti_predictions_probability(given, row, fitting->target->classes[row]);
        TuttiRandom mixer = {hash + tutti_sort_key(probability) + given->labels[row]};

        hash = tutti_random_next(&mixer);
    }
    return hash;
}

/* The rows in an order that follows from what they hold, so that an even sample of them is the same
 * however the files were sorted. */
static Listed *
order_by_content(const TuttiFitting *fitting, gboolean sampled, const TuttiRun *run)
{
    gsize n_rows = fitting->target->n_rows;
    g_autofree guint64 *keys = tutti_memory_new_large(n_rows * sizeof *keys);
    Listed *order = tutti_memory_new_large(n_rows * sizeof *order);
    int n_threads = tutti_run_threads_for(run, n_rows * fitting->voters.n_voters);

#pragma omp parallel for num_threads(n_threads)
    for (gsize row = 0; row < n_rows; row++)
        keys[row] = (sampled ? hash_content(fitting, row) << 32 : 0) | row;
    tutti_sort_keys(keys, n_rows);
    for (gsize i = 0; i < n_rows; i++) {
        guint32 row = (guint32)keys[i];

        order[i] = (Listed){row, fitting->target->classes[row], fitting->folds->of_row[row]};
    }
    return order;
}

/* At most `limit` rows, ascending. Rare classes are kept whole, and the others share what is left.
 */
static GArray *
sample_rows(Search *self, const Listed *order, guint set, gsize limit)
{
    const TuttiTarget *target = self->fitting->target;
    const TuttiFolds *folds = self->fitting->folds;
    g_autofree gsize *sizes = g_new0(gsize, target->n_classes);
    g_autofree gsize *credits = g_new0(gsize, target->n_classes);
    g_autofree guint8 *taken = g_new0(guint8, target->n_rows);
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(guint32));
    gsize n_learned = 0, quota;

    for (gsize i = 0; i < target->n_rows; i++)
        sizes[order[i].truth] += tutti_fit_learns_from(folds, set, order[i].fold);
    for (guint k = 0; k < target->n_classes; k++)
        n_learned += sizes[k];
    quota = n_learned > limit ? limit / target->n_classes : n_learned;
    for (gsize i = 0; i < target->n_rows; i++) {
        guint k = order[i].truth;

        credits[k] += quota & -(gsize)tutti_fit_learns_from(folds, set, order[i].fold);
        if (credits[k] >= sizes[k] && tutti_fit_learns_from(folds, set, order[i].fold)) {
            credits[k] -= sizes[k];
            taken[order[i].row] = TRUE;
        }
    }
    for (guint32 row = 0; row < target->n_rows; row++)
        if (taken[row])
            g_array_append_val(rows, row);
    for (guint k = 0; k < target->n_classes; k++)
        self->stands_for[k] = MAX((double)sizes[k] / quota, 1);
    self->margin = rows->len < n_learned ? SAMPLE_MARGIN / sqrt(rows->len) : ROUNDING_MARGIN;
    return rows;
}

static void
gather_sample(Search *self, const guint32 *rows, gsize n_rows)
{
    const TuttiVoters *voters = &self->fitting->voters;
    guint n_classes = self->fitting->target->n_classes;
    double *cell;

    self->target = tutti_target_select(self->fitting->target, rows, n_rows);
    self->n_cells = n_rows * n_classes;
    self->probabilities = cell = g_new0(double, voters->n_voters * self->n_cells);
    self->blend = g_new0(double, self->n_cells);
    self->trial = g_new(double, self->n_cells);
    for (guint voter = 0; voter < voters->n_voters && !tutti_run_is_cancelled(self->run); voter++) {
        for (gsize i = 0; i < n_rows; i++) {
            __builtin_prefetch(
                tutti_predictions_row(voters->of[voter], rows[MIN(i + ROWS_AHEAD, n_rows - 1)]));
            for (guint k = 0; k < n_classes; k++, cell++) {
                *cell = tutti_predictions_probability(voters->of[voter], rows[i], k);
                self->blend[i * n_classes + k] += self->weights[voter] * *cell;
            }
        }
    }
}

static void
count_classes(const Search *self, const double *probabilities)
{
    const TuttiTarget *target = self->target;

    for (gsize row = 0; row < target->n_rows; row++) {
        guint top = tutti_most_probable(probabilities + row * target->n_classes, target->n_classes);
        guint truth = target->classes[row];
        double weight = self->stands_for[truth];

        self->counts[truth].actual += weight;
        self->counts[top].predicted += weight;
        self->counts[top].right += weight * (top == truth);
    }
}

/* The same from three running counts, which is several times as fast. */
static void
count_two_classes(const Search *self, const double *probabilities)
{
    const double *weights = self->stands_for;
    guint n_rows = self->target->n_rows, n_second = 0, n_said = 0, n_found = 0, n_first, n_kept;

    for (gsize row = 0; row < n_rows; row++) {
        guint said = probabilities[2 * row + 1] > probabilities[2 * row];
        guint truth = self->target->classes[row];

        n_second += truth;
        n_said += said;
        n_found += said & truth;
    }
    n_first = n_rows - n_second;
    n_kept = n_first - (n_said - n_found);
    self->counts[0] = (TuttiClassCounts){weights[0] * n_first,
                                         weights[0] * n_kept + weights[1] * (n_second - n_found),
                                         weights[0] * n_kept};
    self->counts[1] = (TuttiClassCounts){weights[1] * n_second,
                                         weights[1] * n_found + weights[0] * (n_first - n_kept),
                                         weights[1] * n_found};
}

static double
score_of(const Search *self, double *probabilities)
{
    const TuttiTarget *target = self->target;
    TuttiPredictions blend = {target->n_rows, target->n_classes, .probabilities = probabilities};

    if (self->fitting->metric == TUTTI_METRIC_AUC)
        return tutti_auc(target, &blend, NULL, NULL, self->run);
    memset(self->counts, 0, target->n_classes * sizeof *self->counts);
    if (target->n_classes == 2)
        count_two_classes(self, probabilities);
    else
        count_classes(self, probabilities);
    return tutti_counts_score(self->counts, target->n_classes, self->fitting->metric);
}

/* Gives `voter` this share of the weight, and the others the rest in their present proportions, if
 * that scores better. */
static gboolean
try_share(Search *self, guint voter, double share)
{
    const double *own = self->probabilities + voter * self->n_cells;
    double present = self->weights[voter], scale = (1 - share) / (1 - present), score;
    double added = share - scale * present;

    if (share == present || present > 1 - 1e-6 || tutti_run_is_cancelled(self->run))
        return FALSE;
    for (gsize i = 0; i < self->n_cells; i++)
        self->trial[i] = scale * self->blend[i] + added * own[i];
    score = score_of(self, self->trial);
    if (!(score > self->score + self->margin))
        return FALSE;
    self->score = score;
    memcpy(self->blend, self->trial, self->n_cells * sizeof *self->blend);
    for (guint each = 0; each < self->fitting->voters.n_voters; each++)
        self->weights[each] = each == voter ? share : self->weights[each] * scale;
    return TRUE;
}

static gboolean
sweep(Search *self)
{
    static const double steps[] = {0.1, 0.25, 0.5, 1};
    gboolean improved = FALSE;

    for (guint voter = 0; voter < self->fitting->voters.n_voters; voter++) {
        double start = self->weights[voter];

        improved |= try_share(self, voter, start / 2);
        improved |= try_share(self, voter, 0);
        for (guint i = 0; i < G_N_ELEMENTS(steps); i++)
            improved |= try_share(self, voter, 1 - (1 - start) * (1 - steps[i]));
    }
    return improved;
}

static void
search_set(const TuttiFitting *fitting, const Listed *order, guint set, gsize limit,
           double *weights, const TuttiRun *run)
{
    g_autofree double *stands_for = g_new(double, fitting->target->n_classes);
    g_autofree TuttiClassCounts *counts = g_new(TuttiClassCounts, fitting->target->n_classes);
    Search search = {fitting, run, .stands_for = stands_for, .weights = weights, .counts = counts};
    g_autoptr(GArray) rows = sample_rows(&search, order, set, limit);

    gather_sample(&search, (guint32 *)rows->data, rows->len);
    search.score = score_of(&search, search.blend);
    for (int n_sweeps = 0; n_sweeps < MOST_SWEEPS && sweep(&search);)
        n_sweeps++;
    tutti_target_unref(search.target);
    g_free(search.probabilities);
    g_free(search.blend);
    g_free(search.trial);
}

void
tutti_blend_search(const TuttiFitting *fitting, double *weights, const TuttiRun *run)
{
    guint n_voters = fitting->voters.n_voters, n_classes = fitting->target->n_classes;
    gsize n_cells = fitting->metric == TUTTI_METRIC_AUC ? MOST_RANKED_CELLS : MOST_CELLS;
    gsize limit = MAX(n_cells / n_voters / n_classes, n_classes);
    g_autofree Listed *order = order_by_content(fitting, fitting->target->n_rows > limit, run);
    int n_threads =
        tutti_run_threads_for(run, fitting->target->n_rows * n_classes * n_voters * MOST_SWEEPS);

#pragma omp parallel for schedule(dynamic) num_threads(n_threads)
    for (guint set = 0; set <= fitting->folds->n_folds; set++) {
        if (tutti_weights_are_usable(weights + set * n_voters, n_voters))
            search_set(fitting, order, set, limit, weights + set * n_voters, run);
    }
}
