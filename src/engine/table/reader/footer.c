#include "engine/table/reader/layout.h"

#include "engine/base/note.h"
#include "engine/table/label.h"
#include "engine/table/reader/cell.h"

#define MOST_FOOTER_LINES 50
#define SHORTEST_SENTENCE 48

static guint
first_filled(const TuttiRecord *record)
{
    guint column = 0;

    while (*record->cells[column] == '\0')
        column++;
    return column;
}

static gboolean
is_total(const TuttiRecordSample *sample, const GPtrArray *tail, const TuttiRecord *record)
{
    static const char *const totals[] = {"total", "totals", "grandtotal", "subtotal", "sum",
                                         "합계",  "총계",   "소계",       "총합계",   "계",
                                         "合計",  "合计",   "summe",      "gesamt",   NULL};
    /* These could name a model or a grade, so they count only where numbers or dates belong. */
    static const char *const averages[] = {"average", "mean", "all", "평균", "전체", NULL};
    guint column = first_filled(record);
    g_autofree char *key = tutti_label_key(record->cells[column]);

    if (sample->n_typed == 0 || column >= sample->width ||
        tutti_cell_recurs(tail, record, column) ||
        tutti_cell_recurs(sample->records, record, column))
        return FALSE;
    if (g_str_has_suffix(key, ":"))
        key[strlen(key) - 1] = '\0';
    return g_strv_contains(totals, key) ||
           (sample->kinds[column] > TUTTI_CELL_WORD && g_strv_contains(averages, key));
}

static gboolean
reads_like_note(const char *text)
{
    return strstr(text, ": ") != NULL || g_str_has_suffix(text, ":") || *text == '*' ||
           g_str_has_prefix(text, "※") || g_str_has_prefix(text, "# ") ||
           g_utf8_strlen(text, -1) >= SHORTEST_SENTENCE;
}

static gboolean
is_footnote(const TuttiRecordSample *sample, const TuttiRecord *record, gboolean after_blank)
{
    const char *first = record->cells[0];
    gboolean is_short = record->n_cells < sample->width;
    gboolean typed = sample->kinds[0] > TUTTI_CELL_WORD;

    if (g_str_equal(first, "```"))
        return TRUE;
    if (tutti_cell_kind(first) != TUTTI_CELL_WORD)
        return FALSE;
    if (sample->width == 1)
        return typed && (after_blank || reads_like_note(first));
    if (record->n_filled == 1 && ((is_short && typed) || after_blank || reads_like_note(first) ||
                                  (typed && strchr(first, ' ') != NULL)))
        return sample->n_filled > 1;
    /* An unquoted comma splits a sentence into cells. */
    return (is_short || typed) && reads_like_note(first) &&
           tutti_record_sample_match_kinds(sample, record).n_fitting == 0;
}

/* Reads on until the last records of the file are among those returned. */
static GPtrArray *
read_tail(const TuttiReadSource *source, TuttiSyntax syntax, const char *tail)
{
    for (;;) {
        g_autoptr(GError) error = NULL;
        GPtrArray *records = tutti_records_read(source, syntax, tail, G_MAXUINT, &error);

        /* Reading the rows will come upon the same fault, and report it. */
        if (error != NULL)
            g_ptr_array_set_size(records, 0);
        if (records->len == 0)
            return records;
        tail = ((const TuttiRecord *)records->pdata[records->len - 1])->next;
        if (tail == source->end)
            return records;
        g_ptr_array_unref(records);
    }
}

const char *
tutti_layout_find_end(const TuttiLayout *self, const TuttiReadSource *source, const char *tail,
                      GArray *kept)
{
    g_autoptr(GPtrArray) records = read_tail(source, self->syntax, tail);
    g_autofree char *excerpt = NULL;
    const TuttiRecord *topmost = NULL;
    const char *end = source->end;
    guint n_skipped = 0;
    TuttiSkipped skipped;

    for (guint i = records->len; i-- > 0 && n_skipped < MOST_FOOTER_LINES;) {
        const TuttiRecord *record = records->pdata[i];
        gboolean after_blank = i > 0 && ((const TuttiRecord *)records->pdata[i - 1])->n_filled == 0;

        /* Empty cells are left for the rows to count; in a single column, "" is a missing value. */
        if (record->n_filled == 0 && record->n_cells > 0 && topmost == NULL && self->n_columns == 1)
            break;
        if (record->n_filled > 0) {
            if (source->partial || record->start == self->body_start ||
                !(is_total(&self->sample, records, record) ||
                  is_footnote(&self->sample, record, after_blank)))
                break;
            topmost = record;
            n_skipped++;
        }
        if (record->n_filled > 0 || (record->n_cells == 0 && end == record->next))
            end = record->start;
    }
    skipped = tutti_skip_records(source, self->syntax, end, source->end, kept);
    if (topmost == NULL || skipped.count == 0)
        return end;
    for (guint i = 0; i < records->len; i++)
        if (((const TuttiRecord *)records->pdata[i])->start == skipped.first)
            topmost = records->pdata[i];
    excerpt = tutti_cell_excerpt(topmost->cells[first_filled(topmost)]);
    tutti_note(source->notes, "footer-skipped", tutti_arg_count(skipped.count),
               tutti_arg_count(skipped.first_line), tutti_arg_text(excerpt), NULL);
    return end;
}
