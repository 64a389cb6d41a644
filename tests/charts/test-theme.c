/* The palette as colour-blind readers see it. Distances are in OKLab, times 100: about 2 is just
 * noticeable, and the closest two colours of Okabe and Ito's palette come to 7.6. */
#include "charts/theme.h"

#include "engine/combine/combiner.h"

#include <math.h>

#define N_HUES 10
#define N_CLASS_HUES 9
#define N_LETTERS 26
#define MANY_MODELS 30
#define NOTICEABLE 3
#define LEAST_DISTANCE 7.5

typedef double Matrix[3][3];

/* On linear RGB, at full severity (Machado, Oliveira and Fernandes, 2009). */
static const struct {
    const char *path;
    Matrix matrix;
} visions[] = {
    {"/theme/normal", {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}},
    {"/theme/protan",
     {{0.152286, 1.052583, -0.204868},
      {0.114503, 0.786281, 0.099216},
      {-0.003882, -0.048116, 1.051998}}},
    {"/theme/deutan",
     {{0.367322, 0.860646, -0.227968},
      {0.280085, 0.672501, 0.047413},
      {-0.011820, 0.042940, 0.968881}}},
    {"/theme/tritan",
     {{1.255528, -0.076749, -0.178779},
      {-0.078411, 0.930809, 0.147602},
      {0.004733, 0.691367, 0.303900}}},
};

static void
transform(const Matrix matrix, double color[3])
{
    double given[3] = {color[0], color[1], color[2]};

    for (int i = 0; i < 3; i++)
        color[i] = matrix[i][0] * given[0] + matrix[i][1] * given[1] + matrix[i][2] * given[2];
}

static void
perceive(const Matrix vision, TuttiInk ink, gboolean dark, double seen[3])
{
    static const Matrix cones = {{0.4122215, 0.5363325, 0.0514460},
                                 {0.2119035, 0.6806995, 0.1073970},
                                 {0.0883025, 0.2817188, 0.6299787}};
    static const Matrix opponents = {{0.2104543, 0.7936178, -0.0040720},
                                     {1.9779985, -2.4285922, 0.4505937},
                                     {0.0259040, 0.7827718, -0.8086758}};
    TuttiColor color = tutti_ink_color(ink, dark);
    const double coded[] = {color.red, color.green, color.blue};

    for (int i = 0; i < 3; i++)
        seen[i] = coded[i] <= 0.04045 ? coded[i] / 12.92 : pow((coded[i] + 0.055) / 1.055, 2.4);
    transform(vision, seen);
    for (int i = 0; i < 3; i++)
        seen[i] = CLAMP(seen[i], 0, 1);
    transform(cones, seen);
    for (int i = 0; i < 3; i++)
        seen[i] = cbrt(seen[i]);
    transform(opponents, seen);
}

static double
distance(const Matrix vision, TuttiInk first, TuttiInk second, gboolean dark)
{
    double a[3], b[3];

    perceive(vision, first, dark, a);
    perceive(vision, second, dark, b);
    return 100 * hypot(hypot(a[0] - b[0], a[1] - b[1]), a[2] - b[2]);
}

typedef TuttiInk (*Palette)(guint index);

/* The combiners that meet on a screen for classes. */
static TuttiInk
vote_ink(guint index)
{
    static const char *const ids[] = {"hard-vote",      "soft-vote",    "accuracy-weighted",
                                      "boost-weighted", "fitted-blend", "stack",
                                      "manual"};

    return tutti_combiner_ink(tutti_combiner_find(ids[index]));
}

/* And on one for numbers. */
static TuttiInk
blend_ink(guint index)
{
    static const char *const ids[] = {"average",      "median", "error-weighted", "boost-weighted",
                                      "fitted-blend", "stack",  "manual"};

    return tutti_combiner_ink(tutti_combiner_find(ids[index]));
}

#define N_COMBINERS 7

/* The least distance, in light or dark, from one of the first `n` inks to one of the other's. */
static double
closest(const Matrix vision, Palette palette, guint n, Palette other, guint n_other)
{
    double least = INFINITY;

    for (gboolean dark = FALSE; dark <= TRUE; dark++)
        for (guint i = 0; i < n; i++)
            for (guint j = 0; j < n_other; j++)
                if (palette != other || i != j)
                    least = fmin(least, distance(vision, palette(i), other(j), dark));
    return least;
}

static TuttiInk
paper_ink(guint index)
{
    return TUTTI_INK_PAPER;
}

static void
check_palette(const Matrix vision, Palette palette, guint n)
{
    g_assert_cmpfloat(closest(vision, palette, n, palette, n), >, LEAST_DISTANCE);
    g_assert_cmpfloat(closest(vision, palette, n, paper_ink, 1), >, 2 * LEAST_DISTANCE);
}

static void
test_vision(gconstpointer vision)
{
    for (gboolean dark = FALSE; dark <= TRUE; dark++)
        g_assert_cmpfloat(distance(vision, TUTTI_INK_ACCENT, TUTTI_INK_CONTRAST, dark), >,
                          2 * LEAST_DISTANCE);
    check_palette(vision, tutti_series_ink, N_HUES);
    check_palette(vision, tutti_class_ink, N_CLASS_HUES);
    check_palette(vision, vote_ink, N_COMBINERS);
    check_palette(vision, blend_ink, N_COMBINERS);
    g_assert_cmpfloat(closest(vision, tutti_class_ink, 3, tutti_class_ink, 3), >,
                      2 * LEAST_DISTANCE);
    g_assert_cmpfloat(closest(vision, tutti_class_ink, 3, tutti_series_ink, 6), >, 5);
}

static void
test_palettes_share_nothing(void)
{
    const double(*normal)[3] = visions[0].matrix;

    g_assert_cmpfloat(closest(normal, tutti_class_ink, N_CLASS_HUES, tutti_series_ink, N_HUES), >,
                      LEAST_DISTANCE);
    g_assert_cmpfloat(closest(normal, tutti_class_ink, N_CLASS_HUES, vote_ink, N_COMBINERS), >,
                      LEAST_DISTANCE);
    g_assert_cmpfloat(closest(normal, tutti_series_ink, N_HUES, vote_ink, N_COMBINERS), >,
                      LEAST_DISTANCE);
    g_assert_cmpfloat(closest(normal, tutti_class_ink, N_LETTERS, tutti_class_ink, N_LETTERS), >,
                      NOTICEABLE);
    g_assert_cmpfloat(closest(normal, tutti_class_ink, N_LETTERS, tutti_series_ink, MANY_MODELS), >,
                      NOTICEABLE);
    g_assert_cmpfloat(closest(normal, tutti_class_ink, N_LETTERS, vote_ink, N_COMBINERS), >,
                      NOTICEABLE);
    g_assert_cmpfloat(closest(normal, tutti_series_ink, MANY_MODELS, tutti_series_ink, MANY_MODELS),
                      >, NOTICEABLE);
    for (const TuttiCombiner *const *each = tutti_combiners(); *each != NULL; each++)
        g_assert_cmpint(tutti_combiner_ink(*each), >=, TUTTI_INK_FIRST_COMBINER);
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (guint i = 0; i < G_N_ELEMENTS(visions); i++)
        g_test_add_data_func(visions[i].path, visions[i].matrix, test_vision);
    g_test_add_func("/theme/palettes-share-nothing", test_palettes_share_nothing);
    return g_test_run();
}
