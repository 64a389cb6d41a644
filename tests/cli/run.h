/* Runs the real tutti-cli in the scratch folder, so that files go by their bare names. */
#pragma once

#include "support/support.h"

#include <json-glib/json-glib.h>

typedef struct {
    char *out, *err;
    JsonNode *root;
    JsonObject *json; /* Where the output is JSON. */
} Run;

/* The arguments are split as a shell would. Fails the test unless the exit status is `status`. */
Run *run_cli(int status, const char *format, ...) G_GNUC_PRINTF(2, 3);
void run_free(Run *self);

/* Checks the status, that standard error holds `part`, and that there is no result. */
void run_fails(int status, const char *arguments, const char *part);

JsonObject *run_model(const Run *self, const char *name);
double run_metric(const Run *self, const char *model, const char *metric);

void scratch_write(const char *name, const char *contents);
char *scratch_read(const char *name);
void scratch_assert(const char *name, const char *expected);

/* Forty rows of id, x, shade and y = 2x + 1. */
void scratch_write_line_data(const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Run, run_free)
