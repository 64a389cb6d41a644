#include "engine/import/roles/evidence.h"

/* A model hesitates where it gives a class less than this. */
#define HESITANT 0.6

/* In nats. A truth agrees this well with a calibrated model about once in fifty files. */
#define LEAST_LOG_LOSS 4

/* The share of an error's sum of squares that rounding may leave unexplained. */
#define ROUNDING_SHARE 0.01

double
tutti_rounding_allowance(guint n_classes)
{
    return MIN(0.00501 * n_classes, 0.05);
}

gboolean
tutti_numbers_agree(double a, double b)
{
    return fabs(a - b) <= 1e-6 * fmax(fabs(a), fabs(b));
}

gboolean
tutti_sketch_mirrors(const TuttiSketch *self, const TuttiSketch *other)
{
    guint seen[TUTTI_SKETCH_ROWS], n_seen = 0;

    for (guint i = 0; i < self->n_values; i++) {
        gboolean is_new = !isnan(self->values[i] + other->values[i]);

        for (guint k = 0; is_new && k < n_seen; k++) {
            is_new = self->values[i] != self->values[seen[k]];
            if (is_new != (other->values[i] != other->values[seen[k]]))
                return FALSE;
        }
        if (is_new)
            seen[n_seen++] = i;
    }
    return n_seen > 0;
}

gboolean
tutti_sketch_copies(const TuttiSketch *self, const TuttiSketch *other)
{
    guint n_compared = 0;

    if (self->labels != NULL || other->labels != NULL)
        return tutti_sketch_mirrors(self, other);
    for (guint i = 0; i < self->n_values; i++) {
        if (isnan(self->values[i] + other->values[i]))
            continue;
        if (!tutti_numbers_agree(self->values[i], other->values[i]))
            return FALSE;
        n_compared++;
    }
    return n_compared > 0;
}

/* Whether some cut of `chances` parts the two labels. */
static gboolean
is_cut(const TuttiSketch *labels, const TuttiSketch *chances)
{
    double least[2] = {INFINITY, INFINITY}, most[2] = {-INFINITY, -INFINITY};

    for (guint i = 0; i < labels->n_values; i++) {
        gboolean side = labels->values[i] == labels->max;

        if (!isnan(labels->values[i])) {
            least[side] = fmin(least[side], chances->values[i]);
            most[side] = fmax(most[side], chances->values[i]);
        }
    }
    /* Rounding can put one value on both sides, which shows nothing where there are only two. */
    if (chances->n_distinct < 3)
        return most[0] < least[1] || most[1] < least[0];
    return most[0] <= least[1] || most[1] <= least[0];
}

TuttiAnswer
tutti_sketch_answers(const TuttiSketch *labels, const TuttiSketch *top,
                     const TuttiSketch *confidence)
{
    gboolean by_cut = top->labels == NULL,
             rises = by_cut && tutti_sketch_correlation(labels, top) > 0;
    double rarer =
        MIN(labels->mean - labels->min, labels->max - labels->mean) / (labels->max - labels->min);
    double log_loss = 0, least = 1;

    if (!labels->whole || (by_cut ? !tutti_sketch_is_binary(labels) || !is_cut(labels, top)
                                  : !tutti_sketch_mirrors(labels, top)))
        return TUTTI_ANSWER_NO;
    for (guint i = 0; i < labels->n_values; i++) {
        double chance = confidence->values[i];

        if (by_cut)
            chance =
                (labels->values[i] == labels->max) == rises ? top->values[i] : 1 - top->values[i];
        if (!isnan(chance + labels->values[i])) {
            log_loss -= log(fmax(chance, 0.01));
            least = fmin(least, chance);
        }
    }
    /* A rare flag falls on one side of a cut by chance, and no model numbers its answers in
     * reverse. */
    if (by_cut && (rarer * labels->n_present < 2.5 || (!rises && labels->labels == NULL)))
        return TUTTI_ANSWER_PERHAPS;
    return labels->n_present >= TUTTI_FEW_ROWS && log_loss >= LEAST_LOG_LOSS && least < HESITANT
               ? TUTTI_ANSWER_SURELY
               : TUTTI_ANSWER_PERHAPS;
}

enum {
    SIGNED_ERROR,
    ABSOLUTE_ERROR,
    SQUARED_ERROR,
    RELATIVE_ERROR,
    ABSOLUTE_RELATIVE_ERROR,
    LOG_LOSS,
    N_ERRORS,
};

static double
error_of(guint form, double truth, double prediction)
{
    double error = prediction - truth;
    const double forms[] = {error, fabs(error), error * error, error / truth, fabs(error / truth)};

    return form == LOG_LOSS ? log(1 - fabs(error)) : forms[form];
}

/* Up to a factor, which allows for either sign and for per cent. The error of a model that
 * predicts next to nothing is the truth itself, which any good model resembles too. */
static gboolean
is_error_of_form(const TuttiSketch *self, guint form, const TuttiSketch *truth,
                 const TuttiSketch *prediction)
{
    double products = 0, own = 0, errors = 0, from_truth = 0, unexplained;
    guint count = 0;

    for (guint i = 0; i < self->n_values; i++) {
        double value = self->values[i];
        double error = error_of(form, truth->values[i], prediction->values[i]);

        if (isfinite(value + error)) {
            count++;
            products += value * error;
            own += value * value;
            errors += error * error;
            from_truth += pow(value - truth->values[i], 2);
        }
        /* Most columns are no errors, which a few rows show. */
        if (i == 2 * TUTTI_FEW_ROWS && products * products < own * errors / 2)
            return FALSE;
    }
    unexplained = own - products * products / errors;
    return count > self->n_present * 0.8 &&
           unexplained < ROUNDING_SHARE * MIN(self->variance * self->n_present, from_truth);
}

gboolean
tutti_sketch_is_error(const TuttiSketch *self, const TuttiSketch *truth,
                      const TuttiSketch *prediction)
{
    TuttiSketch own, outcomes;

    if (self->n_present < TUTTI_FEW_ROWS || self->n_distinct < 2 || prediction->n_distinct < 2)
        return FALSE;
    outcomes = own = tutti_sketch_restate(prediction, truth);
    for (guint form = 0; self->labels == NULL && form < N_ERRORS; form++)
        if (is_error_of_form(self, form, truth, &own))
            return TRUE;
    if (!truth->whole || !tutti_sketch_is_binary(self))
        return FALSE;
    for (guint i = 0; i < own.n_values; i++) {
        double label = own.whole ? own.values[i] : own.values[i] > 0.5 ? truth->max : truth->min;

        outcomes.values[i] = isnan(own.values[i] + truth->values[i]) || own.values[i] == 0.5
                                 ? NAN
                                 : (double)(label == truth->values[i]);
    }
    return tutti_sketch_mirrors(self, &outcomes) && !tutti_sketch_mirrors(self, truth);
}

gboolean
tutti_sketch_is_below(const TuttiSketch *self, const TuttiSketch *other)
{
    guint n_below = 0;

    for (guint i = 0; i < self->n_values; i++) {
        if (self->values[i] > other->values[i])
            return FALSE;
        n_below += self->values[i] < other->values[i];
    }
    return n_below >= TUTTI_FEW_ROWS && n_below > self->n_present / 2;
}

gboolean
tutti_sketch_is_midway(const TuttiSketch *self, const TuttiSketch *low, const TuttiSketch *high)
{
    double under = self->mean - low->mean, over = high->mean - self->mean;

    return MAX(under, over) <= 5 * MIN(under, over);
}
