#pragma once

#include "app/panels/panel.h"

#define TUTTI_TYPE_BALLOT_PAGE (tutti_ballot_page_get_type())
G_DECLARE_FINAL_TYPE(TuttiBallotPage, tutti_ballot_page, TUTTI, BALLOT_PAGE, TuttiPanel)
