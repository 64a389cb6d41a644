#include "engine/metrics/calibration.h"

#include "engine/metrics/loss.h"
#include "engine/metrics/sort.h"

/* No clipped probability has log-odds this large. */
#define FARTHEST 37

/* Rows are gathered in bins of log-odds, which are finest around 0, so that a fit takes the same
 * time however many rows there are. Each doubling has 2 to the power of BIN_BITS of them. */
#define BIN_BITS 7
#define FINEST_DOUBLING (1.0 / 16)
#define BINS_A_SIDE (10 << BIN_BITS)
#define N_BINS (2 * BINS_A_SIDE)

#define MOST_PIECES (TUTTI_CALIBRATION_KNOTS - 3)
#define MOST_STEPS 40

/* What each knot must lower the sum of the log losses by. For Platt's two, it is a test at 1%. */
#define PRICE_OF_KNOT 2.3

/* Where the fit is flat the line still rises by this slope, so that no two rows come to tie. */
#define LEAST_SLOPE 1e-4

typedef struct {
    double log_odds; /* Their sum while rows are gathered, then their mean. */
    double n_rows, n_own;
} Bin;

typedef struct {
    Bin bins[N_BINS]; /* Those that have rows. */
    guint n_bins;
    double n_rows, n_own;
} Evidence;

/* The derivatives of the loss by the knots' heights. Only neighbours share a second one. */
typedef struct {
    double first[TUTTI_CALIBRATION_KNOTS], second[TUTTI_CALIBRATION_KNOTS],
        with_next[TUTTI_CALIBRATION_KNOTS];
} Slopes;

static double
log_odds_of(double probability)
{
    probability = tutti_clip_probability(probability);
    return log(probability / (1 - probability));
}

static double
probability_of(double log_odds)
{
    return 1 / (1 + exp(-log_odds));
}

static guint
bin_of(double log_odds)
{
    guint64 depth =
        (tutti_sort_key(fabs(log_odds) + FINEST_DOUBLING) - tutti_sort_key(FINEST_DOUBLING)) >>
        (52 - BIN_BITS);

    depth = MIN(depth, BINS_A_SIDE - 1);
    return log_odds < 0 ? BINS_A_SIDE - 1 - depth : BINS_A_SIDE + depth;
}

/* The piece that holds `x`, and how far along it `x` lies. */
static guint
locate(const double *knots, guint n_knots, double x, double *along)
{
    guint piece = 0;

    while (piece + 2 < n_knots && x > knots[piece + 1])
        piece++;
    *along = (x - knots[piece]) / (knots[piece + 1] - knots[piece]);
    return piece;
}

static double
interpolate(const double *from, const double *to, guint n_knots, double x)
{
    double along;
    guint piece = locate(from, n_knots, x, &along);

    return to[piece] + along * (to[piece + 1] - to[piece]);
}

static double
bin_loss(const Bin *bin, double log_odds)
{
    return bin->n_rows * (MAX(log_odds, 0) + log1p(exp(-fabs(log_odds)))) - bin->n_own * log_odds;
}

static double
measure(const Evidence *self, const TuttiCalibration *line, Slopes *slopes)
{
    double loss = 0;

    *slopes = (Slopes){0};
    for (const Bin *bin = self->bins; bin < self->bins + self->n_bins; bin++) {
        double along;
        guint k = locate(line->given, (guint)line->n_knots, bin->log_odds, &along);
        double log_odds = line->real[k] + along * (line->real[k + 1] - line->real[k]);
        double chance = probability_of(log_odds), excess = bin->n_rows * chance - bin->n_own;
        double weight = bin->n_rows * chance * (1 - chance);

        loss += bin_loss(bin, log_odds);
        slopes->first[k] += excess * (1 - along);
        slopes->first[k + 1] += excess * along;
        slopes->second[k] += weight * (1 - along) * (1 - along);
        slopes->second[k + 1] += weight * along * along;
        slopes->with_next[k] += weight * along * (1 - along);
    }
    return loss;
}

/* Newton's step, by elimination along the three diagonals. */
static void
solve(Slopes slopes, guint n_knots, double *step)
{
    for (guint k = 1; k < n_knots; k++) {
        double share = slopes.with_next[k - 1] / slopes.second[k - 1];

        slopes.second[k] -= share * slopes.with_next[k - 1];
        slopes.first[k] -= share * slopes.first[k - 1];
    }
    step[n_knots] = 0;
    for (guint k = n_knots; k-- > 0;)
        step[k] = (slopes.first[k] - slopes.with_next[k] * step[k + 1]) / slopes.second[k];
}

/* Knots that fall take their weighted mean, as in an isotonic fit. */
static void
pool_falling(double *heights, const double *weights, guint n_knots)
{
    for (guint last = 1; last < n_knots; last++) {
        double sum = heights[last] * weights[last], weight = weights[last];
        guint first = last;

        for (; first > 0 && heights[first - 1] > sum / weight; first--) {
            sum += heights[first - 1] * weights[first - 1];
            weight += weights[first - 1];
        }
        for (guint k = first; k <= last; k++)
            heights[k] = sum / weight;
    }
}

/* Each piece gets an even share of the rows, with the two classes counting alike. */
static TuttiCalibration
place_knots(const Evidence *self, guint n_pieces)
{
    TuttiCalibration line = {0};
    double passed = 0;
    guint n_knots = 0;

    for (guint i = 0; i < self->n_bins; i++) {
        const Bin *bin = &self->bins[i];

        passed +=
            (bin->n_own / self->n_own + (bin->n_rows - bin->n_own) / (self->n_rows - self->n_own)) /
            2;
        if (i + 1 == self->n_bins || (n_knots < n_pieces && passed * n_pieces >= n_knots)) {
            line.given[n_knots] = bin->log_odds;
            line.real[n_knots++] = log_odds_of(self->n_own / self->n_rows);
        }
    }
    if (n_knots == 1) {
        line.given[n_knots] = line.given[0] + FINEST_DOUBLING;
        line.real[n_knots++] = line.real[0];
    }
    line.n_knots = n_knots;
    return line;
}

/* Returns the loss. */
static double
fit_heights(const Evidence *self, TuttiCalibration *line)
{
    guint n_knots = (guint)line->n_knots;
    Slopes slopes, next_slopes;
    double loss = measure(self, line, &slopes), size = 1, step[TUTTI_CALIBRATION_KNOTS];

    for (guint i = 0; i < MOST_STEPS && self->n_bins > 1; i++) {
        TuttiCalibration next = *line;
        double promised = 0, next_loss;

        solve(slopes, n_knots, step);
        for (guint k = 0; k < n_knots; k++) {
            next.real[k] -= size * step[k];
            promised += step[k] * slopes.first[k];
        }
        if (!(promised > 1e-4))
            break;
        next_loss = measure(self, &next, &next_slopes);
        size = next_loss < loss ? 1 : size / 2;
        if (next_loss < loss) {
            *line = next;
            loss = next_loss;
            slopes = next_slopes;
        }
    }
    for (guint k = 0; k < n_knots; k++)
        slopes.second[k] += DBL_EPSILON;
    pool_falling(line->real, slopes.second, n_knots);
    return measure(self, line, &slopes);
}

/* Beyond the rows that it has seen, the line stays all but level. */
static TuttiCalibration
extend(const TuttiCalibration *line)
{
    guint n_knots = (guint)line->n_knots + 2;
    TuttiCalibration whole = {n_knots, {-FARTHEST}, {line->real[0]}};

    memcpy(whole.given + 1, line->given, (n_knots - 2) * sizeof(double));
    memcpy(whole.real + 1, line->real, (n_knots - 2) * sizeof(double));
    whole.given[n_knots - 1] = FARTHEST;
    whole.real[n_knots - 1] = whole.real[n_knots - 2];
    for (guint k = 0; k < n_knots; k++)
        whole.real[k] += LEAST_SLOPE * whole.given[k];
    return whole;
}

static TuttiCalibration
fit(Evidence *self)
{
    double n_others = self->n_rows - self->n_own, least = 0;
    TuttiCalibration best = {0};

    if (self->n_own == 0 || n_others == 0)
        return best;
    for (Bin *bin = self->bins; bin < self->bins + self->n_bins; bin++) {
        /* Platt's targets, just short of 0 and 1, keep a perfect split finite. */
        bin->n_own = bin->n_own * (self->n_own + 1) / (self->n_own + 2) +
                     (bin->n_rows - bin->n_own) / (n_others + 2);
        least += bin_loss(bin, bin->log_odds);
    }
    for (guint n_pieces = 1; n_pieces <= MOST_PIECES; n_pieces *= 2) {
        TuttiCalibration line = place_knots(self, n_pieces);
        double loss = fit_heights(self, &line) + PRICE_OF_KNOT * line.n_knots;

        if (loss < least) {
            least = loss;
            best = extend(&line);
        }
    }
    return best;
}

static void
add_to_bin(Bin *bin, Bin more)
{
    bin->log_odds += more.log_odds;
    bin->n_rows += more.n_rows;
    bin->n_own += more.n_own;
}

/* From the first `n_folds` of `by_fold`, without `skipped`. */
static void
gather(Evidence *self, const Bin *by_fold, guint n_folds, guint skipped)
{
    self->n_bins = 0;
    self->n_rows = self->n_own = 0;
    for (guint i = 0; i < N_BINS; i++) {
        Bin bin = {0};

        for (guint fold = 0; fold < n_folds; fold++)
            if (fold != skipped)
                add_to_bin(&bin, by_fold[fold * N_BINS + i]);
        if (bin.n_rows == 0)
            continue;
        bin.log_odds /= bin.n_rows;
        self->bins[self->n_bins++] = bin;
        self->n_rows += bin.n_rows;
        self->n_own += bin.n_own;
    }
}

void
tutti_calibrations_fit(const TuttiTarget *target, const TuttiPredictions *predictions,
                       guint class_index, const TuttiFolds *folds, TuttiCalibration *fitted)
{
    guint n_folds = folds != NULL ? folds->n_folds : 1;
    g_autofree Bin *by_fold = g_new0(Bin, (gsize)n_folds * N_BINS);
    g_autofree Evidence *evidence = g_new(Evidence, 1);

    for (gsize row = 0; row < target->n_rows; row++) {
        double log_odds = log_odds_of(tutti_predictions_row(predictions, row)[class_index]);

        add_to_bin(&by_fold[(folds != NULL ? folds->of_row[row] : 0) * N_BINS + bin_of(log_odds)],
                   (Bin){log_odds, 1, target->classes[row] == (gint32)class_index});
    }
    for (guint fold = folds != NULL ? 0 : 1; fold <= n_folds; fold++) {
        gather(evidence, by_fold, folds != NULL && folds->ordered ? fold : n_folds, fold);
        *fitted++ = fit(evidence);
    }
}

double
tutti_calibration_apply(const TuttiCalibration *self, double probability)
{
    if (self->n_knots == 0)
        return probability;
    return probability_of(
        interpolate(self->given, self->real, (guint)self->n_knots, log_odds_of(probability)));
}

double
tutti_calibration_invert(const TuttiCalibration *self, double real)
{
    guint n_knots = (guint)self->n_knots;
    double log_odds = log_odds_of(real);

    if (n_knots == 0)
        return real;
    if (log_odds <= self->real[0])
        return 0;
    if (log_odds >= self->real[n_knots - 1])
        return nextafter(1, 2);
    return probability_of(interpolate(self->real, self->given, n_knots, log_odds));
}

gboolean
tutti_calibration_is_sound(const TuttiCalibration *self)
{
    if (self->n_knots != 0 && !(self->n_knots >= 2 && self->n_knots <= TUTTI_CALIBRATION_KNOTS))
        return FALSE;
    for (guint k = 1; k < (guint)self->n_knots; k++)
        if (!(self->given[k] > self->given[k - 1] && self->real[k] >= self->real[k - 1]))
            return FALSE;
    return TRUE;
}
