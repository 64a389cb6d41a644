/* What imported members are called. */
#pragma once

#include <glib.h>

/* Whether a baseline or a combiner has this name, so that no member may. */
gboolean tutti_member_name_is_reserved(const char *name);

/* A different name for each model of each of `files` (TuttiSourceFile), in order. */
char **tutti_name_members(const GPtrArray *files);
