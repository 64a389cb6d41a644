#pragma once

#include <glib.h>

#define TUTTI_ERROR (tutti_error_quark())

/* The code tells a front end which way out to offer. Cancelling is G_IO_ERROR_CANCELLED. */
typedef enum {
    TUTTI_ERROR_INPUT,    /* The data cannot give what was asked. */
    TUTTI_ERROR_ENCODING, /* Another encoding may read the file. */
    TUTTI_ERROR_DIALECT,  /* Other read options may read the file. */
    TUTTI_ERROR_MAPPING,  /* Other column roles may make sense of a model's outputs. */
    TUTTI_ERROR_LIMIT,    /* Past a stated limit, or too large for the memory at hand. */
    TUTTI_ERROR_USAGE,    /* An unknown name, or a setting out of range. */
    TUTTI_ERROR_SHEET,    /* One of the file's sheets must be chosen. */
} TuttiError;

GQuark tutti_error_quark(void);

/* Sets `error` and returns FALSE. */
gboolean tutti_fail(GError **error, TuttiError code, const char *format, ...) G_GNUC_PRINTF(3, 4);
