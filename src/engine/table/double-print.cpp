#include "engine/table/double.h"

#include <charconv>
#include <cmath>

char *
tutti_double_print(double value, char *out)
{
    bool plain = value == 0 || (std::fabs(value) >= 1e-4 && std::fabs(value) < 1e16);
    auto format = plain ? std::chars_format::fixed : std::chars_format::scientific;

    return std::to_chars(out, out + TUTTI_DOUBLE_TEXT_SIZE, value, format).ptr;
}
