/* A beam search over histograms: the best condition on each feature, then the best second condition
 * within each of the few best first ones. A segment's score is the z statistic of its mean. */
#include "engine/inspect/segment-search.h"

#include "engine/base/sum.h"

#define NUMBER_BANDS 64
#define BEAM 6
#define FEWEST_ROWS 8
#define LEAST_SHARE 0.004
#define LARGEST_SHARE 0.75
#define LEAST_SCORE 2.5

/* What a second end of a range or another category must add to the score, and a second condition.
 * Plainer segments are easier to read, and likelier to hold on other rows. */
#define COST_OF_DETAIL 0.6
#define COST_OF_CONDITION 0.8

struct TuttiSegmentSearch {
    TuttiRows rows;
    guint n_features;
    TuttiBands *bands;
    guint8 *band_of_row; /* By feature, then by position among the rows. */
};

typedef struct {
    double n, sum;
} Tally;

typedef struct {
    double score;
    guint feature;
    TuttiCondition condition;
} Found;

typedef struct {
    const TuttiSegmentSearch *search;
    const double *values;
    double n_rows, centre, spread;
    const TuttiRun *run;
} Scan;

TuttiSegmentSearch *
tutti_segment_search_new(const TuttiDataset *dataset, TuttiRows rows, const TuttiRun *run)
{
    TuttiSegmentSearch *self = g_new(TuttiSegmentSearch, 1);

    *self = (TuttiSegmentSearch){rows, dataset->n_features, g_new(TuttiBands, dataset->n_features),
                                 g_new(guint8, rows.n * dataset->n_features)};
#pragma omp parallel for num_threads(tutti_run_threads_for(run, 16 * rows.n * self->n_features))
    for (guint f = 0; f < self->n_features; f++) {
        const TuttiFeature *feature = &dataset->features[f];

        self->bands[f] = tutti_bands_make(
            feature, rows, feature->numbers != NULL ? NUMBER_BANDS : TUTTI_MOST_BANDS);
        for (gsize i = 0; i < rows.n; i++)
            self->band_of_row[f * rows.n + i] =
                tutti_bands_find(&self->bands[f], tutti_rows_at(rows, i));
    }
    return self;
}

void
tutti_segment_search_free(TuttiSegmentSearch *self)
{
    for (guint f = 0; f < self->n_features; f++)
        tutti_bands_clear(&self->bands[f]);
    g_free(self->bands);
    g_free(self->band_of_row);
    g_free(self);
}

static double
score_of(const Scan *self, Tally tally)
{
    double excess = tally.sum - tally.n * self->centre, share = tally.n / self->n_rows;

    if (excess <= 0 || tally.n < FEWEST_ROWS || share < LEAST_SHARE || share > LARGEST_SHARE)
        return 0;
    return excess / (self->spread * sqrt(tally.n * (1 - share)));
}

static void
try_ranges(const Scan *self, const TuttiBands *bands, const Tally *tallies, Found *best)
{
    for (guint first = 0; first < bands->n; first++) {
        Tally within = {0};

        for (guint last = first; last < bands->n; last++) {
            double score;

            within = (Tally){within.n + tallies[last].n, within.sum + tallies[last].sum};
            score = score_of(self, within) - COST_OF_DETAIL * (first > 0 && last + 1 < bands->n);
            if (score > best->score)
                *best = (Found){score, best->feature, tutti_bands_condition(bands, first, last)};
        }
    }
}

/* Adds the category that helps most, for as long as one does. */
static void
try_levels(const Scan *self, const TuttiBands *bands, Tally *tallies, Found *best)
{
    TuttiCondition condition = {bands->feature, TUTTI_CONDITION_LEVELS};
    Tally within = {0};

    while (condition.n_levels < TUTTI_MOST_LISTED_LEVELS) {
        double top = 0;
        guint next = 0;

        for (guint band = 0; band < bands->n; band++) {
            Tally with = {within.n + tallies[band].n, within.sum + tallies[band].sum};
            double score = tallies[band].n > 0 ? score_of(self, with) : 0;

            next = score > top ? band : next;
            top = MAX(top, score);
        }
        if (top == 0)
            return;
        top -= COST_OF_DETAIL * condition.n_levels;
        condition.levels[condition.n_levels++] = bands->levels[next];
        within = (Tally){within.n + tallies[next].n, within.sum + tallies[next].sum};
        tallies[next] = (Tally){0};
        if (top > best->score)
            *best = (Found){top, best->feature, condition};
    }
}

/* `among` holds positions. */
static Found
scan_feature(const Scan *self, const GArray *among, guint feature)
{
    const TuttiBands *bands = &self->search->bands[feature];
    const guint8 *band_of_row = self->search->band_of_row + feature * self->search->rows.n;
    const guint32 *positions = (const guint32 *)among->data;
    Tally tallies[TUTTI_MOST_BANDS + 2] = {{0}};
    Found best;

    for (guint i = 0; i < among->len; i++) {
        tallies[band_of_row[positions[i]]].n++;
        tallies[band_of_row[positions[i]]].sum += self->values[positions[i]];
    }
    best = (Found){score_of(self, tallies[bands->n]), feature,
                   tutti_bands_condition(bands, bands->n, bands->n)};
    if (bands->edges != NULL)
        try_ranges(self, bands, tallies, &best);
    else
        try_levels(self, bands, tallies, &best);
    return best;
}

static int
compare_found(const void *a, const void *b)
{
    const Found *first = a, *second = b;

    if (first->score != second->score)
        return first->score < second->score ? 1 : -1;
    return first->feature < second->feature ? -1 : 1;
}

/* The best condition on each feature, the best of them first. */
static Found *
scan_features(const Scan *self, const GArray *among)
{
    guint n_features = self->search->n_features;
    Found *found = g_new0(Found, n_features + 1);

#pragma omp parallel for num_threads(                                                              \
    tutti_run_threads_for(self->run, (gsize)among->len *n_features))
    for (guint f = 0; f < n_features; f++)
        found[f] = scan_feature(self, among, f);
    qsort(found, n_features, sizeof *found, compare_found);
    return found;
}

/* The positions of the rows in play that meet `condition`, which may be NULL. */
static GArray *
list_positions(const Scan *self, const TuttiCondition *condition)
{
    TuttiRows rows = self->search->rows;
    GArray *positions = g_array_new(FALSE, FALSE, sizeof(guint32));

    for (guint32 i = 0; i < rows.n; i++)
        if (!isnan(self->values[i]) &&
            (condition == NULL || tutti_condition_holds(condition, tutti_rows_at(rows, i))))
            g_array_append_val(positions, i);
    return positions;
}

/* Whether `condition` parts these rows by more than the best of so many would by chance. Values
 * vary more where they are high, so this goes by the spread among these rows alone. */
static gboolean
parts_clearly(const Scan *self, const GArray *among, const TuttiCondition *condition)
{
    g_autofree double *values = g_new(double, among->len + 1);
    Tally within = {0};
    TuttiMoments all;

    for (guint i = 0; i < among->len; i++) {
        guint32 position = g_array_index(among, guint32, i);

        values[i] = self->values[position];
        if (tutti_condition_holds(condition, tutti_rows_at(self->search->rows, position)))
            within = (Tally){within.n + 1, within.sum + values[i]};
    }
    all = tutti_moments(values, among->len);
    return within.n < among->len && within.sum - within.n * all.mean >
                                        sqrt(all.variance * within.n * (1 - within.n / among->len) *
                                             2 * log(NUMBER_BANDS * self->search->n_features));
}

/* Finds a second condition, and then fits the first to it. Returns their score, or 0. */
static double
add_condition(const Scan *self, const Found *parent, TuttiCondition pair[2])
{
    g_autoptr(GArray) in_first = list_positions(self, &parent->condition), in_second = NULL;
    g_autofree Found *children = scan_features(self, in_first);
    Found second = children[children[0].feature == parent->feature], first;

    if (second.score <= 0)
        return 0;
    in_second = list_positions(self, &second.condition);
    first = scan_feature(self, in_second, parent->feature);
    pair[0] = first.condition;
    pair[1] = second.condition;
    return parts_clearly(self, in_first, &pair[1]) && parts_clearly(self, in_second, &pair[0])
               ? first.score
               : 0;
}

guint
tutti_segment_search_run(const TuttiSegmentSearch *self, const double *values,
                         gboolean against_zero, TuttiCondition conditions[2], const TuttiRun *run)
{
    TuttiMoments all = tutti_moments(values, self->rows.n);
    Scan scan = {self, values, (double)all.count, all.mean, sqrt(all.variance), run};
    g_autoptr(GArray) among = list_positions(&scan, NULL);
    g_autofree Found *parents = NULL, *singles = NULL;
    guint n_conditions = 1;
    double best;

    if (!(all.variance > 0))
        return 0;
    /* Neither condition of a pair need be above 0 alone, so the beam is always against the mean. */
    parents = scan_features(&scan, among);
    scan.centre = against_zero ? MAX(all.mean, 0) : all.mean;
    singles = scan_features(&scan, among);
    best = singles[0].score;
    conditions[0] = singles[0].condition;
    for (guint i = 0; i < BEAM && parents[i].score > 0 && !tutti_run_is_cancelled(run); i++) {
        TuttiCondition pair[2];
        double score = add_condition(&scan, &parents[i], pair) - COST_OF_CONDITION;

        if (score > best) {
            best = score;
            n_conditions = 2;
            memcpy(conditions, pair, sizeof pair);
        }
    }
    return best >= LEAST_SCORE ? n_conditions : 0;
}
