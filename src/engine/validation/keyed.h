/* Rows sorted by a column. */
#pragma once

#include "engine/table/table.h"

typedef struct {
    double key;
    guint32 item; /* Breaks ties. */
} TuttiKeyed;

/* A number or a category's code. Missing cells are +∞, which sorts last and equals itself. */
double tutti_column_key(const TuttiColumn *column, gsize row);

void tutti_keyed_sort(TuttiKeyed *items, gsize n_items);
