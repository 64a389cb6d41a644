#include "engine/table/reader/layout.h"

#include "engine/table/reader/cell.h"

#include <math.h>

#define SEARCHED_BYTES (1 << 20)

guint
tutti_records_usual_width(const GPtrArray *records, guint *count)
{
    guint usual = 1;

    *count = 0;
    for (guint i = 0; i < records->len; i++) {
        guint width = ((const TuttiRecord *)records->pdata[i])->n_cells, n_alike = 0;

        for (guint j = i; j < records->len && width > 1; j++)
            n_alike += ((const TuttiRecord *)records->pdata[j])->n_cells == width;
        if (width > 1 && (n_alike > *count || (n_alike == *count && width > usual))) {
            usual = width;
            *count = n_alike;
        }
    }
    return usual;
}

/* How many records a separator splits alike; 0 if it leaves most of them whole. */
static guint
score(const GPtrArray *records)
{
    guint n_alike, n_split = 0, n_whole = 0, n_rich = 0;
    guint width = tutti_records_usual_width(records, &n_alike);

    for (guint i = 0; i < records->len; i++) {
        const TuttiRecord *record = records->pdata[i];

        n_split += record->n_cells > 1;
        n_whole += n_split > 0 && record->n_cells == 1 && record->n_filled > 0;
        n_rich += record->n_cells == width && record->n_filled > 1;
    }
    if (2 * n_split < n_whole)
        return 0;
    /* A mark that only pads the ends of lines loses to one that separates values. */
    return 4 * n_rich >= n_alike ? 2 * n_alike : n_alike;
}

/* Whether the commas lie inside the numbers of a single column, as in “price”, “1,5”, “2”. */
static gboolean
commas_are_in_numbers(const GPtrArray *records)
{
    gboolean any_whole = FALSE, counts_rows = TRUE;
    double previous = NAN;
    guint n_split = 0;

    for (guint i = 0; i < records->len; i++) {
        const TuttiRecord *record = records->pdata[i];
        g_autofree char *line = g_strstrip(g_strndup(record->start, record->next - record->start));
        TuttiAmount amount;

        if (record->n_filled == 0 || tutti_cell_is_missing(line))
            continue;
        if (!tutti_amount_parse(line, &amount) && (record->n_cells > 1 || n_split > 0))
            return FALSE;
        any_whole |= record->n_cells == 1;
        if (record->n_cells > 1) {
            double first = g_ascii_strtod(line, NULL);

            counts_rows &= n_split++ == 0 ? first == 0 || first == 1 : first == previous + 1;
            previous = first;
        }
    }
    return any_whole && !(counts_rows && n_split > 2);
}

/* Spaces separate only bare numbers, as NumPy writes them, and never thousands. */
static gboolean
is_spaced_numbers(const GPtrArray *records)
{
    gboolean any_but_thousands = FALSE;
    guint n_alike, width = tutti_records_usual_width(records, &n_alike);

    for (guint i = 1; i < records->len && width > 1; i++) {
        const TuttiRecord *record = records->pdata[i];

        if (record->n_filled > 0 && record->n_filled != width)
            return FALSE;
        for (guint column = 0; column < record->n_cells; column++) {
            const char *cell = record->cells[column];

            if (cell[strspn(cell, "0123456789.eE+-")] != '\0' && !tutti_cell_is_missing(cell))
                return FALSE;
            any_but_thousands |= strcspn(cell, ".") != 3 && column > 0;
        }
    }
    return any_but_thousands && n_alike + 1 >= records->len &&
           tutti_cell_kind(tutti_record_cell(records->pdata[1], 0)) == TUTTI_CELL_NUMBER;
}

char
tutti_guess_separator(const TuttiReadSource *source, const char *start)
{
    gsize n_searched = MIN(source->end - start, SEARCHED_BYTES);
    guint best_score = 0;
    /* A single column gets a separator that splits nothing. */
    char best = memchr(start, ',', n_searched) == NULL ? ',' : '\t';

    /* The earlier wins a tie, since commas are the likeliest to be inside cells. */
    for (const char *candidate = "\t;|, "; *candidate != '\0'; candidate++) {
        g_autoptr(GPtrArray) records = NULL;
        guint its_score;

        if (memchr(start, *candidate, n_searched) == NULL || (*candidate == ' ' && best_score > 0))
            continue;
        records = tutti_records_read(source, tutti_read_source_syntax(source, *candidate), start,
                                     TUTTI_SAMPLE_RECORDS, NULL);
        its_score = score(records);
        /* With a fault on the first line, reading with a likely separator will name it. */
        if (records->len == 0 && best_score == 0 && *candidate != ' ')
            best = *candidate;
        if (its_score <= best_score || (*candidate == ',' && commas_are_in_numbers(records)) ||
            (*candidate == ' ' && !is_spaced_numbers(records)))
            continue;
        best = *candidate;
        best_score = its_score;
    }
    return best;
}
