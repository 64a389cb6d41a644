#include "scenario.h"

#include "engine/base/random.h"

#include <math.h>

Scenario *
scenario_new(TuttiTarget *target)
{
    Scenario *self = g_new0(Scenario, 1);

    for (guint i = 0; i < G_N_ELEMENTS(self->voting); i++)
        self->voting[i] = TRUE;
    self->request = (TuttiComparisonRequest){
        .target = target,
        .members = g_ptr_array_new_with_free_func((GDestroyNotify)tutti_member_unref),
        .voting = self->voting,
        .metric = tutti_metric_default(target->task),
        .seed = 1,
    };
    return self;
}

void
scenario_free(Scenario *self)
{
    tutti_target_unref(self->request.target);
    g_ptr_array_unref(self->request.members);
    g_clear_pointer(&self->request.folds, tutti_folds_unref);
    g_free(self->groups);
    g_free(self);
}

Scenario *
scenario_of(guint n_classes, gsize n_rows, const double *truth)
{
    g_auto(GStrv) names = n_classes > 0 ? g_new0(char *, n_classes + 1) : NULL;
    TuttiTarget *target;

    for (guint k = 0; k < n_classes; k++)
        names[k] = g_strdup_printf("%u", k);
    target = tutti_target_new("y", n_rows, (const char *const *)names);
    for (gsize row = 0; truth != NULL && row < n_rows; row++) {
        if (n_classes == 0)
            target->values[row] = truth[row];
        else if (!isnan(truth[row]))
            target->classes[row] = (gint32)truth[row];
        target->n_known += !isnan(truth[row]);
    }
    return scenario_new(target);
}

static TuttiMember *
add_empty(Scenario *self, gboolean with_probabilities)
{
    const TuttiTarget *target = self->request.target;
    g_autofree char *name = g_strdup_printf("m%u", self->request.members->len);
    TuttiMember *member = tutti_member_new(name, TUTTI_SOURCE_IMPORTED, target->n_rows,
                                           target->n_classes, with_probabilities);

    g_ptr_array_add(self->request.members, member);
    return member;
}

TuttiMember *
scenario_add(Scenario *self, const double *cells)
{
    TuttiMember *member = add_empty(self, TRUE);
    TuttiPredictions *given = &member->predictions;
    guint n_classes = given->n_classes;

    memcpy(n_classes > 0 ? given->probabilities : given->values, cells,
           given->n_rows * MAX(n_classes, 1) * sizeof *cells);
    for (gsize row = 0; n_classes > 0 && row < given->n_rows; row++) {
        if (!isnan(cells[row * n_classes]))
            given->labels[row] = (gint32)tutti_most_probable(cells + row * n_classes, n_classes);
    }
    return member;
}

TuttiMember *
scenario_add_labels(Scenario *self, const gint32 *labels)
{
    TuttiMember *member = add_empty(self, FALSE);

    memcpy(member->predictions.labels, labels, member->predictions.n_rows * sizeof *labels);
    return member;
}

static double
draw_truth(const Recipe *recipe, TuttiRandom *random)
{
    if (recipe->n_classes == 0)
        return tutti_random_normal(random);
    return floor(recipe->n_classes * pow(tutti_random_uniform(random), 1 + recipe->imbalance));
}

/* Turns a row's noise into a prediction. */
static void
predict(double *cells, guint n_classes, double truth, double skill)
{
    double total = 0;

    if (n_classes == 0) {
        cells[0] = truth + cells[0] * exp(-skill);
        return;
    }
    for (guint k = 0; k < n_classes; k++) {
        cells[k] = exp(CLAMP(cells[k] + skill * (k == truth), -30, 30));
        total += cells[k];
    }
    for (guint k = 0; k < n_classes; k++)
        cells[k] /= total;
}

static void
generate_member(Scenario *self, const Recipe *recipe, const double *truth, double *cells)
{
    guint index = self->request.members->len, width = MAX(recipe->n_classes, 1);
    TuttiRandom common = {tutti_seed_derive(recipe->seed, 1)};
    TuttiRandom own = {tutti_seed_derive(recipe->seed, 2 + index)};
    double skill = recipe->skill + (index == 0) * recipe->first_bonus, offset = 0;

    for (gsize row = 0; row < recipe->n_rows; row++) {
        double scale = recipe->tail > 0 ? exp(recipe->tail * tutti_random_normal(&common)) : 1;

        if (recipe->memory > 0 ||
            (recipe->group_size > 0 && (row == 0 || self->groups[row] != self->groups[row - 1])))
            offset = recipe->memory * offset +
                     0.5 * sqrt(1 - pow(recipe->memory, 2)) * tutti_random_normal(&own);
        for (guint k = 0; k < width; k++) {
            double shared = recipe->shared > 0 ? recipe->shared * tutti_random_normal(&common) : 0;

            cells[row * width + k] = scale * (tutti_random_normal(&own) + shared);
        }
        predict(cells + row * width, recipe->n_classes, truth[row], skill + offset);
    }
    scenario_add(self, cells);
}

Scenario *
scenario_generate(Recipe recipe)
{
    g_autofree double *truth = g_new(double, recipe.n_rows);
    g_autofree double *cells = g_new(double, recipe.n_rows *MAX(recipe.n_classes, 1));
    TuttiRandom random = {tutti_seed_derive(recipe.seed, 0)};
    gint32 group = 0;
    Scenario *self;

    for (gsize row = 0; row < recipe.n_rows; row++)
        truth[row] = draw_truth(&recipe, &random);
    self = scenario_of(recipe.n_classes, recipe.n_rows, truth);
    self->groups = g_new(gint32, recipe.n_rows);
    for (gsize row = 0; row < recipe.n_rows; row++) {
        self->groups[row] = group;
        group += tutti_random_below(&random, MAX(recipe.group_size, 1)) == 0;
    }
    for (guint i = 0; i < recipe.n_members; i++)
        generate_member(self, &recipe, truth, cells);
    return self;
}

Scenario *
scenario_select(const Scenario *self, const guint32 *rows, gsize n_rows)
{
    Scenario *part = scenario_new(tutti_target_select(self->request.target, rows, n_rows));

    part->request.metric = self->request.metric;
    for (guint i = 0; i < self->request.members->len; i++)
        g_ptr_array_add(part->request.members,
                        tutti_member_select(self->request.members->pdata[i], rows, n_rows));
    return part;
}

TuttiFolds *
scenario_cut_folds(Scenario *self, guint n_folds)
{
    gsize n_rows = self->request.target->n_rows;

    g_clear_pointer(&self->request.folds, tutti_folds_unref);
    self->request.folds = tutti_folds_new(n_rows, n_folds);
    for (gsize row = 0; row < n_rows; row++)
        self->request.folds->of_row[row] = (gint32)(row * n_folds / n_rows);
    return self->request.folds;
}

TuttiComparison *
scenario_compare(const Scenario *self, TuttiComparison *previous)
{
    g_autoptr(GError) error = NULL;
    TuttiRun alone = {.n_threads = 1};
    TuttiComparison *comparison = tutti_comparison_new(&self->request, previous, &alone, &error);

    g_assert_no_error(error);
    return comparison;
}
