/* Whether a column holds numbers, and their values. */
#include "engine/table/reader/draft.h"

#include "engine/base/note.h"
#include "engine/table/levels.h"

#include <math.h>

/* Beyond this, a double cannot tell neighbouring whole numbers apart. */
#define LARGEST_EXACT 0x1p53
/* With no more distinct numbers than this, a word that keeps coming up is one more category. */
#define MOST_CODES 12
#define FEW_WORDS 3

typedef struct {
    gsize n_numbers, n_strays; /* Cells. */
    gsize n_like_ids; /* Strays such as PC 17599, which make the numbers look like ids too. */
    guint n_stray_words, n_codes_like_a1;
    guint32 commonest_stray;
    gboolean whole, needs_text;
} Tally;

static const TuttiAmount no_amount = {NAN, NAN, TUTTI_UNIT_NONE, 0};

static gboolean
is_amount(const TuttiAmount *amount)
{
    return !isnan(amount->with_point) || !isnan(amount->with_comma);
}

/* FALSE as soon as most cells, or any of a column of ids, are known to be text. */
static gboolean
parse_words(TuttiDraft *self, char chosen_mark)
{
    guint n_words = tutti_words_size(&self->words);
    gsize n_text = 0;

    self->amounts = g_renew(TuttiAmount, self->amounts, n_words + 1);
    for (guint code = 0; code < n_words; code++) {
        const char *text = tutti_words_text(&self->words, code);
        TuttiAmount *amount = &self->amounts[code];

        tutti_amount_parse(text, amount);
        if (chosen_mark != '\0')
            amount->with_point = amount->with_comma =
                chosen_mark == ',' ? amount->with_comma : amount->with_point;
        if (!is_amount(amount) && !tutti_cell_is_no_number(text))
            n_text += tutti_words_count(&self->words, code);
        if (!self->type_is_chosen &&
            (2 * n_text > self->column->n_rows || (self->is_id && n_text > 0)))
            return FALSE;
    }
    return TRUE;
}

/* The unit of most cells that have one, by majority vote. */
static TuttiAmount
find_usual_unit(const TuttiDraft *self)
{
    TuttiAmount usual = no_amount;
    gint64 lead = 0;

    for (guint code = 0; code < tutti_words_size(&self->words); code++) {
        const TuttiAmount *amount = &self->amounts[code];
        gint64 count = tutti_words_count(&self->words, code);

        if (!is_amount(amount) || amount->unit_kind == TUTTI_UNIT_NONE)
            continue;
        lead += amount->unit == usual.unit ? count : -count;
        if (lead < 0) {
            usual = *amount;
            lead = -lead;
        }
    }
    return usual;
}

/* Numbers in different units cannot share a column, and “5 million” is not 5 among bare numbers. */
static void
reject_odd_units(TuttiDraft *self)
{
    TuttiAmount usual = find_usual_unit(self);
    guint n_words = tutti_words_size(&self->words);
    gboolean alike = self->words.n_cells == self->column->n_rows;

    for (guint code = 0; code < n_words; code++)
        alike &= !is_amount(&self->amounts[code]) || self->amounts[code].unit == usual.unit;
    if (usual.unit_kind == TUTTI_UNIT_OTHER && !alike && !self->type_is_chosen)
        usual = no_amount;
    for (guint code = 0; code < n_words; code++)
        if (self->amounts[code].unit_kind != TUTTI_UNIT_NONE &&
            self->amounts[code].unit != usual.unit)
            self->amounts[code] = no_amount;
}

static gboolean
is_digits(const char *text, const char *then)
{
    return g_ascii_isdigit(*text) && g_str_equal(text + strspn(text, "0123456789"), then);
}

/* But 3k and 100-200 are amounts that were typed loosely. */
static gboolean
is_code_like_a1(const char *text)
{
    const char *rest = text + strspn(text, "0123456789.,");

    if (rest > text &&
        (((*rest | 0x20) == 'k' && rest[1] == '\0') || strchr("-~+?", *rest) != NULL))
        return FALSE;
    return strpbrk(text, "0123456789") != NULL && strchr(text, ' ') == NULL &&
           g_ascii_isalnum(*text);
}

static Tally
tally_words(const TuttiDraft *self)
{
    Tally tally = {self->column->n_rows - self->words.n_cells, .whole = !self->has_fraction};

    for (guint code = 0; code < tutti_words_size(&self->words); code++) {
        const char *text = tutti_words_text(&self->words, code);
        guint32 count = tutti_words_count(&self->words, code);
        double value = tutti_amount_value(&self->amounts[code], '.');

        if (!isnan(value)) {
            tally.n_numbers += count;
            tally.whole &= value == floor(value);
            tally.needs_text |= is_digits(text, "") && value >= LARGEST_EXACT;
            /* As numbers, the ids 007 and 7, or 1.1 and 1.10, would be one. */
            tally.needs_text |= self->is_id && (!(is_digits(text, "") || is_digits(text, ".0")) ||
                                                (*text == '0' && g_ascii_isdigit(text[1])) ||
                                                value >= LARGEST_EXACT);
        } else if (!tutti_cell_is_no_number(text)) {
            tally.n_strays += count;
            tally.n_stray_words++;
            tally.n_like_ids +=
                g_ascii_isupper(*text) && strpbrk(text, "0123456789") != NULL ? count : 0;
            tally.n_codes_like_a1 += is_code_like_a1(text);
            tally.commonest_stray = MAX(tally.commonest_stray, count);
        }
    }
    return tally;
}

static gboolean
has_few_numbers(const TuttiDraft *self)
{
    g_autoptr(TuttiLevels) plain = tutti_column_levels(self->column, MOST_CODES);
    guint count = plain != NULL ? plain->n_levels : MOST_CODES + 1;

    for (guint code = 0; code < tutti_words_size(&self->words); code++)
        count += is_amount(&self->amounts[code]);
    return count <= MOST_CODES;
}

static gboolean
is_number_column(const TuttiDraft *self)
{
    Tally tally = tally_words(self);
    gsize n_values = tally.n_numbers + tally.n_strays;

    if (tally.needs_text && (tally.whole || self->is_id))
        return FALSE;
    /* A column of nothing but “None” is a category. */
    for (guint code = 0; n_values == 0 && code < tutti_words_size(&self->words); code++)
        if (!tutti_cell_is_missing(tutti_words_text(&self->words, code)))
            return FALSE;
    if (tally.n_strays == 0)
        return TRUE;
    if (tally.whole && tally.n_codes_like_a1 >= FEW_WORDS)
        return FALSE;
    if (!has_few_numbers(self))
        return 2 * tally.n_strays <= n_values &&
               (tally.n_stray_words <= FEW_WORDS || 10 * tally.n_like_ids <= n_values);
    if (tally.whole && tally.commonest_stray > 1 && 100 * (gsize)tally.commonest_stray >= n_values)
        return FALSE;
    return tally.n_strays * (tally.n_strays == 1 ? 4 : tally.whole ? 20 : 5) <= n_values;
}

static void
find_marks(TuttiDraft *self, char guessed_mark)
{
    gboolean *shows_guess = guessed_mark == ',' ? &self->shows_comma : &self->shows_point;

    *shows_guess |= self->has_sure && !self->is_typed;
    self->shows_point |= self->point_zero;
    *(guessed_mark == ',' ? &self->has_unsure_comma : &self->has_unsure_point) |= self->has_unsure;
    for (guint code = 0; code < tutti_words_size(&self->words); code++) {
        const TuttiAmount *amount = &self->amounts[code];

        if (!is_amount(amount))
            continue;
        self->shows_point |= isnan(amount->with_comma) != 0;
        self->shows_comma |= isnan(amount->with_point) != 0;
        self->has_unsure_point |= fabs(amount->with_point) < fabs(amount->with_comma);
        self->has_unsure_comma |= fabs(amount->with_comma) < fabs(amount->with_point);
    }
}

gboolean
tutti_draft_survey_numbers(TuttiDraft *self, char guessed_mark, char chosen_mark)
{
    if (parse_words(self, chosen_mark)) {
        reject_odd_units(self);
        if (self->type_is_chosen || is_number_column(self)) {
            find_marks(self, guessed_mark);
            return TRUE;
        }
    }
    g_clear_pointer(&self->amounts, g_free);
    return FALSE;
}

/* 45% is 0.45, as in a spreadsheet, unless bare numbers such as 45 show that the sign was merely
 * left off some cells. */
static double
percent_divisor(const TuttiDraft *self)
{
    if (self->is_percent)
        return 100;
    for (gsize row = 0; row < self->column->n_rows; row++)
        if (fabs(self->column->numbers[row]) > 1)
            return 1;
    for (guint code = 0; code < tutti_words_size(&self->words); code++)
        if (self->amounts[code].unit_kind == TUTTI_UNIT_NONE &&
            fabs(tutti_amount_value(&self->amounts[code], self->decimal_mark)) > 1)
            return 1;
    return 100;
}

static void
record_unit(TuttiDraft *self, TuttiUnitKind kind, double divisor, const char *example)
{
    g_autofree char *excerpt = tutti_cell_excerpt(example);

    self->column->notation.unit = tutti_amount_dup_unit(example);
    self->column->notation.is_share = kind == TUTTI_UNIT_PERCENT && divisor > 1;
    if (self->column->notation.is_share)
        tutti_note(self->notes, "percentages", tutti_arg_text(self->column->name), NULL);
    else
        tutti_note(self->notes, "units-dropped", tutti_arg_text(self->column->name),
                   tutti_arg_text(excerpt), NULL);
}

void
tutti_draft_finish_numbers(TuttiDraft *self, const TuttiTable *table)
{
    guint n_words = tutti_words_size(&self->words);
    g_autofree double *values = g_new(double, n_words + 1);
    TuttiUnitKind unit = find_usual_unit(self).unit_kind;
    double divisor = unit == TUTTI_UNIT_PERCENT ? percent_divisor(self) : 1;
    gboolean whole = !self->has_fraction, noted = FALSE;

    for (guint code = 0; code < n_words; code++) {
        values[code] = tutti_amount_value(&self->amounts[code], self->decimal_mark);
        if (isnan(values[code]))
            continue;
        if (self->amounts[code].unit_kind != TUTTI_UNIT_NONE) {
            values[code] /= divisor;
            if (!noted)
                record_unit(self, unit, divisor, tutti_words_text(&self->words, code));
            noted = TRUE;
        }
        whole &= values[code] == floor(values[code]);
    }
    if (self->is_percent && !noted)
        record_unit(self, TUTTI_UNIT_PERCENT, 100, "1%");
    tutti_draft_fill(self, table, values);
    if (whole || self->column->assumed_mark != '\0')
        tutti_draft_keep_spellings(self);
    if (!self->is_id || self->chosen_codes != NULL) {
        self->ends = g_new(TuttiEnds, 1);
        tutti_ends_survey(self->ends, self->column, self->chosen_codes);
    }
}
