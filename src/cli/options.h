/* Parsing shared by the commands. Every value is kept as the bytes that were typed, so that Korean
 * names work under any locale. Each function fails with TUTTI_ERROR_USAGE. */
#pragma once

#include "engine/base/error.h"
#include "engine/table/table.h"

#include <glib/gi18n-lib.h>

/* Entries whose value is a `char *`, a `char **` that gathers repeats, or a gboolean. */
#define TUTTI_OPTION(name, place, argument, help)                                                  \
    {                                                                                              \
        name, 0, 0, G_OPTION_ARG_FILENAME, place, help, argument                                   \
    }
#define TUTTI_OPTIONS(name, place, argument, help)                                                 \
    {                                                                                              \
        name, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, place, help, argument                             \
    }
#define TUTTI_SWITCH(name, place, help)                                                            \
    {                                                                                              \
        name, 0, 0, G_OPTION_ARG_NONE, place, help, NULL                                           \
    }

/* `arguments` and `summary` are to be translated. The groups that are added share one help page. */
GOptionContext *tutti_options_new(const char *arguments, const char *summary, gpointer user_data);

/* Frees the values that parsing gave to `entries`. */
void tutti_options_free_values(const GOptionEntry *entries);

/* These leave `value` alone where `text` is NULL. */
gboolean tutti_option_count(const char *option, const char *text, guint64 min, guint64 max,
                            guint64 *value, GError **error);
gboolean tutti_option_number(const char *option, const char *text, double *value, GError **error);

/* `choices` are joined by `|`; `value` is the place of the one that was given. */
gboolean tutti_option_choice(const char *option, const char *text, const char *choices, int *value,
                             GError **error);

gboolean tutti_option_threads(const char *text, int *n_threads, GError **error);

/* The name of the column that `text` names or numbers. Where there is none, that is bad input. */
const char *tutti_option_column(const TuttiTable *table, const char *text, GError **error);

/* Fails where both options have a value. */
gboolean tutti_options_exclude(const char *first, gconstpointer a, const char *second,
                               gconstpointer b, GError **error);

/* The items of repeated lists that have commas between their items. `lists` may be NULL. */
GPtrArray *tutti_option_items(char *const *lists);

gboolean tutti_option_fail(const char *option, const char *text, const char *form, GError **error);
gboolean tutti_option_check_text(const char *text, GError **error);
