/* The report as one file that loads nothing and runs nothing. Charts are SVG pictures inside it. */
#include "charts/document.h"
#include "charts/report/writer.h"
#include "charts/theme.h"
#include "engine/base/file.h"

#include <glib/gi18n-lib.h>

#define STYLE                                                                                      \
    "body{font:16px/1.5 system-ui,sans-serif;color:#222;background:#fff;max-width:52em;"           \
    "margin:2em auto;padding:0 1em;overflow-wrap:anywhere;word-break:keep-all}"                    \
    "h2{color:#1c5fb0;border-bottom:1px solid #ccc;margin-top:2em}h3{margin:1.2em 0 0}"            \
    "p{margin:.4em 0}.aside{color:#5e5c64;font-size:.9em}img{width:100%;margin:1em 0}"             \
    "table{border-collapse:collapse;width:100%;font-variant-numeric:tabular-nums;"                 \
    "overflow-wrap:normal}td,th{padding:.3em .5em;border-bottom:1px solid #e4e4e4;"                \
    "text-align:right}th:first-child{text-align:left}tbody th{font-weight:normal}"                 \
    "thead{color:#5e5c64;font-size:.85em}@media print{h2:first-of-type{break-before:page}}"

typedef struct {
    TuttiWriter parent;
    GString *page;
    GError *failure; /* Of the first chart that could not be drawn. */
} Html;

/* The only way by which text enters the page: every argument is escaped. */
static G_GNUC_PRINTF(2, 3) void append(Html *self, const char *format, ...)
{
    g_autofree char *markup = NULL;
    va_list arguments;

    va_start(arguments, format);
    markup = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(self->page, markup);
}

static void
add_text(TuttiWriter *writer, TuttiProse prose, const char *text)
{
    static const char *const tags[] = {"h1", "h2", "h3", "p", "p"};

    append((Html *)writer,
           prose == TUTTI_PROSE_ASIDE ? "<%s class=\"aside\">%s</%s>\n" : "<%s>%s</%s>\n",
           tags[prose], text, tags[prose]);
}

static void
add_scores(TuttiWriter *writer, const TuttiScoreTable *table)
{
    Html *self = (Html *)writer;

    append(self, "<table>\n<thead><tr><th>%s</th>", table->name_title);
    for (guint column = 0; column < table->n_columns; column++)
        append(self, "<th title=\"%s\">%s</th>", table->columns[column].help,
               table->columns[column].title);
    append(self, "</tr></thead>\n<tbody>\n");
    for (guint row = 0; row < table->n_rows; row++) {
        const TuttiEntry *entry = table->rows[row];
        TuttiColor color = tutti_ink_color(tutti_entry_ink(entry), FALSE);

        append(self, "<tr><th><span style=\"color:#%06x\">●</span> %s%s</th>",
               tutti_color_pack(color, 1) & 0xffffff, tutti_entry_title(entry),
               tutti_score_table_mark(table, row));
        for (guint column = 0; column < table->n_columns; column++) {
            g_autofree char *text = tutti_score_table_dup_text(table, row, column);

            append(self,
                   tutti_score_table_is_best(table, row, column) ? "<td><b>%s</b></td>"
                                                                 : "<td>%s</td>",
                   text);
        }
        append(self, "</tr>\n");
    }
    append(self, "</tbody>\n</table>\n");
}

static void
add_chart(TuttiWriter *writer, TuttiChart *chart)
{
    Html *self = (Html *)writer;
    double height = fmin(tutti_chart_natural_height(chart, TUTTI_REPORT_CHART_WIDTH),
                         TUTTI_REPORT_TALLEST_CHART);
    g_autofree char *description = tutti_chart_describe(chart), *picture = NULL;
    g_auto(TuttiDocument) document;

    tutti_document_init_svg(&document, TUTTI_REPORT_CHART_WIDTH, height, 1);
    tutti_chart_draw(chart, document.cr, TUTTI_REPORT_CHART_WIDTH, height, FALSE);
    if (self->failure != NULL || !tutti_document_finish(&document, &self->failure))
        return;
    picture = g_base64_encode((const guchar *)document.bytes->str, document.bytes->len);
    append(self, "<img alt=\"%s\" src=\"data:image/svg+xml;base64,%s\">\n", description, picture);
}

static void
end_first_page(TuttiWriter *writer)
{
}

static gboolean
save(TuttiWriter *writer, const char *path, const TuttiRun *run, GError **error)
{
    Html *self = (Html *)writer;

    if (self->failure != NULL) {
        g_propagate_error(error, g_steal_pointer(&self->failure));
        return FALSE;
    }
    append(self, "</body>\n</html>\n");
    return tutti_file_replace(path, self->page->str, self->page->len, run, error);
}

static void
free_writer(TuttiWriter *writer)
{
    g_autofree Html *self = (Html *)writer;

    g_string_free(self->page, TRUE);
    g_clear_error(&self->failure);
}

TuttiWriter *
tutti_html_writer_new(const char *title)
{
    Html *self = g_new(Html, 1);

    *self = (Html){{add_text, add_scores, add_chart, end_first_page, save, free_writer},
                   g_string_new(NULL)};
    append(self,
           "<!DOCTYPE html>\n<html lang=\"%s\">\n<head>\n<meta charset=\"utf-8\">\n"
           "<meta http-equiv=\"Content-Security-Policy\" "
           "content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\">\n"
           "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
           "<title>%s</title>\n<style>%s</style>\n</head>\n<body>\n",
           /* Translators: the code of your language, for browsers and screen readers. */
           C_("language", "en"), title, STYLE);
    return &self->parent;
}
