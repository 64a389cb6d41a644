/* Text as several widgets need it. */
#pragma once

#include "engine/table/table.h"

#include <gio/gio.h>

const char *tutti_column_type_title(TuttiColumnType type);

/* `title` is plain text. Takes a floating `target`. */
void tutti_menu_append(GMenu *menu, const char *title, const char *action, GVariant *target);
