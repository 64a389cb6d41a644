/* Asks for a picture's format, size and style. Emits "accepted" as it closes, if the user did. */
#pragma once

#include "charts/chart.h"

#include <adwaita.h>

typedef struct {
    TuttiPicture picture;
    const char *extension; /* Static. */
} TuttiExportOptions;

#define TUTTI_TYPE_EXPORT_DIALOG (tutti_export_dialog_get_type())
G_DECLARE_FINAL_TYPE(TuttiExportDialog, tutti_export_dialog, TUTTI, EXPORT_DIALOG, AdwWindow)

TuttiExportDialog *tutti_export_dialog_new(GtkWindow *parent, const TuttiExportOptions *options);
TuttiExportOptions tutti_export_dialog_get_options(TuttiExportDialog *self);
