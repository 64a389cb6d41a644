/* The cells that count as missing although they say something. Each is remembered, since it may be
 * a value after all: as a prediction, or in the light of the file that a model was trained on. */
#include "engine/table/reader/draft.h"

#include "engine/base/format.h"
#include "engine/base/note.h"

#define MOST_NOTATION_WORDS 32
#define FEWEST_FOR_WILD 20

static guint32
add_word(TuttiColumn *column, const char *text)
{
    if (column->hidden_cells == NULL) {
        column->hidden_cells = g_array_new(FALSE, FALSE, sizeof(TuttiHiddenCell));
        column->hidden_words = g_ptr_array_new_with_free_func(g_free);
    }
    g_ptr_array_add(column->hidden_words, g_strdup(text));
    return column->hidden_words->len - 1;
}

static void
add_to_notation(TuttiNotation *notation, const char *text)
{
    guint n_words = notation->missing_words != NULL ? g_strv_length(notation->missing_words) : 0;

    notation->missing_words = g_renew(char *, notation->missing_words, n_words + 2);
    notation->missing_words[n_words] = g_strdup(text);
    notation->missing_words[n_words + 1] = NULL;
}

void
tutti_draft_hide_words(TuttiDraft *self, const guint8 *is_hidden)
{
    TuttiColumn *column = self->column;
    guint n_words = tutti_words_size(&self->words), n_listed = 0;
    g_autofree guint32 *places = NULL; /* For each word, its place among the hidden plus one. */

    for (guint code = 0; code < n_words; code++) {
        const char *text = is_hidden[code] ? tutti_words_text(&self->words, code) : "";

        if (*text == '\0')
            continue;
        places = places != NULL ? places : g_new0(guint32, n_words);
        places[code] = add_word(column, text) + 1;
        if (!tutti_cell_is_no_number(text) && n_listed++ < MOST_NOTATION_WORDS)
            add_to_notation(&column->notation, text);
    }
    for (gsize row = 0; places != NULL && row < column->n_rows; row++) {
        gint32 code = self->words.codes[row];

        if (code >= 0 && places[code] > 0)
            g_array_append_vals(column->hidden_cells, &(TuttiHiddenCell){row, places[code] - 1}, 1);
    }
}

static void
hide_code(TuttiColumn *column, double code, GString *list)
{
    TuttiFigure figure = tutti_format_exact(code);
    guint32 word = add_word(column, figure.text);
    gsize n_missing = column->n_missing;

    add_to_notation(&column->notation, figure.text);
    for (gsize row = 0; row < column->n_rows; row++) {
        if (column->numbers[row] == code) {
            column->numbers[row] = NAN;
            column->n_missing++;
            g_array_append_vals(column->hidden_cells, &(TuttiHiddenCell){row, word}, 1);
        }
    }
    if (column->n_missing > n_missing)
        g_string_append_printf(list, list->len > 0 ? ", %s" : "%s", figure.text);
}

static void
note_wild(TuttiDraft *self, const TuttiTable *table)
{
    const TuttiColumn *column = self->column;
    double low, high, wild = tutti_ends_find_wild(self->ends, &low, &high);
    gsize row = 0;

    if (isnan(wild) || column->n_rows - column->n_missing < FEWEST_FOR_WILD)
        return;
    while (column->numbers[row] != wild)
        row++;
    tutti_note(self->notes, "wild-value", tutti_arg_text(column->name), tutti_arg_number(wild),
               tutti_arg_count(tutti_table_line(table, row)), tutti_arg_number(low),
               tutti_arg_number(high), NULL);
}

void
tutti_draft_hide_codes(TuttiDraft *self, const TuttiTable *table)
{
    TuttiColumn *column = self->column;
    g_autoptr(GString) list = g_string_new(NULL);
    gsize n_missing = column->n_missing;

    tutti_ends_settle(self->ends);
    for (guint i = 0; i < self->ends->n_suspects; i++)
        hide_code(column, self->ends->suspects[i].value, list);
    if (list->len > 0)
        tutti_note(self->notes, "missing-codes", tutti_arg_text(column->name),
                   tutti_arg_count(column->n_missing - n_missing), tutti_arg_text(list->str), NULL);
    column->notation.min = self->ends->low[0];
    column->notation.max = self->ends->high[0];
    column->notation.typical = tutti_typical_size(column->numbers, column->n_rows);
    note_wild(self, table);
}
