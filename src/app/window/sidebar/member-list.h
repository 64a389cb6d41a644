/* The recommended entry, then the members, best first. */
#pragma once

#include "app/core/session.h"

#include <adwaita.h>

#define TUTTI_TYPE_MEMBER_LIST (tutti_member_list_get_type())
G_DECLARE_FINAL_TYPE(TuttiMemberList, tutti_member_list, TUTTI, MEMBER_LIST, AdwBin)

/* The list edits `session`, which must outlive it. */
void tutti_member_list_show(TuttiMemberList *self, TuttiSession *session);
