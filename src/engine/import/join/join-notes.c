#include "engine/import/join/join-notes.h"

#include "engine/base/note.h"
#include "engine/import/roles/target-column.h"

#include <math.h>

#define MOST_LISTED_COLUMNS 5
#define SAMPLED_ROWS 500

/* A model that leaves this much less error on the logarithm was fitted to it. */
#define LOGARITHM_ERROR_SHARE 0.1

void
tutti_note_columns(const TuttiSourceFile *file, GPtrArray *notes)
{
    const TuttiMapping *mapping = file->mapping;
    g_autoptr(GString) unused = g_string_new(NULL);
    guint n_unused = 0;

    if (mapping->sign == TUTTI_SIGN_VALUES)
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

void
tutti_note_doubts(TuttiJoin *join, const TuttiJoinRequest *request)
{
    TuttiNote *doubt = NULL;

    if (request->target == NULL)
        join->is_unsure =
            !tutti_target_guess_is_sure(join->table, join->target_column, join->notes);
    if (request->task == TUTTI_TASK_GUESS)
        tutti_task_decide(&join->table->columns[join->target_column], &doubt);
    if (doubt != NULL) {
        g_ptr_array_add(join->notes, doubt);
        join->is_unsure |= request->target == NULL;
    }
}
