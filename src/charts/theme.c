#include "charts/theme.h"

#include <math.h>

/* Each pair is the light, then the dark variant. */
static const guint32 roles[][2] = {
    [TUTTI_INK_ACCENT] = {0x2472c8, 0x62a8f5},   [TUTTI_INK_CONTRAST] = {0xdd6b12, 0xf7a04a},
    [TUTTI_INK_BASELINE] = {0x7b828c, 0x9ba1aa}, [TUTTI_INK_TEXT] = {0x1d2129, 0xf2f3f5},
    [TUTTI_INK_MUTED] = {0x5b626d, 0xb1b6be},    [TUTTI_INK_FAINT] = {0xc3c8cf, 0x666a70},
    [TUTTI_INK_GRID] = {0xeceef1, 0x454648},     [TUTTI_INK_PAPER] = {0xffffff, 0x363636},
};

/* Any two stay apart under each kind of colour blindness, as tests/charts/test-theme.c measures. */
static const guint32 series[][2] = {
    {0x2472c8, 0x62a8f5}, {0xf19c0a, 0xf0a718}, {0x27a17a, 0x1fd3ac}, {0xc34431, 0xf7806a},
    {0x4cb4e7, 0xc5edff}, {0xcf7bb2, 0xfbb0de}, {0x969108, 0xc9d96e}, {0x14566b, 0x3c98b0},
    {0x824007, 0xbc7937}, {0xb4b277, 0xfff29c},
};

/* Combiners are one family of violets, so that they stand apart from the members. */
static const guint32 combiners[TUTTI_INK_FIRST_SERIES - TUTTI_INK_FIRST_COMBINER][2] = {
    {0x4b2e9e, 0x9580f0}, {0x9466dd, 0xcbb2fb}, {0x80257f, 0xd17ad0}, {0x6e6ad8, 0xa9a8f7},
    {0xb551c4, 0xe9a8f2}, {0x33246b, 0x8570cc}, {0xa889d6, 0xe0d2fa}, {0x6a3fb5, 0xb08cf0},
};

static TuttiColor
unpack(guint32 rgb)
{
    return (TuttiColor){(rgb >> 16) / 255.0, (rgb >> 8 & 0xff) / 255.0, (rgb & 0xff) / 255.0};
}

TuttiInk
tutti_series_ink(guint index)
{
    return TUTTI_INK_FIRST_SERIES + index;
}

TuttiInk
tutti_entry_ink(const TuttiEntry *entry)
{
    switch (entry->member->source) {
    case TUTTI_SOURCE_BASELINE:
        return TUTTI_INK_BASELINE;
    case TUTTI_SOURCE_COMBINED:
        return TUTTI_INK_FIRST_COMBINER + entry->index % G_N_ELEMENTS(combiners);
    default:
        return tutti_series_ink(entry->color);
    }
}

TuttiColor
tutti_color_mix(TuttiColor from, TuttiColor to, double share)
{
    return (TuttiColor){from.red + (to.red - from.red) * share,
                        from.green + (to.green - from.green) * share,
                        from.blue + (to.blue - from.blue) * share};
}

TuttiColor
tutti_ink_color(TuttiInk ink, gboolean dark)
{
    guint variant = dark ? 1 : 0, index, lap;

    if (ink < TUTTI_INK_FIRST_COMBINER)
        return unpack(roles[ink][variant]);
    if (ink < TUTTI_INK_FIRST_SERIES)
        return unpack(combiners[ink - TUTTI_INK_FIRST_COMBINER][variant]);

    /* Past the palette's end its hues come round again, stronger and then softer. */
    index = ink - TUTTI_INK_FIRST_SERIES;
    lap = index / G_N_ELEMENTS(series) % 3;
    return tutti_color_mix(unpack(series[index % G_N_ELEMENTS(series)][variant]),
                           unpack(roles[lap == 1 ? TUTTI_INK_TEXT : TUTTI_INK_PAPER][variant]),
                           lap == 0 ? 0 : 0.38);
}

TuttiColor
tutti_ramp_color(double level, gboolean dark)
{
    static const guint32 stops[2][2][4] = {
        {{0xf5f7fa, 0xa9cdf0, 0x3d86d2, 0x123f7d}, {0x3e4043, 0x2a5588, 0x4b94e3, 0xb5d9ff}},
        {{0xf5f7fa, 0xfacf9f, 0xe57d22, 0x8c3a08}, {0x3e4043, 0x7d4d20, 0xde862e, 0xffd6a3}},
    };
    const guint32 *ramp = stops[level < 0][dark ? 1 : 0];
    double place = 3 * fmin(fabs(level), 1);
    int stop = MIN((int)place, 2);

    return tutti_color_mix(unpack(ramp[stop]), unpack(ramp[stop + 1]), place - stop);
}

TuttiColor
tutti_color_deepen(TuttiColor color, gboolean dark)
{
    /* Squaring saturates as it darkens, where mixing in black would turn orange to mud. */
    TuttiColor squared = {color.red * color.red, color.green * color.green,
                          color.blue * color.blue};

    return dark ? tutti_color_mix(color, (TuttiColor){1, 1, 1}, 0.7)
                : tutti_color_mix(squared, (TuttiColor){0}, 0.22);
}

TuttiInk
tutti_ink_on(TuttiColor background, gboolean dark)
{
    /* At this luminance, dark and light letters have the same contrast. */
    gboolean bright = 0.2126 * pow(background.red, 2.2) + 0.7152 * pow(background.green, 2.2) +
                          0.0722 * pow(background.blue, 2.2) >
                      0.23;

    return bright == !dark ? TUTTI_INK_TEXT : TUTTI_INK_PAPER;
}

guint32
tutti_color_pack(TuttiColor color, double alpha)
{
    double scale = 255 * alpha;

    return (guint32)lrint(scale) << 24 | (guint32)lrint(color.red * scale) << 16 |
           (guint32)lrint(color.green * scale) << 8 | (guint32)lrint(color.blue * scale);
}
