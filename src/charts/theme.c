#include "charts/theme.h"

#include <math.h>

/* Each pair is the light, then the dark variant. */
static const guint32 roles[][2] = {
    [TUTTI_INK_ACCENT] = {0x2472c8, 0x62a8f5},   [TUTTI_INK_CONTRAST] = {0xdd6b12, 0xf7a04a},
    [TUTTI_INK_BASELINE] = {0x7b828c, 0x9ba1aa}, [TUTTI_INK_TEXT] = {0x1d2129, 0xf2f3f5},
    [TUTTI_INK_MUTED] = {0x5b626d, 0xb1b6be},    [TUTTI_INK_FAINT] = {0xc3c8cf, 0x666a70},
    [TUTTI_INK_GRID] = {0xeceef1, 0x454648},     [TUTTI_INK_PAPER] = {0xffffff, 0x363636},
};

/* Any two of one palette stay apart under each kind of colour blindness, and so do the first
 * classes and the first models. tests/charts/test-theme.c measures it. */
static const guint32 series[][2] = {
    {0x2472c8, 0x62a8f5}, {0xec9811, 0xe79f00}, {0x1ba37b, 0x00d4a0}, {0xbb4535, 0xf07860},
    {0x4eb7eb, 0x7cfdff}, {0xcd7cb5, 0xfea8dc}, {0x918d08, 0xc9d76f}, {0x06576d, 0x3f99af},
    {0x823e01, 0xb87127}, {0xb4b279, 0xfff28f},
};

static const guint32 classes[][2] = {
    {0x6c31cb, 0x9675f7}, {0x7abc4c, 0x93d940}, {0xd60c72, 0xda5c95},
    {0x35ccbf, 0x62dcd4}, {0xcf7366, 0xffbb9b}, {0x1c6827, 0x348f47},
    {0xb79ffe, 0xc7aeff}, {0xfac500, 0xfffb17}, {0x7a1944, 0xf03f4c},
};

/* A rule for classes and its counterpart for numbers never meet, so they share a colour. */
static const struct {
    const char *ids[3];
    guint32 colors[2];
} combiners[TUTTI_INK_FIRST_CLASS - TUTTI_INK_FIRST_COMBINER] = {
    {{"hard-vote", "median"}, {0x1f2985, 0x5f7ac0}},
    {{"soft-vote", "average"}, {0xf1610c, 0xe35f00}},
    {{"accuracy-weighted", "error-weighted"}, {0x0a8491, 0x4db8c7}},
    {{"boost-weighted"}, {0x6c6520, 0xa8a66b}},
    {{"fitted-blend"}, {0x8e3391, 0xd44beb}},
    {{"stack"}, {0xff9bc1, 0xdfc4e0}},
    {{"manual"}, {0x9e4fe8, 0xd783ff}},
};

static TuttiColor
unpack(guint32 rgb)
{
    return (TuttiColor){(rgb >> 16) / 255.0, (rgb >> 8 & 0xff) / 255.0, (rgb & 0xff) / 255.0};
}

TuttiInk
tutti_class_ink(guint index)
{
    return TUTTI_INK_FIRST_CLASS + index % (TUTTI_INK_FIRST_SERIES - TUTTI_INK_FIRST_CLASS);
}

TuttiInk
tutti_combiner_ink(const TuttiCombiner *combiner)
{
    for (guint i = 0; i < G_N_ELEMENTS(combiners); i++)
        if (g_strv_contains(combiners[i].ids, combiner->id))
            return TUTTI_INK_FIRST_COMBINER + i;
    return TUTTI_INK_TEXT;
}

TuttiInk
tutti_series_ink(guint index)
{
    return TUTTI_INK_FIRST_SERIES + index;
}

gboolean
tutti_ink_is_of_model(TuttiInk ink)
{
    return ink >= TUTTI_INK_FIRST_SERIES ||
           (ink >= TUTTI_INK_FIRST_COMBINER && ink < TUTTI_INK_FIRST_CLASS);
}

TuttiInk
tutti_entry_ink(const TuttiEntry *entry)
{
    switch (entry->member->source) {
    case TUTTI_SOURCE_BASELINE:
        return TUTTI_INK_BASELINE;
    case TUTTI_SOURCE_COMBINED:
        return tutti_combiner_ink(entry->combiner);
    default:
        return tutti_series_ink(entry->color);
    }
}

guint
tutti_entry_shape(const TuttiEntry *entry)
{
    return entry->combiner != NULL ? TUTTI_COMBINER_SHAPE : 0;
}

TuttiColor
tutti_color_mix(TuttiColor from, TuttiColor to, double share)
{
    return (TuttiColor){from.red + (to.red - from.red) * share,
                        from.green + (to.green - from.green) * share,
                        from.blue + (to.blue - from.blue) * share};
}

/* Past a palette's end its hues come round again, stronger and then softer. */
static TuttiColor
pick(const guint32 palette[][2], guint n, guint index, guint variant)
{
    guint lap = index / n % 3;

    return tutti_color_mix(unpack(palette[index % n][variant]),
                           unpack(roles[lap == 1 ? TUTTI_INK_TEXT : TUTTI_INK_PAPER][variant]),
                           lap == 0 ? 0 : 0.38);
}

TuttiColor
tutti_ink_color(TuttiInk ink, gboolean dark)
{
    guint variant = dark ? 1 : 0;

    if (ink < TUTTI_INK_FIRST_COMBINER)
        return unpack(roles[ink][variant]);
    if (ink < TUTTI_INK_FIRST_CLASS)
        return unpack(combiners[ink - TUTTI_INK_FIRST_COMBINER].colors[variant]);
    if (ink < TUTTI_INK_FIRST_SERIES)
        return pick(classes, G_N_ELEMENTS(classes), ink - TUTTI_INK_FIRST_CLASS, variant);
    return pick(series, G_N_ELEMENTS(series), ink - TUTTI_INK_FIRST_SERIES, variant);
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
