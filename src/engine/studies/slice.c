#include "engine/studies/slice.h"

#include "engine/base/random.h"
#include "engine/studies/boosting-private.h"

#define LINE_CELLS 400
#define MOST_SIDE_CELLS 200
#define FEWEST_SIDE_CELLS 24
/* Cells × trees, and cells × features, that take about a frame. */
#define MOST_CELL_VISITS 6e6
#define MOST_JITTERED_VALUES 32
#define JITTER 0.36
#define MARGIN 0.04

static gboolean
find_feature(const TuttiDataset *train, const char *name, guint *feature)
{
    for (guint i = 0; name != NULL && i < train->n_features; i++)
        if (g_str_equal(train->features[i].name, name)) {
            *feature = i;
            return TRUE;
        }
    return FALSE;
}

static guint
natural_feature(const TuttiStudy *study, guint taken)
{
    g_autoptr(GArray) ranked = tutti_study_rank_features(study);
    guint best = taken;

    for (guint i = 0; i < ranked->len; i++) {
        guint feature = g_array_index(ranked, guint, i);

        if (feature == taken)
            continue;
        if (study->plan->train->features[feature].numbers != NULL && study->importance != NULL &&
            study->importance[feature] > 0)
            return feature;
        if (best == taken)
            best = feature;
    }
    return best;
}

void
tutti_slice_choose_features(const TuttiStudy *study, const char *name_x, const char *name_y,
                            guint *x, guint *y)
{
    const TuttiDataset *train = study->plan->train;
    gboolean has_y = train->target->n_classes > 0 && find_feature(train, name_y, y);

    if (!find_feature(train, name_x, x))
        *x = natural_feature(study, has_y ? *y : G_MAXUINT);
    if (!has_y || *y == *x)
        *y = natural_feature(study, *x);
}

static void
widen(TuttiSliceAxis *axis, const double *values, const guint32 *rows, gsize n_rows)
{
    for (gsize i = 0; i < n_rows; i++) {
        axis->min = fmin(axis->min, values[rows[i]]);
        axis->max = fmax(axis->max, values[rows[i]]);
    }
}

/* Has room for every row that any round draws, so that the axis stands still during play. */
static void
cover_dots(TuttiSliceAxis *axis, const TuttiStudy *study, const double *values)
{
    const TuttiBoosting *boosting = study->boosting;
    double margin;

    axis->min = axis->max = NAN;
    widen(axis, values, boosting->shown.rows.index, boosting->shown.rows.n);
    widen(axis, values, boosting->heaviest_rows, (gsize)boosting->n_heaviest * study->n_steps);
    if (isnan(axis->min))
        axis->min = axis->max = 0;
    margin = axis->max > axis->min ? MARGIN * (axis->max - axis->min) : MAX(fabs(axis->max), 1) / 2;
    axis->min -= margin + axis->jitter;
    axis->max += margin + axis->jitter;
}

/* Less than half the least gap between a feature's few values, so that no dot crosses a split. */
static double
jitter_of(const TuttiStudy *study, guint feature)
{
    const TuttiFeatureCuts *cuts = &study->boosting->boosted->cuts->features[feature];
    const double *values = study->plan->train->features[feature].numbers;
    TuttiRows rows = study->boosting->shown.rows;
    double nearest = INFINITY;

    if (cuts->n_bins > MOST_JITTERED_VALUES + 1 || rows.n < 4 * (gsize)cuts->n_bins)
        return 0;
    for (gsize i = 0; i < rows.n; i++)
        for (guint bin = 1; bin + 1 < cuts->n_bins; bin++)
            nearest = fmin(nearest, fabs(values[rows.index[i]] - cuts->limits[bin]));
    return isfinite(nearest) ? 2 * JITTER * nearest : 0;
}

static TuttiSliceAxis
feature_axis(const TuttiStudy *study, guint index, guint n_cells)
{
    const TuttiFeature *feature = &study->plan->train->features[index];
    TuttiSliceAxis axis = {index, n_cells};

    if (feature->numbers == NULL) {
        guint n_levels = MAX(feature->n_levels, 1);

        return (TuttiSliceAxis){index, MIN(n_levels, LINE_CELLS), -0.5, n_levels - 0.5, JITTER};
    }
    axis.jitter = jitter_of(study, index);
    cover_dots(&axis, study, feature->numbers);
    return axis;
}

/* The bins of a table whose row i has the ith cell of each axis, and typical values elsewhere. */
static TuttiBins *
bin_axes(const TuttiStudy *study, const TuttiSlice *slice, const TuttiRun *run)
{
    const TuttiDataset *train = study->plan->train;
    gsize n = MAX(slice->x.n_cells, slice->y.n_cells);
    g_autofree TuttiInput *inputs = g_new0(TuttiInput, train->n_features);
    g_autofree double *numbers = g_new(double, n * train->n_features);
    g_autofree gint32 *codes = g_new(gint32, n * train->n_features);

    for (guint f = 0; f < train->n_features; f++) {
        const TuttiFeature *feature = &train->features[f];
        const TuttiSliceAxis *axis = f == slice->x.feature ? &slice->x : &slice->y;

        for (gsize i = 0; i < n; i++) {
            double value = f == axis->feature ? tutti_slice_axis_at(axis, i % axis->n_cells)
                                              : study->boosting->typical[f];

            numbers[f * n + i] = value;
            codes[f * n + i] = value > -0.5 && value < feature->n_levels - 0.5 ? lround(value) : -1;
        }
        inputs[f] = feature->numbers != NULL ? (TuttiInput){numbers + f * n}
                                             : (TuttiInput){NULL, codes + f * n, feature->n_levels};
    }
    return tutti_bins_new(study->boosting->boosted->cuts,
                          &(TuttiInputs){inputs, train->n_features, NULL, n}, run);
}

/* The grid is laid out in bins, a byte a cell, since a table of it would be large on wide data. */
static double *
answer_cells(const TuttiStudy *study, guint round, const TuttiSlice *slice, const TuttiRun *run)
{
    TuttiRun alone = tutti_run_quiet(NULL, 1);
    g_autoptr(TuttiBins) axes = bin_axes(study, slice, &alone);
    gsize width = slice->x.n_cells, n_cells = width * slice->y.n_cells;
    gsize stride = (n_cells / TUTTI_BINS_PADDING + 2) * TUTTI_BINS_PADDING;
    g_autofree guint8 *columns = g_malloc0_n(stride, axes->cuts->n_features);
    TuttiBins grid = {.cuts = axes->cuts, .n_rows = n_cells, .stride = stride, .columns = columns};

    for (guint f = 0; f < axes->cuts->n_features; f++)
        for (gsize row = 0; row < slice->y.n_cells; row++) {
            guint8 *cells = columns + f * stride + row * width;

            if (f == slice->x.feature)
                memcpy(cells, tutti_bins_column(axes, f), width);
            else
                memset(cells, tutti_bins_column(axes, f)[row], width);
        }
    return tutti_boosting_answers_new(study, round, &grid, run);
}

typedef struct {
    guint32 row;
    double weight;
} Dot;

static int
compare_dots(gconstpointer a, gconstpointer b)
{
    double first = ((const Dot *)a)->weight, second = ((const Dot *)b)->weight;

    return (first > second) - (first < second);
}

static GArray *
list_dots(const TuttiStudy *study, guint round)
{
    const TuttiBoosting *boosting = study->boosting;
    TuttiRows shown = boosting->shown.rows;
    gsize first_heavy = (gsize)(round - 1) * boosting->n_heaviest;
    GArray *dots = g_array_new(FALSE, FALSE, sizeof(Dot));

    for (gsize i = 0; i < shown.n; i++) {
        Dot dot = {shown.index[i]};

        if (boosting->shown_weights != NULL)
            dot.weight = boosting->shown_weights[(round - 1) * shown.n + i];
        g_array_append_val(dots, dot);
    }
    for (gsize i = first_heavy; i < first_heavy + boosting->n_heaviest; i++) {
        Dot dot = {boosting->heaviest_rows[i], boosting->heaviest_weights[i]};

        if (tutti_rows_find(shown, dot.row) < 0)
            g_array_append_val(dots, dot);
    }
    g_array_sort(dots, compare_dots);
    return dots;
}

static double
place_dot(const TuttiDataset *train, const TuttiSliceAxis *axis, gsize row)
{
    TuttiRandom random = {tutti_seed_derive(row, axis->feature)};

    return tutti_feature_at(&train->features[axis->feature], row) +
           axis->jitter * (2 * tutti_random_uniform(&random) - 1);
}

static void
add_dots(TuttiSlice *self, const TuttiStudy *study, guint round)
{
    const TuttiDataset *train = study->plan->train;
    g_autoptr(GArray) dots = list_dots(study, round);

    self->n_dots = dots->len;
    self->n_sampled = study->boosting->shown.rows.n;
    self->rows = g_new(guint32, dots->len);
    self->dot_x = g_new(double, dots->len);
    self->dot_y = g_new(double, dots->len);
    self->classes = train->target->n_classes > 0 ? g_new(gint32, dots->len) : NULL;
    self->times_even = tutti_boosting_reweights(study) ? g_new(double, dots->len) : NULL;
    for (guint i = 0; i < dots->len; i++) {
        Dot dot = g_array_index(dots, Dot, i);

        self->rows[i] = dot.row;
        self->dot_x[i] = place_dot(train, &self->x, dot.row);
        self->dot_y[i] = self->classes != NULL ? place_dot(train, &self->y, dot.row)
                                               : train->target->values[dot.row];
        if (self->classes != NULL)
            self->classes[i] = train->target->classes[dot.row];
        if (self->times_even != NULL)
            self->times_even[i] = dot.weight * study->split.train.n;
    }
}

TuttiSlice
tutti_slice(const TuttiStudy *study, guint round, guint x, guint y, const TuttiRun *run)
{
    const TuttiDataset *train = study->plan->train;
    const TuttiBoosted *boosted = study->boosting->boosted;
    double visits = (double)boosted->n_rounds * boosted->n_trees + train->n_features / 8.0 +
                    4.0 * train->target->n_classes;
    guint side = CLAMP(sqrt(MOST_CELL_VISITS / visits), FEWEST_SIDE_CELLS, MOST_SIDE_CELLS);
    TuttiSlice self = {0};

    g_return_val_if_fail(round >= 1 && round <= study->n_steps, self);

    if (train->target->n_classes > 0) {
        self.x = feature_axis(study, x, side);
        self.y = feature_axis(study, y, side);
    } else {
        self.x = feature_axis(study, x, LINE_CELLS);
        self.y = (TuttiSliceAxis){G_MAXUINT, 1};
        self.mean = boosted->start[0];
        cover_dots(&self.y, study, train->target->values);
    }
    self.answers = answer_cells(study, round, &self, run);
    add_dots(&self, study, round);
    return self;
}

void
tutti_slice_clear(TuttiSlice *self)
{
    g_free(self->answers);
    g_free(self->rows);
    g_free(self->dot_x);
    g_free(self->dot_y);
    g_free(self->classes);
    g_free(self->times_even);
}
