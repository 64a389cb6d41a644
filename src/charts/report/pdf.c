/* The report on A4 pages. */
#include "charts/document.h"
#include "charts/report/writer.h"
#include "charts/text.h"
#include "engine/base/format.h"

#define PAGE_WIDTH 794.0
#define PAGE_HEIGHT 1123.0
#define MARGIN 60.0
#define TEXT_WIDTH (PAGE_WIDTH - 2 * MARGIN)
#define LINE_HEIGHT 23
#define HEADING_HEIGHT 36.0
#define SCORES_WIDTH 504.0
#define NAME_WIDTH (TEXT_WIDTH - SCORES_WIDTH - 16)
#define MOST_ROOMY_COLUMNS 8
#define MOST_NAME_LINES 4
#define MOST_LINES 30
/* Charts are a little smaller than on screen, and their own margin hangs outside the text's. */
#define CHART_SCALE 0.85
#define LEAST_CHART_SCALE 0.55
#define LOWEST_CHART 300

typedef struct {
    TuttiWriter parent;
    TuttiDocument document;
    TuttiCanvas canvas;
    double y;
    guint page;
    gboolean in_summary;
    char *section; /* A heading that waits, so as to stay on one page with what follows. */
} Pdf;

static void
finish_page(Pdf *self)
{
    tutti_text_draw(
        &(TuttiText){tutti_format_count(++self->page).text, TUTTI_FONT_TICK, TUTTI_INK_MUTED},
        &self->canvas, PAGE_WIDTH / 2, PAGE_HEIGHT - MARGIN / 2, 0.5, 1);
    cairo_show_page(self->document.cr);
    self->y = MARGIN;
}

/* Turns the page where `height` does not fit, and says whether it did. */
static gboolean
make_room(Pdf *self, double height)
{
    gboolean full = self->y + height > PAGE_HEIGHT - MARGIN && self->y > MARGIN;

    if (full)
        finish_page(self);
    return full;
}

static void
write_paragraph(Pdf *self, const char *words, TuttiFont font, TuttiInk ink)
{
    TuttiText text = {words, font, ink, TEXT_WIDTH, MOST_LINES};

    make_room(self, tutti_text_place(&text, 0, 0, 0, 0).height);
    self->y += tutti_text_draw(&text, &self->canvas, MARGIN, self->y, 0, 0).height + 7;
}

static void
draw_divider(Pdf *self, TuttiInk ink)
{
    cairo_rectangle(self->document.cr, MARGIN, self->y, TEXT_WIDTH, 0.75);
    tutti_canvas_set_ink(&self->canvas, ink, 1);
    cairo_fill(self->document.cr);
}

/* Makes room for `height`, under the heading if one waits. */
static void
begin_block(Pdf *self, double height)
{
    g_autofree char *section = g_steal_pointer(&self->section);

    make_room(self, height + (section != NULL ? 60 : 0));
    if (section == NULL)
        return;
    self->y += self->y > MARGIN ? 20 : 0;
    write_paragraph(self, section, TUTTI_FONT_TITLE, TUTTI_INK_ACCENT);
    draw_divider(self, TUTTI_INK_FAINT);
    self->y += 8;
}

static void
add_text(TuttiWriter *writer, TuttiProse prose, const char *text)
{
    static const TuttiText styles[] = {
        [TUTTI_PROSE_TITLE] = {NULL, TUTTI_FONT_TITLE, TUTTI_INK_TEXT},
        [TUTTI_PROSE_HEADING] = {NULL, TUTTI_FONT_HEADING, TUTTI_INK_ACCENT},
        [TUTTI_PROSE_BODY] = {NULL, TUTTI_FONT_BODY, TUTTI_INK_TEXT},
        [TUTTI_PROSE_ASIDE] = {NULL, TUTTI_FONT_LABEL, TUTTI_INK_MUTED},
    };
    Pdf *self = (Pdf *)writer;

    if (prose == TUTTI_PROSE_SECTION) {
        g_free(self->section);
        self->section = g_strdup(text);
        return;
    }
    /* A section's sentence leads into a chart. */
    begin_block(self, self->section != NULL ? LOWEST_CHART : 2 * LINE_HEIGHT);
    self->y += prose == TUTTI_PROSE_HEADING ? 6 : 0;
    write_paragraph(self, text, styles[prose].font, styles[prose].ink);
    self->y -= prose == TUTTI_PROSE_HEADING ? 5 : 0;
}

static void
draw_score_cell(Pdf *self, const TuttiScoreTable *table, guint column, TuttiText text,
                double height)
{
    double width = SCORES_WIDTH / table->n_columns;

    text.max_width = width - 2;
    if (table->n_columns > MOST_ROOMY_COLUMNS && text.font == TUTTI_FONT_TICK)
        text.font = TUTTI_FONT_SMALL;
    text.max_lines = 2;
    tutti_text_draw(&text, &self->canvas,
                    PAGE_WIDTH - MARGIN - (table->n_columns - 1 - column) * width,
                    self->y + height / 2, 1, 0.5);
}

static void
write_score_headings(Pdf *self, const TuttiScoreTable *table)
{
    tutti_text_draw(&(TuttiText){table->name_title, TUTTI_FONT_TICK, TUTTI_INK_MUTED, NAME_WIDTH},
                    &self->canvas, MARGIN + 16, self->y + HEADING_HEIGHT / 2, 0, 0.5);
    for (guint column = 0; column < table->n_columns; column++)
        draw_score_cell(self, table, column,
                        (TuttiText){table->columns[column].title,
                                    column == 0 ? TUTTI_FONT_VALUE : TUTTI_FONT_TICK,
                                    TUTTI_INK_MUTED},
                        HEADING_HEIGHT);
    self->y += HEADING_HEIGHT;
    draw_divider(self, TUTTI_INK_FAINT);
}

static void
write_score_line(Pdf *self, const TuttiScoreTable *table, guint row)
{
    const TuttiEntry *entry = table->rows[row];
    g_autofree char *title =
        g_strconcat(tutti_entry_title(entry), tutti_score_table_mark(table, row), NULL);
    TuttiText name = {title, TUTTI_FONT_LABEL, TUTTI_INK_TEXT, NAME_WIDTH, MOST_NAME_LINES};
    double height = MAX(tutti_text_place(&name, 0, 0, 0, 0).height + 4, LINE_HEIGHT);
    double middle;

    if (make_room(self, height) || row == 0)
        write_score_headings(self, table);
    middle = self->y + height / 2;
    tutti_text_draw(&name, &self->canvas, MARGIN + 16, middle, 0, 0.5);
    tutti_canvas_dot(&self->canvas,
                     &(TuttiStyle){NULL, tutti_entry_ink(entry), tutti_entry_shape(entry)},
                     MARGIN + 5, middle, 4.2, 1);
    for (guint column = 0; column < table->n_columns; column++) {
        g_autofree char *text = tutti_score_table_dup_text(table, row, column);

        draw_score_cell(
            self, table, column,
            (TuttiText){text, column == 0 ? TUTTI_FONT_VALUE : TUTTI_FONT_TICK, TUTTI_INK_TEXT},
            height);
    }
    self->y += height;
    draw_divider(self, TUTTI_INK_GRID);
}

static void
add_scores(TuttiWriter *writer, const TuttiScoreTable *table)
{
    Pdf *self = (Pdf *)writer;

    begin_block(self, HEADING_HEIGHT + 3 * LINE_HEIGHT);
    for (guint row = 0; row < table->n_rows; row++)
        write_score_line(self, table, row);
    self->y += 12;
}

static void
add_chart(TuttiWriter *writer, TuttiChart *chart)
{
    Pdf *self = (Pdf *)writer;
    double height = fmin(tutti_chart_natural_height(chart, TUTTI_REPORT_CHART_WIDTH),
                         TUTTI_REPORT_TALLEST_CHART);
    double scale = CHART_SCALE, left = PAGE_HEIGHT - MARGIN - self->y - 1;
    cairo_t *cr = self->document.cr;

    /* The first page's chart shrinks a little rather than leave it. */
    if (self->in_summary && left >= LEAST_CHART_SCALE * height)
        scale = fmin(scale, left / height);
    begin_block(self, height * scale);
    cairo_save(cr);
    cairo_translate(cr, (PAGE_WIDTH - TUTTI_REPORT_CHART_WIDTH * CHART_SCALE) / 2, self->y);
    cairo_scale(cr, scale, scale);
    tutti_chart_draw(chart, cr, TUTTI_REPORT_CHART_WIDTH * CHART_SCALE / scale, height, FALSE);
    cairo_restore(cr);
    self->y += height * scale + 6;
}

static void
end_first_page(TuttiWriter *writer)
{
    Pdf *self = (Pdf *)writer;

    self->in_summary = FALSE;
    self->y = self->page == 0 ? PAGE_HEIGHT : self->y;
}

static gboolean
save(TuttiWriter *writer, const char *path, const TuttiRun *run, GError **error)
{
    Pdf *self = (Pdf *)writer;

    finish_page(self);
    return tutti_document_save(&self->document, path, run, error);
}

static void
free_writer(TuttiWriter *writer)
{
    g_autofree Pdf *self = (Pdf *)writer;

    tutti_canvas_clear(&self->canvas);
    tutti_document_clear(&self->document);
    g_free(self->section);
}

TuttiWriter *
tutti_pdf_writer_new(const char *title)
{
    Pdf *self = g_new(Pdf, 1);

    *self = (Pdf){{add_text, add_scores, add_chart, end_first_page, save, free_writer},
                  .y = MARGIN,
                  .in_summary = TRUE};
    tutti_document_init_pdf(&self->document, title, PAGE_WIDTH, PAGE_HEIGHT);
    tutti_canvas_init(&self->canvas, self->document.cr, FALSE);
    return &self->parent;
}
