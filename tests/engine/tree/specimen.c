#include "specimen.h"

#include "engine/base/random.h"
#include "engine/tree/thresholds.h"

#include <math.h>

void
specimen_add_numbers(Specimen *self, const double *numbers, gsize n_rows)
{
    self->n_rows = n_rows;
    self->features[self->n_features++].numbers = g_memdup2(numbers, n_rows * sizeof *numbers);
}

void
specimen_add_codes(Specimen *self, const gint32 *codes, gsize n_rows, guint n_levels)
{
    self->n_rows = n_rows;
    self->features[self->n_features++] =
        (TuttiInput){.codes = g_memdup2(codes, n_rows * sizeof *codes), .n_levels = n_levels};
}

void
specimen_bin(Specimen *self)
{
    TuttiInputs inputs = {self->features, self->n_features, NULL, self->n_rows};

    self->cuts = tutti_cuts_new(&inputs, TUTTI_SPACING_EVEN, NULL);
    self->bins = tutti_bins_new(self->cuts, &inputs, NULL);
}

Specimen
specimen_random(gsize n_rows, guint n_features)
{
    g_autofree double *numbers = g_new(double, n_rows);
    g_autofree gint32 *codes = g_new(gint32, n_rows);
    TuttiRandom random = {7};
    Specimen self = {0};

    for (guint feature = 0; feature < n_features; feature++) {
        for (gsize row = 0; row < n_rows; row++) {
            gboolean is_missing = tutti_random_below(&random, 10) == 0;

            numbers[row] = is_missing ? NAN : tutti_random_normal(&random);
            codes[row] = is_missing ? -1 : (gint32)tutti_random_below(&random, 200);
        }
        if (feature % 3 == 2)
            specimen_add_codes(&self, codes, n_rows, 200);
        else
            specimen_add_numbers(&self, numbers, n_rows);
    }
    specimen_bin(&self);
    return self;
}

void
specimen_clear(Specimen *self)
{
    for (guint feature = 0; feature < self->n_features; feature++) {
        g_free((gpointer)self->features[feature].numbers);
        g_free((gpointer)self->features[feature].codes);
    }
    tutti_bins_free(self->bins);
    g_free(self->cuts);
}

TuttiTree
specimen_grow(const Specimen *self, TuttiCartSettings settings, const double *weights,
              double *gains)
{
    g_autoptr(TuttiCart) cart = tutti_cart_new(self->bins, &settings, NULL);
    g_autofree double *ones = g_new(double, self->n_rows);
    double unused[SPECIMEN_MAX_FEATURES] = {0};

    for (gsize row = 0; row < self->n_rows; row++)
        ones[row] = 1;
    return tutti_cart_grow(cart, weights != NULL ? weights : ones, 1,
                           gains != NULL ? gains : unused);
}

TuttiEnsemble
specimen_finish(const Specimen *self, TuttiTree tree)
{
    TuttiEnsemble ensemble = {.n_trees = 1, .trees = g_memdup2(&tree, sizeof tree)};

    tutti_ensemble_take_thresholds(&ensemble, self->cuts, NULL);
    return ensemble;
}
