/* How a record stands out from the other records of the sample. */
#include "engine/table/reader/layout.h"

/* Whole numbers stand out above this many fractions, and a lone 0 or year above a few. */
#define FEWEST_FRACTIONS 12
#define FEWEST_BELOW_LONE_NAME 4

TuttiKindMatch
tutti_record_sample_match_kinds(const TuttiRecordSample *self, const TuttiRecord *record)
{
    TuttiKindMatch fit = {0};

    for (guint column = 0; column < record->n_cells; column++) {
        TuttiCellKind kind = tutti_record_sample_is_typed(self, column)
                                 ? tutti_cell_kind(record->cells[column])
                                 : TUTTI_CELL_MISSING;

        if (kind != TUTTI_CELL_MISSING) {
            fit.n_fitting += kind == self->kinds[column];
            fit.n_alien += kind != self->kinds[column];
        }
    }
    return fit;
}

gboolean
tutti_cell_recurs(const GPtrArray *records, const TuttiRecord *record, guint column)
{
    const char *cell = tutti_record_cell(record, column);

    for (guint i = 0; i < records->len && *cell != '\0'; i++) {
        const TuttiRecord *other = records->pdata[i];

        /* A copy of the whole record may be the header again, in files that were joined. */
        if (other->start != record->start && g_str_equal(tutti_record_cell(other, column), cell) &&
            (record->n_cells == 1 ||
             !g_strv_equal((const char *const *)other->cells, (const char *const *)record->cells)))
            return TRUE;
    }
    return FALSE;
}

gboolean
tutti_cell_is_whole(const char *cell)
{
    cell += *cell == '-';
    return *cell != '\0' && cell[strspn(cell, "0123456789")] == '\0' && strlen(cell) < 10;
}

static gboolean
is_year(const char *cell)
{
    return tutti_cell_is_whole(cell) && strlen(cell) == 4 && strcmp(cell, "1800") >= 0 &&
           strcmp(cell, "2200") < 0;
}

/* A record's whole numbers, and the cells below them. */
typedef struct {
    guint n_numbers, n_years, n_rises, n_falls, n_steps_of_one;
    gint64 first, last;
    guint n_below, n_whole_below, n_years_below;
    gboolean repeats;
} Numbers;

static void
add_number(Numbers *self, const TuttiRecordSample *sample, guint index, guint column)
{
    const TuttiRecord *record = sample->records->pdata[index];
    gint64 value = g_ascii_strtoll(record->cells[column], NULL, 10);

    if (self->n_numbers++ == 0)
        self->first = self->last = value;
    self->n_years += is_year(record->cells[column]);
    self->n_rises += value > self->last;
    self->n_falls += value < self->last;
    self->n_steps_of_one += value == self->last + 1;
    self->last = value;
    for (guint i = 0; i < column && !self->repeats; i++)
        self->repeats = g_str_equal(record->cells[i], record->cells[column]);
    for (guint i = index + 1; i < sample->records->len; i++) {
        const char *cell = tutti_record_cell(sample->records->pdata[i], column);

        self->n_below += tutti_cell_is_whole(cell) || strpbrk(cell, ".,") != NULL;
        self->n_whole_below += tutti_cell_is_whole(cell);
        self->n_years_below += is_year(cell);
    }
}

gboolean
tutti_record_sample_numbers_are_names(const TuttiRecordSample *self, guint index)
{
    const TuttiRecord *record = self->records->pdata[index];
    Numbers found = {0};
    gboolean counts, in_order;

    for (guint column = 0; column < record->n_cells && !found.repeats; column++) {
        if (!tutti_record_sample_is_typed(self, column) ||
            tutti_cell_kind(record->cells[column]) != self->kinds[column])
            continue;
        if (!tutti_cell_is_whole(record->cells[column]))
            return FALSE;
        add_number(&found, self, index, column);
    }
    if (found.repeats || found.n_numbers == 0 ||
        found.n_numbers + tutti_record_sample_match_kinds(self, record).n_alien < self->n_typed)
        return FALSE;
    if (found.n_numbers == 1)
        return (found.first == 0 || found.n_years == 1) && found.n_whole_below == 0 &&
               self->records->len - index > FEWEST_BELOW_LONE_NAME;
    counts = found.n_steps_of_one + 1 == found.n_numbers;
    in_order = found.n_rises == 0 || found.n_falls == 0;
    if (found.n_years == found.n_numbers && in_order)
        return 3 * found.n_years_below < found.n_below || (counts && found.n_numbers > 2);
    if (found.n_whole_below == 0)
        return found.n_below >= FEWEST_FRACTIONS || (counts && found.first <= 1);
    return counts && found.first == 0 && found.n_numbers > 2 &&
           !tutti_cell_recurs(self->records, record, self->width - 1);
}
