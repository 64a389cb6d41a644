#include "engine/table/double.h"

#include <charconv>
#include <cmath>
#include <cstdint>

/* Numbers of up to 15 digits read back as themselves, so one with few decimals can be printed as
 * two integers, which is faster. NULL for any other. */
static char *
print_short(double value, char *out, char *end)
{
    const int64_t scale = 100000000;
    double size = std::fabs(value);
    int64_t scaled = size < 1e7 ? std::llrint(size * scale) : 0;
    char *point;

    if (static_cast<double>(scaled) / scale != size)
        return nullptr;
    *out = '-';
    point = std::to_chars(out + std::signbit(value), end, scaled / scale).ptr;
    if (scaled % scale == 0)
        return point;
    /* The leading 1 keeps the zeros after the point, and then makes way for it. */
    end = std::to_chars(point, end, scale + scaled % scale).ptr;
    *point = '.';
    while (end[-1] == '0')
        end--;
    return end;
}

char *
tutti_double_print(double value, char *out)
{
    bool plain = value == 0 || (std::fabs(value) >= 1e-4 && std::fabs(value) < 1e16);
    auto format = plain ? std::chars_format::fixed : std::chars_format::scientific;
    char *end = out + TUTTI_DOUBLE_TEXT_SIZE;
    char *stop = plain ? print_short(value, out, end) : nullptr;

    return stop != nullptr ? stop : std::to_chars(out, end, value, format).ptr;
}

double
tutti_double_from_float(float value)
{
    char text[TUTTI_DOUBLE_TEXT_SIZE];
    double widened = value;

    /* A whole number may be an id or a count, whose every digit is meant. */
    if (value != std::floor(value))
        tutti_double_parse(text, std::to_chars(text, text + sizeof text, value).ptr, '.', &widened);
    return widened;
}
