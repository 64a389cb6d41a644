#pragma once

#include "app/panels/panel.h"

#define TUTTI_TYPE_MEMBERS_PAGE (tutti_members_page_get_type())
G_DECLARE_FINAL_TYPE(TuttiMembersPage, tutti_members_page, TUTTI, MEMBERS_PAGE, TuttiPanel)
