/* The yardstick of apply.py: copy-driver FROM TO THREADS [--inputs] reads a table, and writes a
 * number of full length for each row. */
#include "engine/base/random.h"
#include "engine/table/read.h"
#include "present/export/sheet.h"

int
main(int argc, char **argv)
{
    g_return_val_if_fail(argc >= 4, 2);

    TuttiRun run = {.n_threads = (int)g_ascii_strtoll(argv[3], NULL, 10)};
    g_autoptr(TuttiTable) table = tutti_table_read(argv[1], NULL, &run, NULL);

    g_return_val_if_fail(table != NULL, 1);

    g_autoptr(TuttiJoin) join = tutti_join_new_empty(table);
    g_autofree double *numbers = g_new(double, table->n_rows);
    g_autoptr(TuttiSheet) sheet = NULL;
    TuttiRandom random = {1};

    for (gsize row = 0; row < table->n_rows; row++)
        numbers[row] = tutti_random_uniform(&random);
    join->target = tutti_target_new("y", 0, NULL);
    sheet = tutti_sheet_new(join);
    if (argc > 4)
        tutti_sheet_add_inputs(sheet, -1);
    tutti_sheet_add_numbers(sheet, "y", numbers);
    return !tutti_sheet_write(sheet, NULL, argv[2], &run, NULL);
}
