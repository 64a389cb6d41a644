#pragma once

#include "app/panels/panel.h"

#define TUTTI_TYPE_VERDICT_PAGE (tutti_verdict_page_get_type())
G_DECLARE_FINAL_TYPE(TuttiVerdictPage, tutti_verdict_page, TUTTI, VERDICT_PAGE, TuttiPanel)
