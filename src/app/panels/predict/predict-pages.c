#include "app/panels/predict/predict-pages.h"

#include "app/panels/predict/new-rows-page.h"
#include "app/panels/predict/threshold-page.h"

#include <glib/gi18n-lib.h>

const TuttiPage tutti_predict_pages[] = {
    {"rows", N_("New Rows"), tutti_new_rows_page_get_type},
    {"threshold", N_("Costs and Threshold"), tutti_threshold_page_get_type,
     tutti_threshold_page_suits},
    {NULL},
};
