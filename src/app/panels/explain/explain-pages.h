/* The pages of the Explain panel. */
#pragma once

#include "app/panels/pages.h"

extern const TuttiPage tutti_explain_pages[];
