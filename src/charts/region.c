#include "charts/region.h"

#include "charts/model.h"

#include <glib/gi18n-lib.h>

typedef struct {
    const TuttiPlot *plot;
    TuttiBox box;
    guint8 *flags; /* For each row of the join. */
    gboolean has_dots;

    const TuttiRowLink *link; /* Of the marks that are touched, */
    GArray *marks;            /* as gsize. */
    char *first, *last;       /* What the first and the last of all those stand for. */
} Region;

static gsize
mark_at(gconstpointer data, gsize position)
{
    return (*(const gint32 *const *)data)[position];
}

gboolean
tutti_marks_hold(gconstpointer data, gsize mark, gsize position)
{
    return mark_at(data, position) == mark;
}

static gboolean
is_linked(const TuttiLayer *layer)
{
    return layer->link.holds != NULL;
}

static gboolean
layer_has_rows(const TuttiLayer *layer)
{
    TuttiDatum datum;

    if (layer->n_data == 0 || layer->backdrop)
        return FALSE;
    tutti_layer_read(layer, 0, &datum);
    return is_linked(layer) || datum.row >= 0;
}

static gboolean
plot_has_rows(const TuttiPlot *plot)
{
    for (guint i = 0; i < plot->layers->len; i++)
        if (layer_has_rows(plot->layers->pdata[i]))
            return TRUE;
    return FALSE;
}

gboolean
tutti_chart_has_rows(const TuttiChart *self)
{
    for (guint i = 0; self->analysis != NULL && i < self->plots->len; i++)
        if (plot_has_rows(self->plots->pdata[i]))
            return TRUE;
    return FALSE;
}

/* Its width or height is below 0, or NaN, where they do not meet. */
static TuttiBox
intersect(const TuttiBox *a, const TuttiBox *b)
{
    double x = MAX(a->x, b->x), y = MAX(a->y, b->y);

    return (TuttiBox){x, y, MIN(a->x + a->width, b->x + b->width) - x,
                      MIN(a->y + a->height, b->y + b->height) - y};
}

/* Marks that share their rows are looked up together, in one pass over those. */
static void
flag_marks(Region *self)
{
    const TuttiRowLink *link = self->link;
    const gsize *marks = (gsize *)self->marks->data;
    gsize n_marks = self->marks->len, end = 0;
    g_autofree guint8 *touched = NULL;

    if (n_marks == 0)
        return;
    for (gsize m = 0; m < n_marks; m++)
        end = MAX(end, marks[m] + 1);
    touched = g_new0(guint8, end);
    for (gsize m = 0; m < n_marks; m++)
        touched[marks[m]] = TRUE;
    for (gsize i = 0; i < link->rows.n; i++) {
        gsize mark = link->holds == tutti_marks_hold ? mark_at(link->data, i) : end;
        guint8 held = mark < end && touched[mark];

        for (gsize m = 0; link->holds != tutti_marks_hold && m < n_marks && !held; m++)
            held = link->holds(link->data, marks[m], i) != FALSE;
        self->flags[tutti_rows_at(link->rows, i)] |= held;
    }
    if (self->first == NULL)
        self->first = link->describe(link->data, marks[0]);
    g_free(self->last);
    self->last = link->describe(link->data, marks[n_marks - 1]);
    g_array_set_size(self->marks, 0);
}

static void
gather(Region *self, const TuttiLayer *layer)
{
    if (is_linked(layer) && self->link != NULL && self->link->data != layer->link.data)
        flag_marks(self);
    if (is_linked(layer))
        self->link = &layer->link;
    for (gsize i = 0; i < layer->n_data; i++) {
        TuttiDatum datum;

        tutti_layer_read(layer, i, &datum);

        TuttiBox shared = intersect(&self->box, &datum.area);

        if (!(shared.width >= 0 && shared.height >= 0))
            continue;
        if (datum.link != NULL && datum.value != 0)
            g_array_append_val(self->marks, datum.mark);
        else if (datum.row >= 0)
            self->flags[datum.row] = self->has_dots = TRUE;
    }
}

static void
append_range(GString *out, const TuttiScale *scale, double start, double length)
{
    double a = tutti_scale_value(scale, start), b = tutti_scale_value(scale, start + length);

    if (scale->axis.title == NULL || scale->axis.categories != NULL)
        return;
    g_string_append(out, out->len > 0 ? ", " : "");
    /* Translators: which rows are listed: the title of an axis, and two numbers. */
    g_string_append_printf(out, _("%1$s from %2$s to %3$s"), scale->axis.title,
                           tutti_scale_format(scale, MIN(a, b)).text,
                           tutti_scale_format(scale, MAX(a, b)).text);
}

static char *
describe(const Region *self)
{
    GString *out;

    if (!self->has_dots && self->first != NULL)
        return g_str_equal(self->first, self->last)
                   ? g_strdup(self->first)
                   : g_strjoin(" … ", self->first, self->last, NULL);
    out = g_string_new(self->plot->title);
    append_range(out, &self->plot->x, self->box.x, self->box.width);
    append_range(out, &self->plot->y, self->box.y, self->box.height);
    if (out->len == 0)
        g_string_append(out, self->plot->chart->title);
    return g_string_free(out, FALSE);
}

static void
choose_plot(Region *self, const TuttiChart *chart, const TuttiBox *box)
{
    double largest = -1;

    for (guint i = 0; i < chart->plots->len; i++) {
        const TuttiPlot *plot = chart->plots->pdata[i];
        TuttiBox part = box != NULL ? intersect(box, &plot->frame) : plot->frame;
        double area = box != NULL ? part.width * part.height : 0;

        if (part.width >= 0 && part.height >= 0 && area > largest && plot_has_rows(plot)) {
            largest = area;
            self->plot = plot;
            self->box = part;
        }
    }
}

TuttiRowSet *
tutti_chart_dup_rows_in(const TuttiChart *self, const cairo_rectangle_t *box)
{
    Region region = {NULL};

    if (self->analysis != NULL)
        choose_plot(&region, self, box);
    if (region.plot == NULL)
        return NULL;

    gsize n_rows = self->analysis->join->table->n_rows;
    g_autofree guint8 *flags = region.flags = g_new0(guint8, n_rows);
    g_autoptr(GArray) marks = g_array_new(FALSE, FALSE, sizeof(gsize));

    region.marks = marks;
    for (guint i = 0; i < region.plot->layers->len; i++)
        if (layer_has_rows(region.plot->layers->pdata[i]))
            gather(&region, region.plot->layers->pdata[i]);
    flag_marks(&region);

    g_autofree char *description = describe(&region);
    g_autoptr(TuttiRowSet) set = tutti_row_set_new(description);

    for (gsize row = 0; row < n_rows; row++)
        if (flags[row])
            tutti_row_set_add(set, row);
    g_free(region.first);
    g_free(region.last);
    return set->rows->len > 0 ? g_steal_pointer(&set) : NULL;
}
