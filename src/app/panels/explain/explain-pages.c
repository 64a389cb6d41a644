#include "app/panels/explain/explain-pages.h"

#include "app/panels/explain/failures-page.h"
#include "app/panels/explain/matters-page.h"
#include "app/panels/explain/overfitting-page.h"
#include "app/panels/explain/regions-page.h"
#include "app/panels/explain/tree-page.h"
#include "app/panels/explain/what-if-page.h"
#include "app/panels/explain/why-page.h"

#include <glib/gi18n-lib.h>

const TuttiPage tutti_explain_pages[] = {
    {"row", N_("Why This Row"), tutti_why_page_get_type},
    {"matters", N_("What Matters"), tutti_matters_page_get_type},
    {"what-if", N_("What If"), tutti_what_if_page_get_type},
    {"failures", N_("Where It Fails"), tutti_failures_page_get_type},
    {"tree", N_("Tree"), tutti_tree_page_get_type},
    {"regions", N_("Regions"), tutti_regions_page_get_type},
    {"overfitting", N_("Overfitting"), tutti_overfitting_page_get_type},
    {NULL},
};
