/* The palette as colour-blind readers see it. Distances are in OKLab, times 100: about 2 is just
 * noticeable, and the closest two colours of Okabe and Ito's palette come to 7.6. */
#include "charts/theme.h"

#include <math.h>

#define N_HUES 10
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

static void
test_vision(gconstpointer vision)
{
    for (gboolean dark = FALSE; dark <= TRUE; dark++) {
        g_assert_cmpfloat(distance(vision, TUTTI_INK_ACCENT, TUTTI_INK_CONTRAST, dark), >,
                          2 * LEAST_DISTANCE);
        for (guint i = 0; i < N_HUES; i++) {
            TuttiInk ink = tutti_series_ink(i);

            g_assert_cmpfloat(distance(vision, ink, TUTTI_INK_PAPER, dark), >, 2 * LEAST_DISTANCE);
            for (guint j = 0; j < i; j++)
                g_assert_cmpfloat(distance(vision, ink, tutti_series_ink(j), dark), >,
                                  LEAST_DISTANCE);
        }
    }
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (guint i = 0; i < G_N_ELEMENTS(visions); i++)
        g_test_add_data_func(visions[i].path, visions[i].matrix, test_vision);
    return g_test_run();
}
