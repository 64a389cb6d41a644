#pragma once

#include "app/panels/pages.h"

extern const TuttiPage tutti_bagging_pages[];
