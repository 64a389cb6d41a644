/* Numbers that are no amounts, as a column's name suggests and its first cells confirm. */
#include "engine/table/reader/columns.h"

/* 1980 and 2050. R and Stata count days from later starts, so their dates lie below these. */
#define FIRST_SERIAL 29221
#define LAST_SERIAL 54789

/* Postcodes are names written in digits. The cells must agree with the column's name, since
 * `zip_income` is an amount and `zip` may be a flag. */
static gboolean
holds_postcodes(const TuttiLayout *layout, guint column, const char *name)
{
    static GRegex *names;
    const GPtrArray *records = layout->sample.records;
    guint n_cells = 0, n_fitting = 0;

    if (g_once_init_enter(&names))
        g_once_init_leave(
            &names,
            g_regex_new(
                "(?:(?<![A-Za-z])(?<!by.|per.)|(?<=[a-z])(?=[A-Z]))"
                "(?i:zip|zcta|plz|cep|post(?:al)?.?(?:code|cd)|postal|postleitzahl|"
                "pin.?code|우편.?번호|郵便番号|邮编)(?i:.?(?:code|cd))?(?i:.?prefix|.?[345])?$",
                0, 0, NULL));
    if (!g_regex_match(names, name, 0, NULL))
        return FALSE;
    for (guint i = layout->first_row; i < records->len; i++) {
        const char *cell = tutti_record_cell(records->pdata[i], column);

        n_cells += !tutti_cell_is_no_number(cell);
        n_fitting += g_regex_match_simple("^\\d{3,8}(?:\\.0|[- ]\\d{2,4})?$", cell, 0, 0);
    }
    return 2 * n_fitting > n_cells;
}

/* A spreadsheet that has lost a date's format saves the days since 1900. */
static gboolean
holds_serial_dates(const TuttiLayout *layout, guint column, const char *name)
{
    static GRegex *names;
    const GPtrArray *records = layout->sample.records;
    guint n_fitting = 0;

    if (g_once_init_enter(&names))
        g_once_init_leave(
            &names,
            g_regex_new(
                "(?:(?<![A-Za-z])(?<!to.)|(?<=[a-z])(?=[A-Z]))(?i:date(?:.?time)?|timestamp)$|"
                "^(?i:date[ _.-])|(?:날짜|일자|일시)$",
                0, 0, NULL));
    if (!g_regex_match(names, name, 0, NULL))
        return FALSE;
    for (guint i = layout->first_row; i < records->len; i++) {
        const char *cell = tutti_record_cell(records->pdata[i], column);
        TuttiAmount amount;
        double days;

        if (!tutti_amount_parse(cell, &amount))
            continue;
        days = tutti_amount_value(&amount, layout->decimal_mark);
        if (strspn(cell, "0123456789") != 5 || days < FIRST_SERIAL || days > LAST_SERIAL)
            return FALSE;
        n_fitting++;
    }
    return 2 * n_fitting > records->len - layout->first_row;
}

void
tutti_draft_read_name(TuttiDraft *self, const TuttiLayout *layout, guint column)
{
    self->is_postcode = holds_postcodes(layout, column, self->column->name);
    self->is_serial_date = !self->is_id && holds_serial_dates(layout, column, self->column->name);
    self->exact |= self->is_postcode || self->is_serial_date;
}
