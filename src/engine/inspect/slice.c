#include "engine/inspect/slice.h"

#include "engine/base/random.h"
#include "engine/base/sum.h"
#include "engine/metrics/loss.h"
#include "engine/metrics/sort.h"

#define LINE_CELLS 400
#define MOST_LEVELS 200
#define MOST_HELD_OUT_ROWS 4000
#define MOST_JITTERED_VALUES 32
#define JITTER 0.36
#define MARGIN 0.04
#define OUTLYING_SHARE 0.01

TuttiDataset *
tutti_dataset_new_narrowed(const TuttiDataset *dataset, TuttiFeaturePair shown)
{
    TuttiDataset *self =
        tutti_dataset_new_empty(dataset->n_rows, shown.x == shown.y ? 1 : 2, dataset->target);

    for (guint i = 0; i < self->n_features; i++) {
        self->features[i] =
            dataset->features[i == 0 ? MIN(shown.x, shown.y) : MAX(shown.x, shown.y)];
        self->features[i].name = g_strdup(self->features[i].name);
    }
    return self;
}

/* The numbers that `rows` have, ascending; or a 0 where they have none. */
static GArray *
list_values(const double *numbers, TuttiRows rows)
{
    GArray *values = g_array_new(FALSE, FALSE, sizeof(double));

    for (gsize i = 0; i < rows.n; i++)
        if (!isnan(numbers[tutti_rows_at(rows, i)]))
            g_array_append_val(values, numbers[tutti_rows_at(rows, i)]);
    if (values->len == 0)
        g_array_append_vals(values, &(double){0}, 1);
    g_array_sort(values, tutti_compare_doubles);
    return values;
}

/* Less than half the least gap between a feature's few values, so that no dot crosses a split. */
static double
jitter_of(const double *sorted, gsize n)
{
    gsize n_distinct = 1;
    double gap = INFINITY;

    for (gsize i = 1; i < n; i++) {
        n_distinct += sorted[i] > sorted[i - 1];
        gap = sorted[i] > sorted[i - 1] ? MIN(gap, sorted[i] - sorted[i - 1]) : gap;
    }
    if (n_distinct > MOST_JITTERED_VALUES || n < 4 * (n_distinct + 1))
        return 0;
    return isfinite(gap) ? JITTER * gap : 0;
}

/* A few far outliers would leave all the other dots in a cell or two. */
static TuttiSliceAxis
number_axis(const TuttiFeature *feature, const GArray *values, guint n_cells)
{
    const double *sorted = (const double *)values->data;
    gsize last = values->len - 1, tail = (gsize)(OUTLYING_SHARE * values->len);
    double span = sorted[last - tail] - sorted[tail], margin;
    TuttiSliceAxis axis = {feature, n_cells, .jitter = feature ? jitter_of(sorted, last + 1) : 0};
    gsize first = 0;

    for (double low = sorted[tail] - span; span > 0 && sorted[first] < low;)
        first++;
    for (double high = sorted[last - tail] + span; span > 0 && sorted[last] > high;)
        last--;
    span = sorted[last] - sorted[first];
    margin = (span > 0 ? MARGIN * span : MAX(fabs(sorted[0]), 1) / 2) + axis.jitter;
    axis.min = sorted[first] - margin;
    axis.max = sorted[last] + margin;
    return axis;
}

static TuttiSliceAxis
category_axis(const TuttiFeature *feature, guint n_levels)
{
    n_levels = CLAMP(n_levels, 1, MOST_LEVELS);
    return (TuttiSliceAxis){feature, feature != NULL ? n_levels : 1, -0.5, n_levels - 0.5, JITTER};
}

/* Where dots are spread out, the cells around a value all stand for it, so that the spreading moves
 * no dot into another region. */
static double
value_of_cell(const TuttiSliceAxis *axis, const GArray *values, guint cell, gboolean of_classes)
{
    double place = tutti_slice_axis_at(axis, cell), nearest = INFINITY;

    if (values == NULL)
        return cell < axis->feature->n_levels ? (double)cell : -1;
    for (guint i = 0; of_classes && axis->jitter > 0 && i < values->len; i++)
        if (fabs(g_array_index(values, double, i) - place) < fabs(nearest - place))
            nearest = g_array_index(values, double, i);
    return isfinite(nearest) ? nearest : place;
}

/* Gives `asked`, which has the scored rows, the cells and the held-out rows instead. */
static void
ask_along(TuttiSlice *self, TuttiFeature *asked, const TuttiSliceAxis *axis, const GArray *values)
{
    gsize n = self->questions->n_rows, stride = axis == &self->x ? 1 : self->x.n_cells;
    double *numbers = tutti_dataset_keep(self->questions, g_new(double, n));
    gint32 *codes = values == NULL ? tutti_dataset_keep(self->questions, g_new(gint32, n)) : NULL;
    g_autofree double *of_cell = g_new0(double, axis->n_cells);

    for (guint cell = 0; cell < axis->n_cells; cell++)
        of_cell[cell] = value_of_cell(axis, values, cell, self->plan->train->target->n_classes > 0);
    for (gsize i = 0; i < n; i++) {
        numbers[i] = i < self->n_cells
                         ? of_cell[i / stride % axis->n_cells]
                         : tutti_feature_at(asked, self->held_out.rows.index[i - self->n_cells]);
        if (codes != NULL)
            codes[i] = isnan(numbers[i]) ? -1 : (gint32)numbers[i];
    }
    asked->numbers = codes == NULL ? numbers : NULL;
    asked->codes = codes;
}

static GArray *
lay_axis(TuttiSliceAxis *axis, const TuttiFeature *feature, TuttiRows spanned, guint n_cells)
{
    GArray *values = feature->numbers != NULL ? list_values(feature->numbers, spanned) : NULL;

    *axis = values != NULL ? number_axis(feature, values, n_cells)
                           : category_axis(feature, feature->n_levels);
    return values;
}

static void
ask(TuttiSlice *self, TuttiFeaturePair shown, TuttiRows held_out, const GArray *x_values,
    const GArray *y_values)
{
    self->n_cells = (gsize)self->x.n_cells * self->y.n_cells;
    self->held_out = tutti_sample_rows(held_out, MOST_HELD_OUT_ROWS, self->plan->seed);
    self->questions = tutti_dataset_new_narrowed(self->plan->scored, shown);
    self->questions->n_rows = self->n_cells + self->held_out.rows.n;
    g_clear_pointer(&self->questions->target, tutti_target_unref);
    ask_along(self, &self->questions->features[shown.x > shown.y], &self->x, x_values);
    if (shown.x != shown.y)
        ask_along(self, &self->questions->features[shown.x < shown.y], &self->y, y_values);
}

TuttiSlice
tutti_slice_make(const TuttiPlan *plan, TuttiFeaturePair shown, TuttiRows spanned,
                 TuttiRows held_out, guint side)
{
    const TuttiFeature *features = plan->train->features;
    const TuttiTarget *target = plan->train->target;
    gboolean is_map = shown.x != shown.y;
    TuttiSlice self = {plan};
    g_autoptr(GArray) x_values =
        lay_axis(&self.x, &features[shown.x], spanned, is_map ? side : LINE_CELLS);
    g_autoptr(GArray) y_values = NULL;

    if (is_map) {
        y_values = lay_axis(&self.y, &features[shown.y], spanned, side);
    } else if (target->n_classes > 0) {
        self.y = category_axis(NULL, target->n_classes);
    } else {
        y_values = list_values(target->values, spanned);
        self.y = number_axis(NULL, y_values, 1);
    }
    ask(&self, shown, held_out, x_values, y_values);
    return self;
}

TuttiSlice
tutti_slice_make_square(const TuttiPlan *plan, double length, TuttiRows held_out, guint side)
{
    const TuttiFeature *features = plan->train->features;
    gboolean is_map = plan->train->n_features > 1;
    TuttiSlice self = {plan,
                       {features, is_map ? side : LINE_CELLS, 0, length},
                       {is_map ? &features[1] : NULL, is_map ? side : 1, 0, length}};
    g_autoptr(GArray) no_values = g_array_new(FALSE, FALSE, sizeof(double));

    ask(&self, (TuttiFeaturePair){0, is_map}, held_out, no_values, no_values);
    return self;
}

/* NaN off the axis. */
static double
place_dot(const TuttiSlice *self, const TuttiSliceAxis *axis, gsize row)
{
    TuttiRandom random = {tutti_seed_derive(row, axis == &self->x)};
    double value = axis->feature != NULL ? tutti_feature_at(axis->feature, row)
                                         : tutti_truth_at(self->plan->train->target, row);
    double place = value + axis->jitter * (2 * tutti_random_uniform(&random) - 1);

    return place > axis->min && place < axis->max ? place : NAN;
}

void
tutti_slice_place_dots(TuttiSlice *self, const guint32 *rows, const double *sizes, gsize n)
{
    const TuttiTarget *target = self->plan->train->target;

    self->rows = g_new(guint32, n + 1);
    self->dot_x = g_new(double, n + 1);
    self->dot_y = g_new(double, n + 1);
    self->classes = target->n_classes > 0 ? g_new(gint32, n + 1) : NULL;
    self->sizes = sizes != NULL ? g_new(double, n + 1) : NULL;
    for (gsize i = 0; i < n; i++) {
        gsize dot = self->n_dots;

        self->rows[dot] = rows[i];
        self->dot_x[dot] = place_dot(self, &self->x, rows[i]);
        self->dot_y[dot] = place_dot(self, &self->y, rows[i]);
        if (self->classes != NULL)
            self->classes[dot] = target->classes[rows[i]];
        if (sizes != NULL)
            self->sizes[dot] = sizes[i];
        self->n_dots += !isnan(self->dot_x[dot] + self->dot_y[dot]);
    }
}

void
tutti_slice_clear(TuttiSlice *self)
{
    g_clear_pointer(&self->questions, tutti_dataset_unref);
    tutti_sample_clear(&self->held_out);
    g_free(self->rows);
    g_free(self->dot_x);
    g_free(self->dot_y);
    g_free(self->classes);
    g_free(self->sizes);
}

static gsize
cell_at(const TuttiSliceAxis *axis, double place)
{
    return MIN((gsize)((place - axis->min) / (axis->max - axis->min) * axis->n_cells),
               axis->n_cells - 1);
}

static double
score_rows(const TuttiSlice *self, const TuttiPredictions *answers, gboolean of_dots)
{
    const TuttiTarget *target = (of_dots ? self->plan->train : self->plan->scored)->target;
    TuttiRows rows = of_dots ? (TuttiRows){self->rows, self->n_dots} : self->held_out.rows;
    double baseline =
        target->n_classes > 0 ? 1 : tutti_baseline_loss(target, rows, TUTTI_MEASURE_MSE);
    TuttiSum loss = {0};

    for (gsize i = 0; i < rows.n; i++) {
        gsize asked = of_dots ? cell_at(&self->y, self->dot_y[i]) * self->x.n_cells +
                                    cell_at(&self->x, self->dot_x[i])
                              : self->n_cells + i;
        double answer = target->n_classes > 0 ? answers->labels[asked] : answers->values[asked];

        tutti_sum_add(&loss,
                      tutti_answer_loss(target, answer, tutti_truth_at(target, rows.index[i])));
    }
    return baseline > 0 ? 1 - tutti_sum_get(&loss) / rows.n / baseline : NAN;
}

TuttiSliceFit
tutti_slice_score(const TuttiSlice *self, TuttiMember *answers)
{
    return (TuttiSliceFit){answers, score_rows(self, &answers->predictions, TRUE),
                           score_rows(self, &answers->predictions, FALSE)};
}

void
tutti_slice_fit_clear(TuttiSliceFit *self)
{
    g_clear_pointer(&self->answers, tutti_member_unref);
}
