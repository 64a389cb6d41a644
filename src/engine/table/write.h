/* Cells of CSV, or of tab-separated text for the clipboard. Each function appends one cell; the
 * caller puts `separator` between cells and '\n' after each row. */
#pragma once

#include "engine/table/table.h"

/* The fewest digits that read back as `value`; nothing unless it is finite. */
void tutti_csv_append_number(GString *out, double value);

/* Text that a spreadsheet might run as a formula gets an apostrophe in front. Text that is a
 * number, such as the class -1, stays a number. NULL is an empty cell. */
void tutti_csv_append_text(GString *out, const char *text, char separator);

/* For ids and labels that another program must find again. Only what begins with =, or could call
 * a function or do a sum, gets the apostrophe: `-a1b2_c`, `@name` and `+` do not. */
void tutti_csv_append_verbatim(GString *out, const char *text, char separator);

/* A column's cell as it was written, by the rule of tutti_csv_append_verbatim(). */
void tutti_csv_append_cell(GString *out, const TuttiColumn *column, gsize row, char separator);

/* Whether a cell starts with the apostrophe that these functions add. */
gboolean tutti_csv_is_guarded(const char *cell);

/* Fails unless a workbook's sheet has room for that many rows below their names. */
gboolean tutti_xlsx_check_size(gsize n_rows, guint n_columns, GError **error);
