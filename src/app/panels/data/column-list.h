/* The dataset's columns, each with its type, a summary and a tick that makes it a feature. */
#pragma once

#include "app/core/session.h"

#include <adwaita.h>

#define TUTTI_TYPE_COLUMN_LIST (tutti_column_list_get_type())
G_DECLARE_FINAL_TYPE(TuttiColumnList, tutti_column_list, TUTTI, COLUMN_LIST, AdwBin)

void tutti_column_list_show(TuttiColumnList *self, TuttiSession *session);

/* Marks the column that the view names. */
void tutti_column_list_show_view(TuttiColumnList *self, const TuttiView *view);
