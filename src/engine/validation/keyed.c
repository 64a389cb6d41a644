#include "engine/validation/keyed.h"

#include <math.h>

double
tutti_column_key(const TuttiColumn *column, gsize row)
{
    if (tutti_column_is_missing(column, row))
        return INFINITY;
    return column->codes != NULL ? column->codes[row] : column->numbers[row];
}

static int
compare_keyed(const void *left, const void *right)
{
    const TuttiKeyed *a = left, *b = right;

    if (a->key != b->key)
        return a->key < b->key ? -1 : 1;
    return (a->item > b->item) - (a->item < b->item);
}

void
tutti_keyed_sort(TuttiKeyed *items, gsize n_items)
{
    if (n_items > 0)
        qsort(items, n_items, sizeof *items, compare_keyed);
}
