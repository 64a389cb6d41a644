#include "app/panels/bagging/bagging-pages.h"

#include "app/panels/bagging/bias-variance-page.h"
#include "app/panels/bagging/members-page.h"

#include <glib/gi18n-lib.h>

static gboolean
can_train(const TuttiAnalysis *analysis)
{
    return analysis->plan != NULL;
}

const TuttiPage tutti_bagging_pages[] = {
    {"members", N_("Bagged Members"), tutti_members_page_get_type},
    {"bias-variance", N_("Bias and Variance"), tutti_bias_variance_page_get_type, can_train},
    {NULL},
};
