#include "engine/import/roles/table-part.h"

#include "engine/base/note.h"

/* Codes into a list of words, as both levels and spellings are. */
typedef struct {
    gint32 *codes;
    char **words;
    guint n_words;
} Coded;

/* Keeps only the words that the rows use, in their order. */
static Coded
select_coded(Coded whole, const guint32 *rows, gsize n_rows, GStringChunk *strings)
{
    g_autofree gint32 *places = g_new0(gint32, whole.n_words + 1);
    Coded part = {g_new(gint32, n_rows + 1), g_new0(char *, MIN(whole.n_words, n_rows) + 1)};

    for (gsize i = 0; i < n_rows; i++)
        places[whole.codes[rows[i]] + 1] = TRUE;
    places[0] = -1;
    for (guint word = 0; word < whole.n_words; word++) {
        if (places[word + 1]) {
            places[word + 1] = (gint32)part.n_words;
            part.words[part.n_words++] = g_string_chunk_insert(strings, whole.words[word]);
        }
    }
    for (gsize i = 0; i < n_rows; i++)
        part.codes[i] = places[whole.codes[rows[i]] + 1];
    return part;
}

static void
select_hidden(TuttiColumn *part, const TuttiColumn *whole, const guint32 *rows)
{
    g_autofree guint32 *words = g_new0(guint32, whole->n_rows); /* Each plus one. */

    for (guint i = 0; i < whole->hidden_cells->len; i++) {
        TuttiHiddenCell cell = g_array_index(whole->hidden_cells, TuttiHiddenCell, i);

        words[cell.row] = cell.word + 1;
    }
    part->hidden_words = g_ptr_array_ref(whole->hidden_words);
    part->hidden_cells = g_array_new(FALSE, FALSE, sizeof(TuttiHiddenCell));
    for (gsize i = 0; i < part->n_rows; i++)
        if (words[rows[i]] > 0)
            g_array_append_vals(part->hidden_cells, &(TuttiHiddenCell){i, words[rows[i]] - 1}, 1);
}

TuttiColumn
tutti_column_select(const TuttiColumn *whole, const guint32 *rows, gsize n_rows)
{
    TuttiColumn part = {g_strdup(whole->name),
                        whole->named,
                        whole->type,
                        n_rows,
                        .point_zero = whole->point_zero,
                        .strings = g_string_chunk_new(4096),
                        .notation = tutti_notation_copy(&whole->notation),
                        .assumed_mark = whole->assumed_mark};
    Coded coded;

    if (whole->numbers != NULL) {
        part.numbers = g_new(double, n_rows + 1);
        for (gsize i = 0; i < n_rows; i++)
            part.numbers[i] = whole->numbers[rows[i]];
    } else {
        coded = select_coded((Coded){whole->codes, whole->levels, whole->n_levels}, rows, n_rows,
                             part.strings);
        part.codes = coded.codes;
        part.levels = coded.words;
        part.n_levels = coded.n_words;
    }
    if (whole->spelling_codes != NULL) {
        coded = select_coded((Coded){whole->spelling_codes, whole->spellings, whole->n_spellings},
                             rows, n_rows, part.strings);
        part.spelling_codes = coded.codes;
        part.spellings = coded.words;
        part.n_spellings = coded.n_words;
    }
    if (whole->hidden_cells != NULL)
        select_hidden(&part, whole, rows);
    for (gsize i = 0; whole->n_missing > 0 && i < n_rows; i++)
        part.n_missing += tutti_column_is_missing(&part, i);
    return part;
}

TuttiTable *
tutti_table_part_new(const TuttiTable *whole, const guint32 *rows, gsize n_rows)
{
    TuttiTable *part = tutti_table_new(whole->path, whole->n_columns);
    gsize next_line = 0;

    part->n_rows = n_rows;
    part->dialect = whole->dialect;
    part->dialect.encoding = g_strdup(whole->dialect.encoding);
    part->dialect.sheet = g_strdup(whole->dialect.sheet);
    part->origin = whole->origin != NULL ? g_variant_ref(whole->origin) : NULL;
    tutti_notes_extend(part->notes, whole->notes);
    for (guint i = 0; i < whole->n_columns; i++)
        part->columns[i] = tutti_column_select(&whole->columns[i], rows, n_rows);
    for (gsize i = 0; i < n_rows; i++) {
        TuttiLineMark mark = {i, tutti_table_line(whole, rows[i])};

        if (mark.line != next_line)
            g_array_append_val(part->line_marks, mark);
        next_line = mark.line + 1;
    }
    return part;
}
