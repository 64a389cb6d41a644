#include "specimen.h"

#include "engine/tree/histogram.h"

#define N_ROWS 5000

static void
check_sums(guint n_features)
{
    g_auto(Specimen) specimen = specimen_random(N_ROWS, n_features);
    g_autoptr(TuttiPanels) panels = tutti_panels_new(specimen.bins, NULL);
    g_autofree TuttiPacked *all = g_new0(TuttiPacked, n_features * TUTTI_HISTOGRAM_STRIDE);
    g_autofree TuttiPacked *some = g_new0(TuttiPacked, n_features * TUTTI_HISTOGRAM_STRIDE);
    guint32 rows[N_ROWS + TUTTI_ROWS_AHEAD] = {0};
    TuttiPacked gradients[N_ROWS];

    for (gint32 row = 0; row < N_ROWS; row++) {
        rows[row] = row;
        gradients[row] = tutti_pack(row % 101 - 60, row % 7);
    }
    tutti_histogram_add_rows(all, panels, 0, n_features, rows, N_ROWS, gradients, NULL);
    tutti_histogram_add_rows(some, panels, 0, n_features / 3, rows, 100, gradients, NULL);
    tutti_histogram_add_rows(some, panels, n_features / 3, n_features, rows, 100, gradients, NULL);
    tutti_histogram_subtract(all, some, specimen.cuts, 0, n_features);
    tutti_histogram_cumulate(all, specimen.cuts, 0, n_features);

    for (guint feature = 0; feature < n_features; feature++) {
        for (guint bin = 0; bin < specimen.cuts->features[feature].n_bins; bin += 25) {
            TuttiPacked cell = all[feature * TUTTI_HISTOGRAM_STRIDE + bin];
            gint32 gradient = 0, hessian = 0;

            for (gint32 row = 100; row < N_ROWS; row++) {
                gboolean counts = tutti_bins_column(specimen.bins, feature)[row] <= bin;

                gradient += counts ? row % 101 - 60 : 0;
                hessian += counts ? row % 7 : 0;
            }
            g_assert_cmpint(tutti_packed_gradient(cell), ==, gradient);
            g_assert_cmpint(tutti_packed_hessian(cell), ==, hessian);
        }
    }
}

static void
test_sums_at_every_width(void)
{
    for (guint n_features = 1; n_features <= SPECIMEN_MAX_FEATURES;
         n_features += 1 + n_features / 17 * 3)
        check_sums(n_features);
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/histogram/sums-at-every-width", test_sums_at_every_width);
    return g_test_run();
}
