#include "engine/analysis/changes/classes.h"

#include "engine/table/label.h"

/* `used` has a flag for each class plus one. */
static void
mark_labels(const gint32 *labels, const TuttiJoin *join, guint8 *used)
{
    for (gsize row = 0; row < join->table->n_rows; row++)
        used[labels[row] + 1] |= !join->left_out[row];
}

static void
mark_predicted(const TuttiPredictions *predictions, const TuttiJoin *join, guint8 *used)
{
    if (memchr(used + 1, FALSE, predictions->n_classes) == NULL)
        return;
    mark_labels(predictions->labels, join, used);
    for (gsize row = 0; predictions->probabilities != NULL && row < predictions->n_rows; row++)
        for (guint k = 0; k < predictions->n_classes && !join->left_out[row]; k++)
            used[k + 1] |= predictions->probabilities[row * predictions->n_classes + k] > 0;
}

static int
compare_names(gconstpointer a, gconstpointer b)
{
    return tutti_label_compare(*(char *const *)a, *(char *const *)b);
}

/* `places` gives the new class for each old one plus one. */
static TuttiMember *
restate_member(const TuttiMember *old, const gint32 *places, guint n_classes)
{
    const TuttiPredictions *from = &old->predictions;
    TuttiMember *member = tutti_member_new(old->name, old->source, from->n_rows, n_classes,
                                           from->probabilities != NULL);
    TuttiPredictions *to = &member->predictions;

    for (gsize row = 0; row < from->n_rows; row++) {
        to->labels[row] = places[from->labels[row] + 1];
        if (from->probabilities == NULL || to->labels[row] < 0)
            continue;
        memset(to->probabilities + row * n_classes, 0, n_classes * sizeof(double));
        for (guint k = 0; k < from->n_classes; k++)
            if (places[k + 1] >= 0)
                to->probabilities[row * n_classes + places[k + 1]] =
                    from->probabilities[row * from->n_classes + k];
    }
    return member;
}

static void
restate(TuttiJoin *self, const gint32 *places, char **names)
{
    TuttiTarget *target = self->target;

    g_strfreev(target->class_names);
    target->class_names = g_strdupv(names);
    target->n_classes = g_strv_length(names);
    for (gsize row = 0; row < target->n_rows; row++)
        target->classes[row] = places[target->classes[row] + 1];
    self->positive_class = places[self->positive_class + 1];
    for (guint i = 0; i < self->members->len; i++) {
        g_autoptr(TuttiMember) old = self->members->pdata[i];

        self->members->pdata[i] = restate_member(old, places, target->n_classes);
    }
}

void
tutti_joins_settle_classes(TuttiJoin *const *joins, guint n_joins, const GPtrArray *names,
                           gboolean keep_own)
{
    g_autofree guint8 *used = g_new0(guint8, names->len + 1);
    g_autofree gint32 *places = g_new(gint32, names->len + 1);
    g_autoptr(GPtrArray) kept = g_ptr_array_new_null_terminated(names->len, NULL, TRUE);

    memset(used + 1, keep_own, joins[0]->target->n_classes);
    for (guint i = 0; i < n_joins; i++) {
        mark_labels(joins[i]->target->classes, joins[i], used);
        for (guint m = 0; m < joins[i]->members->len; m++)
            mark_predicted(&((TuttiMember *)joins[i]->members->pdata[m])->predictions, joins[i],
                           used);
    }
    for (guint k = 0; k < names->len; k++)
        if (used[k + 1])
            g_ptr_array_add(kept, names->pdata[k]);
    if (kept->len == 0 || (kept->len == names->len && names->len == joins[0]->target->n_classes))
        return;
    g_ptr_array_sort(kept, compare_names);
    memset(places, -1, (names->len + 1) * sizeof *places);
    for (guint k = 0, place; k < names->len; k++)
        if (g_ptr_array_find(kept, names->pdata[k], &place))
            places[k + 1] = (gint32)place;
    for (guint i = 0; i < n_joins; i++)
        restate(joins[i], places, (char **)kept->pdata);
}
