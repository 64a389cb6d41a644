/* Columns of categories and of text. */
#include "engine/table/reader/draft.h"

#include "engine/base/note.h"
#include "engine/table/label.h"

#define MOST_SURE_CATEGORIES 20
#define FEWEST_FOR_TEXT 8
/* With this many letters in both cases, the column is an alphabet. */
#define ALPHABET_PAIRS 6

/* Whether a word that usually means “missing” is a value here. */
static gboolean
is_value_here(const TuttiDraft *self, guint code)
{
    const char *text = tutti_words_text(&self->words, code);
    guint n_words = tutti_words_size(&self->words);

    if (g_str_equal(text, "-"))
        return tutti_words_contain(&self->words, "+");
    if (!g_ascii_isalpha(*text) || strpbrk(text, "/.") != NULL)
        return FALSE;
    /* North America beside Europe, and Namibia beside South Africa. */
    if (g_str_equal(text, "NA") &&
        (tutti_words_contain(&self->words, "EU") || tutti_words_contain(&self->words, "ZA")))
        return TRUE;
    /* Among ids that are words, it is one more. */
    return self->is_id && n_words == self->column->n_rows && n_words > 1 &&
           strpbrk(tutti_words_text(&self->words, code == 0), "0123456789") == NULL;
}

/* For each word, itself, or -1 if it is missing. Returns how many words are left. */
static guint
drop_missing(TuttiDraft *self, gint32 *targets)
{
    guint n_words = tutti_words_size(&self->words), n_left = 0;
    g_autofree guint8 *is_missing = g_new(guint8, n_words);

    for (guint code = 0; code < n_words; code++) {
        is_missing[code] = tutti_cell_is_missing(tutti_words_text(&self->words, code)) &&
                           !is_value_here(self, code);
        targets[code] = is_missing[code] ? -1 : (gint32)code;
        self->column->n_missing += is_missing[code] ? tutti_words_count(&self->words, code) : 0;
        n_left += !is_missing[code];
    }
    tutti_draft_count_missing(self, is_missing);
    tutti_draft_hide_words(self, is_missing);
    return n_left;
}

/* The commoner, then the shorter: stray spaces, full-width letters and loose accents all add bytes.
 */
static gboolean
is_better_spelling(const TuttiWords *words, guint code, guint other)
{
    if (tutti_words_count(words, code) != tutti_words_count(words, other))
        return tutti_words_count(words, code) > tutti_words_count(words, other);
    return strlen(tutti_words_text(words, code)) < strlen(tutti_words_text(words, other));
}

/* Points each word at the best spelling among those with its key. */
static void
group_words(const TuttiWords *words, char *(*make_key)(const char *), gint32 *targets)
{
    g_autoptr(GHashTable) firsts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree gint32 *leaders = g_new(gint32, tutti_words_size(words));

    for (guint code = 0; code < tutti_words_size(words); code++) {
        char *key = targets[code] >= 0 ? make_key(tutti_words_text(words, code)) : NULL;
        gint32 *leader;

        if (key == NULL)
            continue;
        leader = g_hash_table_lookup(firsts, key);
        if (leader == NULL)
            *(leader = &leaders[code]) = (gint32)code;
        g_hash_table_insert(firsts, key, leader);
        if (is_better_spelling(words, code, *leader))
            *leader = (gint32)code;
        targets[code] = (gint32)(leader - leaders);
    }
    for (guint code = 0; code < tutti_words_size(words); code++)
        if (targets[code] >= 0)
            targets[code] = leaders[targets[code]];
}

/* Case has meaning in short codes, such as `a` and `A` or `Aa` and `aa`, if both forms are common.
 * The initials of yes, no, true, false, male and female are simply typed both ways. */
static gboolean
case_has_meaning(const TuttiWords *words, const gint32 *targets)
{
    guint n_pairs = 0;

    for (guint code = 0; code < tutti_words_size(words); code++) {
        const char *text = tutti_words_text(words, code);
        gsize count = tutti_words_count(words, code);
        g_autofree char *lower = NULL;

        if (targets[code] < 0 || targets[code] == (gint32)code || g_utf8_strlen(text, -1) > 2)
            continue;
        lower = g_ascii_strdown(text, -1);
        if (!g_unichar_isalpha(g_utf8_get_char(text)) ||
            g_strv_contains((const char *[]){"y", "n", "t", "f", "m", "no", "ok", NULL}, lower))
            continue;
        if (++n_pairs >= ALPHABET_PAIRS ||
            (count > 1 && 4 * count >= tutti_words_count(words, targets[code])))
            return TRUE;
    }
    return FALSE;
}

static void
merge_spellings(TuttiDraft *self, gint32 *targets)
{
    const TuttiWords *words = &self->words;
    g_autofree char *from = NULL;
    g_autofree char *to = NULL;
    gsize n_merged = 0;

    group_words(words, tutti_label_key, targets);
    if (case_has_meaning(words, targets))
        group_words(words, tutti_label_key_with_case, targets);
    for (guint code = 0; code < tutti_words_size(words); code++) {
        if (targets[code] < 0 || targets[code] == (gint32)code)
            continue;
        if (n_merged == 0) {
            from = tutti_cell_excerpt(tutti_words_text(words, code));
            to = tutti_cell_excerpt(tutti_words_text(words, targets[code]));
        }
        n_merged += tutti_words_count(words, code);
    }
    if (n_merged > 0)
        tutti_note(self->notes, "labels-merged", tutti_arg_text(self->column->name),
                   tutti_arg_count(n_merged), tutti_arg_text(from), tutti_arg_text(to), NULL);
}

static int
compare_words(gconstpointer a, gconstpointer b, gpointer words)
{
    return tutti_label_compare(tutti_words_text(words, *(const guint *)a),
                               tutti_words_text(words, *(const guint *)b));
}

static void
build_levels(TuttiDraft *self, const gint32 *targets)
{
    TuttiColumn *column = self->column;
    TuttiWords *words = &self->words;
    guint n_words = tutti_words_size(words);
    g_autofree guint *order = g_new0(guint, n_words);
    g_autofree gint32 *levels = g_new(gint32, n_words);

    for (guint code = 0; code < n_words; code++)
        if (targets[code] == (gint32)code)
            order[column->n_levels++] = code;
    if (column->type == TUTTI_COLUMN_CATEGORY)
        g_qsort_with_data(order, (int)column->n_levels, sizeof *order, compare_words, words);
    column->levels = g_new0(char *, column->n_levels + 1);
    for (guint level = 0; level < column->n_levels; level++) {
        column->levels[level] = words->texts[order[level]];
        levels[order[level]] = (gint32)level;
    }
    column->strings = g_steal_pointer(&words->strings);
    column->codes = g_steal_pointer(&words->codes);
    for (gsize row = 0; row < column->n_rows; row++) {
        gint32 target = targets[column->codes[row]];

        column->codes[row] = target >= 0 ? levels[target] : -1;
    }
}

/* Where no word is missing, merged or sorted, as in a column of ids. */
static void
take_words_as_levels(TuttiDraft *self)
{
    TuttiColumn *column = self->column;

    column->n_levels = tutti_words_size(&self->words);
    column->levels = g_steal_pointer(&self->words.texts);
    column->levels[column->n_levels] = NULL;
    column->strings = g_steal_pointer(&self->words.strings);
    column->codes = g_steal_pointer(&self->words.codes);
}

static gboolean
is_text(const TuttiDraft *self, guint n_distinct)
{
    gsize n_values = self->column->n_rows - self->column->n_missing;

    if (n_distinct == n_values)
        return self->is_id || n_distinct >= FEWEST_FOR_TEXT;
    return !self->is_postcode && n_distinct > MOST_SURE_CATEGORIES &&
           2 * (gsize)n_distinct > n_values;
}

void
tutti_draft_finish_labels(TuttiDraft *self)
{
    TuttiColumn *column = self->column;
    g_autofree gint32 *targets = NULL;
    guint n_distinct;

    tutti_draft_spell_numbers(self);
    g_clear_pointer(&column->numbers, g_free);
    targets = g_new0(gint32, tutti_words_size(&self->words));
    n_distinct = drop_missing(self, targets);
    if (!self->type_is_chosen)
        column->type = is_text(self, n_distinct) ? TUTTI_COLUMN_TEXT : TUTTI_COLUMN_CATEGORY;
    if (column->type == TUTTI_COLUMN_CATEGORY && (!self->is_id || self->is_postcode))
        merge_spellings(self, targets);
    if (column->type == TUTTI_COLUMN_CATEGORY && self->is_postcode)
        tutti_note(self->notes, "postcodes", tutti_arg_text(column->name), NULL);
    if (column->type == TUTTI_COLUMN_TEXT && column->n_missing == 0)
        take_words_as_levels(self);
    else
        build_levels(self, targets);
}
