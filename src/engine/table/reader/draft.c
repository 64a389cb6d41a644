#include "engine/table/reader/draft.h"

#include "engine/base/note.h"
#include "engine/table/double.h"

#include <math.h>

void
tutti_draft_spell_numbers(TuttiDraft *self)
{
    const TuttiColumn *column = self->column;

    for (gsize row = 0; row < column->n_rows && self->words.n_cells < column->n_rows; row++) {
        char text[TUTTI_DOUBLE_TEXT_SIZE + sizeof ".0"], *end;
        TuttiMention word;

        if (isnan(column->numbers[row]))
            continue;
        end =
            g_stpcpy(tutti_double_print(column->numbers[row], text), self->point_zero ? ".0" : "");
        word = tutti_mention(text, end - text);
        tutti_words_add(&self->words, column->n_rows, &word, 1);
        self->words.codes[row] = word.code;
        column->numbers[row] = NAN;
    }
}

gsize
tutti_draft_first_row(const TuttiDraft *self, guint code)
{
    gsize row = 0;

    while (self->words.codes[row] != (gint32)code)
        row++;
    return row;
}

void
tutti_draft_count_missing(TuttiDraft *self, const guint8 *is_missing)
{
    const char *example = NULL;
    gsize count = 0;

    for (guint code = 0; code < tutti_words_size(&self->words); code++) {
        const char *text = tutti_words_text(&self->words, code);

        if (is_missing[code] && *text != '\0') {
            count += tutti_words_count(&self->words, code);
            example = example != NULL ? example : text;
        }
    }
    self->n_missing_words = count;
    self->missing_word = g_strdup(example);
}

static void
note_strays(TuttiDraft *self, const TuttiTable *table, guint first, gsize count)
{
    g_autofree char *excerpt = tutti_cell_excerpt(tutti_words_text(&self->words, first));
    gsize line = tutti_table_line(table, tutti_draft_first_row(self, first));

    tutti_note(self->notes,
               self->column->type == TUTTI_COLUMN_DATE ? "stray-in-dates" : "stray-in-numbers",
               tutti_arg_text(self->column->name), tutti_arg_count(count), tutti_arg_text(excerpt),
               tutti_arg_count(line), NULL);
}

void
tutti_draft_fill(TuttiDraft *self, const TuttiTable *table, const double *values)
{
    const TuttiWords *words = &self->words;
    g_autofree guint8 *is_missing = g_new0(guint8, tutti_words_size(words) + 1);
    g_autofree guint8 *is_hidden = g_new0(guint8, tutti_words_size(words) + 1);
    TuttiColumn *column = self->column;
    gsize n_strays = 0;
    guint first_stray = 0;

    for (guint code = 0; code < tutti_words_size(words); code++) {
        if (!isnan(values[code]))
            continue;
        column->n_missing += tutti_words_count(words, code);
        is_hidden[code] = TRUE;
        is_missing[code] = tutti_cell_is_no_number(tutti_words_text(words, code));
        if (!is_missing[code]) {
            first_stray = n_strays == 0 ? code : first_stray;
            n_strays += tutti_words_count(words, code);
        }
    }
    for (gsize row = 0; row < column->n_rows && words->codes != NULL; row++)
        if (words->codes[row] >= 0)
            column->numbers[row] = values[words->codes[row]];
    tutti_draft_count_missing(self, is_missing);
    tutti_draft_hide_words(self, is_hidden);
    if (n_strays > 0)
        note_strays(self, table, first_stray, n_strays);
}

void
tutti_draft_keep_spellings(TuttiDraft *self)
{
    TuttiColumn *column = self->column;

    column->point_zero = self->point_zero;
    if (self->words.n_cells == column->n_missing)
        return;
    column->n_spellings = self->words.size;
    column->spellings = g_steal_pointer(&self->words.texts);
    column->spelling_codes = g_steal_pointer(&self->words.codes);
    column->strings = g_steal_pointer(&self->words.strings);
}
