#include "engine/base/random.h"

#include <math.h>

double
tutti_random_normal(TuttiRandom *self)
{
    double radius = sqrt(-2 * log(1 - tutti_random_uniform(self)));

    return radius * cos(2 * G_PI * tutti_random_uniform(self));
}

void
tutti_random_shuffle(TuttiRandom *self, guint32 *items, gsize n_items)
{
    for (gsize left = n_items; left > 1; left--) {
        guint32 pick = tutti_random_below(self, left);
        guint32 item = items[pick];

        items[pick] = items[left - 1];
        items[left - 1] = item;
    }
}
