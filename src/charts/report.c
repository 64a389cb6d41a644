/* All panels as one PDF of A4 pages: findings, the score table, the charts, and the notes. */
#include "charts/document.h"
#include "charts/model.h"
#include "present/findings.h"
#include "present/notes.h"
#include "present/scope.h"
#include "present/score-table.h"

#include <glib/gi18n-lib.h>

#define PAGE_WIDTH 794.0
#define PAGE_HEIGHT 1123.0
#define MARGIN 60.0
#define TEXT_WIDTH (PAGE_WIDTH - 2 * MARGIN)
#define LINE_HEIGHT 23
#define HEADING_HEIGHT 36.0
#define SCORES_WIDTH 504.0
#define NAME_WIDTH (TEXT_WIDTH - SCORES_WIDTH - 16)
#define MOST_LINES 30
/* Charts are a little smaller than on screen, and their own margin hangs outside the text's. */
#define CHART_SCALE 0.85
#define CHART_WIDTH (TEXT_WIDTH / CHART_SCALE + 40)
#define TALLEST_CHART 1000

typedef struct {
    TuttiAnalysis *analysis;
    TuttiCanvas *canvas;
    double y;
    guint page;
} Report;

static void
finish_page(Report *self)
{
    tutti_text_draw(
        &(TuttiText){tutti_format_count(++self->page).text, TUTTI_FONT_TICK, TUTTI_INK_MUTED},
        self->canvas, PAGE_WIDTH / 2, PAGE_HEIGHT - MARGIN / 2, 0.5, 1);
    cairo_show_page(self->canvas->cr);
    self->y = MARGIN;
}

/* Turns the page where `height` does not fit, and says whether it did. */
static gboolean
make_room(Report *self, double height)
{
    gboolean full = self->y + height > PAGE_HEIGHT - MARGIN && self->y > MARGIN;

    if (full)
        finish_page(self);
    return full;
}

static void
write_paragraph(Report *self, const char *words, TuttiFont font, TuttiInk ink)
{
    TuttiText text = {words, font, ink, TEXT_WIDTH, MOST_LINES};

    if (words == NULL)
        return;
    make_room(self, tutti_text_place(&text, 0, 0, 0, 0).height);
    self->y += tutti_text_draw(&text, self->canvas, MARGIN, self->y, 0, 0).height + 7;
}

static void
write_finding(Report *self, char *finding)
{
    write_paragraph(self, finding, TUTTI_FONT_BODY, TUTTI_INK_TEXT);
    g_free(finding);
}

static void
draw_divider(Report *self, TuttiInk ink)
{
    cairo_rectangle(self->canvas->cr, MARGIN, self->y, TEXT_WIDTH, 0.75);
    tutti_canvas_set_ink(self->canvas, ink, 1);
    cairo_fill(self->canvas->cr);
}

/* It stays on one page with the `following` height. */
static void
write_heading(Report *self, const char *heading, double following)
{
    if (!make_room(self, 60 + following))
        self->y += 20;
    write_paragraph(self, heading, TUTTI_FONT_TITLE, TUTTI_INK_ACCENT);
    draw_divider(self, TUTTI_INK_FAINT);
    self->y += 8;
}

static void
draw_score_cell(Report *self, const TuttiScoreTable *table, guint column, TuttiText text,
                double height)
{
    double width = SCORES_WIDTH / table->n_columns;

    text.max_width = width - 4;
    text.max_lines = 2;
    tutti_text_draw(&text, self->canvas,
                    PAGE_WIDTH - MARGIN - (table->n_columns - 1 - column) * width,
                    self->y + height / 2, 1, 0.5);
}

static void
write_score_headings(Report *self, const TuttiScoreTable *table)
{
    tutti_text_draw(&(TuttiText){table->name_title, TUTTI_FONT_TICK, TUTTI_INK_MUTED, NAME_WIDTH},
                    self->canvas, MARGIN + 16, self->y + HEADING_HEIGHT / 2, 0, 0.5);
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
write_score_line(Report *self, const TuttiScoreTable *table, guint row)
{
    const TuttiEntry *entry = table->comparison->entries->pdata[row];
    double middle = self->y + LINE_HEIGHT / 2.0;
    double name_width = tutti_text_draw(&(TuttiText){tutti_entry_title(entry), TUTTI_FONT_LABEL,
                                                     TUTTI_INK_TEXT, NAME_WIDTH - 16},
                                        self->canvas, MARGIN + 16, middle, 0, 0.5)
                            .width;

    tutti_text_draw(
        &(TuttiText){tutti_score_table_mark(table, row), TUTTI_FONT_LABEL, TUTTI_INK_TEXT},
        self->canvas, MARGIN + 16 + name_width, middle, 0, 0.5);
    tutti_canvas_dot(self->canvas, &(TuttiStyle){.ink = tutti_entry_ink(entry)}, MARGIN + 5, middle,
                     4.2, 1);
    for (guint column = 0; column < table->n_columns; column++) {
        g_autofree char *text = tutti_score_table_dup_text(table, row, column);

        draw_score_cell(
            self, table, column,
            (TuttiText){text, column == 0 ? TUTTI_FONT_VALUE : TUTTI_FONT_TICK, TUTTI_INK_TEXT},
            LINE_HEIGHT);
    }
    self->y += LINE_HEIGHT;
    draw_divider(self, TUTTI_INK_GRID);
}

static void
write_summary(Report *self, const char *title)
{
    TuttiComparison *comparison = self->analysis->comparison;
    g_autoptr(TuttiScoreTable) table = tutti_score_table_new(comparison, TUTTI_SCORES_PRINTED);

    write_paragraph(self, title, TUTTI_FONT_TITLE, TUTTI_INK_TEXT);
    write_finding(self, tutti_finding_data(comparison));
    if (comparison->singles->len > 0) {
        write_finding(self, tutti_finding_baseline(comparison, NULL));
        write_finding(self, tutti_finding_scope_and_leak(self->analysis));
        write_finding(self, tutti_finding_worked_r2(comparison, NULL));
        write_finding(self, tutti_finding_hard_and_soft(comparison));
        write_finding(self, tutti_finding_voting(comparison));
    }
    if (comparison->baseline == NULL)
        return;
    write_heading(self, _("Scores"), 3 * LINE_HEIGHT);
    for (guint row = 0; row < table->n_rows; row++) {
        if (make_room(self, LINE_HEIGHT) || row == 0)
            write_score_headings(self, table);
        write_score_line(self, table, row);
    }
}

static const char *
get_panel_title(const char *panel)
{
    static const char *const titles[][2] = {
        {"data", N_("Data")},       {"baseline", N_("Baseline")}, {"voting", N_("Voting")},
        {"bagging", N_("Bagging")}, {"boosting", N_("Boosting")},
    };

    for (guint i = 0; i < G_N_ELEMENTS(titles); i++)
        if (g_str_equal(panel, titles[i][0]))
            return _(titles[i][1]);
    return panel;
}

/* `heading` may be NULL. */
static void
place_chart(Report *self, TuttiChart *chart, const char *heading)
{
    double height = fmin(tutti_chart_natural_height(chart, CHART_WIDTH), TALLEST_CHART);
    cairo_t *cr = self->canvas->cr;

    if (heading != NULL)
        write_heading(self, heading, height * CHART_SCALE);
    make_room(self, height * CHART_SCALE);
    cairo_save(cr);
    cairo_translate(cr, (PAGE_WIDTH - CHART_WIDTH * CHART_SCALE) / 2, self->y);
    cairo_scale(cr, CHART_SCALE, CHART_SCALE);
    tutti_chart_draw(chart, cr, CHART_WIDTH, height, FALSE);
    cairo_restore(cr);
    self->y += height * CHART_SCALE + 6;
}

static gboolean
write_charts(Report *self, const TuttiView *view, const TuttiRun *run, GError **error)
{
    const TuttiChartKind *const *kinds = tutti_chart_kinds();
    guint n_kinds = g_strv_length((char **)kinds);
    const char *panel = NULL;

    for (guint i = 0; i < n_kinds; i++) {
        TuttiRun part = tutti_run_part(run, (double)i / n_kinds, (i + 1.0) / n_kinds, NULL);
        g_autoptr(TuttiChart) chart = NULL;

        if (!tutti_chart_kind_measure(kinds[i], self->analysis, view, &part, error))
            return FALSE;
        if (kinds[i]->why_not(self->analysis, view) != NULL)
            continue;
        chart = tutti_chart_new(kinds[i], self->analysis, view, &part, error);
        if (chart == NULL)
            return FALSE;
        tutti_chart_avoid_repeating(chart, "");
        place_chart(self, chart,
                    g_strcmp0(panel, kinds[i]->panel) != 0 ? get_panel_title(kinds[i]->panel)
                                                           : NULL);
        panel = kinds[i]->panel;
        tutti_run_report(&part, 1);
    }
    return tutti_run_check(run, error);
}

static gboolean
write_report(TuttiAnalysis *analysis, const TuttiView *view, const char *title, cairo_t *cr,
             const TuttiRun *run, GError **error)
{
    g_auto(TuttiCanvas) canvas;
    Report report = {analysis, &canvas, MARGIN};

    tutti_canvas_init(&canvas, cr, FALSE);
    write_summary(&report, title);
    if (!write_charts(&report, view, run, error))
        return FALSE;
    if (analysis->notes->len > 0)
        write_heading(&report, _("Notes"), 2 * LINE_HEIGHT);
    for (guint i = 0; i < analysis->notes->len; i++) {
        g_autofree char *note = tutti_note_dup_text(analysis->notes->pdata[i]);

        write_paragraph(&report, note, TUTTI_FONT_LABEL, TUTTI_INK_MUTED);
    }
    finish_page(&report);
    return TRUE;
}

gboolean
tutti_report_export(TuttiAnalysis *analysis, const TuttiView *view, const char *path,
                    const TuttiRun *run, GError **error)
{
    g_autofree char *title = g_strdup_printf(_("Report on %s"), analysis->join->table->name);
    g_auto(TuttiDocument) document;

    tutti_document_init_pdf(&document, title, PAGE_WIDTH, PAGE_HEIGHT);
    return write_report(analysis, view, title, document.cr, run, error) &&
           tutti_document_save(&document, path, run, error);
}
