#pragma once

#include "app/panels/panel.h"

#define TUTTI_TYPE_BIAS_VARIANCE_PAGE (tutti_bias_variance_page_get_type())
G_DECLARE_FINAL_TYPE(TuttiBiasVariancePage, tutti_bias_variance_page, TUTTI, BIAS_VARIANCE_PAGE,
                     TuttiPanel)
