#include "charts/words.h"

/* The text with a bar wherever a line may break. */
static char *
mark_breaks(const char *text)
{
    g_autoptr(PangoAttrList) attributes = tutti_korean_words_whole(text);
    int n_places = (int)g_utf8_strlen(text, -1) + 1;
    g_autofree PangoLogAttr *places = g_new0(PangoLogAttr, n_places);
    GString *marked = g_string_new(NULL);

    pango_get_log_attrs(text, (int)strlen(text), -1, pango_language_from_string("ko"), places,
                        n_places);
    pango_attr_break(text, (int)strlen(text), attributes, 0, places, n_places);
    for (const PangoLogAttr *place = places; *text != '\0';
         text = g_utf8_next_char(text), place++) {
        g_string_append(marked, place->is_line_break ? "|" : "");
        g_string_append_unichar(marked, g_utf8_get_char(text));
    }
    return g_string_free(marked, FALSE);
}

static void
test_breaks_only_between_words(void)
{
    g_autofree char *marked = mark_breaks(" forest의  정확도는 86%입니다.\n다음 out-of-bag");

    g_assert_cmpstr(marked, ==, " |forest의  |정확도는 |86%입니다.\n|다음 |out-|of-|bag");
}

static void
test_very_long_word_may_break(void)
{
    g_autofree char *marked = mark_breaks("열 가나다라마바사아자차카타파하가나다");

    g_assert_true(g_str_has_prefix(marked, "열 |가|나|다|"));
}

static void
test_other_text_is_left_alone(void)
{
    g_assert_null(tutti_korean_words_whole("R² = 0.8 日本語"));
    g_assert_null(tutti_korean_words_whole(""));
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/words/korean", test_breaks_only_between_words);
    g_test_add_func("/words/long-word", test_very_long_word_may_break);
    g_test_add_func("/words/other-text", test_other_text_is_left_alone);
    return g_test_run();
}
