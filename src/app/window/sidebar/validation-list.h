/* Which rows are held out: folds, groups, time or a test file, and the seed. */
#pragma once

#include "app/core/session.h"

#include <adwaita.h>

#define TUTTI_TYPE_VALIDATION_LIST (tutti_validation_list_get_type())
G_DECLARE_FINAL_TYPE(TuttiValidationList, tutti_validation_list, TUTTI, VALIDATION_LIST, AdwBin)

/* The list edits `session`, which must outlive it. */
void tutti_validation_list_show(TuttiValidationList *self, TuttiSession *session);
