#include "charts/words.h"

/* A word that cannot break must fit the narrowest label. */
#define LONGEST_WHOLE_WORD 16

static gboolean
is_short_korean_word(const char *word, const char *end)
{
    gboolean korean = FALSE;

    for (const char *at = word; at < end; at = g_utf8_next_char(at))
        korean |= g_unichar_get_script(g_utf8_get_char(at)) == G_UNICODE_SCRIPT_HANGUL;
    return korean && g_utf8_strlen(word, end - word) <= LONGEST_WHOLE_WORD;
}

PangoAttrList *
tutti_korean_words_whole(const char *text)
{
    PangoAttrList *attributes = NULL;

    for (const char *word = text, *end; *word != '\0'; word = end + strspn(end, " \n")) {
        end = word + strcspn(word, " \n");
        if (!is_short_korean_word(word, end))
            continue;

        PangoAttribute *whole = pango_attr_allow_breaks_new(FALSE);

        whole->start_index = word - text;
        whole->end_index = end - text;
        if (attributes == NULL)
            attributes = pango_attr_list_new();
        pango_attr_list_insert(attributes, whole);
    }
    return attributes;
}
