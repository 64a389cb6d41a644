/* Asks for the report's format and sections, then for a file, and writes it. */
#pragma once

#include "app/core/session.h"

#include <adwaita.h>

#define TUTTI_TYPE_REPORT_DIALOG (tutti_report_dialog_get_type())
G_DECLARE_FINAL_TYPE(TuttiReportDialog, tutti_report_dialog, TUTTI, REPORT_DIALOG, AdwWindow)

void tutti_report_dialog_present(GtkWindow *parent, TuttiSession *session);
