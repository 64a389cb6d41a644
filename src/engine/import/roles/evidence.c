#include "engine/import/roles/evidence.h"

#include "engine/base/limits.h"
#include "engine/import/roles/classes.h"
#include "engine/table/answers.h"
#include "engine/table/label.h"

/* A model hesitates where it gives a class less than this. */
#define HESITANT 0.6

/* In nats. A truth agrees this well with a calibrated model about once in fifty files. */
#define SURPRISING 4

/* The share of an error's sum of squares that rounding may leave unexplained. */
#define ROUNDING_SHARE 0.01

static gboolean
holds_answers(const TuttiSketch *self)
{
    if (self->labels != NULL)
        return tutti_are_answers((const char *const *)self->labels, self->n_labels);
    return self->whole && self->min == 0 && self->max == 1;
}

/* For each label of `self`, its value in `truth`, or NaN. Class columns may be numbered for a truth
 * that is not, or named for one that is numbered. */
static double *
translate_labels(const TuttiSketch *self, const TuttiSketch *truth)
{
    g_autoptr(TuttiClasses) classes = tutti_classes_new();
    g_autofree char **names = g_new0(char *, truth->n_labels + 1);
    double *values = g_new(double, self->n_labels + 1);
    gboolean answers = holds_answers(self) && holds_answers(truth);
    gboolean numbered = self->of_classes && tutti_class_index(self->labels[0], 1) == 0;
    double step =
        tutti_sketch_is_binary(truth) && self->n_labels == 2 ? truth->max - truth->min : 1;
    double n_classes =
        truth->labels != NULL ? truth->n_labels : (truth->max - truth->min) / step + 1;

    for (guint k = 0; k < truth->n_labels; k++)
        names[k] = truth->labels[k];
    tutti_classes_add(classes, (const char *const *)names);
    for (guint k = 0; k < self->n_labels; k++) {
        const char *label = self->labels[k];
        int place = answers ? tutti_answer_find((const char *const *)names, truth->n_labels, label)
                            : tutti_classes_find(classes, label);

        if (numbered && n_classes == self->n_labels)
            values[k] = truth->labels != NULL ? k : truth->min + k * step;
        else if (truth->labels != NULL)
            values[k] = place >= 0 ? (double)place : NAN;
        else if (answers)
            values[k] = tutti_answer_read(label);
        else
            values[k] = isnan(tutti_label_number(label)) && self->of_classes
                            ? k
                            : tutti_label_number(label);
    }
    return values;
}

static gboolean
labels_fit(const TuttiSketch *self, const TuttiSketch *truth)
{
    g_autofree double *values = NULL;
    guint n_shared = 0;

    if (!truth->whole || MAX(self->n_labels, truth->n_labels) > TUTTI_MAX_CLASSES)
        return FALSE;
    values = translate_labels(self, truth);
    for (guint k = 0; k < self->n_labels; k++)
        n_shared += truth->labels != NULL ? !isnan(values[k])
                                          : values[k] == truth->min || values[k] == truth->max;
    if (truth->labels == NULL)
        return n_shared >= MIN(truth->n_distinct, 2);
    return n_shared * 2 > MIN(self->n_labels, truth->n_labels);
}

static gboolean
scales_agree(const TuttiSketch *self, const TuttiSketch *truth)
{
    double spread = truth->max - truth->min;

    if (truth->n_present < TUTTI_FEW_ROWS || spread == 0)
        spread = spread == 0 ? 2 * fabs(truth->mean) : MAX(spread, fabs(truth->mean));
    return self->mean >= truth->min - spread / 4 && self->mean <= truth->max + spread / 4 &&
           self->max - self->min <= 4 * spread;
}

gboolean
tutti_sketch_fits(const TuttiSketch *self, const TuttiSketch *truth)
{
    gboolean has_range = truth->n_present >= TUTTI_FEW_ROWS;

    if (self->n_present == 0 || truth->n_present == 0)
        return FALSE;
    if (holds_answers(self) && holds_answers(truth))
        return TRUE;
    if (self->labels != NULL)
        return labels_fit(self, truth);
    if (tutti_sketch_is_binary(truth) && (has_range || tutti_sketch_is_probability(self)))
        return self->whole ? truth->labels == NULL && self->n_distinct <= 2 &&
                                 (self->min == truth->min || self->max == truth->max)
                           : self->shares;
    if (truth->labels != NULL || (self->of_classes && !(truth->whole && self->whole)))
        return FALSE;
    /* A probability is no prediction of a price, nor is yes or no one of a count. */
    if (has_range && tutti_sketch_is_probability(self) && fabs(truth->mean) > 2)
        return FALSE;
    if (has_range && tutti_sketch_is_binary(self) && self->max - self->min == 1 &&
        (!truth->whole || truth->max - truth->min > 4))
        return FALSE;
    return scales_agree(self, truth);
}

gboolean
tutti_sketch_shares_words(const TuttiSketch *self, const TuttiSketch *other)
{
    return self->labels != NULL && other->labels != NULL && !holds_answers(other) &&
           isnan(tutti_label_number(self->labels[0])) && labels_fit(self, other);
}

/* `self` in the values that `truth` has for the same classes. */
static TuttiSketch
restate(const TuttiSketch *self, const TuttiSketch *truth)
{
    TuttiSketch restated = *self;
    g_autofree double *values = NULL;

    if (self->labels == NULL || MAX(self->n_labels, truth->n_labels) > TUTTI_MAX_CLASSES)
        return restated;
    values = translate_labels(self, truth);
    for (guint i = 0; i < self->n_values; i++)
        restated.values[i] = isnan(self->values[i]) ? NAN : values[(guint)self->values[i]];
    tutti_sketch_summarise(&restated);
    return restated;
}

static double
covariance(const TuttiSketch *self, const TuttiSketch *other)
{
    double sum = 0;
    guint count = 0;

    for (guint i = 0; i < self->n_values; i++) {
        double product = (self->values[i] - self->mean) * (other->values[i] - other->mean);

        sum += isnan(product) ? 0 : product;
        count += !isnan(product);
    }
    return sum / count;
}

double
tutti_sketch_correlation(const TuttiSketch *self, const TuttiSketch *other)
{
    double correlation = covariance(self, other) / sqrt(self->variance * other->variance);

    return isfinite(correlation) ? correlation : 0;
}

double
tutti_sketch_closeness(const TuttiSketch *self, const TuttiSketch *truth)
{
    TuttiSketch own = restate(self, truth);
    guint n_rows = MIN(own.n_present, truth->n_present);
    double shift = own.mean - truth->mean;
    double closeness =
        2 * covariance(&own, truth) / (own.variance + truth->variance + shift * shift);

    /* Nothing says which of two words a bare number stands for. */
    if (tutti_sketch_is_binary(truth) && self->labels == NULL && truth->labels != NULL)
        closeness = fabs(tutti_sketch_correlation(&own, truth));
    else if (tutti_sketch_is_binary(truth))
        closeness = tutti_sketch_correlation(&own, truth);
    if (n_rows >= TUTTI_FEW_ROWS)
        closeness -= 1 / sqrt(n_rows);
    return isfinite(closeness) ? CLAMP(closeness, 0, 1) : 0;
}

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
    gboolean by_cut = top->labels == NULL, rises = by_cut && covariance(labels, top) > 0;
    double surprise = 0, least = 1;

    if (!labels->whole || (by_cut ? !tutti_sketch_is_binary(labels) || !is_cut(labels, top)
                                  : !tutti_sketch_mirrors(labels, top)))
        return TUTTI_ANSWER_NO;
    for (guint i = 0; i < labels->n_values; i++) {
        double chance = confidence->values[i];

        if (by_cut)
            chance =
                (labels->values[i] == labels->max) == rises ? top->values[i] : 1 - top->values[i];
        if (!isnan(chance + labels->values[i])) {
            surprise -= log(fmax(chance, 0.01));
            least = fmin(least, chance);
        }
    }
    return labels->n_present >= TUTTI_FEW_ROWS && surprise >= SURPRISING && least < HESITANT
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
    outcomes = own = restate(prediction, truth);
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
