#include "charts/layers/table.h"

#include "charts/model.h"

#include <glib/gi18n-lib.h>

#define PADDING 6
#define WORKING_GAP 4
#define LEAST_PITCH 10
#define SMALL_PITCH 15
#define USUAL_PITCH 26
#define TWO_LINE_PITCH 26

typedef struct {
    TuttiLayer layer;
    const char *const *columns;
    const TuttiTextCell *cells;
    guint n_rows, n_columns, n_totals;
    gsize *filled;     /* The cells that are not blank, which are the layer's data. */
    const char **tips; /* For each of those. */
    gboolean *cramped; /* For each column, whether its figures are set small. */
} Table;

/* The columns' names are row −1. */
static TuttiBox
get_box(const Table *self, int row, guint column)
{
    const TuttiPlot *plot = self->layer.plot;

    return (TuttiBox){tutti_scale_place(&plot->x, column - 0.5),
                      tutti_scale_place(&plot->y, row + 0.5), plot->x.factor, plot->y.factor};
}

static TuttiText
get_text(const Table *self, gsize index)
{
    const TuttiTextCell *cell = &self->cells[index];
    const TuttiPlot *plot = self->layer.plot;
    TuttiText text = {cell->text, cell->marked ? TUTTI_FONT_HEADING : TUTTI_FONT_BODY,
                      cell->faint ? TUTTI_INK_MUTED : TUTTI_INK_TEXT};

    if (plot->y.factor < SMALL_PITCH || self->cramped[index % self->n_columns])
        text.font = TUTTI_FONT_SMALL;
    text.max_width = fmax(plot->x.factor - PADDING, 1);
    return text;
}

/* A column's figures are all of one size. */
static void
find_cramped(const Table *self)
{
    memset(self->cramped, 0, self->n_columns * sizeof *self->cramped);
    for (gsize i = 0; i < self->layer.n_data; i++) {
        TuttiText text = get_text(self, self->filled[i]);

        if (tutti_text_width(&text) > self->layer.plot->x.factor - 2 * PADDING)
            self->cramped[self->filled[i] % self->n_columns] = TRUE;
    }
}

typedef enum {
    WORKING_BESIDE,
    WORKING_ABOVE,
    WORKING_NOWHERE,
} WorkingPlace;

static const char equals[] = " =";

static TuttiText
get_working(const Table *self, gsize index, WorkingPlace place)
{
    return (TuttiText){self->cells[index].working,
                       place == WORKING_ABOVE ? TUTTI_FONT_SMALL : TUTTI_FONT_TICK,
                       TUTTI_INK_MUTED};
}

/* The workings are written in every cell or in none. */
static gboolean
has_room_for_workings(const Table *self, WorkingPlace place)
{
    const TuttiPlot *plot = self->layer.plot;
    double sign = tutti_text_width(&(TuttiText){equals, TUTTI_FONT_TICK});

    for (gsize i = 0; i < self->layer.n_data; i++) {
        TuttiText text = get_text(self, self->filled[i]);
        TuttiText working = get_working(self, self->filled[i], place);
        double beside = place == WORKING_BESIDE
                            ? sign + WORKING_GAP + tutti_text_width(&text) + 2 * PADDING
                            : WORKING_GAP;

        if (working.string != NULL && tutti_text_width(&working) + beside > plot->x.factor)
            return FALSE;
    }
    return plot->y.factor >= (place == WORKING_ABOVE ? TWO_LINE_PITCH : SMALL_PITCH);
}

static void
draw_cell(const Table *self, TuttiCanvas *canvas, gsize index, WorkingPlace place)
{
    TuttiBox box = get_box(self, (int)(index / self->n_columns), index % self->n_columns);
    TuttiText text = get_text(self, index), working = get_working(self, index, place);
    double middle = box.y + box.height / 2, right = box.x + box.width - PADDING, left;

    if (self->cells[index].marked) {
        tutti_canvas_trace_rounded(
            canvas, &(TuttiBox){box.x + 1, box.y + 2, box.width - 1, box.height - 3}, 4);
        tutti_canvas_set_ink(canvas, TUTTI_INK_GRID, 1);
        cairo_fill(canvas->cr);
    }
    if (working.string != NULL && place == WORKING_ABOVE) {
        tutti_text_draw(&working, canvas, right, middle - 2, 1, 1);
        middle += tutti_font_height(working.font) / 2;
    }
    left = tutti_text_draw(&text, canvas, right, middle, 1, 0.5).x;
    if (working.string != NULL && place == WORKING_BESIDE) {
        g_autofree char *equation = g_strconcat(working.string, equals, NULL);

        working.string = equation;
        tutti_text_draw(&working, canvas, left - WORKING_GAP, middle, 1, 0.5);
    }
}

static void
draw_line_above(const Table *self, TuttiCanvas *canvas, guint row, TuttiInk ink)
{
    const TuttiBox *frame = &self->layer.plot->frame;

    cairo_rectangle(canvas->cr, frame->x, floor(get_box(self, (int)row, 0).y), frame->width, 1);
    tutti_canvas_set_ink(canvas, ink, 1);
    cairo_fill(canvas->cr);
}

/* All are bold or none, since one bold name would look chosen. */
static TuttiFont
choose_name_font(const Table *self)
{
    for (guint column = 0; column < self->n_columns; column++) {
        TuttiText name = {self->columns[column], TUTTI_FONT_HEADING};

        if (tutti_text_width(&name) > self->layer.plot->x.factor - 2 * PADDING)
            return TUTTI_FONT_TICK;
    }
    return TUTTI_FONT_HEADING;
}

static void
draw(TuttiLayer *layer, TuttiCanvas *canvas)
{
    const Table *self = (Table *)layer;
    TuttiFont font = choose_name_font(self);
    WorkingPlace place = WORKING_BESIDE;

    find_cramped(self);
    while (place < WORKING_NOWHERE && !has_room_for_workings(self, place))
        place++;
    for (guint column = 0; column < self->n_columns; column++) {
        TuttiBox box = get_box(self, -1, column);
        TuttiText name = {self->columns[column], font, TUTTI_INK_TEXT,
                          fmax(box.width - PADDING, 1)};

        tutti_text_fit(&name, box.height);
        tutti_text_draw(&name, canvas, box.x + box.width - PADDING, box.y + box.height / 2, 1, 0.5);
    }
    draw_line_above(self, canvas, 0, TUTTI_INK_FAINT);
    if (self->n_totals > 0)
        draw_line_above(self, canvas, self->n_rows - self->n_totals, TUTTI_INK_MUTED);
    for (gsize i = 0; layer->plot->y.factor >= LEAST_PITCH && i < layer->n_data; i++)
        draw_cell(self, canvas, self->filled[i], place);
}

static void
read_datum(const TuttiLayer *layer, gsize index, TuttiDatum *datum)
{
    const Table *self = (Table *)layer;
    const TuttiTextCell *cell = &self->cells[self->filled[index]];
    guint row = self->filled[index] / self->n_columns;
    guint column = self->filled[index] % self->n_columns;

    datum->label = self->columns[column];
    datum->x = column;
    datum->y = row + 1;
    datum->area = get_box(self, (int)row, column);
    datum->value = cell->value;
    datum->value_title = _("Value");
    datum->tip = self->tips[index];
}

TuttiPlot *
tutti_chart_add_table(TuttiChart *self, const char *title, const TuttiTextTable *table)
{
    static const TuttiLayerClass class = {draw, .read = read_datum};
    guint n_rows = g_strv_length((char **)table->rows);
    guint n_columns = g_strv_length((char **)table->columns);
    gsize n_cells = (gsize)n_rows * n_columns;
    g_autofree const char **rows = g_new0(const char *, n_rows + 2);
    g_autofree const char **blanks = g_new0(const char *, n_columns + 1);
    const TuttiTextCell *cells = tutti_chart_copy(self, table->cells, n_cells, sizeof *cells);
    TuttiPlot *plot;
    Table *layer;

    /* An axis would name the columns at the bottom, so the layer names them, in a row of its own.
     */
    rows[0] = "";
    memcpy(rows + 1, table->rows, n_rows * sizeof *rows);
    for (guint i = 0; i < n_columns; i++)
        blanks[i] = "";
    plot = tutti_chart_add_plot(self, title, &(TuttiAxis){.categories = blanks},
                                &(TuttiAxis){.categories = rows});
    layer = tutti_plot_add_layer(plot, &class, sizeof *layer, &(TuttiStyle){NULL}, 0);
    *layer = (Table){layer->layer,
                     tutti_chart_copy_texts(self, table->columns),
                     cells,
                     n_rows,
                     n_columns,
                     table->n_totals,
                     tutti_chart_alloc(self, n_cells, sizeof(gsize)),
                     tutti_chart_alloc(self, n_cells, sizeof(char *)),
                     tutti_chart_alloc(self, n_columns, sizeof(gboolean))};
    for (gsize i = 0; i < n_cells; i++) {
        if (cells[i].text == NULL)
            continue;
        layer->tips[layer->layer.n_data] = tutti_chart_print(
            self, "%s · %s\n%s%s%s", table->rows[i / n_columns], table->columns[i % n_columns],
            cells[i].working ?: "", cells[i].working != NULL ? " = " : "", cells[i].text);
        layer->filled[layer->layer.n_data++] = i;
    }
    tutti_chart_set_plot_height(self, (n_rows + 1) * USUAL_PITCH);
    return plot;
}
