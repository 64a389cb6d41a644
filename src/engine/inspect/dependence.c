#include "engine/inspect/dependence.h"

#include "engine/metrics/scores.h"

#define MOST_ROWS 200

/* Scores of classes are multiples of this, which add up exactly, so that ties stay ties. */
#define SCORE_GRAIN 0x1p-30

typedef struct {
    guint from, to;
} Span;

/* What can reach a node: a rectangle of cells, and some of the rows. */
typedef struct {
    Span cells[2];
    guint32 *rows;
    guint n_rows;
} Reach;

typedef struct {
    const TuttiSliceAxis *axes[2];
    const TuttiEnsemble *ensemble;
    const TuttiDataset *train;
    TuttiRows shown;
    double *cell_values[2];
    guint n_rows;
    gboolean of_classes;
    gsize stride, plane; /* Between the rows of a plane of `steps`, and between planes. */
    double
        *steps; /* A plane for each score. A cell's is the sum of the steps up to it both ways. */
} Canvas;

typedef struct {
    guint32 node;
    Reach reach;
} Visit;

guint
tutti_dependence_n_rows(const TuttiStudy *study)
{
    return MIN(study->boosting->shown.rows.n, MOST_ROWS);
}

static void
paint(const Canvas *self, gsize plane, const Reach *reach, double value)
{
    double *steps = self->steps + plane * self->plane;
    Span x = reach->cells[0], y = reach->cells[1];

    value = value * reach->n_rows / self->n_rows;
    if (self->of_classes)
        value = rint(value / SCORE_GRAIN) * SCORE_GRAIN;
    steps[y.from * self->stride + x.from] += value;
    steps[y.from * self->stride + x.to] -= value;
    steps[y.to * self->stride + x.from] -= value;
    steps[y.to * self->stride + x.to] += value;
}

/* A category's cells may go left and right in several runs. */
static void
split_cells(const Canvas *self, const TuttiTree *tree, Visit visit, guint axis, GArray *waiting)
{
    const TuttiNode *node = &tree->nodes[visit.node];
    const double *values = self->cell_values[axis];
    guint32 split = visit.node;
    Span *run = &visit.reach.cells[axis];

    for (guint end = run->to; run->from < end; run->from = run->to) {
        gboolean right = tutti_ensemble_goes_right(self->ensemble, tree, split, values[run->from]);

        run->to = run->from + 1;
        while (run->to < end &&
               tutti_ensemble_goes_right(self->ensemble, tree, split, values[run->to]) == right)
            run->to++;
        visit.node = node->left + right;
        g_array_append_val(waiting, visit);
    }
}

/* Rows are only reordered within their part, which is all visited before the next part is. */
static void
split_rows(const Canvas *self, const TuttiTree *tree, Visit visit, GArray *waiting)
{
    const TuttiNode *node = &tree->nodes[visit.node];
    const TuttiFeature *feature =
        &self->train->features[self->ensemble->tables[node->table].feature];
    Visit left = {node->left, visit.reach}, right = {node->left + 1, visit.reach};
    guint32 *rows = visit.reach.rows;
    guint n_left = 0;

    for (guint i = 0; i < visit.reach.n_rows; i++) {
        guint32 row = rows[i];

        rows[i] = rows[n_left];
        rows[n_left] = row;
        n_left += !tutti_ensemble_goes_right(self->ensemble, tree, visit.node,
                                             tutti_feature_at(feature, row));
    }
    left.reach.n_rows = n_left;
    right.reach.rows += n_left;
    right.reach.n_rows -= n_left;
    if (left.reach.n_rows > 0)
        g_array_append_val(waiting, left);
    if (right.reach.n_rows > 0)
        g_array_append_val(waiting, right);
}

/* A tree of classes gives `alpha` to the plane of each leaf's class; others paint `plane`. */
static void
paint_tree(const Canvas *self, const TuttiTree *tree, gsize plane, double alpha, Reach all,
           GArray *waiting)
{
    g_array_append_vals(waiting, &(Visit){0, all}, 1);
    while (waiting->len > 0) {
        Visit visit = g_array_index(waiting, Visit, waiting->len - 1);
        const TuttiNode *node = &tree->nodes[visit.node];
        const TuttiSplitTable *tables = self->ensemble->tables;

        g_array_set_size(waiting, waiting->len - 1);
        if (tutti_tree_is_leaf(tree, visit.node) && tree->n_classes > 0)
            paint(self, tree->leaves[tutti_tree_leaf_at(tree, visit.node)].top_class, &visit.reach,
                  alpha);
        else if (tutti_tree_is_leaf(tree, visit.node))
            paint(self, plane, &visit.reach,
                  tree->leaves[tutti_tree_leaf_at(tree, visit.node)].value);
        else if (tables[node->table].feature == self->axes[0]->feature)
            split_cells(self, tree, visit, 0, waiting);
        else if (tables[node->table].feature == self->axes[1]->feature)
            split_cells(self, tree, visit, 1, waiting);
        else
            split_rows(self, tree, visit, waiting);
    }
}

/* AdaBoost.R2 does not add its trees up, so each has a plane to itself. */
static void
paint_rounds(const Canvas *self, const TuttiBoosted *boosted, guint n_rounds, const TuttiRun *run)
{
    g_autoptr(GArray) waiting = g_array_new(FALSE, FALSE, sizeof(Visit));
    guint32 rows[MOST_ROWS];
    Reach all = {{{0, self->axes[0]->n_cells}, {0, self->axes[1]->n_cells}}, rows, self->n_rows};

    for (guint i = 0; i < self->n_rows; i++)
        rows[i] = tutti_rows_at(self->shown, i * self->shown.n / self->n_rows);
    for (guint s = 0; boosted->scheme == TUTTI_SCHEME_GRADIENT && s < boosted->n_scores; s++)
        paint(self, s, &all, boosted->start[s]);
    for (guint r = 0; r < n_rounds && !tutti_run_is_cancelled(run); r++)
        for (guint t = 0; t < boosted->n_trees; t++)
            paint_tree(self, &boosted->rounds[r].trees[t],
                       boosted->scheme == TUTTI_SCHEME_R2 ? r : t, boosted->rounds[r].alpha, all,
                       waiting);
}

static void
add_up_steps(const Canvas *self, gsize n_planes)
{
    for (double *steps = self->steps; steps < self->steps + n_planes * self->plane;
         steps += self->plane) {
        for (gsize i = self->stride; i < self->plane; i++)
            steps[i] += steps[i - self->stride];
        for (gsize first = 0; first < self->plane; first += self->stride)
            for (gsize i = first + 1; i < first + self->stride; i++)
                steps[i] += steps[i - 1];
    }
}

/* `spare` has room for as many numbers as `scores`. */
static double
answer_of(const TuttiBoosted *boosted, const double *scores, guint n_scores, double *spare)
{
    TuttiBoosted so_far = *boosted;

    if (boosted->scheme == TUTTI_SCHEME_R2) {
        so_far.n_rounds = n_scores;
        tutti_boosted_staged_medians(&so_far, scores, spare);
        return spare[n_scores - 1];
    }
    if (boosted->n_classes == 0)
        return scores[0];
    return n_scores == 1 ? scores[0] > 0 : tutti_most_probable(scores, n_scores);
}

static double *
read_answers(const Canvas *self, const TuttiBoosted *boosted, guint n_planes)
{
    gsize width = self->axes[0]->n_cells, n_cells = width * self->axes[1]->n_cells;
    g_autofree double *scores = g_new0(double, n_planes), *spare = g_new(double, n_planes);
    double *answers = g_new0(double, n_cells);

    for (gsize cell = 0; cell < n_cells; cell++) {
        const double *own = self->steps + cell + cell / width;
        gboolean is_new = cell == 0;

        for (guint s = 0; s < n_planes; s++) {
            is_new |= scores[s] != own[s * self->plane];
            scores[s] = own[s * self->plane];
        }
        answers[cell] = is_new ? answer_of(boosted, scores, n_planes, spare) : answers[cell - 1];
    }
    return answers;
}

/* The number, or the level's code, at each cell. */
static double *
cell_values_new(const TuttiDataset *train, const TuttiSliceAxis *axis)
{
    double *values = g_new0(double, axis->n_cells);

    for (guint i = 0; axis->feature < train->n_features && i < axis->n_cells; i++) {
        values[i] = tutti_slice_axis_at(axis, i);
        if (train->features[axis->feature].numbers == NULL)
            values[i] = round(values[i]);
    }
    return values;
}

double *
tutti_dependence_new(const TuttiStudy *study, guint round, const TuttiSliceAxis *x,
                     const TuttiSliceAxis *y, const TuttiRun *run)
{
    const TuttiBoosted *boosted = study->boosting->boosted;
    guint n_planes = boosted->scheme == TUTTI_SCHEME_R2 ? round : boosted->n_scores;
    gsize stride = x->n_cells + 1, plane = stride * (y->n_cells + 1);
    g_autofree double *x_values = cell_values_new(study->plan->train, x);
    g_autofree double *y_values = cell_values_new(study->plan->train, y);
    g_autofree double *steps = g_new0(double, n_planes *plane);
    Canvas canvas = {
        .axes = {x, y},
        .ensemble = &boosted->ensemble,
        .train = study->plan->train,
        .shown = study->boosting->shown.rows,
        .cell_values = {x_values, y_values},
        .n_rows = tutti_dependence_n_rows(study),
        .of_classes = boosted->n_classes > 0,
        .stride = stride,
        .plane = plane,
        .steps = steps,
    };

    paint_rounds(&canvas, boosted, round, run);
    add_up_steps(&canvas, n_planes);
    return read_answers(&canvas, boosted, n_planes);
}
