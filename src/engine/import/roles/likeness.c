#include "engine/import/roles/likeness.h"

#include "engine/base/limits.h"
#include "engine/import/roles/classes.h"
#include "engine/table/answers.h"
#include "engine/table/label.h"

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
    gboolean numbered =
        self->of_classes && self->labels != NULL && tutti_class_index(self->labels[0], 1) == 0;
    double step =
        tutti_sketch_is_binary(truth) && self->n_labels == 2 ? truth->max - truth->min : 1;
    double n_classes =
        truth->labels != NULL ? truth->n_labels : (truth->max - truth->min) / step + 1;

    for (guint k = 0; truth->labels != NULL && k < truth->n_labels; k++)
        names[k] = truth->labels[k];
    tutti_classes_add(classes, (const char *const *)names);
    for (guint k = 0; self->labels != NULL && k < self->n_labels; k++) {
        const char *label = self->labels[k];
        int place = answers ? tutti_answer_find((const char *const *)names, truth->n_labels, label)
                            : tutti_classes_find(classes, label);

        if (place < 0 && self->of_classes && truth->n_labels == self->n_labels)
            place = tutti_classes_find_abbreviation(classes, label);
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

TuttiSketch
tutti_sketch_restate(const TuttiSketch *self, const TuttiSketch *truth)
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
    TuttiSketch own = tutti_sketch_restate(self, truth);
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
