/* Which features a slice runs along until the user picks others. */
#include "engine/inspect/slice.h"
#include "engine/inspect/study-private.h"

#define MOST_CANDIDATES 4
#define TRIAL_SIDE_CELLS 48

/* In balanced accuracy: what a number's axis is worth, being easier to read than a category's. */
#define NUMBER_BONUS 0.03

static guint
cell_at(const TuttiSliceAxis *axis, double place)
{
    double cell = (place - axis->min) / (axis->max - axis->min) * axis->n_cells;

    return cell > 0 ? MIN(cell, axis->n_cells - 1) : 0;
}

/* The mean over the classes of the share of their dots that lie in their own region. */
static double
rate_pair(const TuttiStudy *study, guint x, guint y, const TuttiRun *run)
{
    const TuttiDataset *train = study->plan->train;
    guint n_classes = train->target->n_classes;
    g_auto(TuttiSlice) slice =
        tutti_slice_sized(study, study->n_steps, x, y, TRIAL_SIDE_CELLS, run);
    g_autofree double *counts = g_new0(double, n_classes);
    double rating = 0;

    for (gsize i = 0; i < slice.n_dots; i++)
        counts[slice.classes[i]]++;
    for (gsize i = 0; i < slice.n_dots; i++) {
        gsize cell =
            cell_at(&slice.y, slice.dot_y[i]) * slice.x.n_cells + cell_at(&slice.x, slice.dot_x[i]);

        if (slice.answers[cell] == slice.classes[i])
            rating += 1 / (counts[slice.classes[i]] * n_classes);
    }
    return rating + NUMBER_BONUS * ((train->features[x].numbers != NULL) +
                                    (train->features[y].numbers != NULL));
}

/* Of the most important features, the pair whose regions tell the classes apart best. */
static void
find_pair(const TuttiStudy *study, const GArray *ranked, guint pair[2], const TuttiRun *run)
{
    const guint *features = (const guint *)ranked->data;
    guint n = MIN(ranked->len, MOST_CANDIDATES);
    double best = -1;

    for (guint i = 0; i < n; i++)
        for (guint j = i + 1; j < n; j++) {
            gboolean swap = study->plan->train->features[features[i]].numbers == NULL;
            guint x = features[swap ? j : i], y = features[swap ? i : j];
            double rating = rate_pair(study, x, y, run);

            if (rating > best) {
                best = rating;
                pair[0] = x;
                pair[1] = y;
            }
        }
}

void
tutti_boosting_find_natural_features(TuttiStudy *study, const TuttiRun *run)
{
    g_autoptr(GArray) ranked = tutti_study_rank_features(study);
    const guint *features = (const guint *)ranked->data;
    guint *natural = study->boosting->natural_features;

    natural[0] = features[0];
    natural[1] = features[ranked->len > 1];
    if (study->plan->train->target->n_classes > 0 && study->n_steps > 0) {
        find_pair(study, ranked, natural, run);
    } else if (study->plan->train->features[natural[0]].numbers == NULL) {
        natural[0] = natural[1];
        natural[1] = features[0];
    }
}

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

void
tutti_slice_choose_features(const TuttiStudy *study, const char *name_x, const char *name_y,
                            guint *x, guint *y)
{
    const TuttiDataset *train = study->plan->train;
    const guint *natural = study->boosting->natural_features;
    gboolean has_y = train->target->n_classes > 0 && find_feature(train, name_y, y);

    if (!find_feature(train, name_x, x))
        *x = natural[has_y && *y == natural[0]];
    if (!has_y || *y == *x)
        *y = natural[*x != natural[1]];
}
