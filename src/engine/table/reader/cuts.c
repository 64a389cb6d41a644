/* Where the rows are cut into chunks. */
#include "engine/table/reader/body.h"

#include "engine/table/reader/chunk.h"

#define CHUNK_BYTES (1 << 20)
/* Wide tables get longer chunks, so that the bookkeeping for each column stays small. */
#define CHUNK_BYTES_PER_COLUMN 512
#define TAIL_BYTES (1 << 14)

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

/* Each is a chunk of its own, since the lines between them are still skipped. */
static void
insert_kept(GArray *chunks, guint place, const GArray *kept)
{
    for (guint i = 0; i < kept->len; i++) {
        const TuttiKeptRecord *record = &g_array_index(kept, TuttiKeptRecord, i);

        g_array_insert_vals(chunks, place + i,
                            &(TuttiChunk){record->start, record->next, record->line, 1}, 1);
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
    stop = tutti_find_line_end(target, source->end);
    /* Following every quote from the start takes as long as parsing, and on one thread. A preview
     * has to, since the quote that would close a cell may have been cut off. */
    if (source->partial || (memchr(start, '"', stop - start) != NULL &&
                            tutti_could_be_quoted(stop, source->end, layout->syntax)))
        stop = tutti_find_record_end(start, target, source->end, layout->syntax, open_quote);
    return stop != NULL ? tutti_skip_line_end(stop, source->end) : NULL;
}

GArray *
tutti_body_split(const TuttiReadSource *source, const TuttiLayout *layout, GError **error)
{
    g_autoptr(GArray) chunks = g_array_new(FALSE, FALSE, sizeof(TuttiChunk));
    g_autoptr(GArray) kept = g_array_new(FALSE, FALSE, sizeof(TuttiKeptRecord));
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
        add_chunk(chunks, at,
                  source->is_bare ? source->end : tutti_layout_find_end(layout, source, at, kept));
    if (chunks->len == 0) {
        tutti_read_source_fail_empty(source, error);
        return NULL;
    }
    number_lines(chunks, source, layout);
    insert_kept(chunks, chunks->len, kept);
    insert_kept(chunks, 0, layout->kept);
    return tutti_run_check(source->run, error) ? g_steal_pointer(&chunks) : NULL;
}
