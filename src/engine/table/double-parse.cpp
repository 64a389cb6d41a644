#include "engine/table/double.h"

#include <fast_float/fast_float.h>

const char *
tutti_double_parse(const char *start, const char *end, char decimal_mark, double *value)
{
    fast_float::parse_options options(fast_float::chars_format::general, decimal_mark);
    auto result = fast_float::from_chars_advanced(start, end, *value, options);

    return result.ec == std::errc::invalid_argument ? nullptr : result.ptr;
}
