/* The one table of learners. A learner listed here appears in the window, on the command line and
 * in the contract test. */
#include "engine/base/error.h"
#include "engine/learners/builtin.h"
#include "engine/learners/generated/feature-boost.h"
#include "engine/learners/recipe.h"
#include "engine/learners/trees/trees.h"

#include <glib/gi18n-lib.h>

const TuttiLearner *const *
tutti_learners(void)
{
    static const TuttiLearner *const learners[] = {
        &tutti_learner_linear,
        &tutti_learner_bayes,
        &tutti_learner_svm,
        &tutti_learner_network,
        &tutti_learner_tree,
        &tutti_learner_bagging,
        &tutti_learner_forest,
        &tutti_learner_adaboost,
        &tutti_learner_gradient_boost,
        &tutti_learner_xgb,
        &tutti_learner_lgbm,
        &tutti_learner_feature_boost,
        NULL,
    };

    return learners;
}

const TuttiLearner *
tutti_learner_find(const char *id, GError **error)
{
    g_autoptr(GString) known = g_string_new(NULL);

    for (const TuttiLearner *const *learner = tutti_learners(); *learner != NULL; learner++) {
        if (g_ascii_strcasecmp((*learner)->id, id) == 0)
            return *learner;
        g_string_append_printf(known, "%s%s", known->len > 0 ? ", " : "", (*learner)->id);
    }
    tutti_fail(error, TUTTI_ERROR_USAGE, _("There is no learner “%1$s”. The learners are: %2$s."),
               id, known->str);
    return NULL;
}

gboolean
tutti_learner_can_be_base(const TuttiLearner *learner)
{
    for (const TuttiParam *param = learner->params; param->id != NULL; param++) {
        if (param->type == TUTTI_PARAM_LEARNERS)
            return FALSE;
    }
    return TRUE;
}

GPtrArray *
tutti_learners_parse(const char *text, GError **error)
{
    g_autoptr(GPtrArray) learners = g_ptr_array_new();
    g_auto(GStrv) ids = g_strsplit(text, "+", -1);

    for (guint i = 0; i == 0 || ids[i] != NULL; i++) {
        const TuttiLearner *learner = tutti_learner_find(ids[i] ? g_strstrip(ids[i]) : "", error);

        if (learner == NULL)
            return NULL;
        if (!tutti_learner_can_be_base(learner)) {
            tutti_fail(error, TUTTI_ERROR_USAGE, _("“%s” cannot be used inside itself."),
                       learner->id);
            return NULL;
        }
        g_ptr_array_add(learners, (gpointer)learner);
    }
    return g_steal_pointer(&learners);
}
