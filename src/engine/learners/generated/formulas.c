/* Tries the ratio, product, sum and difference of every pair of the leading numbers. */
#include "engine/learners/encoder.h"
#include "engine/learners/generated/pilot.h"

#include <math.h>

#define MOST_NUMBERS 12
#define MOST_ROWS 8000
#define KNOT_ROWS 256
#define N_RANGES 16

typedef struct {
    TuttiFormula formula;
    double gain;
} Candidate;

/* The residuals' sum of squares that a step function of the formula removes. */
static Candidate
try_formula(const TuttiPilot *pilot, TuttiFormula formula)
{
    const TuttiFit *fit = pilot->fit;
    gsize step = fit->rows.n / MOST_ROWS | 1, n_values = 0;
    g_autofree double *sums = g_new0(double, (N_RANGES + 1) * (gsize)pilot->n_scores);
    double sample[2 * KNOT_ROWS], weights[N_RANGES + 1] = {0}, gain = 0;
    g_auto(TuttiCoding) coding = {0};

    for (gsize i = 0; i < fit->rows.n; i += fit->rows.n / KNOT_ROWS | 1)
        sample[n_values++] =
            tutti_formula_apply(&formula, fit->dataset, tutti_rows_at(fit->rows, i));
    coding = tutti_coding_of_numbers(0, sample, n_values, N_RANGES);
    for (gsize i = 0; i < fit->rows.n; i += step) {
        gsize code = tutti_coding_rank(
            &coding, tutti_formula_apply(&formula, fit->dataset, tutti_rows_at(fit->rows, i)));
        double weight = tutti_fit_weight(fit, i);

        weights[code] += weight;
        for (gsize k = 0; k < pilot->n_scores; k++)
            sums[code * pilot->n_scores + k] += weight * pilot->residuals[i * pilot->n_scores + k];
    }
    for (gsize i = 0; i < (gsize)coding.n_codes * pilot->n_scores; i++)
        gain += sums[i] * sums[i] / (weights[i / pilot->n_scores] + 1);
    return (Candidate){formula, gain};
}

/* A ratio and a difference order the rows much alike, as do a product and a sum. */
static void
add_it_or_its_sum(const TuttiPilot *pilot, TuttiFormula formula, GArray *candidates)
{
    Candidate first = try_formula(pilot, formula), second;

    if (formula.kind == TUTTI_OPERATOR_RATIO)
        formula.second_scale = -formula.second_scale;
    formula.kind = TUTTI_OPERATOR_SUM;
    second = try_formula(pilot, formula);
    g_array_append_vals(candidates, second.gain > first.gain ? &second : &first, 1);
}

static int
compare_gains(gconstpointer a, gconstpointer b)
{
    double first = ((const Candidate *)a)->gain, second = ((const Candidate *)b)->gain;

    return (first < second) - (first > second);
}

void
tutti_pilot_choose_formulas(const TuttiPilot *self, guint most, GArray *formulas)
{
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    guint features[MOST_NUMBERS], n_numbers = 0;
    double scales[MOST_NUMBERS];

    for (guint i = 0; most > 0 && i < self->ranked->len && n_numbers < MOST_NUMBERS; i++) {
        guint feature = features[n_numbers] = g_array_index(self->ranked, guint, i);
        const double *numbers = self->fit->dataset->features[feature].numbers;
        TuttiWeightedMoments moments;

        if (numbers == NULL)
            continue;
        moments = tutti_fit_moments(self->fit, numbers);
        if (moments.variance > 0)
            scales[n_numbers++] = tutti_moments_scale(&moments, moments.variance);
    }
    for (guint j = 1; j < n_numbers && !tutti_run_is_cancelled(self->fit->run); j++) {
        for (guint i = 0; i < j; i++) {
            TuttiFormula ratio = {TUTTI_OPERATOR_RATIO, features[i], features[j], scales[i],
                                  scales[j]};
            TuttiFormula product = ratio;

            product.kind = TUTTI_OPERATOR_PRODUCT;
            add_it_or_its_sum(self, ratio, candidates);
            add_it_or_its_sum(self, product, candidates);
        }
    }
    g_array_sort(candidates, compare_gains);
    for (guint i = 0; i < MIN(most, candidates->len); i++)
        g_array_append_val(formulas, g_array_index(candidates, Candidate, i).formula);
}
