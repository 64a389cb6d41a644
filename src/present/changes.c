#include "present/changes.h"

#include "engine/analysis/changes/changed-join.h"
#include "engine/base/format.h"
#include "engine/base/note.h"
#include "present/findings.h"
#include "present/notes.h"

#include <glib/gi18n-lib.h>

#define MOST_NAMED_ROWS 5

const char *
tutti_row_heading(const TuttiJoin *join)
{
    const TuttiColumn *ids = join->id_column >= 0 ? &join->table->columns[join->id_column] : NULL;

    return ids == NULL ? _("Row") : ids->named ? ids->name : "id";
}

char *
tutti_row_dup_title(const TuttiJoin *join, gsize row)
{
    const TuttiColumn *ids = join->id_column >= 0 ? &join->table->columns[join->id_column] : NULL;
    g_autofree char *id = NULL;

    if (ids == NULL || tutti_column_is_missing(ids, row))
        return g_strdup_printf(_("Row %s"), tutti_format_count(row + 1).text);
    id = tutti_column_dup_text(ids, row);
    return g_strjoin(" ", tutti_row_heading(join), id, NULL);
}

static char *
describe_lapsed(const TuttiChange *change)
{
    g_autofree char *condition = NULL;

    if (change->kind == TUTTI_CHANGE_LEAVE_OUT)
        return g_strdup_printf(
            g_dngettext(GETTEXT_PACKAGE,
                        "No longer applied: %s row was left out by hand, but has changed in the "
                        "file or gone from it.",
                        "No longer applied: %s rows were left out by hand, but have changed in the "
                        "file or gone from it.",
                        change->rows->len),
            tutti_format_count(change->rows->len).text);
    if (change->kind == TUTTI_CHANGE_CORRECTION)
        return g_strdup_printf(_("No longer applied: “%1$s” was corrected to “%2$s” in a row that "
                                 "has changed in the file or gone from it."),
                               change->condition.column, change->condition.value);
    condition = tutti_filter_dup_text(&change->condition);
    return g_strdup_printf(_("No longer applied: the condition “%s” does not fit the file now."),
                           condition);
}

static char *
describe_effect(const TuttiJoin *join, guint index)
{
    gssize n_failed = join->n_changed[index];

    if (n_failed < 0)
        return g_strdup_printf(_("%s lacks that column, and loses no rows by it."),
                               join->table->name);
    return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "That leaves out %1$s row of %2$s.",
                                       "That leaves out %1$s rows of %2$s.", n_failed),
                           tutti_format_count(n_failed).text, join->table->name);
}

static char *
describe_condition(const TuttiAnalysis *analysis, const TuttiChange *change, guint index)
{
    g_autofree char *condition = tutti_filter_dup_text(&change->condition);

    return tutti_findings_join(
        tutti_findings_join(g_strdup_printf(_("Only rows with “%s” are kept."), condition),
                            describe_effect(analysis->training_join, index)),
        analysis->join != analysis->training_join ? describe_effect(analysis->join, index) : NULL);
}

static char *
describe_left_out(const TuttiJoin *join, const GArray *rows)
{
    g_autoptr(GString) names = g_string_new(NULL);

    for (guint i = 0; i < MIN(rows->len, MOST_NAMED_ROWS); i++) {
        g_autofree char *title = tutti_row_dup_title(join, g_array_index(rows, guint32, i));

        g_string_append_printf(names, i > 0 ? ", %s" : "%s", title);
    }
    if (rows->len > MOST_NAMED_ROWS)
        g_string_append(names, ", …");
    return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE,
                                       "%1$s row of %2$s is left out by hand (%3$s).",
                                       "%1$s rows of %2$s are left out by hand (%3$s).", rows->len),
                           tutti_format_count(rows->len).text, join->table->name, names->str);
}

static char *
dup_cell(const TuttiTable *table, const char *name, gsize row)
{
    const TuttiColumn *column = &table->columns[tutti_table_find(table, name)];

    /* Translators: a cell without a value, as in “corrected from 12 to (empty)”. */
    return tutti_column_is_missing(column, row) ? g_strdup(_("(empty)"))
                                                : tutti_column_dup_text(column, row);
}

static char *
describe_correction(const TuttiJoin *join, const char *column, gsize row)
{
    g_autofree char *title = tutti_row_dup_title(join->whole, row);
    g_autofree char *before = dup_cell(join->whole->table, column, row);
    g_autofree char *after = dup_cell(join->table, column, row);

    /* Translators: a column, a row such as “id 526”, a file, and two values. */
    return g_strdup_printf(_("“%1$s” of %2$s in %3$s is corrected from %4$s to %5$s."), column,
                           title, join->table->name, before, after);
}

char *
tutti_change_describe(const TuttiAnalysis *analysis, guint index)
{
    const TuttiChange *change = analysis->settings->changes->pdata[index];
    const TuttiJoin *join = change->in_test ? analysis->join : analysis->training_join;

    if (change->lapsed)
        return describe_lapsed(change);
    if (change->kind == TUTTI_CHANGE_CONDITION)
        return describe_condition(analysis, change, index);
    if (change->kind == TUTTI_CHANGE_LEAVE_OUT)
        return describe_left_out(join, change->rows);
    return describe_correction(join, change->condition.column,
                               g_array_index(change->rows, guint32, 0));
}

char *
tutti_finding_changes(const TuttiAnalysis *analysis)
{
    g_autoptr(GPtrArray) notes = tutti_notes_new();

    tutti_analysis_note_changes(analysis, notes);
    return notes->len > 0 ? tutti_notes_join(notes, " ") : NULL;
}
