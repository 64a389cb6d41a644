#include "engine/table/reader/body.h"

#include "engine/base/error.h"
#include "engine/base/format.h"
#include "engine/base/limits.h"
#include "engine/base/memory.h"
#include "engine/table/reader/chunk.h"
#include "engine/table/reader/lines.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define CHUNK_BYTES (1 << 20)
/* Wide tables get longer chunks, so that the bookkeeping for each column stays small. */
#define CHUNK_BYTES_PER_COLUMN 512
#define TAIL_BYTES (1 << 14)
/* What a distinct word needs beside its text: its place in the hash table, lists and readings. */
#define WORD_OVERHEAD 72
#define PARSING_SHARE 0.8

static void
add_chunk(GArray *chunks, const char *start, const char *end)
{
    if (start < end)
        g_array_append_vals(chunks, &(TuttiChunk){start, end}, 1);
}

static void
number_lines(GArray *chunks, const TuttiReadSource *source, const TuttiLayout *layout)
{
    TuttiChunk *all = (TuttiChunk *)chunks->data;
    gsize line = tutti_read_source_line(source, layout->body_start);

#pragma omp parallel for num_threads(tutti_run_threads(source->run)) if (chunks->len > 2)
    for (guint i = 0; i < chunks->len; i++)
        if (!tutti_run_is_cancelled(source->run))
            all[i].n_lines = tutti_count_line_ends(all[i].start, all[i].end) +
                             !tutti_is_line_end(all[i].end[-1]);
    for (guint i = 0; i < chunks->len; i++) {
        all[i].first_line = line;
        line += all[i].n_lines;
    }
}

/* The start of the first record after `target`. */
static const char *
find_cut(const TuttiReadSource *source, const TuttiLayout *layout, const char *start,
         const char *target, const char **open_quote)
{
    const char *stop;

    /* From inside a line end of several bytes, its rest would count as another. */
    while (target > start && tutti_is_line_end(*target) && target[-1] == '\r')
        target--;
    stop = tutti_find_record_end(start, target, source->end, layout->separator, open_quote);
    return stop != NULL ? tutti_skip_line_end(stop, source->end) : NULL;
}

GArray *
tutti_body_split(const TuttiReadSource *source, const TuttiLayout *layout, GError **error)
{
    g_autoptr(GArray) chunks = g_array_new(FALSE, FALSE, sizeof(TuttiChunk));
    gssize size = MAX(CHUNK_BYTES, (gssize)layout->n_columns * CHUNK_BYTES_PER_COLUMN);
    const char *at = layout->body_start, *open_quote = NULL;
    /* The tail has room for the last rows and what follows them, however wide they are. */
    gssize tail = MAX(TAIL_BYTES, (gssize)layout->n_columns * 64);

    while (source->end - at > tail) {
        const char *cut =
            find_cut(source, layout, at, at + MIN(size, source->end - at - tail), &open_quote);

        if (cut == NULL && source->partial && chunks->len > 0)
            break;
        if (cut == NULL)
            tutti_read_source_fail_quote(source, open_quote, error);
        if (cut == NULL || !tutti_run_check(source->run, error))
            return NULL;
        add_chunk(chunks, at, cut);
        at = cut;
    }
    /* A preview may end inside a quoted cell, so it does without its tail. */
    if (!source->partial || chunks->len == 0)
        add_chunk(chunks, at, tutti_layout_find_end(layout, source, at));
    if (chunks->len == 0) {
        tutti_read_source_fail_empty(source, error);
        return NULL;
    }
    number_lines(chunks, source, layout);
    return tutti_run_check(source->run, error) ? g_steal_pointer(&chunks) : NULL;
}

/* One pass over the chunks. Each has room for a row per line; gathering closes the gaps. */
typedef struct {
    const TuttiReadSource *source;
    const TuttiLayout *layout;
    TuttiDraft *drafts;
    TuttiChunk *chunks;
    guint n_chunks;
} Pass;

static void
pass_clear(Pass *self)
{
    for (TuttiChunk *chunk = self->chunks; chunk < self->chunks + self->n_chunks; chunk++) {
        for (guint i = 0; chunk->pieces != NULL && i < self->layout->n_columns; i++)
            if (chunk->pieces[i].words != NULL)
                g_string_free(chunk->pieces[i].words, TRUE);
        g_free(chunk->pieces);
        g_clear_pointer(&chunk->line_marks, g_array_unref);
        g_clear_error(&chunk->error);
    }
    g_free(self->chunks);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Pass, pass_clear)

static gboolean
allocate_columns(const Pass *self, GError **error)
{
    const TuttiChunk *last = &self->chunks[self->n_chunks - 1];
    const TuttiSample *sample = &self->layout->sample;
    gsize n_lines = last->first_line + last->n_lines - self->chunks[0].first_line;
    /* Words are held until they are gathered, in strings that grow by doubling. */
    double bytes = 2.0 * (last->end - self->chunks[0].start) * (sample->width - sample->n_typed) /
                   sample->width;

    if (n_lines > TUTTI_MAX_ROWS)
        return tutti_fail(error, TUTTI_ERROR_LIMIT,
                          _("“%1$s” has more than %2$s rows, which is the limit."),
                          self->source->name, tutti_format_count(TUTTI_MAX_ROWS).text);
    for (guint i = 0; i < self->layout->n_columns; i++)
        bytes += self->drafts[i].wanted ? (double)n_lines * sizeof(double) : 0;
    if (!tutti_memory_check(bytes, error))
        return FALSE;
    for (guint i = 0; i < self->layout->n_columns; i++) {
        if (self->drafts[i].wanted) {
            g_free(self->drafts[i].column->numbers);
            self->drafts[i].column->numbers =
                tutti_memory_prefer_large_pages(g_new(double, n_lines), n_lines * sizeof(double));
        }
    }
    return TRUE;
}

static void
parse_chunk(const Pass *self, TuttiChunk *chunk)
{
    gsize offset = chunk->first_line - self->chunks[0].first_line;

    chunk->line_marks = g_array_new(FALSE, FALSE, sizeof(TuttiLineMark));
    chunk->pieces = g_new0(TuttiPiece, self->layout->n_columns);
    for (guint i = 0; i < self->layout->n_columns; i++) {
        const TuttiDraft *draft = &self->drafts[i];

        if (draft->wanted)
            chunk->pieces[i] = (TuttiPiece){draft->column->numbers + offset, NULL, draft->exact,
                                            draft->point_zero};
    }
    tutti_chunk_parse(chunk, self->source, self->layout);
}

static gboolean
parse_chunks(const Pass *self, GError **error)
{
    const TuttiRun *run = self->source->run;
    int next = 0, failed = FALSE;

    /* Chunks are taken in order, so the first fault in the file is always among those found. */
#pragma omp parallel num_threads(tutti_run_threads(run)) if (self->n_chunks > 2)
    while (!g_atomic_int_get(&failed)) {
        guint index = g_atomic_int_add(&next, 1);

        if (index >= self->n_chunks)
            break;
        if (tutti_run_check(run, &self->chunks[index].error))
            parse_chunk(self, &self->chunks[index]);
        if (self->chunks[index].error != NULL)
            g_atomic_int_set(&failed, TRUE);
        tutti_run_report(run, PARSING_SHARE * (index + 1) / self->n_chunks);
    }
    for (guint i = 0; i < self->n_chunks; i++) {
        if (self->chunks[i].error != NULL) {
            g_propagate_error(error, g_steal_pointer(&self->chunks[i].error));
            return FALSE;
        }
    }
    return TRUE;
}

static void
count_rows(const Pass *self, TuttiTable *table)
{
    table->n_rows = 0;
    g_array_set_size(table->line_marks, 0);
    for (const TuttiChunk *chunk = self->chunks; chunk < self->chunks + self->n_chunks; chunk++) {
        for (guint i = 0; i < chunk->line_marks->len; i++) {
            TuttiLineMark mark = g_array_index(chunk->line_marks, TuttiLineMark, i);

            mark.row += table->n_rows;
            g_array_append_val(table->line_marks, mark);
        }
        table->n_rows += chunk->n_rows;
    }
}

static const char *
describe_odd_rows(TuttiOddRowKind kind, gboolean single_column, gsize count)
{
    if (kind == TUTTI_ROWS_HEADER)
        return g_dngettext(GETTEXT_PACKAGE, "%1$s repeat of the header was skipped, on line %2$s.",
                           "%1$s repeats of the header were skipped, the first on line %2$s.",
                           count);
    if (kind == TUTTI_ROWS_SHORT)
        return g_dngettext(
            GETTEXT_PACKAGE,
            "%1$s row has too few cells, on line %2$s. Its last cells count as missing.",
            "%1$s rows have too few cells, the first on line %2$s. Their last cells count as "
            "missing.",
            count);
    if (single_column)
        return g_dngettext(GETTEXT_PACKAGE, "%1$s empty line counts as a missing value: line %2$s.",
                           "%1$s empty lines count as missing values, the first being line %2$s.",
                           count);
    return g_dngettext(GETTEXT_PACKAGE, "%1$s empty row was skipped, on line %2$s.",
                       "%1$s empty rows were skipped, the first on line %2$s.", count);
}

static void
note_odd_rows(const Pass *self)
{
    for (TuttiOddRowKind kind = 0; kind < TUTTI_N_ODD_ROWS; kind++) {
        TuttiOddRows all = {0};

        for (guint i = 0; i < self->n_chunks; i++) {
            if (all.count == 0)
                all.first_line = self->chunks[i].odd[kind].first_line;
            all.count += self->chunks[i].odd[kind].count;
        }
        if (all.count > 0 && (kind != TUTTI_ROWS_HEADER || self->source->part_sizes->len == 0))
            tutti_note(self->source->notes,
                       describe_odd_rows(kind, self->layout->n_columns == 1, all.count),
                       tutti_format_count(all.count).text, tutti_format_count(all.first_line).text);
    }
}

static void
gather_piece(TuttiDraft *draft, TuttiPiece *piece, gsize first_row, gsize n_rows)
{
    double *numbers = draft->column->numbers + first_row;

    if (numbers != piece->numbers)
        memmove(numbers, piece->numbers, n_rows * sizeof(double));
    draft->has_fraction |= piece->has_fraction;
    draft->has_sure |= piece->has_sure;
    draft->has_unsure |= piece->has_unsure;
    if (piece->words == NULL)
        return;
    tutti_words_add_all(&draft->words, draft->column->n_rows, draft->column->numbers, first_row,
                        first_row + n_rows, piece->words->str);
    g_string_free(g_steal_pointer(&piece->words), TRUE);
}

static gboolean
gather_column(const Pass *self, guint index, gsize n_rows, GError **error)
{
    TuttiDraft *draft = &self->drafts[index];
    gsize row = 0, n_checked = 0;

    tutti_words_clear(&draft->words);
    draft->has_fraction = draft->has_sure = draft->has_unsure = FALSE;
    draft->column->n_rows = n_rows;
    for (const TuttiChunk *chunk = self->chunks; chunk < self->chunks + self->n_chunks; chunk++) {
        gsize n_words = tutti_words_size(&draft->words);
        gboolean starts_words = n_words == 0 && chunk->pieces[index].words != NULL;

        if (starts_words || n_words > 2 * n_checked) {
            n_checked = n_words;
            if (!tutti_memory_check(4.0 * n_rows * starts_words + 2.0 * n_words * WORD_OVERHEAD,
                                    error))
                return FALSE;
        }
        if (!tutti_run_check(self->source->run, error))
            return FALSE;
        gather_piece(draft, &chunk->pieces[index], row, chunk->n_rows);
        row += chunk->n_rows;
    }
    return TRUE;
}

static gboolean
gather_columns(const Pass *self, gsize n_rows, GError **error)
{
    GError *first = NULL;

#pragma omp parallel for num_threads(tutti_run_threads(self->source->run)) if (self->n_chunks > 2) \
    schedule(dynamic)
    for (guint i = 0; i < self->layout->n_columns; i++) {
        GError *failure = NULL;

        if (self->drafts[i].wanted && g_atomic_pointer_get(&first) == NULL &&
            !gather_column(self, i, n_rows, &failure) &&
            !g_atomic_pointer_compare_and_exchange(&first, NULL, failure))
            g_error_free(failure);
    }
    if (first != NULL)
        g_propagate_error(error, first);
    return first == NULL;
}

gboolean
tutti_body_parse(const GArray *chunks, const TuttiReadSource *source, const TuttiLayout *layout,
                 TuttiDraft *drafts, TuttiTable *table, GError **error)
{
    g_auto(Pass) pass = {source, layout, drafts,
                         g_memdup2(chunks->data, chunks->len * sizeof(TuttiChunk)), chunks->len};

    if (!allocate_columns(&pass, error) || !parse_chunks(&pass, error))
        return FALSE;
    count_rows(&pass, table);
    if (table->n_rows == 0)
        return tutti_read_source_fail_empty(source, error);
    note_odd_rows(&pass);
    return gather_columns(&pass, table->n_rows, error);
}
