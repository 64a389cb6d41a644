/* Reading a file for the import dialog. */
#pragma once

#include "engine/table/read.h"

typedef struct {
    char *path;
    TuttiReadOptions options;
} TuttiPreviewRequest;

TuttiPreviewRequest *tutti_preview_request_new(const char *path, const TuttiReadOptions *options);
void tutti_preview_request_free(gpointer request);

/* The work of a job. It posts a table of the first rows at once, then returns the whole table,
 * since a fault or a deciding cell may lie anywhere in the file. */
gpointer tutti_preview_read(gpointer request, const TuttiRun *run, GError **error);
