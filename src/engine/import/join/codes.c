#include "engine/import/join/codes.h"

#include "engine/table/label.h"

/* Models number their classes from 0, so a class that these rows lack has the first free number. */
static guint
first_free_number(const TuttiTarget *codes, guint from)
{
    for (guint k = 0; k < codes->n_classes; k++)
        from += tutti_label_number(codes->class_names[k]) == from;
    return from;
}

char **
tutti_codes_pair(const TuttiColumn *column, const TuttiTarget *names, const guint32 *rows)
{
    g_autoptr(TuttiTarget) codes =
        column->type == TUTTI_COLUMN_NUMBER
            ? tutti_target_from_column(column, TUTTI_TASK_CLASSIFICATION, NULL)
            : NULL;
    g_autofree gint32 *code_of = g_new(gint32, names->n_classes + 1);
    g_autofree gint32 *class_of = g_new0(gint32, codes != NULL ? codes->n_classes + 1 : 1);
    g_auto(GStrv) pairs = g_new0(char *, 2 * names->n_classes + 1);
    gboolean differ = FALSE;

    if (codes == NULL || codes->n_classes < 2 ||
        codes->n_known < (gsize)TUTTI_ROWS_PER_PAIR * codes->n_classes)
        return NULL;
    memset(code_of, -1, names->n_classes * sizeof *code_of);
    for (gsize row = 0; row < codes->n_rows; row++) {
        gint32 code = codes->classes[row], place = names->classes[rows != NULL ? rows[row] : row];

        if (code < 0 || place < 0 || code_of[place] == code)
            continue;
        if (code_of[place] >= 0 || class_of[code] > 0)
            return NULL;
        code_of[place] = code;
        class_of[code] = place + 1;
    }
    for (gsize k = 0, next = 0; k < names->n_classes; k++) {
        if (code_of[k] < 0)
            next = first_free_number(codes, next) + 1;
        pairs[2 * k] = code_of[k] >= 0 ? g_strdup(codes->class_names[code_of[k]])
                                       : g_strdup_printf("%" G_GSIZE_FORMAT, next - 1);
        pairs[2 * k + 1] = g_strdup(names->class_names[k]);
        differ |= code_of[k] >= 0 &&
                  tutti_label_number(pairs[2 * k]) != tutti_label_number(pairs[2 * k + 1]);
    }
    return differ ? g_steal_pointer(&pairs) : NULL;
}

static const char *
find_class(char *const *codes, const char *number)
{
    for (; *codes != NULL; codes += 2)
        if (tutti_label_number(codes[0]) == tutti_label_number(number))
            return codes[1];
    return NULL;
}

gboolean
tutti_codes_translate(char *const *codes, char **numbers)
{
    for (char **number = numbers; *number != NULL; number++)
        if (codes == NULL || find_class(codes, *number) == NULL)
            return FALSE;
    for (char **number = numbers; *number != NULL; number++) {
        g_autofree char *code = *number;

        *number = g_strdup(find_class(codes, code));
    }
    return numbers[0] != NULL;
}
