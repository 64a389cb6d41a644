/* Whether a column holds dates, and in which order their fields are. */
#include "engine/table/reader/draft.h"

#include "engine/base/note.h"

#include <math.h>
#include <time.h>

#define SHORTEST_MONTH 28
#define SERIAL_OF_1970 25569
#define LAST_SERIAL 2958465 /* The end of the year 9999. */
#define SECONDS_PER_DAY 86400

typedef struct {
    gsize n_dates, n_strays;
    gsize n_valid[TUTTI_N_ORDERS];
    gboolean dotted;
    int first_unsure; /* A word that two orders read differently, or -1. */
} Tally;

static Tally
tally_dates(const TuttiDraft *self)
{
    Tally tally = {.n_strays = self->column->n_rows - self->words.n_cells, .first_unsure = -1};

    for (guint code = 0; code < tutti_words_size(&self->words); code++) {
        const char *text = tutti_words_text(&self->words, code);
        guint32 count = tutti_words_count(&self->words, code);
        TuttiDateReadings readings;

        if (!tutti_date_parse(text, &readings)) {
            tally.n_strays += tutti_cell_is_no_number(text) ? 0 : count;
            if (4 * tally.n_strays > self->column->n_rows && !self->type_is_chosen)
                break;
            continue;
        }
        tally.n_dates += count;
        tally.dotted |= readings.dotted;
        for (int order = 0; order < TUTTI_N_ORDERS; order++)
            tally.n_valid[order] += isnan(readings.seconds[order]) ? 0 : count;
        if (tally.first_unsure < 0 && tutti_date_is_unsure(&readings))
            tally.first_unsure = (int)code;
    }
    return tally;
}

/* 22/03/20 could have its year at either end, but over many dates only the day takes every value.
 */
static gboolean
settle_by_days(TuttiDraft *self, const Tally *tally)
{
    guint32 days[TUTTI_N_ORDERS] = {0}; /* A bit for each day of the month. */
    guint n_full = 0;

    for (guint code = 0; code < tutti_words_size(&self->words); code++) {
        TuttiDateReadings readings;

        tutti_date_parse(tutti_words_text(&self->words, code), &readings);
        for (int order = 0; order < TUTTI_N_ORDERS; order++) {
            time_t moment = isnan(readings.seconds[order]) ? 0 : (time_t)readings.seconds[order];
            struct tm parts;

            if (!isnan(readings.seconds[order]) && gmtime_r(&moment, &parts) != NULL)
                days[order] |= 1U << parts.tm_mday;
        }
    }
    for (int order = 0; order < TUTTI_N_ORDERS; order++) {
        if (tally->n_valid[order] == tally->n_dates &&
            __builtin_popcount(days[order]) >= SHORTEST_MONTH) {
            self->date_order = order;
            n_full++;
        }
    }
    return n_full == 1;
}

static gboolean
settle_order(TuttiDraft *self, const Tally *tally, TuttiDateOrder chosen)
{
    guint n_possible = 0;

    for (int order = TUTTI_N_ORDERS; order-- > 0;) {
        if (tally->n_valid[order] == tally->n_dates) {
            self->date_order = order;
            n_possible++;
        }
    }
    if (n_possible == 1 || (n_possible > 1 && tally->first_unsure < 0))
        return TRUE;
    if (chosen == TUTTI_DATES_GUESS)
        return (tally->dotted && tally->n_valid[TUTTI_ORDER_DMY] == tally->n_dates) ||
               settle_by_days(self, tally);
    self->date_order = chosen == TUTTI_DATES_DAY_FIRST     ? TUTTI_ORDER_DMY
                       : chosen == TUTTI_DATES_MONTH_FIRST ? TUTTI_ORDER_MDY
                                                           : TUTTI_ORDER_YMD;
    return 2 * tally->n_valid[self->date_order] > tally->n_dates;
}

gboolean
tutti_draft_survey_dates(TuttiDraft *self, const TuttiTable *table, TuttiDateOrder chosen)
{
    Tally tally = tally_dates(self);
    guint example = MAX(tally.first_unsure, 0);

    if (!self->type_is_chosen &&
        (tally.n_dates == 0 ||
         tally.n_strays * (tally.n_strays == 1 ? 4 : 20) > tally.n_dates + tally.n_strays))
        return FALSE;
    if (settle_order(self, &tally, chosen)) {
        /* Dates that read alike in every order say nothing about another file's. */
        if (tally.first_unsure >= 0 || tally.n_valid[TUTTI_ORDER_YMD] < tally.n_dates)
            self->column->notation.date_order = TUTTI_DATES_DAY_FIRST + self->date_order;
        return TRUE;
    }
    tutti_note(self->notes, "date-order-unclear", tutti_arg_text(self->column->name),
               tutti_arg_text(tutti_words_text(&self->words, example)),
               tutti_arg_count(tutti_table_line(table, tutti_draft_first_row(self, example))),
               NULL);
    return FALSE;
}

static double
read_serial(const char *text)
{
    TuttiAmount amount;
    double days = tutti_amount_parse(text, &amount) ? tutti_amount_value(&amount, '.') : NAN;

    return days >= 1 && days <= LAST_SERIAL ? round((days - SERIAL_OF_1970) * SECONDS_PER_DAY)
                                            : NAN;
}

void
tutti_draft_finish_dates(TuttiDraft *self, const TuttiTable *table)
{
    g_autofree double *values = NULL;

    tutti_draft_spell_numbers(self);
    values = g_new(double, tutti_words_size(&self->words));
    for (guint code = 0; code < tutti_words_size(&self->words); code++) {
        TuttiDateReadings readings;

        tutti_date_parse(tutti_words_text(&self->words, code), &readings);
        values[code] = readings.seconds[self->date_order];
        if (self->is_serial_date && isnan(values[code]))
            values[code] = read_serial(tutti_words_text(&self->words, code));
    }
    if (self->is_serial_date)
        tutti_note(self->notes, "serial-dates", tutti_arg_text(self->column->name), NULL);
    tutti_draft_fill(self, table, values);
    tutti_draft_keep_spellings(self);
}
