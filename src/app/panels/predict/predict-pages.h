/* The pages of the Predict panel. */
#pragma once

#include "app/panels/pages.h"

extern const TuttiPage tutti_predict_pages[];
