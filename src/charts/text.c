#include "charts/text.h"

#include "charts/document.h"

#include "charts/words.h"

#include <pango/pangocairo.h>

#define FAMILIES "Cantarell,Adwaita Sans,Sans"
#define MOST_CACHED 2048
#define MOST_BYTES 4000
#define MOST_WRAPPED 4
#define TAIL_LETTERS 12
/* In a narrower text, words that are kept together might not fit on a line. */
#define NARROWEST_UNBROKEN 220
#define FINEST_MASK 2.5
/* How far letters may reach outside their box. */
#define BLEED 4

static const struct {
    double size, height;
    PangoWeight weight;
} fonts[] = {
    [TUTTI_FONT_LABEL] = {12.5, 16, PANGO_WEIGHT_NORMAL},
    [TUTTI_FONT_TICK] = {11.5, 14, PANGO_WEIGHT_NORMAL},
    [TUTTI_FONT_SMALL] = {9.5, 11, PANGO_WEIGHT_NORMAL},
    [TUTTI_FONT_VALUE] = {12, 14, PANGO_WEIGHT_BOLD},
    [TUTTI_FONT_HEADING] = {13, 17, PANGO_WEIGHT_BOLD},
    [TUTTI_FONT_BODY] = {13.5, 19, PANGO_WEIGHT_NORMAL},
    [TUTTI_FONT_TITLE] = {18, 24, PANGO_WEIGHT_BOLD},
    [TUTTI_FONT_SMALL_TITLE] = {15, 20, PANGO_WEIGHT_BOLD},
};

/* Shaping costs more than all else in a redraw, so layouts are kept. Pango's objects belong to
 * the thread that made them. */
typedef struct {
    PangoContext *context;
    GHashTable *layouts;
} Typesetter;

static void
typesetter_free(gpointer data)
{
    Typesetter *self = data;

    g_hash_table_unref(self->layouts);
    g_object_unref(self->context);
    g_free(self);
}

static Typesetter *
get_typesetter(void)
{
    static GPrivate current = G_PRIVATE_INIT(typesetter_free);
    Typesetter *self = g_private_get(&current);
    cairo_font_options_t *options;

    if (self != NULL)
        return self;

    self = g_new(Typesetter, 1);
    self->context = pango_font_map_create_context(pango_cairo_font_map_get_default());
    self->layouts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_object_unref);

    /* Unhinted text has the same shape at every scale, so an export is laid out as the screen. */
    options = cairo_font_options_create();
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    pango_cairo_context_set_font_options(self->context, options);
    cairo_font_options_destroy(options);
    pango_context_set_round_glyph_positions(self->context, FALSE);
    g_private_set(&current, self);
    return self;
}

/* The last few words stay together, so that none stands alone on a line. */
static void
limit_breaks(PangoLayout *layout, gboolean is_wide)
{
    const char *string = pango_layout_get_text(layout);
    g_autoptr(PangoAttrList) list = tutti_korean_words_whole(string);
    glong before_tail = g_utf8_strlen(string, -1) - TAIL_LETTERS - 1;
    const char *space = strchr(g_utf8_offset_to_pointer(string, MAX(before_tail, 0)), ' ');
    int width;

    if (list == NULL)
        list = pango_attr_list_new();
    if (space != NULL && is_wide) {
        PangoAttribute *tail = pango_attr_allow_breaks_new(FALSE);

        tail->start_index = space + 1 - string;
        tail->end_index = strlen(string);
        pango_attr_list_insert(list, tail);
    }
    pango_layout_set_attributes(layout, list);

    /* A word that is wider than a line must break after all. */
    pango_layout_get_size(layout, &width, NULL);
    if (width > pango_layout_get_width(layout))
        pango_layout_set_attributes(layout, NULL);
}

/* Pango pads an ellipsis until the line is full, which reads as a space in the name. */
static void
tighten_ellipsis(PangoLayout *layout)
{
    for (GSList *each = pango_layout_get_line(layout, 0)->runs; each != NULL; each = each->next) {
        PangoGlyphItem *run = each->data;
        PangoGlyphInfo *last;
        PangoRectangle extents;

        if ((run->item->analysis.flags & PANGO_ANALYSIS_FLAG_IS_ELLIPSIS) == 0 ||
            run->glyphs->num_glyphs == 0)
            continue;
        last = &run->glyphs->glyphs[run->glyphs->num_glyphs - 1];
        pango_font_get_glyph_extents(run->item->analysis.font, last->glyph, NULL, &extents);
        last->geometry.width = MIN(last->geometry.width, extents.width);
    }
}

static PangoLayout *
typeset(PangoContext *context, const TuttiText *text)
{
    PangoLayout *layout = pango_layout_new(context);
    PangoFontDescription *font = pango_font_description_new();
    g_autofree char *string = tutti_cairo_dup_text(text->string, strnlen(text->string, MOST_BYTES));

    pango_font_description_set_family_static(font, FAMILIES);
    pango_font_description_set_weight(font, fonts[text->font].weight);
    pango_font_description_set_absolute_size(font, fonts[text->font].size * PANGO_SCALE);
    pango_layout_set_font_description(layout, font);
    pango_font_description_free(font);
    pango_layout_set_text(layout, g_strdelimit(string, "\n\r\t", ' '), -1);
    pango_layout_set_single_paragraph_mode(layout, TRUE);
    if (text->max_width != 0) {
        pango_layout_set_width(layout, (int)fmax(text->max_width, 1) * PANGO_SCALE);
        pango_layout_set_height(layout, -MAX(text->max_lines, 1));
        pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
        /* Long names often differ only at their end. */
        pango_layout_set_ellipsize(layout, text->max_lines > 0 ? PANGO_ELLIPSIZE_END
                                                               : PANGO_ELLIPSIZE_MIDDLE);
    }
    if (text->max_lines > 1)
        limit_breaks(layout, text->max_width >= NARROWEST_UNBROKEN);
    if (text->max_lines == 0 && pango_layout_is_ellipsized(layout))
        tighten_ellipsis(layout);
    return layout;
}

static PangoLayout *
get_layout(const TuttiText *text)
{
    Typesetter *typesetter = get_typesetter();
    g_autofree char *key =
        g_strdup_printf("%d %d %d %d %.*s", text->font, (int)(2 * text->align),
                        (int)ceil(text->max_width), text->max_lines, MOST_BYTES, text->string);
    PangoLayout *layout = g_hash_table_lookup(typesetter->layouts, key);

    if (layout == NULL) {
        if (g_hash_table_size(typesetter->layouts) >= MOST_CACHED)
            g_hash_table_remove_all(typesetter->layouts);
        layout = typeset(typesetter->context, text);
        g_hash_table_insert(typesetter->layouts, g_steal_pointer(&key), layout);
    }
    return layout;
}

double
tutti_font_height(TuttiFont font)
{
    return fonts[font].height;
}

static TuttiBox
place_layout(PangoLayout *layout, TuttiFont font, double x, double y, double x_share,
             double y_share)
{
    double height = pango_layout_get_line_count(layout) * fonts[font].height;
    PangoRectangle extents;
    double width;

    pango_layout_get_extents(layout, NULL, &extents);
    width = pango_units_to_double(extents.width);
    return (TuttiBox){x - x_share * width, y - y_share * height, width, height};
}

TuttiBox
tutti_text_place(const TuttiText *self, double x, double y, double x_share, double y_share)
{
    return place_layout(get_layout(self), self->font, x, y, x_share, y_share);
}

double
tutti_text_width(const TuttiText *self)
{
    return tutti_text_place(self, 0, 0, 0, 0).width;
}

static gboolean
breaks_a_word(PangoLayout *layout)
{
    const char *string = pango_layout_get_text(layout);

    for (int i = 1; i < pango_layout_get_line_count(layout); i++) {
        const char *start = string + pango_layout_get_line_readonly(layout, i)->start_index;

        if (g_unichar_isalnum(g_utf8_get_char(start)) &&
            g_unichar_isalnum(g_utf8_get_char(g_utf8_prev_char(start))))
            return TRUE;
    }
    return FALSE;
}

gboolean
tutti_text_wrap(TuttiText *self, double height)
{
    int n_lines = (int)fmin(height / fonts[self->font].height, MOST_WRAPPED);
    PangoLayout *layout;

    self->max_lines = n_lines > 1 ? n_lines : 0;
    layout = get_layout(self);
    return !pango_layout_is_ellipsized(layout) && !breaks_a_word(layout);
}

gboolean
tutti_text_fit(TuttiText *self, double height)
{
    if (tutti_text_wrap(self, height))
        return TRUE;
    self->font = TUTTI_FONT_SMALL;
    return tutti_text_wrap(self, height);
}

static void
set_lines(cairo_t *cr, PangoLayout *layout, const TuttiText *text, const TuttiBox *box,
          void (*set)(cairo_t *, PangoLayoutLine *))
{
    double height = fonts[text->font].height;
    /* This puts the middle of the digits in the middle of the line. */
    double baseline = box->y + round(height / 2 + 0.35 * fonts[text->font].size);

    for (int i = 0; i < pango_layout_get_line_count(layout); i++) {
        PangoLayoutLine *line = pango_layout_get_line_readonly(layout, i);
        PangoRectangle extents;

        pango_layout_line_get_extents(line, NULL, &extents);
        cairo_move_to(cr,
                      box->x + text->align * (box->width - pango_units_to_double(extents.width)),
                      baseline + i * height);
        set(cr, line);
    }
}

/* Older cairo moves each letter to a whole pixel, which spaces small text unevenly. Outlines are
 * placed exactly, and kept as a mask because they are slow to fill. */
static cairo_surface_t *
get_mask(PangoLayout *layout, const TuttiText *text, const TuttiBox *box, double resolution)
{
    cairo_surface_t *mask = g_object_get_data(G_OBJECT(layout), "mask");
    double scale = 0;
    cairo_t *cr;

    if (mask != NULL)
        cairo_surface_get_device_scale(mask, &scale, &scale);
    if (scale == resolution)
        return mask;
    mask = cairo_image_surface_create(CAIRO_FORMAT_A8,
                                      (int)ceil((box->width + 2 * BLEED) * resolution),
                                      (int)ceil((box->height + 2 * BLEED) * resolution));
    cairo_surface_set_device_scale(mask, resolution, resolution);
    cr = cairo_create(mask);
    set_lines(cr, layout, text, &(TuttiBox){BLEED, BLEED, box->width},
              pango_cairo_layout_line_path);
    cairo_fill(cr);
    cairo_destroy(cr);
    g_object_set_data_full(G_OBJECT(layout), "mask", mask, (GDestroyNotify)cairo_surface_destroy);
    return mask;
}

TuttiBox
tutti_text_draw(const TuttiText *self, TuttiCanvas *canvas, double x, double y, double x_share,
                double y_share)
{
    PangoLayout *layout = get_layout(self);
    TuttiBox box = place_layout(layout, self->font, x, y, x_share, y_share);
    double left = box.x - BLEED, top = box.y - BLEED;

    tutti_canvas_set_ink(canvas, self->ink, 1);
    if (canvas->resolution > FINEST_MASK) {
        set_lines(canvas->cr, layout, self, &box, pango_cairo_show_layout_line);
        cairo_new_path(canvas->cr);
        return box;
    }
    cairo_user_to_device(canvas->cr, &left, &top);
    left = round(left);
    top = round(top);
    cairo_device_to_user(canvas->cr, &left, &top);
    cairo_mask_surface(canvas->cr, get_mask(layout, self, &box, canvas->resolution), left, top);
    return box;
}

void
tutti_text_draw_upright(const TuttiText *self, TuttiCanvas *canvas, double x, double y,
                        double x_share, double y_share)
{
    cairo_save(canvas->cr);
    cairo_translate(canvas->cr, x, y);
    cairo_rotate(canvas->cr, -G_PI_2);
    tutti_text_draw(self, canvas, 0, 0, x_share, y_share);
    cairo_restore(canvas->cr);
}

gboolean
tutti_text_try_tag(const TuttiText *self, TuttiCanvas *canvas, const TuttiBox *bounds, double x,
                   double y, double x_share, double y_share)
{
    TuttiBox box = tutti_text_place(self, x, y, x_share, y_share);

    if (!tutti_canvas_claim(canvas, &box, bounds))
        return FALSE;
    tutti_canvas_trace_rounded(canvas, &(TuttiBox){box.x - 3, box.y, box.width + 6, box.height}, 4);
    tutti_canvas_set_ink(canvas, TUTTI_INK_PAPER, 0.95);
    cairo_fill(canvas->cr);
    tutti_text_draw(self, canvas, x, y, x_share, y_share);
    return TRUE;
}
