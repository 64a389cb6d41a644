#pragma once

#include "engine/analysis/settings.h"

/* Every TuttiTable of the settings, borrowed, in an order that a project keeps. */
GPtrArray *tutti_settings_list_tables(const TuttiSettings *self);
