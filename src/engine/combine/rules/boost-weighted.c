/* SAMME over the given members, each used once. Rows on which the same members are wrong always
 * weigh alike, so each such pattern is handled once: ten members make at most 1,024 a fold. */
#include "engine/base/limits.h"
#include "engine/base/random.h"
#include "engine/combine/rules/rules.h"
#include "engine/learners/trees/samme.h"

#define ROWS_BETWEEN_CHECKS 4096
#define WORDS ((TUTTI_MAX_MEMBERS + 63) / 64)

/* Errors this close are equal, so that rounding never decides which member goes first. */
#define SAME_ERROR 1e-12

typedef struct {
    guint64 wrong[WORDS]; /* A bit for each voter. */
    guint32 fold, n_rows;
} Pattern;

static guint
pattern_hash(gconstpointer data)
{
    const Pattern *self = data;
    TuttiRandom mixer = {self->fold};

    for (int word = 0; word < WORDS; word++)
        mixer.state = mixer.state * 1000003 + self->wrong[word];
    return (guint)tutti_random_next(&mixer);
}

static gboolean
pattern_equal(gconstpointer a, gconstpointer b)
{
    return memcmp(a, b, G_STRUCT_OFFSET(Pattern, n_rows)) == 0;
}

static GPtrArray *
find_patterns(const TuttiFitting *fitting, const TuttiRun *run)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(pattern_hash, pattern_equal);
    GPtrArray *patterns = g_ptr_array_new_with_free_func(g_free);

    for (gsize row = 0; row < fitting->folds->n_rows; row++) {
        Pattern pattern = {.fold = fitting->folds->of_row[row]}, *known;
        gint32 truth = fitting->target->classes[row];

        if (row % ROWS_BETWEEN_CHECKS == 0 && tutti_run_is_cancelled(run))
            break;
        for (guint voter = 0; voter < fitting->voters.n_voters; voter++)
            pattern.wrong[voter / 64] |= (guint64)(fitting->voters.of[voter]->labels[row] != truth)
                                         << voter % 64;
        known = g_hash_table_lookup(seen, &pattern);
        if (known == NULL) {
            known = g_memdup2(&pattern, sizeof pattern);
            g_hash_table_add(seen, known);
            g_ptr_array_add(patterns, known);
        }
        known->n_rows++;
    }
    return patterns;
}

/* Adds `weight` to the error of each voter that is wrong in `pattern`. */
static void
charge(const Pattern *pattern, double weight, double *errors)
{
    for (int word = 0; word < WORDS; word++) {
        for (guint64 bits = pattern->wrong[word]; bits != 0; bits &= bits - 1)
            errors[word * 64 + __builtin_ctzll(bits)] += weight;
    }
}

static guint
least_wrong_unused(const double *errors, const double *alphas, guint n_voters)
{
    guint best = n_voters;

    for (guint voter = 0; voter < n_voters; voter++) {
        if (alphas[voter] == 0 && (best == n_voters || errors[voter] < errors[best] - SAME_ERROR))
            best = voter;
    }
    return best;
}

typedef struct {
    const GPtrArray *patterns;
    double *weights;           /* For each pattern; they sum to 1. */
    double errors[WORDS * 64]; /* For each voter, under these weights. */
} Rows;

/* Multiplies the rows that `voter` gets wrong by `factor`, and normalises. */
static void
reweight(Rows *rows, guint voter, double factor)
{
    double total = 1 + rows->errors[voter] * (factor - 1);

    for (guint i = 0; i < rows->patterns->len; i++) {
        const Pattern *pattern = rows->patterns->pdata[i];

        if (rows->weights[i] > 0 && (pattern->wrong[voter / 64] >> voter % 64 & 1) != 0) {
            charge(pattern, rows->weights[i] * (factor - 1), rows->errors);
            rows->weights[i] *= factor;
        }
        rows->weights[i] /= total;
    }
    for (guint each = 0; each < G_N_ELEMENTS(rows->errors); each++)
        rows->errors[each] /= total;
}

/* FALSE where the set may learn from no row. */
static gboolean
weigh_equally(Rows *rows, const TuttiFolds *folds, guint set)
{
    double n_rows = 0;

    for (guint i = 0; i < rows->patterns->len; i++) {
        const Pattern *pattern = rows->patterns->pdata[i];

        rows->weights[i] = tutti_fit_learns_from(folds, set, pattern->fold) ? pattern->n_rows : 0;
        n_rows += rows->weights[i];
    }
    for (guint i = 0; n_rows > 0 && i < rows->patterns->len; i++) {
        rows->weights[i] /= n_rows;
        charge(rows->patterns->pdata[i], rows->weights[i], rows->errors);
    }
    return n_rows > 0;
}

static void
boost(const TuttiFitting *fitting, const GPtrArray *patterns, guint set, double *alphas,
      const TuttiRun *run)
{
    guint n_voters = fitting->voters.n_voters, n_classes = fitting->target->n_classes;
    g_autofree double *weights = g_new(double, patterns->len);
    Rows rows = {patterns, weights};

    if (!weigh_equally(&rows, fitting->folds, set))
        return;
    for (guint round = 0; round < n_voters && !tutti_run_is_cancelled(run); round++) {
        guint voter = least_wrong_unused(rows.errors, alphas, n_voters);
        double error = rows.errors[voter];

        if (error == 0)
            alphas[voter] = 1;
        if (error == 0 || error >= 1 - 1.0 / n_classes - SAME_ERROR)
            return;
        alphas[voter] = tutti_samme_alpha(error, n_classes);
        reweight(&rows, voter, exp(alphas[voter]));
    }
}

static void
weigh(const TuttiFitting *fitting, double *weights, const TuttiRun *run)
{
    g_autoptr(GPtrArray) patterns = find_patterns(fitting, run);
    int n_threads = tutti_run_threads_for(run, (gsize)patterns->len * fitting->voters.n_voters);

#pragma omp parallel for schedule(dynamic) num_threads(n_threads)
    for (guint set = 0; set <= fitting->folds->n_folds; set++)
        boost(fitting, patterns, set, weights + set * fitting->voters.n_voters, run);
}

const TuttiCombiner tutti_boost_weighted = {
    .id = "boost-weighted",
    .title = N_("Boost-weighted"),
    .help = N_("Votes weighted as in boosting: the best model goes first, and each later one "
               "earns its weight α by being right where the earlier ones were wrong."),
    .task = TUTTI_TASK_CLASSIFICATION,
    .klass = &tutti_weighted_class,
    .tally = TUTTI_TALLY_VOTES,
    .needs_truth = TRUE,
    .weigh = weigh,
};
