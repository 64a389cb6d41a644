#include "engine/analysis/changes/changed-join.h"

#include "engine/base/note.h"

static void
note_left_out(const TuttiJoin *join, GPtrArray *notes)
{
    if (join->n_left_out > 0)
        tutti_note(notes, "rows-left-out", tutti_arg_count(join->n_left_out),
                   tutti_arg_count(join->table->n_rows), tutti_arg_text(join->table->name), NULL);
}

void
tutti_analysis_note_changes(const TuttiAnalysis *self, GPtrArray *notes)
{
    guint n_corrected = 0, n_lapsed = 0;

    for (guint i = 0; i < self->settings->changes->len; i++) {
        const TuttiChange *change = self->settings->changes->pdata[i];

        n_lapsed += change->lapsed;
        n_corrected += !change->lapsed && change->kind == TUTTI_CHANGE_CORRECTION;
    }
    note_left_out(self->training_join, notes);
    note_left_out(self->join, notes);
    if (n_corrected > 0)
        tutti_note(notes, "cells-corrected", tutti_arg_count(n_corrected), NULL);
    if (n_lapsed > 0)
        tutti_note(notes, "changes-lapsed", tutti_arg_count(n_lapsed), NULL);
}

void
tutti_analysis_note_new_rows(const TuttiAnalysis *self, const TuttiTable *rows, GPtrArray *notes)
{
    for (guint i = 0; i < self->settings->changes->len; i++) {
        const TuttiChange *change = self->settings->changes->pdata[i];
        TuttiSifting tables[] = {{self->training_join->table}, {rows}};
        g_autofree char *text = NULL;

        /* New rows are not expected to have a truth. */
        if (change->kind != TUTTI_CHANGE_CONDITION || change->lapsed ||
            g_str_equal(change->condition.column, self->join->target->name) ||
            !tutti_filter_sift(&change->condition, tables, NULL) || tables[1].n_failed <= 0)
            continue;
        text = tutti_filter_dup_text(&change->condition);
        tutti_note(notes, "new-rows-outside", tutti_arg_count(tables[1].n_failed),
                   tutti_arg_text(text), NULL);
    }
}
