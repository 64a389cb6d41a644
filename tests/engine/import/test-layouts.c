/* The same predictions, in any layout, get the right scores or a question, and never a wrong score.
 * With `-m thorough` it tries many more. */
#include "joined.h"
#include "layout.h"

#include "engine/import/roles/question.h"

#include <math.h>

/* About the target, the roles, and whose a probability is. */
#define MOST_QUESTIONS 3

static LayoutScore
score(const TuttiTarget *target, const TuttiPredictions *predictions)
{
    LayoutScore sums = {0, predictions->probabilities != NULL ? 0 : NAN};

    for (gsize row = 0; row < target->n_rows; row++) {
        if (target->n_classes == 0) {
            sums.error += pow(predictions->values[row] - target->values[row], 2);
            continue;
        }
        sums.error += predictions->labels[row] != target->classes[row];
        if (predictions->probabilities != NULL)
            sums.brier += pow(
                1 - predictions->probabilities[row * target->n_classes + target->classes[row]], 2);
    }
    return (LayoutScore){sums.error / (double)target->n_rows, sums.brier / (double)target->n_rows};
}

static gboolean
is_right(const TuttiJoin *join, const Layout *layout)
{
    gboolean seen[LAYOUT_MOST_MODELS] = {FALSE};

    if (join->members->len != layout->n_models || join->target->n_known != join->target->n_rows)
        return FALSE;
    for (guint i = 0; i < layout->n_models; i++) {
        LayoutScore own =
            score(join->target, &((TuttiMember *)join->members->pdata[i])->predictions);
        guint m = 0;

        while (m < layout->n_models &&
               (seen[m] || !(fabs(own.error - layout->scores[m].error) < 1e-9) ||
                isnan(own.brier) != isnan(layout->scores[m].brier) ||
                fabs(own.brier - layout->scores[m].brier) > 1e-9))
            m++;
        if (m == layout->n_models)
            return FALSE;
        seen[m] = TRUE;
    }
    return TRUE;
}

static void
report(guint64 seed, const Layout *layout, const TuttiJoin *join, const GError *error)
{
    g_autoptr(GString) outcome = g_string_new(error != NULL ? error->message : join->target->name);
    g_auto(GStrv) lines = g_strsplit(layout->outputs, "|", 3);

    for (guint i = 0; join != NULL && i < join->members->len; i++)
        g_string_append_printf(outcome, ", %s", ((TuttiMember *)join->members->pdata[i])->name);
    g_test_message("Layout %" G_GUINT64_FORMAT " (%u models%s), %s|%s, gave: %s", seed,
                   layout->n_models, layout->data != NULL ? ", with data" : "", lines[0], lines[1],
                   outcome->str);
    g_test_fail();
}

static void
test_right_or_asked(void)
{
    guint n_layouts[2] = {0}, n_questions[2] = {0};

    for (guint64 seed = 1; seed <= (g_test_thorough() ? 10000U : 1000U); seed++) {
        g_auto(Layout) layout = layout_generate(seed);
        g_autoptr(GError) error = NULL;
        g_autoptr(TuttiJoin) join = joined_try(&(Files){layout.data, {layout.outputs}}, &error);

        n_layouts[layout.conventional]++;
        if (error != NULL && tutti_error_get_choices(error) != NULL)
            n_questions[layout.conventional]++;
        else if (join == NULL || !is_right(join, &layout))
            report(seed, &layout, join, error);
    }
    g_test_message("Questions: %u of %u with conventional names, %u of %u with others",
                   n_questions[TRUE], n_layouts[TRUE], n_questions[FALSE], n_layouts[FALSE]);
    g_assert_cmpuint(n_questions[TRUE], <=, n_layouts[TRUE] / 20);
}

static void
state_role(gpointer column, gpointer value, gpointer roles)
{
    const TuttiColumnRole *role = value;

    tutti_roles_set(roles, column, role->role, role->model, role->class_name);
}

/* Takes the last choice of each question, as the command line would be told it. */
static void
test_answers_settle(void)
{
    for (guint64 seed = 1; seed <= 300; seed++) {
        g_auto(Layout) layout = layout_generate(seed);
        g_autoptr(TuttiTable) data = layout.data != NULL ? joined_read(layout.data) : NULL;
        g_autoptr(TuttiTable) table = joined_read(layout.outputs);
        g_autoptr(TuttiOutputs) file = tutti_outputs_new(table, NULL);
        g_autoptr(GPtrArray) outputs = g_ptr_array_new();
        g_autofree char *target = NULL;

        g_ptr_array_add(outputs, file);
        for (guint n_asked = 0;; n_asked++) {
            g_autoptr(GError) error = NULL;
            g_autoptr(TuttiJoin) join =
                tutti_join_new(&(TuttiJoinRequest){data, outputs, target}, NULL, &error);
            GPtrArray *choices = join == NULL ? tutti_error_get_choices(error) : NULL;
            const TuttiReadingChoice *choice;

            if (choices == NULL)
                break;
            g_assert_cmpuint(n_asked, <, MOST_QUESTIONS);
            choice = choices->pdata[choices->len - 1];
            g_hash_table_foreach(choice->stated, state_role, file->roles);
            target = target != NULL ? target : g_strdup(choice->target);
        }
    }
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/layouts/right-or-asked", test_right_or_asked);
    g_test_add_func("/layouts/answers-settle", test_answers_settle);
    return g_test_run();
}
