#include "engine/table/reader/body.h"

#include "engine/base/error.h"
#include "engine/base/format.h"
#include "engine/base/limits.h"
#include "engine/base/memory.h"
#include "engine/base/note.h"
#include "engine/table/reader/chunk.h"

#include <glib/gi18n-lib.h>

/* What a distinct word needs beside its text: its place in the hash table, lists and readings. */
#define WORD_OVERHEAD 72
#define UNQUOTED_BLOCK_BYTES 4096
#define PARSING_SHARE 0.9

/* How far a column's pieces have been joined. Whichever thread has parsed a chunk gathers what is
 * ready, so that the dictionary of one column of ids is built while the other threads parse. */
typedef struct {
    int is_busy; /* Atomic. */
    guint n_chunks;
    gsize n_checked; /* Its words at the last check for memory. */
} Gathered;

/* One pass over the chunks. Each has room for a row per line; gathering closes the gaps. */
typedef struct {
    const TuttiReadSource *source;
    const TuttiLayout *layout;
    TuttiDraft *drafts;
    TuttiChunk *chunks;
    guint n_chunks;
    Gathered *gathered;
    GError *gathering_error; /* Atomic. */
} Pass;

static void
pass_clear(Pass *self)
{
    for (TuttiChunk *chunk = self->chunks; chunk < self->chunks + self->n_chunks; chunk++) {
        for (guint i = 0; chunk->pieces != NULL && i < self->layout->n_columns; i++)
            tutti_piece_clear(&chunk->pieces[i]);
        g_free(chunk->pieces);
        g_clear_pointer(&chunk->unquoted, g_string_chunk_free);
        g_clear_pointer(&chunk->line_marks, g_array_unref);
        g_clear_pointer(&chunk->empty_rows, g_array_unref);
        g_clear_error(&chunk->error);
    }
    g_free(self->chunks);
    g_free(self->gathered);
    g_clear_error(&self->gathering_error);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Pass, pass_clear)

static gsize
count_lines(const Pass *self)
{
    const TuttiChunk *last = &self->chunks[self->n_chunks - 1];

    return last->first_line + last->n_lines - self->chunks[0].first_line;
}

static gboolean
start_columns(const Pass *self, GError **error)
{
    const TuttiChunk *last = &self->chunks[self->n_chunks - 1];
    const TuttiRecordSample *sample = &self->layout->sample;
    gsize n_lines = count_lines(self);
    /* Words that never repeat are copied. */
    double bytes = 1.0 * (last->end - self->chunks[0].start) * (sample->width - sample->n_typed) /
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
        TuttiDraft *draft = &self->drafts[i];

        if (!draft->wanted)
            continue;
        tutti_words_clear(&draft->words);
        draft->has_fraction = draft->has_sure = draft->has_unsure = FALSE;
        draft->column->n_rows = 0;
        g_free(draft->column->numbers);
        draft->column->numbers = tutti_memory_new_large(n_lines * sizeof(double));
    }
    return TRUE;
}

static void
parse_chunk(const Pass *self, TuttiChunk *chunk)
{
    chunk->line_marks = g_array_new(FALSE, FALSE, sizeof(TuttiLineMark));
    chunk->empty_rows = g_array_new(FALSE, FALSE, sizeof(guint32));
    chunk->unquoted = g_string_chunk_new(UNQUOTED_BLOCK_BYTES);
    chunk->pieces = g_new0(TuttiPiece, self->layout->n_columns);
    for (guint i = 0; i < self->layout->n_columns; i++)
        if (self->drafts[i].wanted)
            tutti_piece_init(&chunk->pieces[i], &self->drafts[i],
                             chunk->first_line - self->chunks[0].first_line, chunk->n_lines);
    tutti_chunk_parse(chunk, self->source, self->layout);
    g_atomic_int_set(&chunk->is_parsed, chunk->error == NULL);
}

static gboolean
gather_ready(const Pass *self, guint column, GError **error)
{
    TuttiDraft *draft = &self->drafts[column];
    Gathered *gathered = &self->gathered[column];

    for (; gathered->n_chunks < self->n_chunks; gathered->n_chunks++) {
        TuttiChunk *chunk = &self->chunks[gathered->n_chunks];
        gsize n_words = tutti_words_size(&draft->words), n_lines = count_lines(self);

        if (!g_atomic_int_get(&chunk->is_parsed))
            break;
        if (chunk->pieces[column].n_mentions > 0 && n_words >= 2 * gathered->n_checked) {
            gathered->n_checked = n_words;
            if (!tutti_memory_check(4.0 * n_lines + 2.0 * n_words * WORD_OVERHEAD, error))
                return FALSE;
        }
        if (!tutti_run_check(self->source->run, error))
            return FALSE;
        tutti_piece_gather(&chunk->pieces[column], chunk->n_rows, draft, n_lines);
    }
    return TRUE;
}

/* Leaves a column that another thread is at. */
static void
gather(Pass *self, guint column)
{
    int *is_busy = &self->gathered[column].is_busy;
    GError *failure = NULL;

    if (!self->drafts[column].wanted || g_atomic_pointer_get(&self->gathering_error) != NULL ||
        !g_atomic_int_compare_and_exchange(is_busy, FALSE, TRUE))
        return;
    if (!gather_ready(self, column, &failure) &&
        !g_atomic_pointer_compare_and_exchange(&self->gathering_error, NULL, failure))
        g_error_free(failure);
    g_atomic_int_set(is_busy, FALSE);
}

static gboolean
parse_chunks(Pass *self, GError **error)
{
    const TuttiRun *run = self->source->run;
    GError **first_error = &self->gathering_error;
    int next = 0, failed = FALSE;

#pragma omp parallel num_threads(tutti_run_threads(run)) if (self->n_chunks > 2)
    {
        /* Chunks are taken in order, so the first fault in the file is among those found. */
        while (!g_atomic_int_get(&failed) && g_atomic_pointer_get(&self->gathering_error) == NULL) {
            guint index = g_atomic_int_add(&next, 1);

            if (index >= self->n_chunks)
                break;
            if (tutti_run_check(run, &self->chunks[index].error))
                parse_chunk(self, &self->chunks[index]);
            if (self->chunks[index].error != NULL)
                g_atomic_int_set(&failed, TRUE);
            for (guint i = 0; i < self->layout->n_columns; i++)
                gather(self, i);
            tutti_run_report(run, PARSING_SHARE * (index + 1) / self->n_chunks);
        }
#pragma omp barrier
#pragma omp for schedule(dynamic)
        for (guint i = 0; i < self->layout->n_columns; i++)
            gather(self, i);
    }
    for (guint i = self->n_chunks; i-- > 0;)
        if (self->chunks[i].error != NULL)
            first_error = &self->chunks[i].error;
    if (*first_error == NULL)
        return TRUE;
    g_propagate_error(error, g_steal_pointer(first_error));
    return FALSE;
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

/* Those after the last row move no other, and a file with one after every row is double-spaced. */
static void
place_empty_rows(const Pass *self, TuttiTable *table)
{
    GArray *places = g_array_set_size(table->empty_rows, 0);
    gsize first = 0;

    for (const TuttiChunk *chunk = self->chunks; chunk < self->chunks + self->n_chunks; chunk++) {
        for (guint i = 0; i < chunk->empty_rows->len; i++) {
            gsize next = first + g_array_index(chunk->empty_rows, guint32, i);

            if (next < table->n_rows)
                g_array_append_vals(places, &(guint32){next + places->len}, 1);
        }
        first += chunk->n_rows;
    }
    for (gsize row = 1; row < table->n_rows; row++)
        if (tutti_table_count_place(table, row) == tutti_table_count_place(table, row - 1) + 1)
            return;
    if (table->n_rows > 2)
        g_array_set_size(places, 0);
}

static const char *
odd_rows_code(TuttiOddRowKind kind, gboolean single_column)
{
    if (kind == TUTTI_ROWS_HEADER)
        return "header-repeated";
    if (kind == TUTTI_ROWS_SHORT)
        return "short-rows";
    return single_column ? "empty-lines-missing" : "empty-rows";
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
            tutti_note(self->source->notes, odd_rows_code(kind, self->layout->n_columns == 1),
                       tutti_arg_count(all.count), tutti_arg_count(all.first_line), NULL);
    }
}

gboolean
tutti_body_parse(const GArray *chunks, const TuttiReadSource *source, const TuttiLayout *layout,
                 TuttiDraft *drafts, TuttiTable *table, GError **error)
{
    g_auto(Pass) pass = {source,      layout,
                         drafts,      g_memdup2(chunks->data, chunks->len * sizeof(TuttiChunk)),
                         chunks->len, g_new0(Gathered, layout->n_columns)};

    if (!start_columns(&pass, error) || !parse_chunks(&pass, error))
        return FALSE;
    count_rows(&pass, table);
    if (table->n_rows == 0)
        return tutti_read_source_fail_empty(source, error);
    place_empty_rows(&pass, table);
    note_odd_rows(&pass);
    return TRUE;
}
