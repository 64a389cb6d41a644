/* Finds what is under the pointer or the keyboard's cursor, and puts it in words. */
#include "charts/model.h"
#include "present/changes.h"

#include <glib/gi18n-lib.h>

#define LONGEST_LINE 200

static void
append_line(GString *out, const char *line)
{
    g_autofree char *start = g_utf8_substring(line, 0, MIN(g_utf8_strlen(line, -1), LONGEST_LINE));

    if (out->len > 0)
        g_string_append_c(out, '\n');
    g_string_append(out, start);
}

static void
append_value(GString *out, const char *title, const char *value)
{
    /* Translators: a line of a chart's tooltip, such as “Predicted: 12.5”. */
    g_autofree char *line = title != NULL ? g_strdup_printf(_("%1$s: %2$s"), title, value) : NULL;

    append_line(out, line != NULL ? line : value);
}

static void
append_coordinate(GString *out, const TuttiScale *scale, double value)
{
    g_autofree char *text = isfinite(value) ? tutti_scale_dup_text(scale, value) : NULL;

    if (text != NULL)
        append_value(out, scale->axis.title, text);
}

static char *
describe_datum(const TuttiPlot *plot, const TuttiDatum *datum)
{
    GString *out = g_string_new(NULL);
    gboolean lying = plot->y.axis.categories != NULL;

    if (datum->row >= 0 && plot->chart->analysis != NULL) {
        g_autofree char *line = tutti_row_dup_title(plot->chart->analysis->join, datum->row);

        append_line(out, line);
    }
    if (datum->label != NULL)
        append_line(out, datum->label);
    append_coordinate(out, lying ? &plot->y : &plot->x, lying ? datum->y : datum->x);
    append_coordinate(out, lying ? &plot->x : &plot->y, lying ? datum->x : datum->y);
    if (isfinite(datum->value))
        append_value(out, datum->value_title,
                     tutti_unit_format(datum->value_unit, datum->value).text);
    return g_string_free(out, FALSE);
}

static void
fill_probe(TuttiProbe *probe, const TuttiPlot *plot, const TuttiDatum *datum)
{
    const TuttiBox *frame = &plot->frame, *area = &datum->area;
    double right = frame->x + frame->width, bottom = frame->y + frame->height;
    double x = fmin(fmax(area->x, frame->x), right), y = fmin(fmax(area->y, frame->y), bottom);

    probe->text = datum->tip != NULL ? g_strdup(datum->tip) : describe_datum(plot, datum);
    probe->row = datum->row;
    probe->link = datum->link;
    probe->mark = datum->mark;
    probe->toggled = datum->toggled;
    probe->area = (TuttiBox){x, y, fmax(fmin(area->x + area->width, right) - x, 0),
                             fmax(fmin(area->y + area->height, bottom) - y, 0)};
}

static double
measure_distance(const TuttiBox *area, double x, double y)
{
    if (!isfinite(area->x + area->y))
        return INFINITY;
    return hypot(fmax(fmax(area->x - x, x - area->x - area->width), 0),
                 fmax(fmax(area->y - y, y - area->y - area->height), 0));
}

static void
search_layer(const TuttiLayer *layer, double x, double y, double *least, TuttiDatum *nearest)
{
    gssize first = 0, end = (gssize)layer->n_data;

    if (layer->class->find != NULL) {
        first = layer->class->find(layer, x, y);
        end = first + 1;
    }
    for (gssize i = MAX(first, 0); i < end; i++) {
        TuttiDatum datum;
        double distance;

        tutti_layer_read(layer, i, &datum);
        distance = layer->backdrop ? TUTTI_REACH : measure_distance(&datum.area, x, y);
        /* A row is what the user can choose, so it wins over a line through the same place. */
        distance -= datum.row >= 0 && !layer->backdrop ? 3 : 0;
        if (distance <= *least) {
            *least = distance;
            *nearest = datum;
        }
    }
}

gboolean
tutti_chart_probe(TuttiChart *self, double x, double y, TuttiProbe *probe)
{
    for (guint i = 0; i < self->plots->len; i++) {
        const TuttiPlot *plot = self->plots->pdata[i];
        double least = TUTTI_REACH;
        TuttiDatum nearest = {.area = {NAN}};

        if (!tutti_box_contains(&plot->frame, x, y, 0))
            continue;
        for (guint j = 0; j < plot->layers->len; j++)
            search_layer(plot->layers->pdata[j], x, y, &least, &nearest);
        if (!isnan(nearest.area.x)) {
            fill_probe(probe, plot, &nearest);
            return TRUE;
        }
    }
    return FALSE;
}

/* The layer that holds the datum numbered `*index` through the whole chart, which becomes its
 * number in that layer. NULL past the last. */
static const TuttiLayer *
find_layer(const TuttiChart *self, gssize *index)
{
    for (guint i = 0; i < self->plots->len; i++) {
        const TuttiPlot *plot = self->plots->pdata[i];

        for (guint j = 0; j < plot->layers->len; j++) {
            const TuttiLayer *layer = plot->layers->pdata[j];
            gssize n = layer->backdrop ? 0 : (gssize)layer->n_data;

            if (*index < n)
                return layer;
            *index -= n;
        }
    }
    return NULL;
}

static gboolean
is_in_view(const TuttiBox *frame, const TuttiBox *area)
{
    return area->x <= frame->x + frame->width && area->x + area->width >= frame->x &&
           area->y <= frame->y + frame->height && area->y + area->height >= frame->y;
}

gboolean
tutti_chart_step(TuttiChart *self, int steps, TuttiProbe *probe)
{
    const TuttiLayer *layer;
    TuttiDatum datum;
    gssize index;

    /* Only what is in view counts as a step, and the cursor stops at either end. */
    for (gssize next = self->cursor, direction = steps < 0 ? -1 : 1; steps != 0;) {
        index = next += direction;
        layer = next >= 0 ? find_layer(self, &index) : NULL;
        if (layer == NULL)
            break;
        tutti_layer_read(layer, index, &datum);
        if (is_in_view(&layer->plot->frame, &datum.area)) {
            self->cursor = next;
            steps -= (int)direction;
        }
    }
    index = self->cursor;
    layer = index >= 0 ? find_layer(self, &index) : NULL;
    if (layer == NULL)
        return FALSE;
    tutti_layer_read(layer, index, &datum);
    if (!is_in_view(&layer->plot->frame, &datum.area))
        return FALSE;
    fill_probe(probe, layer->plot, &datum);
    return TRUE;
}

void
tutti_chart_copy_cursor(TuttiChart *self, const TuttiChart *earlier)
{
    self->cursor = earlier->cursor;
}

TuttiRowSet *
tutti_probe_dup_rows(const TuttiProbe *self)
{
    const TuttiRowLink *link = self->link;

    if (link == NULL)
        return NULL;

    g_autofree char *description = link->describe(link->data, self->mark);
    g_autoptr(TuttiRowSet) set = tutti_row_set_new(description);

    for (gsize i = 0; i < link->rows.n; i++)
        if (link->holds(link->data, self->mark, i))
            tutti_row_set_add(set, tutti_rows_at(link->rows, i));
    return set->rows->len > 0 ? g_steal_pointer(&set) : NULL;
}

void
tutti_probe_clear(TuttiProbe *self)
{
    g_clear_pointer(&self->text, g_free);
    self->link = NULL;
    self->toggled = NULL;
}
