#include "engine/table/reader/layout.h"

#include "engine/base/error.h"
#include "engine/base/format.h"
#include "engine/base/note.h"
#include "engine/table/reader/cell.h"

#include <glib/gi18n-lib.h>
#include <math.h>

TuttiCellKind
tutti_cell_kind(const char *text)
{
    TuttiDateReadings readings;
    TuttiAmount amount;

    if (tutti_cell_is_no_number(text))
        return TUTTI_CELL_MISSING;
    if (tutti_amount_parse(text, &amount))
        return amount.unit_kind == TUTTI_UNIT_OTHER ? TUTTI_CELL_MEASURE : TUTTI_CELL_NUMBER;
    return tutti_date_parse(text, &readings) ? TUTTI_CELL_DATE : TUTTI_CELL_WORD;
}

gboolean
tutti_read_source_fail_empty(const TuttiReadSource *self, GError **error)
{
    return tutti_fail(error, TUTTI_ERROR_INPUT, _("“%s” has no rows of data."), self->name);
}

/* Judges by the later half of the sample, which is clear of titles and names. */
static void
profile(TuttiRecordSample *self)
{
    g_autoptr(GPtrArray) rows = g_ptr_array_new();
    guint n_alike, first;

    self->width = tutti_records_usual_width(self->records, &n_alike);
    self->kinds = g_new0(TuttiCellKind, self->width);
    for (guint i = 0; i < self->records->len; i++) {
        TuttiRecord *record = self->records->pdata[i];

        if (record->n_filled > 0 && record->n_cells >= self->width)
            g_ptr_array_add(rows, record);
    }
    first = rows->len / 2 - (rows->len > 3 && rows->len < 20);
    for (guint i = first; i < rows->len; i++)
        self->n_filled = MAX(self->n_filled, ((TuttiRecord *)rows->pdata[i])->n_filled);
    for (guint column = 0; column < self->width; column++) {
        guint counts[TUTTI_N_CELL_KINDS] = {0};
        TuttiCellKind best = TUTTI_CELL_WORD;

        for (guint i = first; i < rows->len; i++)
            counts[tutti_cell_kind(tutti_record_cell(rows->pdata[i], column))]++;
        for (TuttiCellKind kind = TUTTI_CELL_NUMBER; kind < TUTTI_N_CELL_KINDS; kind++)
            if (counts[kind] > 0 && counts[kind] >= counts[best])
                best = kind;
        self->kinds[column] = best;
        self->n_typed += best != TUTTI_CELL_WORD;
    }
}

static char
guess_decimal_mark(const TuttiLayout *self)
{
    const GPtrArray *records = self->sample.records;
    int lead_of_commas = 0;

    for (guint i = self->first_row; i < records->len; i++) {
        for (char **cell = ((TuttiRecord *)records->pdata[i])->cells; *cell != NULL; cell++) {
            TuttiAmount amount;

            if (strpbrk(*cell, ".,") != NULL && tutti_amount_parse(*cell, &amount))
                lead_of_commas += (isnan(amount.with_point) != 0) - (isnan(amount.with_comma) != 0);
        }
    }
    return lead_of_commas > 0 ? ',' : '.';
}

static gboolean
check_options(const TuttiReadOptions *options, GError **error)
{
    char separator = options->separator, mark = options->decimal_mark;

    if (separator != '\0' && separator != '\t' && separator != ' ' &&
        (!g_ascii_ispunct(separator) || strchr("\".+-", separator) != NULL))
        return tutti_fail(error, TUTTI_ERROR_USAGE,
                          _("The separator must be a tab, a space or a mark such as “,” or “;”."));
    if (mark != '\0' && mark != '.' && mark != ',')
        return tutti_fail(error, TUTTI_ERROR_USAGE, _("The decimal mark must be “.” or “,”."));
    return TRUE;
}

/* Returns where the text goes on after any “sep=;” line, which Excel reads and writes. */
static const char *
take_separator_line(const TuttiReadSource *source, char *separator)
{
    const char *at = source->start + (source->end > source->start && *source->start == '"');

    if (source->end - at < 5 || g_ascii_strncasecmp(at, "sep=", 4) != 0 ||
        strchr(",;|\t:^~", at[4]) == NULL)
        return source->start;
    *separator = at[4];
    return tutti_skip_line_end(tutti_find_line_end(at, source->end), source->end);
}

static const char *
skip_lines(const TuttiReadSource *source, gsize n_lines)
{
    const char *at = source->start;

    for (gsize i = 0; i < n_lines && at < source->end; i++)
        at = tutti_skip_line_end(tutti_find_line_end(at, source->end), source->end);
    return at;
}

static const char *
skip_blank_lines(const char *at, const char *end)
{
    while (at < end && tutti_is_line_end(*at))
        at++;
    return at;
}

/* A Markdown fence, or a remark such as “# Source: census”. NumPy's “# x,y” is a header. */
static gboolean
is_remark(const char *start, const char *end)
{
    return end - start >= 3 && (memcmp(start, "```", 3) == 0 ||
                                (*start == '#' && (start[1] == ' ' || start[1] == '#') &&
                                 memmem(start, end - start, ": ", 2) != NULL));
}

static const char *
skip_remarks(const char *at, const char *end)
{
    for (const char *stop; is_remark(at, stop = tutti_find_line_end(at, end));)
        at = skip_blank_lines(stop, end);
    return at;
}

/* R writes no name above its row names. They all differ, and every row has the extra cell. */
static gboolean
has_row_names(const TuttiLayout *self)
{
    const GPtrArray *records = self->sample.records;
    guint width = self->header->n_cells + 1;
    gboolean uses_last = FALSE;

    if (self->sample.width != width)
        return FALSE;
    for (guint i = self->first_row; i < records->len; i++) {
        const TuttiRecord *row = records->pdata[i];

        if (row->n_filled > 1 && (row->n_cells != width || tutti_cell_recurs(records, row, 0)))
            return FALSE;
        uses_last |= *tutti_record_cell(row, width - 1) != '\0';
    }
    return uses_last;
}

static void
count_columns(TuttiLayout *self, gboolean header_is_chosen)
{
    const GPtrArray *records = self->sample.records;

    self->has_row_names = self->header != NULL && has_row_names(self);
    self->n_columns =
        self->header != NULL ? self->header->n_cells + self->has_row_names : self->sample.width;
    /* Whoever chose the header wants every cell kept, named or not. */
    for (guint i = self->first_row; i < records->len && header_is_chosen; i++)
        self->n_columns = MAX(self->n_columns, ((TuttiRecord *)records->pdata[i])->n_cells);
    self->n_columns = MAX(self->n_columns, 1);
}

static void
note_layout(TuttiLayout *self, const TuttiReadSource *source, int header)
{
    const char *first = header >= 0 ? self->header->start : self->body_start;
    TuttiSkipped above, below = {0};

    /* NumPy's header starts after a mark, which is no line of its own. */
    while (first > self->top && !tutti_is_line_end(first[-1]))
        first--;
    above = tutti_skip_records(source, self->syntax, self->top, first, self->kept);
    if (header >= 0)
        below = tutti_skip_records(source, self->syntax, self->header->next, self->body_start,
                                   self->kept);
    if (above.count > 0 && source->options->header_line <= 0)
        tutti_note(source->notes, "title-skipped", tutti_arg_count(above.count), NULL);
    if (below.count > 0)
        tutti_note(source->notes, "units-skipped-from", tutti_arg_count(below.count),
                   tutti_arg_count(below.first_line), NULL);
    if (source->options->header_line == 0 && header < 0)
        tutti_note(source->notes, "no-header", NULL);
    if (source->options->header_line == 0 && header >= 0 &&
        tutti_record_sample_match_kinds(&self->sample, self->header).n_fitting > 0)
        tutti_note(source->notes, "numbers-as-header",
                   tutti_arg_count(tutti_read_source_line(source, self->header->start)), NULL);
    if (self->has_row_names)
        tutti_note(source->notes, "header-short", NULL);
}

/* Each file of a folder either repeats the header exactly or has none. */
static gboolean
check_parts(const TuttiLayout *self, const TuttiReadSource *source, GError **error)
{
    const char *start = source->start;
    gboolean repeats = self->sample.n_typed == 0 && source->part_sizes->len > 1;

    for (guint i = 1; i < source->part_sizes->len && self->header != NULL; i++) {
        g_autoptr(GPtrArray) records = NULL;
        const TuttiRecord *first;
        TuttiKindMatch fit;

        start += g_array_index(source->part_sizes, gsize, i - 1);
        records = tutti_records_read(source, self->syntax, start, 1, NULL);
        first = records->len > 0 ? records->pdata[0] : self->header;
        fit = tutti_record_sample_match_kinds(&self->sample, first);
        if (!g_strv_equal((const char *const *)first->cells,
                          (const char *const *)self->header->cells) &&
            (fit.n_alien > fit.n_fitting ||
             (repeats && g_strv_contains((const char *const *)first->cells,
                                         tutti_record_cell(self->header, 0)))))
            return tutti_fail(error, TUTTI_ERROR_INPUT,
                              _("Part file %1$s of “%2$s” has other columns than the first, or "
                                "has them in another order."),
                              tutti_format_count(i + 1).text, source->name);
    }
    return TRUE;
}

static gboolean
read_sample(TuttiLayout *self, const TuttiReadSource *source, GError **error)
{
    const TuttiReadOptions *options = source->options;
    char separator = '\0';
    const char *start = self->top = take_separator_line(source, &separator);
    g_autoptr(GError) fault = NULL;

    start = options->header_line > 0 ? skip_lines(source, options->header_line - 1) : start;
    start = skip_blank_lines(start, source->end);
    if (options->header_line <= 0)
        start = skip_remarks(start, source->end);
    if (options->separator != '\0')
        separator = options->separator;
    else if (separator == '\0')
        separator = tutti_guess_separator(source, start);
    self->syntax = tutti_read_source_syntax(source, separator);
    /* NumPy writes its header as “# x y”. */
    if (separator == ' ' && source->end - start > 2 && memcmp(start, "# ", 2) == 0)
        start += 2;
    self->sample.records =
        tutti_records_read(source, self->syntax, start, TUTTI_SAMPLE_RECORDS, &fault);
    if (fault != NULL && (!source->partial || self->sample.records->len < 2)) {
        g_propagate_error(error, g_steal_pointer(&fault));
        return FALSE;
    }
    if (self->sample.records->len == 0)
        return tutti_read_source_fail_empty(source, error);
    profile(&self->sample);
    return TRUE;
}

gboolean
tutti_layout_find(TuttiLayout *self, const TuttiReadSource *source, GError **error)
{
    int header_line = source->options->header_line, header;
    const GPtrArray *records;

    if (!check_options(source->options, error) || !read_sample(self, source, error))
        return FALSE;
    records = self->sample.records;
    header = header_line == 0  ? tutti_record_sample_find_header(&self->sample)
             : header_line > 0 ? 0
                               : -1;
    self->header = header >= 0 ? records->pdata[header] : NULL;
    self->first_row = header_line < 0 || source->is_bare
                          ? (guint)(header + 1)
                          : tutti_record_sample_find_first_row(&self->sample, header);
    self->body_start = self->first_row > 0
                           ? ((const TuttiRecord *)records->pdata[self->first_row - 1])->next
                           : ((const TuttiRecord *)records->pdata[0])->start;
    self->decimal_mark = source->twin_columns != NULL ? '.' : source->options->decimal_mark;
    if (self->decimal_mark == '\0')
        self->decimal_mark = guess_decimal_mark(self);
    count_columns(self, header_line != 0);
    self->kept = g_array_new(FALSE, FALSE, sizeof(TuttiKeptRecord));
    note_layout(self, source, header);
    return check_parts(self, source, error);
}

void
tutti_layout_clear(TuttiLayout *self)
{
    g_clear_pointer(&self->sample.records, g_ptr_array_unref);
    g_free(self->sample.kinds);
    g_clear_pointer(&self->kept, g_array_unref);
}
