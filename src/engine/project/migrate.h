/* Rewrites the record of an earlier format as today's release would have written it, so that no
 * other code knows of earlier formats. */
#pragma once

#include <glib.h>

/* `record` is untrusted: what makes no sense is left for its reader to refuse. */
GVariant *tutti_project_migrate(GVariant *record, guint format);
