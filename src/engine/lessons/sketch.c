#include "engine/lessons/sketch.h"

#include "engine/base/random.h"

#include <math.h>

typedef struct {
    double x, y;
    gint32 class_index;
} Point;

static double
between(TuttiRandom *random, double low, double high)
{
    return low + (high - low) * tutti_random_uniform(random);
}

static Point
blur(TuttiRandom *random, Point point, double spread)
{
    point.x += spread * tutti_random_normal(random);
    point.y += spread * tutti_random_normal(random);
    return point;
}

/* Each learner has a blind spot here, and no two share one. The SVM blurs the thin stripe, the
 * tree makes stairs of the diagonal, and naive Bayes, with one bell for a class, is misled by the
 * island. So wherever one is wrong, the other two outvote it. */
static Point
draw_vote_wins(TuttiRandom *random, guint turn)
{
    const double stripe = 3;

    if (turn % 6 == 0)
        return (Point){between(random, 0, TUTTI_SKETCH_SIDE), stripe + between(random, -0.08, 0.08),
                       2};
    if (turn % 18 == 1)
        return blur(random, (Point){1.3, 8.7, 1}, 0.35);
    for (;;) {
        double x = between(random, 0, TUTTI_SKETCH_SIDE), y = between(random, 0, TUTTI_SKETCH_SIDE);

        if (fabs(x - y) > 0.2 && fabs(x - y) < 4 && fabs(y - stripe) > 0.2)
            return (Point){x, y, x > y};
    }
}

static Point
draw_moons(TuttiRandom *random, guint turn)
{
    double angle = between(random, 0, G_PI), side = turn % 2 == 0 ? 1 : -1;

    return blur(random,
                (Point){5 + side * (2.7 * cos(angle) - 1.35), 5 + side * (4.2 * sin(angle) - 1),
                        (gint32)(turn % 2)},
                0.5);
}

static Point
draw_circles(TuttiRandom *random, guint turn)
{
    double angle = between(random, 0, 2 * G_PI), radius = turn % 2 == 0 ? 1.7 : 3.7;

    return blur(random,
                (Point){5 + radius * cos(angle), 5 + radius * sin(angle), (gint32)(turn % 2)},
                0.55);
}

static Point
draw_curve(TuttiRandom *random, guint turn)
{
    double x = between(random, 0, TUTTI_SKETCH_SIDE);

    return (Point){x, 3.2 + 0.36 * x + 1.9 * sin(0.9 * x) + 0.8 * tutti_random_normal(random)};
}

static const struct {
    Point (*draw)(TuttiRandom *random, guint turn);
    guint n, depth;
} presets[TUTTI_N_SKETCH_PRESETS] = {
    [TUTTI_SKETCH_VOTE_WINS] = {draw_vote_wins, 300, 4},
    [TUTTI_SKETCH_MOONS] = {draw_moons, 200, 3},
    [TUTTI_SKETCH_CIRCLES] = {draw_circles, 160, 3},
    [TUTTI_SKETCH_CURVE] = {draw_curve, 80, 3},
};

void
tutti_sketch_init(TuttiSketch *self, TuttiSketchPreset preset, guint64 seed)
{
    TuttiRandom random = {tutti_seed_derive(seed, preset)};

    *self = (TuttiSketch){preset == TUTTI_SKETCH_CURVE, presets[preset].depth};
    while (self->n < presets[preset].n) {
        Point point = presets[preset].draw(&random, self->n);

        tutti_sketch_add(self, point.x, point.y, point.class_index);
    }
}

gboolean
tutti_sketch_add(TuttiSketch *self, double x, double y, gint32 class_index)
{
    g_return_val_if_fail(class_index >= 0 && class_index < TUTTI_SKETCH_CLASSES, FALSE);

    if (self->n == TUTTI_SKETCH_MOST_POINTS ||
        !(x > 0 && x < TUTTI_SKETCH_SIDE && y > 0 && y < TUTTI_SKETCH_SIDE))
        return FALSE;
    self->x[self->n] = x;
    self->y[self->n] = y;
    self->classes[self->n++] = self->is_curve ? 0 : class_index;
    return TRUE;
}

guint
tutti_sketch_erase(TuttiSketch *self, double x, double y, double reach)
{
    guint n_before = self->n;

    self->n = 0;
    for (guint i = 0; i < n_before; i++)
        if (!(hypot(self->x[i] - x, self->y[i] - y) <= reach))
            tutti_sketch_add(self, self->x[i], self->y[i], self->classes[i]);
    return n_before - self->n;
}
