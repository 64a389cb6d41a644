#include "charts/bulk.h"

#define MOST_SQUASH 2.5

static void
plot_free(gpointer data)
{
    TuttiPlot *self = data;

    g_ptr_array_unref(self->layers);
    g_free(self);
}

TuttiChart *
tutti_chart_begin(TuttiAnalysis *analysis, const char *title)
{
    TuttiChart *self = g_new(TuttiChart, 1);

    *self = (TuttiChart){
        .analysis = analysis != NULL ? tutti_analysis_ref(analysis) : NULL,
        .memory = g_ptr_array_new_with_free_func(g_free),
        .plots = g_ptr_array_new_with_free_func(plot_free),
        .keys = g_array_new(FALSE, FALSE, sizeof(TuttiKey)),
        .zoom = TUTTI_ZOOM_INIT,
        .row = -1,
        .constant = NAN,
        .cursor = -1,
    };
    self->title = tutti_chart_copy_text(self, title);
    return self;
}

void
tutti_chart_free(TuttiChart *self)
{
    if (self == NULL)
        return;
    g_ptr_array_unref(self->plots);
    g_ptr_array_unref(self->memory);
    g_array_unref(self->keys);
    g_clear_pointer(&self->analysis, tutti_analysis_unref);
    g_free(self);
}

gpointer
tutti_chart_keep(TuttiChart *self, gpointer memory)
{
    g_ptr_array_add(self->memory, memory);
    return memory;
}

gpointer
tutti_chart_alloc(TuttiChart *self, gsize n, gsize size)
{
    return tutti_chart_keep(self, g_malloc0_n(MAX(n, 1), size));
}

gconstpointer
tutti_chart_copy(TuttiChart *self, gconstpointer array, gsize n, gsize size)
{
    return array != NULL ? memcpy(tutti_chart_alloc(self, n, size), array, n * size) : NULL;
}

const char *
tutti_chart_copy_text(TuttiChart *self, const char *text)
{
    return text != NULL ? tutti_chart_keep(self, g_strdup(text)) : NULL;
}

const char *const *
tutti_chart_copy_texts(TuttiChart *self, const char *const *texts)
{
    const char **copy;

    if (texts == NULL)
        return NULL;
    copy = tutti_chart_alloc(self, g_strv_length((char **)texts) + 1, sizeof *copy);
    for (guint i = 0; texts[i] != NULL; i++)
        copy[i] = tutti_chart_copy_text(self, texts[i]);
    return copy;
}

const char *
tutti_chart_print(TuttiChart *self, const char *format, ...)
{
    va_list arguments;
    char *text;

    va_start(arguments, format);
    text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return tutti_chart_keep(self, text);
}

void
tutti_chart_set_subtitle(TuttiChart *self, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    self->subtitle = tutti_chart_keep(self, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

void
tutti_chart_take_fold(TuttiChart *self, char *fold)
{
    self->fold = tutti_chart_keep(self, fold);
}

void
tutti_chart_take_caption(TuttiChart *self, char *caption)
{
    self->caption = tutti_chart_keep(self, caption);
}

void
tutti_chart_set_plot_height(TuttiChart *self, double height)
{
    self->plot_height = height;
}

static void
init_scale(TuttiChart *self, TuttiScale *scale, const TuttiAxis *axis)
{
    TuttiAxis copy = *axis;

    copy.title = tutti_chart_copy_text(self, axis->title);
    copy.categories = tutti_chart_copy_texts(self, axis->categories);
    tutti_scale_init(scale, &copy);
}

TuttiPlot *
tutti_chart_add_plot(TuttiChart *self, const char *title, const TuttiAxis *x, const TuttiAxis *y)
{
    TuttiPlot *plot = g_new0(TuttiPlot, 1);

    plot->chart = self;
    plot->upright_rule = NAN;
    plot->title = tutti_chart_copy_text(self, title);
    plot->layers = g_ptr_array_new_with_free_func(g_free);
    init_scale(self, &plot->x, x);
    init_scale(self, &plot->y, y);
    g_ptr_array_add(self->plots, plot);
    return plot;
}

void
tutti_chart_share_axes(TuttiChart *self, gboolean x, gboolean y)
{
    self->share_x = x;
    self->share_y = y;
}

gboolean
tutti_chart_has_alike_ranges(const TuttiChart *self, gboolean along_x)
{
    const GPtrArray *plots = self->plots;
    double low = INFINITY, high = -INFINITY, narrowest = INFINITY;

    for (guint i = 0; i < plots->len; i++) {
        TuttiRange bulk = tutti_plots_find_bulk((TuttiPlot **)&plots->pdata[i], 1, along_x ? 0 : 1);

        low = fmin(low, bulk.low);
        high = fmax(high, bulk.high);
        narrowest = fmin(narrowest, bulk.high - bulk.low);
    }
    return high - low <= MOST_SQUASH * narrowest;
}

void
tutti_plot_set_note(TuttiPlot *self, const char *note)
{
    self->note = tutti_chart_copy_text(self->chart, note);
}

void
tutti_plot_set_caption(TuttiPlot *self, const char *caption)
{
    self->caption = tutti_chart_copy_text(self->chart, caption);
}

void
tutti_plot_match_axes(TuttiPlot *self)
{
    TuttiRange bulk = tutti_plots_find_bulk(&self, 1, 0);

    tutti_scale_include_all(&self->y, (double[]){bulk.low, bulk.high}, 2);
    tutti_scale_merge(&self->y, &self->x);
}

gpointer
tutti_plot_add_layer(TuttiPlot *self, const TuttiLayerClass *class, gsize size,
                     const TuttiStyle *style, gsize n_data)
{
    TuttiLayer *layer = g_malloc0(size);

    *layer = (TuttiLayer){class, self, *style, n_data};
    for (int axis = 0; axis < 2; axis++)
        layer->bulk[axis] = layer->interval[axis] = TUTTI_RANGE_NONE;
    layer->style.label = tutti_chart_copy_text(self->chart, style->label);
    g_ptr_array_add(self->layers, layer);
    return layer;
}

void
tutti_chart_add_key(TuttiChart *self, const TuttiStyle *style, TuttiGlyph glyph)
{
    TuttiKey added = {*style, glyph};

    if (style->label == NULL || style->unlisted)
        return;
    for (guint i = 0; i < self->keys->len; i++) {
        TuttiKey *key = &g_array_index(self->keys, TuttiKey, i);

        if (g_str_equal(key->style.label, style->label))
            return;
    }
    added.style.label = tutti_chart_copy_text(self, style->label);
    g_array_append_val(self->keys, added);
}

void
tutti_layer_read(const TuttiLayer *self, gsize index, TuttiDatum *datum)
{
    *datum = (TuttiDatum){self->style.label, .value = NAN, .row = -1, .area = {NAN}};
    datum->link = self->link.holds != NULL ? &self->link : NULL;
    datum->mark = self->link.mark + index;
    self->class->read(self, index, datum);
    if (isnan(datum->area.x))
        datum->area = (TuttiBox){tutti_scale_place_marked(&self->plot->x, datum->x),
                                 tutti_scale_place_marked(&self->plot->y, datum->y)};
}

gssize
tutti_plot_find_point(const TuttiPlot *self, gsize n, const double *x, const double *y,
                      double place_x, double place_y)
{
    double least = TUTTI_REACH * TUTTI_REACH;
    gssize nearest = -1;

    for (gsize i = 0; i < n; i++) {
        double dx = tutti_scale_place_marked(&self->x, tutti_value_at(x, i)) - place_x;
        double dy = tutti_scale_place_marked(&self->y, y[i]) - place_y;

        if (dx * dx + dy * dy < least) {
            least = dx * dx + dy * dy;
            nearest = (gssize)i;
        }
    }
    return nearest;
}
