#include "engine/import/join/join-notes.h"

#include "engine/base/note.h"
#include "engine/table/label.h"

#include <math.h>

#define MOST_LISTED_COLUMNS 5
#define SAMPLED_ROWS 500

/* A model that leaves this much less error on the logarithm was fitted to it. */
#define LOGARITHM_ERROR_SHARE 0.1

static void
note_guesses(const TuttiSourceFile *file, GPtrArray *notes)
{
    const TuttiMapping *mapping = file->mapping;
    g_autoptr(GString) unused = g_string_new(NULL);
    guint n_unused = 0;

    if (mapping->truth_guessed)
        tutti_note(notes, "truth-guessed",
                   tutti_arg_text(mapping->table->columns[mapping->truth].name),
                   tutti_arg_text(file->label), NULL);
    for (guint i = 0; i < mapping->table->n_columns; i++) {
        if (mapping->taken[i] || mapping->names[i].kind == TUTTI_NAME_EXTRA ||
            ++n_unused > MOST_LISTED_COLUMNS + 1)
            continue;
        g_string_append_printf(unused, n_unused > 1 ? ", %s" : "%s",
                               n_unused > MOST_LISTED_COLUMNS ? "…"
                                                              : mapping->table->columns[i].name);
    }
    if (n_unused > 0 && mapping->models->len > 0)
        tutti_note(notes, "columns-not-models", tutti_arg_text(file->label),
                   tutti_arg_count(n_unused), tutti_arg_text(unused->str), NULL);
}

static gboolean
marks_training_rows(const TuttiColumn *column)
{
    const char *const *levels = (const char *const *)column->levels;

    return column->n_levels >= 2 && column->n_levels <= 3 &&
           (tutti_label_find(levels, column->n_levels, "train") >= 0 ||
            tutti_label_find(levels, column->n_levels, "training") >= 0) &&
           g_regex_match_simple("split|set|partition|phase|stage", column->name, G_REGEX_CASELESS,
                                0);
}

void
tutti_note_columns(const TuttiSourceFile *file, GPtrArray *notes)
{
    const TuttiTable *table = file->outputs->table;

    note_guesses(file, notes);
    for (guint i = 0; i < table->n_columns; i++)
        if ((file->mapping->roles[i].role == TUTTI_ROLE_IGNORED ||
             (int)i == file->mapping->split) &&
            marks_training_rows(&table->columns[i]))
            tutti_note(notes, "training-rows-scored", tutti_arg_text(table->columns[i].name),
                       tutti_arg_text(file->label), NULL);
}

static gboolean
predicts_logarithm(const TuttiTarget *target, const double *values)
{
    double plain = 0, logarithmic = 0;

    for (gsize row = 0; row < target->n_rows; row += target->n_rows / SAMPLED_ROWS + 1) {
        if (isnan(values[row] + target->values[row]))
            continue;
        plain += fabs(values[row] - target->values[row]);
        logarithmic += fabs(values[row] - log1p(target->values[row]));
    }
    return logarithmic < LOGARITHM_ERROR_SHARE * plain;
}

void
tutti_note_logarithms(TuttiJoin *join)
{
    for (guint i = 0; join->target->n_classes == 0 && i < join->members->len; i++) {
        const TuttiMember *member = join->members->pdata[i];

        if (predicts_logarithm(join->target, member->predictions.values))
            tutti_note(join->notes, "predicts-logarithm", tutti_arg_text(member->name),
                       tutti_arg_text(join->target->name), NULL);
    }
}
