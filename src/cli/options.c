#include "cli/options.h"

#include "engine/base/format.h"
#include "engine/import/roles/guess.h"

#include <math.h>

#define MOST_THREADS 1024

GOptionContext *
tutti_options_new(const char *arguments, const char *summary, gpointer user_data)
{
    GOptionContext *context = g_option_context_new(arguments);

    g_option_context_set_main_group(context, g_option_group_new(NULL, NULL, NULL, user_data, NULL));
    g_option_group_set_translation_domain(g_option_context_get_main_group(context),
                                          GETTEXT_PACKAGE);
    g_option_context_set_translation_domain(context, GETTEXT_PACKAGE);
    g_option_context_set_summary(context, summary);
    return context;
}

void
tutti_options_free_values(const GOptionEntry *entries)
{
    for (; entries->long_name != NULL; entries++) {
        if (entries->arg == G_OPTION_ARG_FILENAME)
            g_clear_pointer((char **)entries->arg_data, g_free);
        else if (entries->arg == G_OPTION_ARG_FILENAME_ARRAY)
            g_clear_pointer((char ***)entries->arg_data, g_strfreev);
    }
}

gboolean
tutti_option_fail(const char *option, const char *text, const char *form, GError **error)
{
    /* Translators: an option, the form of its value, such as WxH, and what was typed. */
    return tutti_fail(error, TUTTI_ERROR_USAGE, _("%1$s takes %2$s, not “%3$s”."), option, form,
                      text);
}

gboolean
tutti_options_exclude(const char *first, gconstpointer a, const char *second, gconstpointer b,
                      GError **error)
{
    return a == NULL || b == NULL ||
           tutti_fail(error, TUTTI_ERROR_USAGE, _("%1$s and %2$s cannot be used together."), first,
                      second);
}

gboolean
tutti_option_check_text(const char *text, GError **error)
{
    return text == NULL || g_utf8_validate(text, -1, NULL) ||
           tutti_fail(error, TUTTI_ERROR_USAGE, _("“%s” is not UTF-8 text."), text);
}

gboolean
tutti_option_count(const char *option, const char *text, guint64 min, guint64 max, guint64 *value,
                   GError **error)
{
    return text == NULL || g_ascii_string_to_unsigned(text, 10, min, max, value, NULL) ||
           tutti_fail(error, TUTTI_ERROR_USAGE,
                      _("%1$s takes a whole number from %2$s to %3$s, not “%4$s”."), option,
                      tutti_format_count(min).text, tutti_format_count(max).text, text);
}

gboolean
tutti_option_number(const char *option, const char *text, double *value, GError **error)
{
    char *end;

    if (text == NULL)
        return TRUE;
    *value = g_ascii_strtod(text, &end);
    return (end != text && *end == '\0' && isfinite(*value)) ||
           tutti_fail(error, TUTTI_ERROR_USAGE, _("%1$s takes a number, not “%2$s”."), option,
                      text);
}

gboolean
tutti_option_choice(const char *option, const char *text, const char *choices, int *value,
                    GError **error)
{
    g_auto(GStrv) names = g_strsplit(choices, "|", -1);

    for (int i = 0; text != NULL && names[i] != NULL; i++) {
        if (g_ascii_strcasecmp(names[i], text) == 0) {
            *value = i;
            return TRUE;
        }
    }
    return text == NULL || tutti_option_fail(option, text, choices, error);
}

gboolean
tutti_option_threads(const char *text, int *n_threads, GError **error)
{
    guint64 count = 0;
    gboolean valid = tutti_option_count("--threads", text, 1, MOST_THREADS, &count, error);

    *n_threads = (int)count;
    return valid;
}

const char *
tutti_option_column(const TuttiTable *table, const char *text, GError **error)
{
    int column;

    if (!tutti_option_check_text(text, error))
        return NULL;
    column = tutti_table_find_name_or_number(table, text);
    if (column >= 0)
        return table->columns[column].name;
    tutti_fail(error, TUTTI_ERROR_INPUT, _("“%1$s” has no column “%2$s”."), table->name, text);
    return NULL;
}

GPtrArray *
tutti_option_items(char *const *lists)
{
    GPtrArray *items = g_ptr_array_new_with_free_func(g_free);

    for (; lists != NULL && *lists != NULL; lists++) {
        g_auto(GStrv) parts = g_strsplit(*lists, ",", -1);

        for (char **part = parts; *part != NULL; part++)
            g_ptr_array_add(items, g_utf8_make_valid(g_strstrip(*part), -1));
    }
    return items;
}
