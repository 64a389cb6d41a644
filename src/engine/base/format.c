#include "engine/base/format.h"

#include <math.h>

#define LARGEST_PLAIN 1e12
#define SMALLEST_PLAIN 1e-4
#define LEAST_MARKED 9999.5
#define MOST_DECIMALS 17

static TuttiFigure
print(double value, int precision, char conversion)
{
    TuttiFigure figure;
    char format[16];

    g_snprintf(format, sizeof format, "%%.%d%c", CLAMP(precision, 0, MOST_DECIMALS), conversion);
    g_ascii_formatd(figure.text, sizeof figure.text, format, value);
    return figure;
}

static void
trim_zeros(char *text)
{
    char *end = text + strlen(text);

    if (strchr(text, '.') == NULL)
        return;
    while (end[-1] == '0')
        end--;
    end[end[-1] == '.' ? -1 : 0] = '\0';
}

static TuttiFigure
format_scientific(double value, int digits)
{
    TuttiFigure figure, printed = print(fabs(value), digits - 1, 'e');
    char *exponent = strchr(printed.text, 'e');

    *exponent++ = '\0';
    trim_zeros(printed.text);
    g_snprintf(figure.text, sizeof figure.text, "%s%se%d", value < 0 ? "−" : "", printed.text,
               (int)g_ascii_strtoll(exponent, NULL, 10));
    return figure;
}

static TuttiFigure
format_fixed(double value, int decimals, gboolean marked)
{
    TuttiFigure figure = {""}, printed;
    gsize n_whole;
    char *out = figure.text;

    if (!isfinite(value))
        return (TuttiFigure){"–"};
    if (fabs(value) >= 1e16)
        return format_scientific(value, 4);

    printed = print(fabs(value), decimals, 'f');
    n_whole = strcspn(printed.text, ".");
    if (value < 0 && strpbrk(printed.text, "123456789") != NULL)
        out = g_stpcpy(out, "−");
    for (gsize i = 0; printed.text[i] != '\0'; i++) {
        if (marked && i > 0 && i < n_whole && (n_whole - i) % 3 == 0)
            *out++ = ',';
        *out++ = printed.text[i];
    }
    return figure;
}

TuttiFigure
tutti_format_fixed(double value, int decimals)
{
    return format_fixed(value, decimals, TRUE);
}

TuttiFigure
tutti_format_fixed_beside(double value, int decimals, double largest)
{
    return format_fixed(value, decimals, largest >= LEAST_MARKED);
}

TuttiFigure
tutti_format_beside(double value, int digits, double largest)
{
    TuttiFigure figure;

    if (!isfinite(value) || value == 0)
        return tutti_format_fixed(value, 0);
    if (largest >= LARGEST_PLAIN || largest < SMALLEST_PLAIN)
        return format_scientific(value, digits);
    figure = tutti_format_fixed_beside(value, digits - 1 - (int)floor(log10(fabs(value))), largest);
    trim_zeros(figure.text);
    return figure;
}

TuttiFigure
tutti_format_significant(double value, int digits)
{
    return tutti_format_beside(value, digits, fabs(value));
}

TuttiFigure
tutti_format_number(double value)
{
    double size = fabs(value);

    return tutti_format_beside(value, 4, size >= 1 ? fmax(size, LEAST_MARKED) : size);
}

TuttiFigure
tutti_format_within(double value, double min, double max)
{
    return min >= 1000 && max < 10000 ? print(value, 0, 'f') : tutti_format_number(value);
}

TuttiFigure
tutti_format_count(guint64 count)
{
    return tutti_format_fixed((double)count, 0);
}

TuttiFigure
tutti_format_percent(double share)
{
    double to_whole = 100 * MIN(fabs(share), fabs(1 - share));
    int decimals = to_whole > 0 && to_whole < 0.1 ? (int)ceil(-log10(to_whole)) : 1;
    TuttiFigure figure = tutti_format_fixed(100 * share, MIN(decimals, 6));

    if (!isfinite(share))
        return figure;
    if (strchr(figure.text, 'e') == NULL)
        trim_zeros(figure.text);
    g_strlcat(figure.text, "%", sizeof figure.text);
    return figure;
}

TuttiFigure
tutti_format_exact(double value)
{
    if (isnan(value))
        return (TuttiFigure){""};
    for (int digits = 15; digits < 17; digits++) {
        TuttiFigure figure = print(value, digits, 'g');

        if (g_ascii_strtod(figure.text, NULL) == value)
            return figure;
    }
    return print(value, 17, 'g');
}
