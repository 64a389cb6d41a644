/* Past these, input is refused. docs/input-files.md states them. */
#pragma once

#include <glib.h>

#define TUTTI_MAX_FILE_BYTES (G_GUINT64_CONSTANT(8) << 30)
#define TUTTI_MAX_CELL_BYTES (1 << 20)
#define TUTTI_MAX_ROWS 1000000000
#define TUTTI_MAX_COLUMNS 20000
#define TUTTI_MAX_CLASSES 1000
#define TUTTI_MAX_MEMBERS 200
