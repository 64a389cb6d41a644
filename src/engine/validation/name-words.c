#include "engine/validation/name-words.h"

GStrv
tutti_name_words(const TuttiColumn *column)
{
    g_autoptr(GString) spaced = g_string_new(NULL);
    char before = ' ';

    for (const char *at = column->name; column->named && *at != '\0'; before = *at++) {
        gboolean is_gap = g_ascii_ispunct(*at) || g_ascii_isspace(*at);
        gboolean starts = (g_ascii_isupper(*at) && g_ascii_islower(before)) ||
                          g_ascii_isalpha(*at) != g_ascii_isalpha(before);

        if ((is_gap || starts) && spaced->len > 0 && spaced->str[spaced->len - 1] != ' ')
            g_string_append_c(spaced, ' ');
        if (!is_gap)
            g_string_append_c(spaced, g_ascii_tolower(*at));
    }
    return g_strsplit(g_strchomp(spaced->str), " ", -1);
}

gsize
tutti_word_match(const char *word, const char *list)
{
    for (const char *end = word; *end != '\0'; end = g_utf8_next_char(end)) {
        gsize length = strlen(end);

        for (const char *at = strstr(list, end); at != NULL; at = strstr(at + 1, end))
            if (at[-1] == ' ' && at[length] == ' ')
                return length;
        if ((guchar)*end < 0x80)
            break;
    }
    return 0;
}

gboolean
tutti_words_have(GStrv words, const char *list)
{
    for (char **word = words; *word != NULL; word++)
        if (tutti_word_match(*word, list) > 0)
            return TRUE;
    return FALSE;
}
