#include "engine/import/roles/sketch.h"

#include "engine/base/limits.h"
#include "engine/base/sum.h"
#include "engine/table/answers.h"

#include <math.h>

/* On fewer rows than this, the range of the truth says little about its scale. */
#define FEW_ROWS 10

static gsize
sketched_row(gsize n_rows, guint index)
{
    return n_rows <= TUTTI_SKETCH_ROWS ? index : index * n_rows / TUTTI_SKETCH_ROWS;
}

static double
cell(const TuttiColumn *column, gsize row)
{
    if (column->numbers != NULL)
        return column->numbers[row];
    return column->codes[row] < 0 ? NAN : (double)column->codes[row];
}

static void
summarise(TuttiSketch *self)
{
    TuttiMoments moments = tutti_moments(self->values, self->n_values);
    guint n_shares = 0;

    self->n_present = moments.count;
    self->min = moments.min;
    self->max = moments.max;
    self->mean = moments.mean;
    self->whole = TRUE;
    self->n_distinct = moments.count == 0 ? 0 : moments.min == moments.max ? 1 : 2;
    for (guint i = 0; i < self->n_values; i++) {
        double value = self->values[i];

        self->whole = self->whole && (isnan(value) || value == floor(value));
        n_shares += value >= 0 && value <= 1;
        if (value > self->min && value < self->max)
            self->n_distinct = 3;
    }
    self->shares = self->labels == NULL && n_shares > 0 && n_shares >= self->n_present * 9 / 10;
}

TuttiSketch
tutti_sketch_column(const TuttiColumn *column)
{
    TuttiSketch self = {column->n_rows, MIN(column->n_rows, TUTTI_SKETCH_ROWS)};

    if (column->numbers == NULL) {
        self.labels = column->levels;
        self.n_labels = column->n_levels;
    }
    for (guint i = 0; i < self.n_values; i++)
        self.values[i] = cell(column, sketched_row(column->n_rows, i));
    summarise(&self);
    return self;
}

TuttiSketch
tutti_sketch_top_class(const TuttiTable *table, const guint *columns, char *const *labels,
                       guint n_classes)
{
    TuttiSketch self = {table->n_rows, MIN(table->n_rows, TUTTI_SKETCH_ROWS), .by_class = TRUE,
                        .labels = labels, .n_labels = n_classes};

    for (guint i = 0; i < self.n_values; i++) {
        double best = -INFINITY;

        self.values[i] = NAN;
        for (guint k = 0; k < n_classes; k++) {
            double value = cell(&table->columns[columns[k]], sketched_row(table->n_rows, i));

            if (value >= best)
                self.values[i] = value > best ? (double)k : NAN;
            best = fmax(best, value);
        }
    }
    summarise(&self);
    return self;
}

double
tutti_rounding_allowance(guint n_classes)
{
    return MIN(0.00501 * n_classes, 0.05);
}

gboolean
tutti_columns_sum_to_one(const TuttiTable *table, const guint *columns, guint n_columns)
{
    guint n_good = 0, n_bad = 0;

    for (guint i = 0; i < MIN(table->n_rows, TUTTI_SKETCH_ROWS); i++) {
        double sum = 0;

        for (guint k = 0; k < n_columns; k++)
            sum += cell(&table->columns[columns[k]], sketched_row(table->n_rows, i));
        n_good += fabs(sum - 1) <= tutti_rounding_allowance(n_columns);
        n_bad += fabs(sum - 1) > tutti_rounding_allowance(n_columns);
    }
    return n_good > n_bad;
}

static TuttiClasses *
classes_of(const TuttiSketch *self)
{
    g_autofree const char **names = g_new0(const char *, self->n_labels + 1);
    TuttiClasses *classes = tutti_classes_new();

    for (guint i = 0; i < self->n_labels; i++)
        names[i] = self->labels[i];
    tutti_classes_add(classes, names);
    return classes;
}

static gboolean
labels_overlap(const TuttiSketch *self, const TuttiSketch *truth)
{
    g_autoptr(TuttiClasses) classes = NULL;
    guint n_shared = 0;

    if (self->n_labels > TUTTI_MAX_CLASSES || truth->n_labels > TUTTI_MAX_CLASSES)
        return FALSE;
    classes = classes_of(truth);
    for (guint i = 0; i < self->n_labels; i++)
        n_shared += tutti_classes_find(classes, self->labels[i]) >= 0;
    return n_shared * 2 > MIN(self->n_labels, truth->n_labels);
}

/* Class columns may be numbered for a truth in words, or named for a truth in numbers. */
static gboolean
numbered_classes_fit(const TuttiSketch *self, const TuttiSketch *truth)
{
    if (truth->labels != NULL)
        return truth->n_labels == self->n_labels &&
               tutti_class_index(self->labels[0], self->n_labels) >= 0;
    if (!truth->whole || truth->n_present == 0)
        return FALSE;
    return (truth->min >= 0 && truth->max < self->n_labels) ||
           (truth->min >= g_ascii_strtod(self->labels[0], NULL) &&
            truth->max <= g_ascii_strtod(self->labels[self->n_labels - 1], NULL));
}

static gboolean
scales_agree(const TuttiSketch *self, const TuttiSketch *truth)
{
    double spread = truth->max - truth->min;

    if (truth->n_present < FEW_ROWS || spread == 0)
        spread = spread == 0 ? 2 * fabs(truth->mean) : MAX(spread, fabs(truth->mean));
    return self->mean >= truth->min - spread / 4 && self->mean <= truth->max + spread / 4 &&
           self->max - self->min <= 4 * spread;
}

static gboolean
holds_answers(const TuttiSketch *self)
{
    if (self->labels != NULL)
        return tutti_are_answers((const char *const *)self->labels, self->n_labels);
    return self->whole && self->min == 0 && self->max == 1;
}

gboolean
tutti_sketch_fits(const TuttiSketch *self, const TuttiSketch *truth)
{
    if (holds_answers(self) && holds_answers(truth))
        return TRUE;
    if (self->labels != NULL)
        return (truth->labels != NULL && labels_overlap(self, truth)) ||
               (self->by_class && numbered_classes_fit(self, truth));
    if (self->shares && !self->whole && truth->whole && truth->n_distinct == 2)
        return truth->labels == NULL || truth->n_labels == 2;
    /* A probability is no prediction of a price, though it may lie near the lowest one. */
    if (self->shares && !self->whole && truth->n_present >= FEW_ROWS && fabs(truth->mean) > 2)
        return FALSE;
    /* Yes or no is not a prediction of a count. */
    if (self->whole && self->n_distinct == 2 && self->max - self->min == 1 &&
        truth->n_present >= FEW_ROWS && truth->max - truth->min > 4)
        return FALSE;
    return truth->labels == NULL && scales_agree(self, truth);
}

static double
paired_cell(const TuttiSketch *self, guint index, const TuttiColumn *other, const guint32 *rows)
{
    gsize row = sketched_row(self->n_table_rows, index);

    return isnan(self->values[index]) ? NAN : cell(other, rows != NULL ? rows[row] : row);
}

double
tutti_sketch_correlation(const TuttiSketch *self, const TuttiColumn *other, const guint32 *rows)
{
    double own[TUTTI_SKETCH_ROWS] = {0}, paired[TUTTI_SKETCH_ROWS] = {0}, products = 0, scale;
    TuttiMoments x, y;
    guint count = 0;

    for (guint i = 0; i < self->n_values; i++) {
        own[count] = self->values[i];
        paired[count] = paired_cell(self, i, other, rows);
        count += !isnan(paired[count]);
    }
    x = tutti_moments(own, count);
    y = tutti_moments(paired, count);
    for (guint i = 0; i < count; i++)
        products += (own[i] - x.mean) * (paired[i] - y.mean);
    scale = count * sqrt(x.variance * y.variance);
    return scale > 0 && isfinite(scale) ? products / scale : 0;
}

gboolean
tutti_numbers_agree(double a, double b)
{
    return fabs(a - b) <= 1e-6 * fmax(fabs(a), fabs(b));
}

gboolean
tutti_sketch_mirrors(const TuttiSketch *self, const TuttiColumn *other, const guint32 *rows)
{
    gboolean as_numbers = self->labels == NULL && other->numbers != NULL;
    double paired[TUTTI_SKETCH_ROWS];
    guint n_compared = 0;

    for (guint i = 0; i < self->n_values; i++) {
        paired[i] = paired_cell(self, i, other, rows);
        if (isnan(paired[i]))
            continue;
        n_compared++;
        if (as_numbers && !tutti_numbers_agree(self->values[i], paired[i]))
            return FALSE;
        for (guint j = 0; !as_numbers && j < i; j++)
            if (!isnan(paired[j]) &&
                (self->values[i] == self->values[j]) != (paired[i] == paired[j]))
                return FALSE;
    }
    return n_compared > 0;
}

gboolean
tutti_sketch_decides(const TuttiSketch *self, const TuttiColumn *labels)
{
    TuttiSketch top = *self;

    for (guint i = 0; !top.by_class && i < top.n_values; i++)
        top.values[i] = top.values[i] == 0.5 ? NAN : round(top.values[i]);
    return tutti_sketch_mirrors(&top, labels, NULL);
}
