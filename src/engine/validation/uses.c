/* Which columns are features, and the notes that say why the others are not. */
#include "engine/validation/uses.h"

#include "engine/validation/giveaway.h"
#include "engine/validation/identity.h"
#include "engine/validation/screen.h"

#include <glib/gi18n-lib.h>

#define MAX_NAMES_IN_NOTE 5

gboolean
tutti_use_is_feature(TuttiUse use)
{
    return use == TUTTI_USE_FEATURE || use == TUTTI_USE_GIVES_AWAY || use == TUTTI_USE_KEPT_PART;
}

const char *
tutti_use_describe(TuttiUse use)
{
    static const char *const descriptions[] = {
        [TUTTI_USE_FEATURE] = N_("Feature"),
        [TUTTI_USE_GIVES_AWAY] = N_("Nearly gives away the target"),
        [TUTTI_USE_TARGET] = N_("Target"),
        [TUTTI_USE_SWITCHED_OFF] = N_("Switched off"),
        [TUTTI_USE_ROW_NUMBER] = N_("Left out: it only numbers the rows"),
        [TUTTI_USE_ID] = N_("Left out: it is an id"),
        [TUTTI_USE_FREE_TEXT] = N_("Left out: it is free text"),
        [TUTTI_USE_CONSTANT] = N_("Left out: it never changes"),
        [TUTTI_USE_GROUPS] = N_("Left out: it groups the folds"),
        [TUTTI_USE_TARGET_AGAIN] = N_("Left out: it repeats the target"),
        [TUTTI_USE_PART_OF_TARGET] = N_("Left out: with other columns it makes up the target"),
        [TUTTI_USE_KEPT_PART] = N_("With other columns it makes up the target"),
    };

    g_return_val_if_fail(use < G_N_ELEMENTS(descriptions), "");

    return _(descriptions[use]);
}

/* As after a condition such as “year = 2024”. */
static gboolean
is_constant_where_known(const TuttiColumn *column, const TuttiTarget *target)
{
    gssize first = -1;

    for (gsize row = 0; row < column->n_rows; row++) {
        if (!tutti_target_is_known(target, row))
            continue;
        first = first < 0 ? (gssize)row : first;
        if (!(tutti_column_is_missing(column, row) && tutti_column_is_missing(column, first)) &&
            (column->codes != NULL ? column->codes[row] != column->codes[first]
                                   : column->numbers[row] != column->numbers[first]))
            return FALSE;
    }
    return TRUE;
}

static TuttiUse
decide_use(const TuttiPlanRequest *request, const TuttiGiveawayTest *giveaway, int index,
           const TuttiValidationChoice *choice)
{
    const TuttiColumn *column = &request->table->columns[index];
    gboolean makes_folds = index == choice->column;
    gboolean ordered = choice->kind == TUTTI_VALIDATION_ORDERED;
    TuttiUse use;
    gpointer on = NULL;

    if (index == request->target_column)
        return TUTTI_USE_TARGET;
    if (g_hash_table_lookup_extended(request->feature_choices, column->name, NULL, &on))
        use = on != NULL ? TUTTI_USE_FEATURE : TUTTI_USE_SWITCHED_OFF;
    else if (is_constant_where_known(column, request->target))
        use = TUTTI_USE_CONSTANT;
    else
        use = makes_folds && !ordered ? TUTTI_USE_GROUPS : tutti_screen_column(column);
    /* A trend follows the time closely, but the folds hold back its future. */
    if (use != TUTTI_USE_FEATURE || (makes_folds && ordered) ||
        !tutti_giveaway_test_flags(giveaway, column))
        return use;
    /* A table's only feature stays, as does one that the user switched on. */
    if (on != NULL || request->table->n_columns <= 2)
        return TUTTI_USE_GIVES_AWAY;
    if (tutti_column_repeats_target(column, request->target))
        return TUTTI_USE_TARGET_AGAIN;
    /* In a table sorted by class, any id gives the class away, however wide its gaps. */
    return request->target->n_classes > 0 && tutti_screen_rises(column) ? TUTTI_USE_ID
                                                                        : TUTTI_USE_GIVES_AWAY;
}

/* A feature of the user's choosing stays, and so do parts without which nothing would be left. */
static void
leave_out_parts(TuttiPlan *self, const TuttiGiveawayTest *giveaway, const TuttiRun *run)
{
    const TuttiPlanRequest *request = &self->request;
    g_autofree gboolean *features = g_new(gboolean, self->n_columns);
    g_autofree gboolean *parts = g_new0(gboolean, self->n_columns);
    TuttiRows sample = tutti_giveaway_test_sample(giveaway);
    guint n_others = 0, n_chosen = 0;

    for (guint i = 0; i < self->n_columns; i++)
        features[i] = tutti_use_is_feature(self->uses[i]);
    tutti_find_identities(request->table, request->target, sample.index, sample.n, features, parts,
                          run);
    for (guint i = 0; i < self->n_columns; i++) {
        n_others += features[i] && !parts[i];
        n_chosen += parts[i] && g_hash_table_contains(request->feature_choices,
                                                      request->table->columns[i].name);
    }
    for (guint i = 0; i < self->n_columns; i++) {
        gboolean chosen =
            g_hash_table_contains(request->feature_choices, request->table->columns[i].name);

        if (parts[i] && (n_others + n_chosen == 0 || (chosen && n_chosen > 1)))
            self->uses[i] = TUTTI_USE_KEPT_PART;
        else if (parts[i] && !chosen)
            self->uses[i] = TUTTI_USE_PART_OF_TARGET;
    }
}

static void
append_name(GString *list, const char *name, guint index)
{
    if (index < MAX_NAMES_IN_NOTE)
        g_string_append_printf(list, "%s“%s”", index > 0 ? ", " : "", name);
    else if (index == MAX_NAMES_IN_NOTE)
        g_string_append(list, ", …");
}

char *
tutti_plan_list_columns(const TuttiPlan *self, TuttiUse use)
{
    GString *list = g_string_new(NULL);
    guint n_found = 0;

    for (guint i = 0; i < self->n_columns; i++) {
        if (self->uses[i] == use)
            append_name(list, self->request.table->columns[i].name, n_found++);
    }
    return g_string_free(list, n_found == 0);
}

static void
note_use(TuttiPlan *self, TuttiUse use, const char *code)
{
    g_autofree char *list = tutti_plan_list_columns(self, use);

    if (list != NULL)
        tutti_note(self->notes, code, tutti_arg_text(list), NULL);
}

void
tutti_plan_decide_uses(TuttiPlan *self, const TuttiRun *run)
{
    g_autoptr(TuttiGiveawayTest) giveaway = tutti_giveaway_test_new(self->request.target);

#pragma omp parallel for schedule(dynamic)                                                         \
    num_threads(tutti_run_threads(run)) if (self->n_columns > 32)
    for (guint i = 0; i < self->n_columns; i++) {
        if (!tutti_run_is_cancelled(run))
            self->uses[i] = decide_use(&self->request, giveaway, (int)i, &self->choice);
    }
    leave_out_parts(self, giveaway, run);

    note_use(self, TUTTI_USE_ROW_NUMBER, "row-numbers-left-out");
    note_use(self, TUTTI_USE_ID, "ids-left-out");
    note_use(self, TUTTI_USE_FREE_TEXT, "free-text-left-out");
    note_use(self, TUTTI_USE_CONSTANT, "constants-left-out");
    note_use(self, TUTTI_USE_TARGET_AGAIN, "target-copies-left-out");
    note_use(self, TUTTI_USE_PART_OF_TARGET, "target-parts-left-out");
    note_use(self, TUTTI_USE_KEPT_PART, "target-parts-kept");
    note_use(self, TUTTI_USE_GIVES_AWAY, "gives-away");
}

void
tutti_plan_note_rare_classes(TuttiPlan *self)
{
    const TuttiTarget *target = self->request.target;
    g_autofree gsize *counts = g_new0(gsize, target->n_classes);
    g_autoptr(GString) list = g_string_new(NULL);
    guint n_rare = 0;

    for (gsize row = 0; row < target->n_rows; row++) {
        if (target->classes[row] >= 0)
            counts[target->classes[row]]++;
    }
    for (guint k = 0; k < target->n_classes; k++) {
        if (counts[k] > 0 && counts[k] < self->folds->n_folds)
            append_name(list, target->class_names[k], n_rare++);
    }
    if (n_rare > 0)
        tutti_note(self->notes, "rare-classes", tutti_arg_count(n_rare), tutti_arg_text(list->str),
                   NULL);
}
