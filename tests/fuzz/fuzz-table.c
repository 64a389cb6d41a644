/* Each input is read twice: with every guess, and with options that its length picks. */
#include "engine/table/read.h"
#include "engine/table/summary.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void
check_table(const TuttiTable *table)
{
    g_autoptr(GVariant) stored = g_variant_ref_sink(tutti_table_to_variant(table, "t.csv"));
    /* Restoring checks every code and name, and that no number is infinite. */
    g_autoptr(TuttiTable) copy = tutti_table_from_variant(stored, "/", NULL);

    g_assert_nonnull(copy);
    for (guint i = 0; i < table->n_columns; i++) {
        const TuttiColumn *column = &table->columns[i];

        g_assert_cmpuint(column->n_missing, ==, copy->columns[i].n_missing);
        g_assert_cmpuint(tutti_column_summarize(column).n_distinct, <=, table->n_rows);
        if (column->numbers != NULL)
            tutti_distribution(column->numbers, column->n_rows);
    }
}

static TuttiTable *
read_and_check(GBytes *bytes, const TuttiReadOptions *options)
{
    TuttiRun run = {.n_threads = 1};
    g_autoptr(GError) error = NULL;
    TuttiTable *table = tutti_table_read_bytes("fuzz.csv", bytes, options, &run, &error);

    g_assert_true((table == NULL) == (error != NULL));
    if (table != NULL)
        check_table(table);
    return table;
}

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GBytes) bytes = g_bytes_new(data, size);
    g_autoptr(TuttiTable) guessed = read_and_check(bytes, NULL);
    g_autoptr(TuttiTable) chosen = NULL;
    g_auto(TuttiReadOptions) options = {
        .encoding = size % 11 == 0 ? g_strdup("CP949") : NULL,
        .separator = ",;\t "[size % 5],
        .decimal_mark = ".,"[size % 3],
        .header_line = size % 7 < 4 ? 0 : (int)(size % 7) - 5,
        .date_order = size / 3 % 3,
    };

    if (guessed != NULL)
        tutti_read_options_set_type(&options, guessed->columns[0].name, size % 4);
    chosen = read_and_check(bytes, &options);
    return 0;
}
