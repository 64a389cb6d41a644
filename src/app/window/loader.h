/* Reads tables off the main thread. Where other options could read a file that fails, it opens the
 * import dialog and then carries on with the rest. */
#pragma once

#include "app/widgets/activity.h"
#include "engine/table/read.h"

typedef struct TuttiLoader TuttiLoader;

/* `tables` holds a TuttiTable for each path. `sorted` holds them as a dataset and outputs. */
typedef void (*TuttiTablesFunc)(GtkWindow *window, const GPtrArray *tables,
                                const TuttiSettings *sorted);

/* `window` holds `activity`, and frees the loader when it is finalized. */
TuttiLoader *tutti_loader_new(GtkWindow *window, TuttiActivity *activity);
void tutti_loader_free(TuttiLoader *self);

void tutti_loader_read(TuttiLoader *self, const char *const *paths, TuttiTablesFunc on_read);

/* The same, but model files are welcome too, and are only in `sorted`. */
void tutti_loader_read_any(TuttiLoader *self, const char *const *paths, TuttiTablesFunc on_read);

/* For a test file or new rows, which the training data helps to read. */
void tutti_loader_read_second(TuttiLoader *self, const char *const *paths, TuttiTablesFunc on_read);

/* Opens the import dialog on the file that `table` came from, then reads it again. */
void tutti_loader_read_again(TuttiLoader *self, const TuttiTable *table, TuttiTablesFunc on_read);

/* The sheet of that table, in place of which the user may have chosen another. */
const char *tutti_loader_get_earlier_sheet(const TuttiLoader *self);

void tutti_loader_cancel(TuttiLoader *self);
