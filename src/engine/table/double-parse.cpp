#include "engine/table/double.h"

#include <fast_float/fast_float.h>

const char *
tutti_double_parse(const char *start, const char *end, char decimal_mark, double *value)
{
    /* fast_float branches on the sign, which in real data is as good as random. */
    static const double signs[] = {1, -1};
    bool negative = start < end && *start == '-';
    const char *digits = start + negative;
    fast_float::parse_options options(fast_float::chars_format::general, decimal_mark);
    double size = 0;

    if (digits == end || *digits == '-')
        return nullptr;
    auto result = fast_float::from_chars_advanced(digits, end, size, options);

    *value = size * signs[negative];
    return result.ec == std::errc::invalid_argument ? nullptr : result.ptr;
}
