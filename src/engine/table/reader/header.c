/* The header is found by contrast: it has words above the columns that hold numbers or dates. */
#include "engine/table/reader/layout.h"

#define MOST_UNIT_ROWS 3

static const TuttiRecord *
record_at(const TuttiRecordSample *self, guint index)
{
    return self->records->pdata[index];
}

static guint
count_recurring_words(const TuttiRecordSample *self, const TuttiRecord *record)
{
    guint count = 0;

    for (guint column = 0; column < record->n_cells; column++)
        count += tutti_cell_kind(record->cells[column]) == TUTTI_CELL_WORD &&
                 tutti_cell_recurs(self->records, record, column);
    return count;
}

static gboolean
is_row(const TuttiRecordSample *self, const TuttiRecord *record)
{
    TuttiKindMatch fit = tutti_record_sample_match_kinds(self, record);

    return fit.n_fitting > 0 && fit.n_fitting >= fit.n_alien && record->n_cells >= self->width;
}

/* Group names repeat and titles leave cells empty, so names score highest. */
static guint
score_as_names(const TuttiRecord *record)
{
    g_autoptr(GHashTable) distinct = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint column = 0; column < record->n_cells; column++)
        if (*record->cells[column] != '\0')
            g_hash_table_add(distinct, record->cells[column]);
    return record->n_filled + g_hash_table_size(distinct);
}

/* As pandas and R write it: no name above a first column that has no gaps. */
static gboolean
leaves_index_unnamed(const TuttiRecordSample *self, guint index)
{
    const TuttiRecord *record = record_at(self, index);

    if (record->n_cells < 2 || *record->cells[0] != '\0' || record->n_filled + 1 < self->n_filled ||
        count_recurring_words(self, record) > 0)
        return FALSE;
    for (guint column = 1; column < record->n_cells; column++)
        if (tutti_cell_kind(record->cells[column]) == TUTTI_CELL_NUMBER &&
            !tutti_cell_is_whole(record->cells[column]))
            return FALSE;
    for (guint i = index + 1; i < self->records->len; i++) {
        const TuttiRecord *row = record_at(self, i);

        if (row->n_filled > 0 &&
            (*row->cells[0] == '\0' || tutti_cell_recurs(self->records, row, 0)))
            return FALSE;
    }
    return TRUE;
}

/* Whether the record has a word above a column that has none further down. */
static gboolean
has_lone_word(const TuttiRecordSample *self, guint index)
{
    for (guint column = 0; column < self->width; column++) {
        TuttiCellKind own = self->kinds[column];
        gboolean lone = tutti_record_sample_is_typed(self, column);

        for (guint i = index; i < self->records->len && lone; i++) {
            const TuttiRecord *record = record_at(self, i);
            TuttiCellKind kind = tutti_cell_kind(tutti_record_cell(record, column));

            if (i == index || record->n_filled > 1)
                lone = (kind != own && kind != TUTTI_CELL_MISSING) == (i == index);
        }
        if (lone)
            return TRUE;
    }
    return FALSE;
}

/* Whether a record that fits the columns names them all the same. */
static gboolean
is_numbered_header(const TuttiRecordSample *self, guint index)
{
    return count_recurring_words(self, record_at(self, index)) == 0 &&
           (has_lone_word(self, index) || tutti_record_sample_numbers_are_names(self, index));
}

static gboolean
could_be_names(const TuttiRecordSample *self, const TuttiRecord *record)
{
    TuttiKindMatch fit = tutti_record_sample_match_kinds(self, record);

    /* Below a header that is one cell short, the columns lie one to the right. */
    if (record->n_cells + 1 == self->width && record->n_filled == record->n_cells &&
        fit.n_fitting == 0 && record->n_cells > 1)
        return TRUE;
    return fit.n_alien > fit.n_fitting &&
           (2 * record->n_filled > self->n_filled ||
            (record->n_filled > 1 && record->n_cells >= self->width));
}

/* Details such as “Rows,5” look like rows of a two-column table; only a blank line tells. */
static guint
skip_details(const TuttiRecordSample *self)
{
    for (guint i = 1;
         self->n_filled <= 2 && 2 * i <= self->records->len + 2 && i + 1 < self->records->len; i++)
        if (record_at(self, i - 1)->n_filled == 0 && could_be_names(self, record_at(self, i)) &&
            is_row(self, record_at(self, i + 1)) &&
            strcmp(tutti_record_cell(record_at(self, 0), 0), record_at(self, i)->cells[0]) != 0)
            return i;
    return 0;
}

static int
find_above_typed_columns(const TuttiRecordSample *self)
{
    guint best_score = 0;
    int best = -1;

    for (guint i = skip_details(self); i < self->records->len; i++) {
        const TuttiRecord *record = record_at(self, i);
        gboolean row = is_row(self, record), last = i + 1 == self->records->len;

        if (best < 0 && !last &&
            (leaves_index_unnamed(self, i) ||
             (row && record->n_filled >= self->n_filled && is_numbered_header(self, i))) &&
            (row || tutti_record_sample_match_kinds(self, record).n_alien == 0))
            return (int)i;
        if (row && (record->n_filled >= self->n_filled || best_score >= 2 * self->n_filled))
            break;
        /* A row with a cell too many must not outscore the header above it. */
        if (best >= 0 && record->n_filled > self->width &&
            record_at(self, best)->n_cells == self->width)
            break;
        if (!row && !last && (could_be_names(self, record) || leaves_index_unnamed(self, i)) &&
            score_as_names(record) > best_score &&
            2 * count_recurring_words(self, record) < record->n_filled + (self->width == 1) * 2) {
            best = (int)i;
            best_score = score_as_names(record);
        }
    }
    return best;
}

static gboolean
is_title(const TuttiRecordSample *self, const TuttiRecord *record)
{
    return record->n_filled == 0 ||
           (tutti_record_sample_match_kinds(self, record).n_fitting == 0 && record->n_filled < 2 &&
            self->n_filled > 1) ||
           2 * record->n_cells <= self->width;
}

/* Among words alone, the first full record is the header unless its cells come up again. */
static int
find_above_words(const TuttiRecordSample *self)
{
    for (guint i = 0; i < self->records->len; i++) {
        const TuttiRecord *record = record_at(self, i);

        if (leaves_index_unnamed(self, i))
            return (int)i;
        if (!is_title(self, record) && 2 * record->n_filled > self->n_filled)
            return 2 * count_recurring_words(self, record) >= record->n_filled ? -1 : (int)i;
    }
    return -1;
}

int
tutti_record_sample_find_header(const TuttiRecordSample *self)
{
    return self->n_typed > 0 ? find_above_typed_columns(self) : find_above_words(self);
}

/* Orange puts a row of types and a row of roles below the names. */
static gboolean
is_orange_roles(const TuttiRecord *record)
{
    static const char *const roles[] = {"", "class", "meta", "weight", "ignore", NULL};

    for (guint column = 0; column < record->n_cells; column++)
        if (!g_strv_contains(roles, record->cells[column]))
            return FALSE;
    return record->n_filled > 0 && record->n_cells > 1;
}

/* A dash stands for “no unit”, unless the rows use it for a missing value. */
static gboolean
is_all_dashes(const TuttiRecordSample *self, const TuttiRecord *record)
{
    static const char *const dashes[] = {"", "-", "--", "–", "—", NULL};

    for (guint column = 0; column < record->n_cells; column++)
        if (!g_strv_contains(dashes, record->cells[column]) ||
            tutti_cell_recurs(self->records, record, column))
            return FALSE;
    return record->n_filled > 0;
}

/* Such as “(kg)” or “[m]”. */
static gboolean
is_bracketed(const char *cell)
{
    return *cell == '(' || *cell == '[';
}

static gboolean
is_unit_row(const TuttiRecordSample *self, const TuttiRecord *record)
{
    TuttiKindMatch fit = tutti_record_sample_match_kinds(self, record);
    guint n_labels = 0;

    for (guint column = 0; column < record->n_cells; column++)
        n_labels += !tutti_record_sample_is_typed(self, column) &&
                    !is_bracketed(record->cells[column]) &&
                    tutti_cell_kind(record->cells[column]) != TUTTI_CELL_MISSING;
    if (self->width == 1 && !is_bracketed(tutti_record_cell(record, 0)))
        return FALSE;
    return is_all_dashes(self, record) || (fit.n_fitting == 0 && fit.n_alien > (n_labels > 0) &&
                                           count_recurring_words(self, record) == 0);
}

guint
tutti_record_sample_find_first_row(const TuttiRecordSample *self, int header)
{
    guint first = header + 1, n_records = self->records->len;

    if (header < 0) {
        while (first + 1 < n_records && is_title(self, record_at(self, first)))
            first++;
        return first;
    }
    if (first + 2 < n_records && is_orange_roles(record_at(self, first + 1)) &&
        !is_orange_roles(record_at(self, first)) && !is_row(self, record_at(self, first)))
        return first + 2;
    while (first + 1 < n_records && first <= (guint)header + MOST_UNIT_ROWS &&
           is_unit_row(self, record_at(self, first)))
        first++;
    return first;
}
