#include "engine/inspect/slice.h"

#include "engine/base/random.h"
#include "engine/inspect/dependence.h"

#define LINE_CELLS 400
#define MOST_SIDE_CELLS 240
#define MOST_SCORES 300000.0
#define MOST_JITTERED_VALUES 32
#define JITTER 0.36
#define MARGIN 0.04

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
    const double *values = study->plan->train->features[feature].numbers;
    TuttiRows rows = study->boosting->shown.rows;
    double distinct[MOST_JITTERED_VALUES + 1], gap = INFINITY;
    gsize n_distinct = 0;

    for (gsize i = 0; i < rows.n && n_distinct <= MOST_JITTERED_VALUES; i++) {
        double value = values[rows.index[i]], nearest = INFINITY;

        for (gsize k = 0; k < n_distinct; k++)
            nearest = fmin(nearest, fabs(value - distinct[k]));
        if (nearest > 0 && !isnan(value)) {
            distinct[n_distinct++] = value;
            gap = MIN(gap, nearest);
        }
    }
    if (n_distinct > MOST_JITTERED_VALUES || rows.n < 4 * (n_distinct + 1))
        return 0;
    return isfinite(gap) ? JITTER * gap : 0;
}

static TuttiSliceAxis
feature_axis(const TuttiStudy *study, guint index, guint n_cells)
{
    const TuttiFeature *feature = &study->plan->train->features[index];
    TuttiSliceAxis axis = {index, n_cells};

    if (feature->numbers == NULL) {
        guint n_levels = MAX(feature->n_levels, 1);

        return (TuttiSliceAxis){index, MIN(n_levels, MAX(n_cells, MOST_SIDE_CELLS / 4)), -0.5,
                                n_levels - 0.5, JITTER};
    }
    axis.jitter = jitter_of(study, index);
    cover_dots(&axis, study, feature->numbers);
    return axis;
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
tutti_slice_sized(const TuttiStudy *study, guint round, guint x, guint y, guint side,
                  const TuttiRun *run)
{
    const TuttiDataset *train = study->plan->train;
    const TuttiBoosted *boosted = study->boosting->boosted;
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
    self.answers = tutti_dependence_new(study, round, &self.x, &self.y, run);
    if (train->n_features > (train->target->n_classes > 0 ? 2 : 1))
        self.n_averaged = tutti_dependence_n_rows(study);
    add_dots(&self, study, round);
    return self;
}

TuttiSlice
tutti_slice(const TuttiStudy *study, guint round, guint x, guint y, const TuttiRun *run)
{
    double side = sqrt(MOST_SCORES / MAX(study->boosting->boosted->n_scores, 1));

    return tutti_slice_sized(study, round, x, y, MIN(side, MOST_SIDE_CELLS), run);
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
