#include "engine/table/reader/columns.h"

#include "engine/base/error.h"
#include "engine/base/format.h"
#include "engine/base/note.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define FEWEST_CELLS_FOR_THREADS 200000
#define MOST_COLUMN_NOTES 30
#define MOST_MISSING_EXAMPLES 4

static void
for_each_draft(TuttiColumns *self, void (*step)(const TuttiColumns *, TuttiDraft *))
{
    guint n_columns = self->layout->n_columns;

#pragma omp parallel for num_threads(tutti_run_threads(self->source->run))                         \
    schedule(dynamic) if (self->table->n_rows * n_columns > FEWEST_CELLS_FOR_THREADS)
    for (guint i = 0; i < n_columns; i++)
        if (!tutti_run_is_cancelled(self->source->run))
            step(self, &self->drafts[i]);
}

static gboolean
survey_numbers(const TuttiColumns *self, TuttiDraft *draft)
{
    return tutti_draft_survey_numbers(draft, self->layout->decimal_mark,
                                      self->source->options->decimal_mark);
}

static void
survey(const TuttiColumns *self, TuttiDraft *draft)
{
    TuttiColumnType *type = &draft->column->type;
    gboolean open = !draft->type_is_chosen;

    if (draft->is_postcode || draft->is_serial_date) {
        *type = draft->is_postcode ? TUTTI_COLUMN_TEXT : TUTTI_COLUMN_DATE;
        return;
    }
    if (!open && *type == TUTTI_COLUMN_DATE)
        tutti_draft_spell_numbers(draft);
    if ((open || *type == TUTTI_COLUMN_NUMBER) && survey_numbers(self, draft))
        *type = TUTTI_COLUMN_NUMBER;
    else if ((open ? !draft->is_id : *type == TUTTI_COLUMN_DATE) &&
             tutti_draft_survey_dates(draft, self->table, self->source->options->date_order))
        *type = TUTTI_COLUMN_DATE;
    else if (open || *type == TUTTI_COLUMN_DATE)
        *type = TUTTI_COLUMN_TEXT;
}

/* The first row whose number, such as 1,234, reads differently under the two marks. */
static char *
find_unsure(const TuttiColumns *self, const TuttiDraft *draft, gsize *row)
{
    const TuttiColumn *column = draft->column;

    for (*row = 0; *row < column->n_rows; ++*row) {
        gint32 code = draft->words.codes != NULL ? draft->words.codes[*row] : -1;
        double value = column->numbers[*row];

        if (code >= 0 &&
            fabs(draft->amounts[code].with_point - draft->amounts[code].with_comma) > 0)
            return tutti_cell_excerpt(tutti_words_text(&draft->words, code));
        if (code < 0 && !draft->is_typed && value != floor(value)) {
            char text[G_ASCII_DTOSTR_BUF_SIZE];

            return g_strdelimit(g_strdup(g_ascii_formatd(text, sizeof text, "%.3f", value)), ".",
                                self->layout->decimal_mark);
        }
    }
    *row = 0;
    return g_strdup("");
}

static gboolean
fail_unsure(const TuttiColumns *self, const TuttiDraft *draft, GError **error)
{
    gsize row;
    g_autofree char *text = find_unsure(self, draft, &row);

    return tutti_fail(
        error, TUTTI_ERROR_DIALECT,
        _("“%1$s” in column “%2$s”, on line %3$s of “%4$s”, could have a decimal mark "
          "or a thousands mark, and the file does not show which. Choose the decimal mark."),
        text, draft->column->name, tutti_format_count(tutti_table_line(self->table, row)).text,
        self->source->name);
}

/* The mark for a column that does not show its own, or 0 if the file does not settle it either. */
static char
mark_by_file(const TuttiColumns *self, const TuttiDraft *draft, gboolean point, gboolean comma)
{
    if (point != comma)
        return point ? '.' : ',';
    if (point)
        return draft->has_unsure_comma ? '\0' : '.';
    /* Semicolons are the separator of countries that write a decimal comma, but not only theirs. */
    return self->layout->syntax.separator == ';' ? (self->source->options->is_second ? ',' : '\0')
                                                 : '.';
}

static gboolean
settle_marks(TuttiColumns *self, GError **error)
{
    char chosen = self->source->options->decimal_mark;
    gboolean point = FALSE, comma = FALSE;

    for (guint i = 0; i < self->layout->n_columns; i++) {
        point |= self->drafts[i].shows_point;
        comma |= self->drafts[i].shows_comma;
    }
    self->table->dialect.decimal_mark = chosen != '\0' ? chosen : comma && !point ? ',' : '.';
    for (guint i = 0; i < self->layout->n_columns; i++) {
        TuttiDraft *draft = &self->drafts[i];

        if (chosen != '\0' || (!draft->has_unsure_point && !draft->has_unsure_comma))
            draft->decimal_mark = self->table->dialect.decimal_mark;
        else if (draft->shows_point != draft->shows_comma)
            draft->decimal_mark = draft->shows_point ? '.' : ',';
        else if (!draft->shows_point)
            draft->decimal_mark = mark_by_file(self, draft, point, comma);
        if (draft->decimal_mark == '\0')
            return fail_unsure(self, draft, error);
        if (chosen == '\0' && !point && !comma && !(draft->is_typed && draft->has_fraction) &&
            (draft->has_unsure_point || draft->has_unsure_comma))
            draft->column->assumed_mark = draft->decimal_mark;
        if (chosen == '\0' && !draft->shows_point && !draft->shows_comma &&
            (draft->decimal_mark == ',' ? draft->has_unsure_point : draft->has_unsure_comma)) {
            gsize row;
            g_autofree char *text = find_unsure(self, draft, &row);

            tutti_note(draft->notes, "thousands-mark", tutti_arg_text(draft->column->name),
                       tutti_arg_text(text), tutti_arg_count(tutti_table_line(self->table, row)),
                       NULL);
        }
    }
    return TRUE;
}

gboolean
tutti_columns_survey(TuttiColumns *self, GError **error)
{
    for_each_draft(self, survey);
    if (!tutti_run_check(self->source->run, error) || !settle_marks(self, error))
        return FALSE;
    for (guint i = 0; i < self->layout->n_columns; i++) {
        TuttiDraft *draft = &self->drafts[i];

        draft->wanted = draft->column->type == TUTTI_COLUMN_NUMBER
                            ? draft->has_unsure && draft->decimal_mark != self->layout->decimal_mark
                            : draft->has_fraction;
        draft->exact |= draft->wanted;
    }
    return TRUE;
}

static gboolean
is_blank(const TuttiDraft *draft)
{
    return !draft->column->named && tutti_words_size(&draft->words) == 1 &&
           draft->words.n_cells == draft->column->n_rows &&
           *tutti_words_text(&draft->words, 0) == '\0';
}

static void
finish(const TuttiColumns *self, TuttiDraft *draft)
{
    draft->is_blank = is_blank(draft);
    if (draft->column->type == TUTTI_COLUMN_NUMBER) {
        /* A column that was parsed again has new words, and keeps its type. */
        if (draft->wanted) {
            draft->type_is_chosen = TRUE;
            survey_numbers(self, draft);
        }
        tutti_draft_finish_numbers(draft, self->table);
    } else if (draft->column->type == TUTTI_COLUMN_DATE) {
        tutti_draft_finish_dates(draft, self->table);
    } else {
        tutti_draft_finish_labels(draft);
    }
    tutti_words_clear(&draft->words);
    g_clear_pointer(&draft->amounts, g_free);
}

static void
hide_codes(const TuttiColumns *self, TuttiDraft *draft)
{
    if (draft->ends != NULL)
        tutti_draft_hide_codes(draft, self->table);
}

/* Whoever wrote −999 for missing in one column is likely to have done so in the others. */
static void
share_codes(TuttiColumns *self)
{
    g_autoptr(GArray) known = g_array_new(FALSE, FALSE, sizeof(double));
    const TuttiDraft *end = self->drafts + self->layout->n_columns;

    for (const TuttiDraft *draft = self->drafts; draft < end; draft++)
        if (draft->ends != NULL && draft->chosen_codes == NULL)
            tutti_ends_list_codes(draft->ends, known);
    for (const TuttiDraft *draft = self->drafts; draft < end; draft++)
        if (draft->ends != NULL)
            tutti_ends_accept_known(draft->ends, known);
}

static void
note_missing_words(const TuttiColumns *self)
{
    const char *examples[MOST_MISSING_EXAMPLES + 1] = {NULL};
    g_autofree char *list = NULL;
    guint n_examples = 0;
    gsize count = 0;

    for (guint i = 0; i < self->layout->n_columns; i++) {
        const char *word = self->drafts[i].missing_word;

        count += self->drafts[i].n_missing_words;
        if (word != NULL && n_examples < MOST_MISSING_EXAMPLES && !g_strv_contains(examples, word))
            examples[n_examples++] = word;
    }
    if (count == 0)
        return;
    list = g_strjoinv("”, “", (char **)examples);
    tutti_note(self->source->notes, "missing-words", tutti_arg_count(count), tutti_arg_text(list),
               NULL);
}

static void
collect_notes(const TuttiColumns *self)
{
    guint n_noted = 0;

    note_missing_words(self);
    for (guint i = 0; i < self->layout->n_columns; i++)
        if (self->drafts[i].notes->len > 0 && n_noted++ < MOST_COLUMN_NOTES)
            tutti_notes_extend(self->source->notes, self->drafts[i].notes);
    if (n_noted > MOST_COLUMN_NOTES)
        tutti_note(self->source->notes, "more-columns-tidied",
                   tutti_arg_count(n_noted - MOST_COLUMN_NOTES), NULL);
}

static void
drop_blank_columns(TuttiColumns *self)
{
    TuttiTable *table = self->table;
    guint n_kept = 0, n_dropped;

    for (guint i = 0; i < table->n_columns; i++) {
        if (self->drafts[i].is_blank)
            tutti_column_clear(&table->columns[i]);
        else
            table->columns[n_kept++] = table->columns[i];
    }
    n_dropped = table->n_columns - n_kept;
    table->n_columns = n_kept;
    if (n_dropped > 0)
        tutti_note(self->source->notes, "empty-columns", tutti_arg_count(n_dropped), NULL);
}

gboolean
tutti_columns_finish(TuttiColumns *self, GError **error)
{
    for_each_draft(self, finish);
    share_codes(self);
    for_each_draft(self, hide_codes);
    if (!tutti_run_check(self->source->run, error))
        return FALSE;
    drop_blank_columns(self);
    collect_notes(self);
    return self->table->n_columns > 0 || tutti_read_source_fail_empty(self->source, error);
}
