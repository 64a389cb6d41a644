#include "engine/import/roles/packed.h"

#include "engine/base/limits.h"
#include "engine/base/note.h"
#include "engine/import/roles/conventions.h"
#include "engine/import/roles/evidence.h"
#include "engine/import/roles/table-part.h"
#include "engine/table/double.h"

/* Fewer groups of lines could add up to 1 by chance. */
#define FEWEST_STACKS 4

/* Appends the numbers of a cell such as `[0.2, 0.8]`. FALSE where it holds anything else. */
static gboolean
read_vector(const char *text, GArray *numbers)
{
    const char *at = text + strspn(text, "[ "), *end = text + strlen(text);

    while (*text == '[' && *at != ']') {
        double value;
        const char *next = tutti_double_parse(at, end, '.', &value);

        if (next == NULL || next == at || !isfinite(value))
            return FALSE;
        g_array_append_val(numbers, value);
        at = next + strspn(next, ", \r\n");
    }
    return *text == '[' && at + strspn(at, "]") == end;
}

/* The numbers of each level in turn; NULL unless every level has as many. */
static GArray *
read_vectors(const TuttiColumn *column)
{
    g_autoptr(GArray) numbers = g_array_new(FALSE, FALSE, sizeof(double));
    gsize width = 0;

    for (guint level = 0; level < column->n_levels; level++) {
        if (!read_vector(column->levels[level], numbers))
            return NULL;
        width = level == 0 ? numbers->len : width;
        if (numbers->len != width * (level + 1))
            return NULL;
    }
    return width > 0 && width <= TUTTI_MAX_CLASSES ? g_steal_pointer(&numbers) : NULL;
}

/* Replaces a column with `width` columns of numbers that are yet to be filled. */
static TuttiColumn *
widen(TuttiTable *table, guint index, guint width)
{
    TuttiColumn packed = table->columns[index], *columns;

    table->columns = g_renew(TuttiColumn, table->columns, table->n_columns + width);
    columns = table->columns + index;
    memmove(columns + width, columns + 1, (table->n_columns - index - 1) * sizeof *columns);
    table->n_columns += width - 1;
    for (guint k = 0; k < width; k++)
        columns[k] = (TuttiColumn){.name = width > 1 ? g_strdup_printf("%s[%u]", packed.name, k)
                                                     : g_strdup(packed.name),
                                   .named = packed.named,
                                   .type = TUTTI_COLUMN_NUMBER,
                                   .n_rows = packed.n_rows,
                                   .n_missing = packed.n_missing,
                                   .numbers = g_new(double, packed.n_rows + 1),
                                   .strings = g_string_chunk_new(1)};
    tutti_column_clear(&packed);
    return columns;
}

static TuttiTable *
select_every(const TuttiTable *table, guint step)
{
    g_autofree guint32 *rows = g_new(guint32, table->n_rows / step + 1);

    for (gsize row = 0; row < table->n_rows / step; row++)
        rows[row] = row * step;
    return tutti_table_part_new(table, rows, table->n_rows / step);
}

static TuttiTable *
unpack_vectors(const TuttiOutputs *outputs)
{
    const TuttiTable *table = outputs->table;
    TuttiTable *unpacked = NULL;

    for (guint i = table->n_columns; i-- > 0;) {
        const TuttiColumn *column = &table->columns[i];
        const TuttiColumnRole *chosen = g_hash_table_lookup(outputs->roles, column->name);
        g_autoptr(GArray) numbers = NULL;
        TuttiColumn *columns;
        guint width;

        if (column->n_levels == 0 || column->levels[0][0] != '[' ||
            (chosen != NULL ? chosen->role < TUTTI_ROLE_PREDICTION
                            : column->named && tutti_name_kind(column) < TUTTI_NAME_PREDICTION) ||
            (numbers = read_vectors(column)) == NULL)
            continue;
        width = numbers->len / column->n_levels;
        unpacked = unpacked != NULL ? unpacked : select_every(table, 1);
        columns = widen(unpacked, i, width);
        for (gsize row = 0; row < table->n_rows; row++)
            for (guint k = 0; k < width; k++)
                columns[k].numbers[row] =
                    column->codes[row] < 0
                        ? NAN
                        : g_array_index(numbers, double, (gsize)column->codes[row] * width + k);
    }
    return unpacked;
}

/* How many lines at a time add up to 1, from the first to the last; else 0. */
static guint
find_stack_height(const TuttiColumn *column)
{
    guint height = 0;
    double sum = 0;

    /* Classes of no probability may end the first stack, so each height has to be tried. */
    while (height < MIN(column->n_rows / FEWEST_STACKS, TUTTI_MAX_CLASSES) && sum < 1.1) {
        gboolean adds_up;
        double stack = 0;

        sum += column->numbers[height++];
        adds_up = height > 1 && column->n_rows % height == 0;
        for (gsize row = 0; adds_up && row < column->n_rows; row++) {
            stack += column->numbers[row];
            if ((row + 1) % height == 0) {
                adds_up = fabs(stack - 1) <= tutti_rounding_allowance(height);
                stack = 0;
            }
        }
        if (adds_up)
            return height;
    }
    return 0;
}

static TuttiTable *
unpack_stacks(const TuttiTable *table)
{
    const TuttiColumn *column = &table->columns[0];
    TuttiSketch sketch = tutti_sketch_column(column);
    guint height = tutti_sketch_is_probability(&sketch) && sketch.n_distinct > 2
                       ? find_stack_height(column)
                       : 0;
    TuttiTable *unpacked = height > 0 ? select_every(table, height) : NULL;
    TuttiColumn *columns;

    if (unpacked == NULL)
        return NULL;
    columns = widen(unpacked, 0, height);
    for (gsize row = 0; row < table->n_rows; row++)
        columns[row % height].numbers[row / height] = column->numbers[row];
    tutti_note(unpacked->notes, "probabilities-stacked", tutti_arg_count(height), NULL);
    return unpacked;
}

TuttiTable *
tutti_outputs_unpack(const TuttiOutputs *outputs)
{
    const TuttiTable *table = outputs->table;

    if (table->n_columns == 1 && table->columns[0].numbers != NULL)
        return !table->columns[0].named ? unpack_stacks(table) : NULL;
    return unpack_vectors(outputs);
}
