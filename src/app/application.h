#pragma once

#include <adwaita.h>

#define TUTTI_TYPE_APPLICATION (tutti_application_get_type())
G_DECLARE_FINAL_TYPE(TuttiApplication, tutti_application, TUTTI, APPLICATION, AdwApplication)

TuttiApplication *tutti_application_new(void);
