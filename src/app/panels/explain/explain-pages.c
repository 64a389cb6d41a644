#include "app/panels/explain/explain-pages.h"

#include "app/panels/explain/matters-page.h"
#include "app/panels/explain/what-if-page.h"
#include "app/panels/explain/why-page.h"

#include <glib/gi18n-lib.h>

const TuttiPage tutti_explain_pages[] = {
    {"row", N_("Why This Row"), tutti_why_page_get_type},
    {"matters", N_("What Matters"), tutti_matters_page_get_type},
    {"what-if", N_("What If"), tutti_what_if_page_get_type},
    {NULL},
};
