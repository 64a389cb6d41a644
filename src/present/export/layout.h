/* The columns of applied predictions. */
#pragma once

#include "present/export/export.h"
#include "present/export/sheet.h"

/* `join` is of the request's new rows. `positive_class` may be -1 for the second one. */
void tutti_lay_out(TuttiSheet *sheet, const TuttiApplyRequest *request, const TuttiJoin *join,
                   const TuttiMember *member, int positive_class);
