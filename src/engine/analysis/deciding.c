#include "engine/analysis/deciding.h"

#include "engine/analysis/edits.h"
#include "engine/base/error.h"
#include "engine/base/note.h"
#include "engine/learners/titles.h"
#include "engine/table/answers.h"
#include "engine/table/label.h"

#include <glib/gi18n-lib.h>

/* A class with under this share of the rows is clearly the rarer of two. */
#define RARE_SHARE 0.45

void
tutti_edit_costs(TuttiSettings *settings, TuttiCosts costs)
{
    settings->policy = (TuttiActionPolicy){costs};
    if (costs.miss == 0 && settings->metric != NULL &&
        g_ascii_strcasecmp(settings->metric, tutti_metric_info(TUTTI_METRIC_COST)->id) == 0)
        tutti_edit_metric(settings, NULL);
}

void
tutti_edit_threshold(TuttiSettings *settings, double threshold)
{
    settings->policy = (TuttiActionPolicy){settings->policy.costs, TUTTI_CUT_THRESHOLD, threshold};
}

void
tutti_edit_capacity(TuttiSettings *settings, guint64 n_rows)
{
    settings->policy = (TuttiActionPolicy){settings->policy.costs,
                                           n_rows > 0 ? TUTTI_CUT_CAPACITY : TUTTI_CUT_NATURAL,
                                           .capacity = n_rows};
}

void
tutti_edit_calibrated(TuttiSettings *settings, const char *member, gboolean on)
{
    if (on)
        g_hash_table_add(settings->calibrated, g_strdup(member));
    else
        g_hash_table_remove(settings->calibrated, member);
}

TuttiActionPolicy
tutti_analysis_policy(const TuttiAnalysis *self)
{
    TuttiActionPolicy policy = self->settings->policy;

    return self->join->target->n_classes == 2 ? policy : (TuttiActionPolicy){0};
}

/* The one that was named, else the yes of a yes and a no, else a clearly rarer one, such as fraud
 * among payments, else the second. −1 where a name fits neither. */
static int
find_positive_class(const TuttiAnalysis *self)
{
    const TuttiTarget *target = self->training_join->target;
    const char *const *names = (const char *const *)self->join->target->class_names;
    const char *wanted = self->settings->positive_class;
    int found = wanted != NULL ? tutti_label_find(names, 2, wanted) : -1;
    gsize n_first = 0;

    if (self->join->positive_class >= 0)
        return self->join->positive_class;
    if (found < 0)
        found = tutti_answer_find(names, 2, wanted != NULL ? wanted : "yes");
    if (found >= 0 || wanted != NULL)
        return found;
    for (gsize row = 0; row < target->n_rows; row++)
        n_first += target->classes[row] == 0;
    return n_first >= RARE_SHARE * target->n_known;
}

static gboolean
learns_rule(const TuttiAnalysis *self, const TuttiActionPolicy *policy, const TuttiTrained *trained)
{
    return (policy->cut == TUTTI_CUT_NATURAL && tutti_policy_is_set(policy)) ||
           (self->join->target->n_classes > 1 &&
            g_hash_table_contains(self->settings->calibrated, trained->recipe->name));
}

static TuttiPlan *
dup_untested_plan(const TuttiAnalysis *self, const TuttiRun *run, GError **error)
{
    TuttiPlanRequest request = self->plan->request;
    TuttiPlan *plan;

    request.test = NULL;
    request.test_target = NULL;
    plan = tutti_fit_cache_find_plan(self->fits, &request);
    return plan != NULL ? plan : tutti_plan_new(&request, run, error);
}

static TuttiMember *
dup_out_of_fold(const TuttiAnalysis *self, TuttiPlan *plan, const TuttiRecipe *recipe,
                const TuttiRun *run, GError **error)
{
    /* Translators: %s is a model's name. */
    g_autofree char *stage = g_strdup_printf(_("Training %s"), tutti_recipe_title(recipe));
    TuttiRun step = tutti_run_part(run, 0, 0, stage);
    g_autoptr(TuttiTrained) trained = tutti_fit_cache_find(self->fits, plan, recipe);

    if (trained == NULL && (trained = tutti_trained_new(plan, recipe, &step, error)) == NULL)
        return NULL;
    tutti_fit_cache_add(self->fits, trained);
    return tutti_member_ref(trained->member);
}

/* With a test file the training rows have no predictions yet, so they are cross-validated. */
static gboolean
hold_out_training_rows(const TuttiAnalysis *self, TuttiComparisonRequest *request,
                       const TuttiRun *run, GError **error)
{
    TuttiHeldOut *held_out = &request->held_out;
    g_autoptr(TuttiPlan) plan = NULL;
    g_autofree guint32 *rows = NULL;

    for (guint i = 0; i < self->trained->len; i++) {
        const TuttiTrained *trained = self->trained->pdata[i];
        g_autoptr(TuttiMember) member = NULL;

        if (!learns_rule(self, &request->policy, trained))
            continue;
        if ((plan == NULL && (plan = dup_untested_plan(self, run, error)) == NULL) ||
            (member = dup_out_of_fold(self, plan, trained->recipe, run, error)) == NULL)
            return FALSE;
        if (rows == NULL) {
            gsize n_rows = 0;

            rows = g_new(guint32, plan->train->n_rows);
            for (gsize row = 0; row < plan->train->n_rows; row++)
                if (tutti_member_predicts(member, row) &&
                    tutti_target_is_known(plan->train->target, row))
                    rows[n_rows++] = row;
            held_out->target = tutti_target_select(plan->train->target, rows, n_rows);
            held_out->members = g_ptr_array_new_with_free_func((GDestroyNotify)tutti_member_unref);
        }
        g_ptr_array_add(held_out->members,
                        tutti_member_select(member, rows, held_out->target->n_rows));
    }
    return TRUE;
}

gboolean
tutti_analysis_request_rules(const TuttiAnalysis *self, gboolean is_stored,
                             TuttiComparisonRequest *request, GPtrArray *notes, const TuttiRun *run,
                             GError **error)
{
    const TuttiTarget *target = self->join->target;
    int positive = target->n_classes == 2 ? find_positive_class(self) : 1;
    gboolean matters;

    request->policy = tutti_analysis_policy(self);
    request->first_is_positive = positive == 0;
    matters = tutti_policy_is_set(&request->policy) || request->metric >= TUTTI_FIRST_BINARY_METRIC;
    if (matters && positive < 0)
        return tutti_fail(error, TUTTI_ERROR_INPUT,
                          _("There is no class “%1$s”. The classes are “%2$s” and “%3$s”."),
                          self->settings->positive_class, target->class_names[0],
                          target->class_names[1]);
    if (matters)
        tutti_note(notes, "class-acted-on", tutti_arg_text(target->class_names[positive]), NULL);
    return is_stored || self->settings->test == NULL ||
           hold_out_training_rows(self, request, run, error);
}
