#include "engine/import/join/truth.h"

#include "engine/base/format.h"

#include <glib/gi18n-lib.h>

#define MOST_LISTED_LINES 6

static char *
dup_truth(const TuttiTarget *target, gsize row)
{
    return g_strdup(target->classes != NULL ? target->class_names[target->classes[row]]
                                            : tutti_format_exact(target->values[row]).text);
}

static char *
describe_lines(const TuttiSourceFile *file, const char *origin, const gsize *rows, gsize count)
{
    g_autoptr(GString) lines = g_string_new(NULL);

    if (count == 1)
        return g_strdup_printf(_("Its true values differ from those of “%1$s” on line %2$lu."),
                               origin, tutti_source_file_line(file, rows[0]));
    for (gsize i = 0; i + 1 < MIN(count, MOST_LISTED_LINES); i++)
        g_string_append_printf(lines, i > 0 ? ", %lu" : "%lu",
                               tutti_source_file_line(file, rows[i]));
    if (count <= MOST_LISTED_LINES)
        /* Translators: the second argument is one or more numbers with commas between them. */
        return g_strdup_printf(
            _("Its true values differ from those of “%1$s” on lines %2$s and %3$lu."), origin,
            lines->str, tutti_source_file_line(file, rows[count - 1]));
    count -= MOST_LISTED_LINES - 1;
    return g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE,
                    "Its true values differ from those of “%1$s” on lines %2$s and %3$s other.",
                    "Its true values differ from those of “%1$s” on lines %2$s and %3$s others.",
                    count),
        origin, lines->str, tutti_format_count(count).text);
}

static gboolean
agree(const TuttiTarget *target, gsize target_row, const TuttiTarget *own, gsize row)
{
    return target->classes != NULL
               ? target->classes[target_row] == own->classes[row]
               : tutti_numbers_agree(target->values[target_row], own->values[row]);
}

gboolean
tutti_truth_merge(TuttiTarget *target, const char *origin, const TuttiSourceFile *file,
                  const TuttiTarget *own, GError **error)
{
    g_autofree char *where = NULL, *here = NULL, *there = NULL, *example = NULL;
    gsize differing[MOST_LISTED_LINES], count = 0;

    for (gsize row = 0; row < own->n_rows; row++) {
        gsize place = file->rows[row];

        if (!tutti_target_is_known(own, row))
            continue;
        if (!tutti_target_is_known(target, place)) {
            if (target->classes != NULL)
                target->classes[place] = own->classes[row];
            else
                target->values[place] = own->values[row];
            target->n_known++;
        } else if (!agree(target, place, own, row) && count++ < MOST_LISTED_LINES) {
            differing[count - 1] = row;
        }
    }
    if (count == 0)
        return TRUE;
    where = describe_lines(file, origin, differing, count);
    here = dup_truth(own, differing[0]);
    there = dup_truth(target, file->rows[differing[0]]);
    example = g_strdup_printf(_("Line %1$lu has “%2$s” where the other file has “%3$s”. Check that "
                                "the files are about the same rows, or ignore the column “%4$s”."),
                              tutti_source_file_line(file, differing[0]), here, there, own->name);
    return tutti_source_file_fail(file, error, "%s %s", where, example);
}
