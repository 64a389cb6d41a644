/* Four doubles at once. Sums that are written with these keep their order on every processor. */
#pragma once

#include "engine/base/machine.h"

#define TUTTI_LANES 4

typedef double TuttiLanes
    __attribute__((vector_size(TUTTI_LANES * sizeof(double)), aligned(sizeof(double))));

/* Macros, since a function cannot pass these the same way with and without AVX. */
#define TUTTI_LANES_AT(doubles) (*(TuttiLanes *)(doubles))
#define TUTTI_LANES_FROM(floats) ((TuttiLanes){(floats)[0], (floats)[1], (floats)[2], (floats)[3]})
