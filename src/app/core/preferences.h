/* What is remembered from one launch to the next. */
#pragma once

#include <gio/gio.h>

GSettings *tutti_preferences(void);

/* GStrv: the sets of files that were opened together, latest first. */
GPtrArray *tutti_recent_list(void);
void tutti_recent_add(const char *const *paths);
void tutti_recent_clear(void);
