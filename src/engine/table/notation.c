#include "engine/table/notation.h"

#include "engine/base/variant.h"

#include <math.h>

#define SAMPLED_VALUES 64

static const char *const date_order_ids[] = {"guess", "day-first", "month-first", "year-first"};

double
tutti_typical_size(const double *values, gsize n_values)
{
    gsize step = n_values / SAMPLED_VALUES + 1, count = 0;
    double sum = 0;

    for (gsize i = 0; i < n_values; i++) {
        if (fabs(values[i]) > 0) {
            sum += log(fabs(values[i]));
            count++;
            i += step - 1;
        }
    }
    return count > 0 ? exp(sum / (double)count) : 0;
}

TuttiNotation
tutti_notation_copy(const TuttiNotation *self)
{
    TuttiNotation copy = *self;

    copy.unit = g_strdup(self->unit);
    copy.missing_words = g_strdupv(self->missing_words);
    return copy;
}

void
tutti_notation_clear(TuttiNotation *self)
{
    g_free(self->unit);
    g_strfreev(self->missing_words);
    *self = (TuttiNotation){0};
}

void
tutti_notation_put(GVariantBuilder *record, const TuttiNotation *self)
{
    tutti_variant_put_string(record, "unit", self->unit);
    if (self->is_share)
        tutti_variant_put(record, "share", g_variant_new_boolean(TRUE));
    if (self->missing_words != NULL)
        tutti_variant_put(record, "missing-words",
                          g_variant_new_strv((const char *const *)self->missing_words, -1));
    if (self->date_order != TUTTI_DATES_GUESS)
        tutti_variant_put_string(record, "date-order", date_order_ids[self->date_order]);
    if (self->typical > 0)
        tutti_variant_put_array(record, "sizes", "d",
                                (double[]){self->min, self->max, self->typical}, 3);
}

TuttiNotation
tutti_notation_read(GVariant *record)
{
    g_autofree double *sizes = tutti_variant_dup_array(record, "sizes", "d", 3);
    g_autofree char *date_order = NULL;
    TuttiNotation self = {0};

    if (sizes != NULL)
        self = (TuttiNotation){.min = sizes[0], .max = sizes[1], .typical = sizes[2]};
    tutti_variant_read(record, "unit", "s", &self.unit);
    tutti_variant_read(record, "share", "b", &self.is_share);
    tutti_variant_read(record, "missing-words", "^as", &self.missing_words);
    tutti_variant_read(record, "date-order", "s", &date_order);
    for (guint i = 0; i < G_N_ELEMENTS(date_order_ids); i++)
        if (g_strcmp0(date_order, date_order_ids[i]) == 0)
            self.date_order = i;
    return self;
}
