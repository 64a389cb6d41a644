#pragma once

#include "app/mapping/mapping-dialog.h"
#include "engine/analysis/settings.h"
