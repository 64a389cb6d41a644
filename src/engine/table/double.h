/* Doubles to and from text, quickly and the same under every locale. */
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

#define TUTTI_DOUBLE_TEXT_SIZE 32

/* Reads the number at `start` and returns where it ends, or NULL if there is none. The words for
 * infinity and NaN count as numbers. */
const char *tutti_double_parse(const char *start, const char *end, char decimal_mark,
                               double *value);

/* Writes the fewest digits that read back as `value` into TUTTI_DOUBLE_TEXT_SIZE bytes at `out`,
 * with no terminator, and returns where they end. */
char *tutti_double_print(double value, char *out);

/* The double that the fewest digits of `value` spell: 5.1 and not 5.099999904632568. */
double tutti_double_from_float(float value);

#ifdef __cplusplus
}
#endif
