/* Numbers as people read them, the same under every locale. The text is returned by value, so
 * `tutti_format_number(x).text` can be passed straight to a printf and needs no freeing. Keep the
 * struct, never a pointer into it, beyond the statement. NaN reads “–”. */
#pragma once

#include <glib.h>

typedef struct {
    char text[48];
} TuttiFigure;

/* Four significant digits, or all the whole ones: 0.8886, 92.47, 3,626, 206,856, 1.336e12. */
TuttiFigure tutti_format_number(double value);
/* For a column's own values: those of four digits could be years, and get no thousands mark. */
TuttiFigure tutti_format_significant(double value, int digits);
TuttiFigure tutti_format_fixed(double value, int decimals);
TuttiFigure tutti_format_count(guint64 count);

/* A value of a column with that range. Values that could be years get no thousands mark. */
TuttiFigure tutti_format_within(double value, double min, double max);

/* For numbers that are read together: in the notation that suits the `largest` of their sizes. */
TuttiFigure tutti_format_beside(double value, int digits, double largest);
TuttiFigure tutti_format_fixed_beside(double value, int decimals, double largest);

/* 0.184 reads “18.4%”. Only exactly 0 and 1 read “0%” and “100%”. */
TuttiFigure tutti_format_percent(double share);

/* For files: the fewest digits that read back as `value`, with no marks. NaN is empty. */
TuttiFigure tutti_format_exact(double value);
