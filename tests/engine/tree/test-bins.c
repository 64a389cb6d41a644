#include "specimen.h"

#include <math.h>

static void
count_bins(const Specimen *specimen, guint *counts)
{
    for (gsize row = 0; row < specimen->n_rows; row++)
        counts[tutti_bins_column(specimen->bins, 0)[row]]++;
}

static void
test_a_bin_for_each_value(void)
{
    g_auto(Specimen) specimen = {0};
    const guint8 expected[] = {3, 2, 0, 4, 2, 5, 1};

    specimen_add_numbers(&specimen, (double[]){2, 1, NAN, 10, 1, INFINITY, -INFINITY}, 7);
    specimen_bin(&specimen);
    g_assert_cmpuint(specimen.cuts->features[0].n_bins, ==, 6);
    g_assert_cmpfloat(specimen.cuts->features[0].limits[2], ==, 1.5);
    g_assert_cmpfloat(specimen.cuts->features[0].limits[3], ==, 6);
    g_assert_cmpmem(tutti_bins_column(specimen.bins, 0), 7, expected, 7);
}

static void
test_neighbouring_doubles_stay_apart(void)
{
    g_auto(Specimen) specimen = {0};
    double next = nextafter(1e18, INFINITY);

    specimen_add_numbers(&specimen, (double[]){1e18, next, nextafter(next, INFINITY)}, 3);
    specimen_bin(&specimen);
    g_assert_cmpmem(tutti_bins_column(specimen.bins, 0), 3, "\1\2\3", 3);
}

static void
test_even_counts_beside_a_common_value(void)
{
    g_auto(Specimen) specimen = {0};
    guint counts[TUTTI_MAX_BINS] = {0};
    double values[5080];

    for (guint i = 0; i < G_N_ELEMENTS(values); i++)
        values[i] = i % 2 == 0 ? 0 : exp(i / 100.0);
    specimen_add_numbers(&specimen, values, G_N_ELEMENTS(values));
    specimen_bin(&specimen);
    count_bins(&specimen, counts);
    g_assert_cmpuint(counts[1], ==, 2540);
    for (guint bin = 2; bin < TUTTI_MAX_BINS; bin++)
        g_assert_cmpuint(counts[bin], ==, 10);
}

/* Even bins would hold 100 rows. Solving the stretch by hand gives 18.2 for the first, and 107.9 in
 * the middle. */
static void
test_fine_tails(void)
{
    g_autofree double *values = g_new(double, 25500);
    TuttiInputs inputs = {&(TuttiInput){.numbers = values}, 1, NULL, 25500};
    g_autofree TuttiCuts *cuts = NULL;
    const double *limits;

    for (gsize i = 0; i < inputs.n_rows; i++)
        values[i] = (double)i;
    cuts = tutti_cuts_new(&inputs, TUTTI_SPACING_FINE_TAILS, NULL);
    limits = cuts->features[0].limits;
    g_assert_cmpfloat(limits[1], ==, 18.5);
    g_assert_cmpfloat_with_epsilon(limits[128] - limits[127], 107.9, 1.5);
    g_assert_cmpfloat_with_epsilon(25499.5 - limits[254], 18.2, 1.5);
}

static void
test_common_values_stay_apart_among_strays(void)
{
    g_auto(Specimen) specimen = {0};
    double values[200 * 21];

    for (guint i = 0; i < G_N_ELEMENTS(values); i++)
        values[i] = i % 200 + (i >= 200 * 20 ? 0.5 : 0);
    specimen_add_numbers(&specimen, values, G_N_ELEMENTS(values));
    specimen_bin(&specimen);
    for (guint row = 1; row < 200; row++)
        g_assert_cmpuint(specimen.bins->router.ranks[row], >, specimen.bins->router.ranks[row - 1]);
}

static void
test_every_value_lies_within_its_limits(void)
{
    g_auto(Specimen) specimen = specimen_random(140001, 1);
    const double *limits = specimen.cuts->features[0].limits;

    g_assert_cmpuint(specimen.cuts->features[0].n_bins, ==, TUTTI_MAX_BINS);
    for (gsize row = 0; row < specimen.n_rows; row++) {
        double value = specimen.features[0].numbers[row];
        guint bin = tutti_bins_column(specimen.bins, 0)[row];

        g_assert_true(bin == 0 ? isnan(value) : value > limits[bin - 1] && value <= limits[bin]);
    }
}

static void
test_rare_levels_count_as_missing(void)
{
    g_auto(Specimen) specimen = {0};
    guint counts[TUTTI_MAX_BINS] = {0};
    gint32 codes[310];

    for (gint32 i = 0; i < 310; i++)
        codes[i] = MIN(i, 299);
    specimen_add_codes(&specimen, codes, 310, 300);
    specimen_bin(&specimen);
    count_bins(&specimen, counts);
    g_assert_cmpuint(counts[TUTTI_BIN_MISSING], ==, 45);
    g_assert_cmpuint(counts[255], ==, 11);
}

static void
test_cuts_see_only_the_given_rows(void)
{
    TuttiInput features[] = {{.numbers = (double[]){1, 100, 3, 1.9}},
                             {.codes = (gint32[]){2, 3, 0, 1}, .n_levels = 4}};
    TuttiInputs training = {features, 2, (guint32[]){0, 2}, 2}, all = {features, 2, NULL, 4};
    g_autofree TuttiCuts *cuts = tutti_cuts_new(&training, TUTTI_SPACING_EVEN, NULL);
    g_autoptr(TuttiBins) bins = tutti_bins_new(cuts, &all, NULL);

    g_assert_cmpmem(tutti_bins_column(bins, 0), 4, "\1\2\2\1", 4);
    g_assert_cmpmem(tutti_bins_column(bins, 1), 4, "\2\0\1\0", 4);
}

static void
test_all_missing(void)
{
    g_auto(Specimen) specimen = {0};

    specimen_add_numbers(&specimen, (double[]){NAN, NAN}, 2);
    specimen_add_codes(&specimen, (gint32[]){-1, -1}, 2, 0);
    specimen_bin(&specimen);
    g_assert_cmpmem(tutti_bins_column(specimen.bins, 0), 2, "\0\0", 2);
    g_assert_cmpmem(tutti_bins_column(specimen.bins, 1), 2, "\0\0", 2);
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/bins/a-bin-for-each-value", test_a_bin_for_each_value);
    g_test_add_func("/bins/neighbouring-doubles-stay-apart", test_neighbouring_doubles_stay_apart);
    g_test_add_func("/bins/even-counts-beside-a-common-value",
                    test_even_counts_beside_a_common_value);
    g_test_add_func("/bins/every-value-lies-within-its-limits",
                    test_every_value_lies_within_its_limits);
    g_test_add_func("/bins/fine-tails", test_fine_tails);
    g_test_add_func("/bins/rare-levels-count-as-missing", test_rare_levels_count_as_missing);
    g_test_add_func("/bins/cuts-see-only-the-given-rows", test_cuts_see_only_the_given_rows);
    g_test_add_func("/bins/all-missing", test_all_missing);
    g_test_add_func("/bins/common-values-stay-apart-among-strays",
                    test_common_values_stay_apart_among_strays);
    return g_test_run();
}
