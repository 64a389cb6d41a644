#include "engine/import/roles/sketch.h"

#include "engine/base/random.h"
#include "engine/base/sum.h"

#define MOST_DECIMALS 6

/* One row from each stretch. Even steps would see a single value of a column that cycles. */
static gsize
sketched_row(gsize n_rows, guint index)
{
    if (n_rows <= TUTTI_SKETCH_ROWS)
        return index;
    return index * n_rows / TUTTI_SKETCH_ROWS +
           tutti_seed_derive(0, index) % (n_rows / TUTTI_SKETCH_ROWS);
}

static gboolean
needs_more_decimals(double value, guint decimals)
{
    static const double scales[MOST_DECIMALS] = {1, 10, 100, 1e3, 1e4, 1e5};
    double scaled = value * scales[decimals];

    return fabs(scaled - rint(scaled)) > (decimals == 0 ? 0 : 1e-6);
}

void
tutti_sketch_summarise(TuttiSketch *self)
{
    TuttiMoments moments = tutti_moments(self->values, self->n_values);
    guint n_shares = 0;

    self->n_present = moments.count;
    self->min = moments.min;
    self->max = moments.max;
    self->mean = moments.mean;
    self->variance = moments.variance;
    self->decimals = 0;
    self->n_distinct = moments.count == 0 ? 0 : moments.min == moments.max ? 1 : 2;
    for (guint i = 0; i < self->n_values; i++) {
        double value = self->values[i];

        while (self->decimals < MOST_DECIMALS && needs_more_decimals(value, self->decimals))
            self->decimals++;
        n_shares += value >= 0 && value <= 1;
        if (value > self->min && value < self->max)
            self->n_distinct = 3;
    }
    self->whole = self->decimals == 0;
    self->shares = self->labels == NULL && n_shares > 0 && n_shares >= self->n_present * 9 / 10;
}

TuttiSketch
tutti_sketch_rows(const TuttiColumn *column, const guint32 *rows, gsize n_rows)
{
    TuttiSketch self = {MIN(n_rows, TUTTI_SKETCH_ROWS)};

    if (column->numbers == NULL) {
        self.labels = column->levels;
        self.n_labels = column->n_levels;
    }
    for (guint i = 0; i < self.n_values; i++) {
        gsize row = rows != NULL ? rows[sketched_row(n_rows, i)] : sketched_row(n_rows, i);

        if (row >= column->n_rows || tutti_column_is_missing(column, row))
            self.values[i] = NAN;
        else
            self.values[i] = column->numbers != NULL ? column->numbers[row] : column->codes[row];
    }
    tutti_sketch_summarise(&self);
    return self;
}

TuttiSketch
tutti_sketch_column(const TuttiColumn *column)
{
    return tutti_sketch_rows(column, NULL, column->n_rows);
}
