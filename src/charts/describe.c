/* A chart without its picture: in words, and as a table. */
#include "charts/model.h"
#include "engine/table/write.h"
#include "present/changes.h"

#include <glib/gi18n-lib.h>

#define MOST_DESCRIBED 12

/* The optional columns that some datum fills. */
typedef struct {
    gboolean plot, label, row;
    const char *value_title;
} Columns;

static void
describe_axis(GString *out, const TuttiScale *scale)
{
    if (scale->axis.title == NULL || scale->axis.categories != NULL || scale->low > scale->high)
        return;
    g_string_append_c(out, '\n');
    /* Translators: describes an axis of a chart: its title, then its two ends. */
    g_string_append_printf(out, _("%1$s runs from %2$s to %3$s."), scale->axis.title,
                           tutti_scale_format(scale, scale->low).text,
                           tutti_scale_format(scale, scale->high).text);
}

static void
describe_bar(GString *out, const TuttiLayer *layer)
{
    const TuttiPlot *plot = layer->plot;
    gboolean in_series = layer->style.label != NULL && !layer->style.unlisted;
    g_autofree char *category = NULL, *name = NULL;
    TuttiDatum datum;

    tutti_layer_read(layer, 0, &datum);
    category = tutti_scale_dup_text(&plot->y, datum.y);
    name = g_strjoin(" · ", category, in_series ? layer->style.label : NULL, NULL);
    g_string_append_c(out, '\n');
    g_string_append_printf(out, _("%1$s: %2$s"), name,
                           tutti_unit_format(plot->x.axis.unit, datum.x).text);
}

static void
describe_plot(GString *out, const TuttiPlot *plot)
{
    if (plot->title != NULL)
        g_string_append_printf(out, "\n%s", plot->title);
    if (plot->title != NULL && plot->note != NULL)
        g_string_append_printf(out, " · %s", plot->note);
    if (plot->caption != NULL)
        g_string_append_printf(out, " · %s", plot->caption);
    for (guint i = 0, n_told = 0; i < plot->layers->len && n_told < MOST_DESCRIBED; i++) {
        const TuttiLayer *layer = plot->layers->pdata[i];

        if (layer->is_named && layer->n_data > 0) {
            describe_bar(out, layer);
            n_told++;
        }
    }
}

char *
tutti_chart_describe(const TuttiChart *self)
{
    GString *out = g_string_new(self->title);

    if (self->subtitle != NULL)
        g_string_append_printf(out, "\n%s", self->subtitle);
    if (self->caption != NULL)
        g_string_append_printf(out, "\n%s", self->caption);
    if (self->fold != NULL)
        g_string_append_printf(out, "\n%s", self->fold);
    if (self->plots->len > 0) {
        const TuttiPlot *plot = self->plots->pdata[0];

        describe_axis(out, &plot->x);
        describe_axis(out, &plot->y);
    }
    for (guint i = 0; i < self->plots->len; i++)
        describe_plot(out, self->plots->pdata[i]);
    for (guint i = 0; i < MIN(self->keys->len, MOST_DESCRIBED); i++)
        g_string_append_printf(out, "\n%s", g_array_index(self->keys, TuttiKey, i).style.label);
    return g_string_free(out, FALSE);
}

static Columns
find_columns(const TuttiPlot *plot, Columns columns)
{
    columns.plot |= plot->title != NULL;
    for (guint i = 0; i < plot->layers->len; i++) {
        const TuttiLayer *layer = plot->layers->pdata[i];
        TuttiDatum datum;

        if (layer->n_data == 0 || layer->backdrop)
            continue;
        tutti_layer_read(layer, 0, &datum);
        columns.label |= datum.label != NULL;
        columns.row |= datum.row >= 0 && plot->chart->analysis != NULL;
        if (datum.value_title != NULL)
            columns.value_title = datum.value_title;
    }
    return columns;
}

static void
append_text(GString *out, gboolean wanted, const char *text)
{
    if (!wanted)
        return;
    tutti_csv_append_text(out, text, '\t');
    g_string_append_c(out, '\t');
}

static void
append_number(GString *out, gboolean wanted, double value)
{
    if (!wanted)
        return;
    tutti_csv_append_number(out, value);
    g_string_append_c(out, '\t');
}

static void
append_coordinate(GString *out, const TuttiScale *scale, double value)
{
    if (scale->axis.categories != NULL || scale->axis.unit == TUTTI_UNIT_DATE) {
        g_autofree char *text = tutti_scale_dup_text(scale, value);

        append_text(out, TRUE, text);
    } else {
        append_number(out, TRUE, value);
    }
}

/* Names come before their numbers, so a y axis of categories leads. */
static gboolean
leads_with_y(const TuttiPlot *plot)
{
    return plot->y.axis.categories != NULL;
}

static void
append_header(GString *out, const TuttiPlot *plot, const Columns *columns)
{
    const TuttiAxis *first = leads_with_y(plot) ? &plot->y.axis : &plot->x.axis;
    const TuttiAxis *second = leads_with_y(plot) ? &plot->x.axis : &plot->y.axis;

    append_text(out, columns->plot, _("Plot"));
    append_text(out, columns->label, _("Series"));
    append_text(out, columns->row,
                columns->row ? tutti_row_heading(plot->chart->analysis->join) : NULL);
    append_text(out, TRUE, first->title != NULL ? first->title : _("Name"));
    append_text(out, TRUE,
                second->title != NULL        ? second->title
                : second->categories != NULL ? _("Name")
                                             : _("Value"));
    append_text(out, columns->value_title != NULL, columns->value_title);
    out->str[out->len - 1] = '\n';
}

static void
append_datum(GString *out, const TuttiPlot *plot, const Columns *columns, const TuttiDatum *datum)
{
    gboolean y_first = leads_with_y(plot);
    g_autofree char *row = columns->row && datum->row >= 0
                               ? tutti_analysis_dup_row_name(plot->chart->analysis, datum->row)
                               : NULL;

    append_text(out, columns->plot, plot->title);
    append_text(out, columns->label, datum->label);
    append_text(out, columns->row, row);
    append_coordinate(out, y_first ? &plot->y : &plot->x, y_first ? datum->y : datum->x);
    append_coordinate(out, y_first ? &plot->x : &plot->y, y_first ? datum->x : datum->y);
    append_number(out, columns->value_title != NULL, datum->value);
    out->str[out->len - 1] = '\n';
}

static void
append_plot(GString *out, const TuttiPlot *plot, const Columns *columns)
{
    for (guint i = 0; i < plot->layers->len; i++) {
        const TuttiLayer *layer = plot->layers->pdata[i];

        for (gsize j = 0; !layer->backdrop && j < layer->n_data; j++) {
            TuttiDatum datum;

            tutti_layer_read(layer, j, &datum);
            append_datum(out, plot, columns, &datum);
        }
    }
}

char *
tutti_chart_tabulate(const TuttiChart *self)
{
    GString *out = g_string_new(NULL);
    const TuttiPlot *headed = NULL;
    Columns columns = {0};

    for (guint i = 0; i < self->plots->len; i++)
        columns = find_columns(self->plots->pdata[i], columns);
    for (guint i = 0; i < self->plots->len; i++) {
        const TuttiPlot *plot = self->plots->pdata[i];

        if (headed == NULL || g_strcmp0(plot->x.axis.title, headed->x.axis.title) != 0 ||
            g_strcmp0(plot->y.axis.title, headed->y.axis.title) != 0) {
            append_header(out, plot, &columns);
            headed = plot;
        }
        append_plot(out, plot, &columns);
    }
    return g_string_free(out, FALSE);
}
