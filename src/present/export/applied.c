/* New rows' predictions as CSV. */
#include "present/export/export.h"

#include "engine/import/roles/conventions.h"
#include "present/export/sheet.h"

#include <glib/gi18n-lib.h>

/* In the first of the new files. */
static TuttiRole
role_of(const TuttiJoin *join, const TuttiColumn *column)
{
    return ((TuttiColumnRole *)g_hash_table_lookup(join->roles->pdata[0], column->name))->role;
}

/* No submission has a column like `y_true`. Where the new files are submissions, an id and one
 * column with a name of its own, that name is taken instead. */
static const char *
choose_heading(const TuttiApplyRequest *request, const TuttiJoin *join)
{
    const GPtrArray *outputs = request->outputs;
    const TuttiTable *table =
        outputs != NULL && outputs->len > 0 ? ((TuttiOutputs *)outputs->pdata[0])->table : NULL;
    char *target = join->target->name;

    if (table == NULL || table->n_columns != 2 || !table->columns[0].named ||
        !table->columns[1].named ||
        tutti_name_kind(&(TuttiColumn){target, TRUE}) != TUTTI_NAME_TRUTH ||
        tutti_name_kind(&table->columns[1]) >= TUTTI_NAME_EXTRA ||
        role_of(join, &table->columns[0]) != TUTTI_ROLE_ID)
        return target;
    return table->columns[1].name;
}

static void
lay_out(TuttiSheet *sheet, TuttiApplyLayout layout, const TuttiApplyRequest *request,
        const TuttiJoin *join, const TuttiMember *member, int positive_class)
{
    const TuttiTarget *target = join->target;
    const TuttiPredictions *predictions = &member->predictions;

    if (layout == TUTTI_APPLY_LAYOUT_FULL)
        tutti_sheet_add_member(sheet, member, NULL);
    else if (layout == TUTTI_APPLY_LAYOUT_ANSWER || target->n_classes == 0)
        tutti_sheet_add_answers(sheet, choose_heading(request, join), predictions, NULL);
    else if (target->n_classes == 2)
        tutti_sheet_add_probabilities(sheet, choose_heading(request, join), predictions, NULL,
                                      positive_class >= 0 ? positive_class : 1);
    else
        for (guint k = 0; k < target->n_classes; k++)
            tutti_sheet_add_probabilities(sheet, target->class_names[k], predictions, NULL, k);
}

gboolean
tutti_export_applied(const TuttiAnalysis *analysis, const TuttiApplyRequest *request,
                     TuttiApplyLayout layout, const char *path, GPtrArray *notes,
                     const TuttiRun *run, GError **error)
{
    TuttiRun applying = tutti_run_part(run, 0, 0.7, NULL);
    TuttiRun writing = tutti_run_part(run, 0.7, 1, _("Writing"));
    g_auto(TuttiApplied) applied = {0};
    g_autoptr(TuttiSheet) sheet = NULL;
    TuttiMember named;

    if (!tutti_apply(analysis, request, &applied, notes, &applying, error))
        return FALSE;
    named =
        (TuttiMember){(char *)applied.name, applied.member->source, applied.member->predictions};
    sheet = tutti_sheet_new(applied.join);
    lay_out(sheet, layout, request, applied.join, &named, analysis->join->positive_class);
    return tutti_sheet_write(sheet, NULL, path, &writing, error);
}
