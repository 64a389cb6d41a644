#include "present/notes.h"

#include "engine/base/format.h"
#include "engine/combine/combiner.h"
#include "present/notes/words.h"

#define MOST_ARGUMENTS 8

static const TuttiNoteWords general_notes[] = {
    /* Translators: the name of a file or a model, then a whole sentence about it. */
    {"about", N_("%1$s: %2$s")},
    {"verbatim", "%s"},
    {NULL},
};

static const TuttiNoteWords *
find_words(const char *code)
{
    static const TuttiNoteWords *const lists[] = {
        general_notes,          tutti_reading_notes,    tutti_importing_notes, tutti_training_notes,
        tutti_validating_notes, tutti_predicting_notes, tutti_model_file_notes};

    for (gsize i = 0; i < G_N_ELEMENTS(lists); i++)
        for (const TuttiNoteWords *words = lists[i]; words->code != NULL; words++)
            if (g_str_equal(words->code, code))
                return words;
    return NULL;
}

static char *dup_words(TuttiNote *note, gboolean translate);

static char *
dup_argument(GVariant *argument, gboolean translate)
{
    if (g_variant_is_of_type(argument, G_VARIANT_TYPE_STRING))
        return g_variant_dup_string(argument, NULL);
    if (g_variant_is_of_type(argument, G_VARIANT_TYPE_UINT64))
        return g_strdup(tutti_format_count(g_variant_get_uint64(argument)).text);
    if (g_variant_is_of_type(argument, G_VARIANT_TYPE_DOUBLE))
        return g_strdup(tutti_format_number(g_variant_get_double(argument)).text);
    if (g_variant_is_of_type(argument, G_VARIANT_TYPE("(sav)")))
        return dup_words(argument, translate);
    if (g_variant_is_of_type(argument, G_VARIANT_TYPE("(ss)"))) {
        char *name_or_title;

        g_variant_get_child(argument, translate ? 1 : 0, "s", &name_or_title);
        return name_or_title;
    }
    if (g_variant_is_of_type(argument, G_VARIANT_TYPE("(s)"))) {
        const TuttiCombiner *combiner;
        const char *name;

        g_variant_get(argument, "(&s)", &name);
        combiner = tutti_combiner_find(name);
        return g_strdup(combiner == NULL ? name : translate ? _(combiner->title) : combiner->title);
    }
    return g_strdup("");
}

static const char *
choose_form(const TuttiNoteWords *words, gulong count, gboolean translate)
{
    if (words->plural == NULL)
        return translate ? _(words->text) : words->text;
    if (translate)
        return g_dngettext(GETTEXT_PACKAGE, words->text, words->plural, count);
    return count == 1 ? words->text : words->plural;
}

/* A stored note may have any code and any arguments. */
static char *
dup_words(TuttiNote *note, gboolean translate)
{
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GVariantIter) arguments = NULL;
    const TuttiNoteWords *words;
    gboolean has_count = FALSE;
    guint64 count = 0;
    GVariant *argument;
    const char *code;
    char **text;

    g_variant_get(note, "(&sav)", &code, &arguments);
    words = find_words(code);
    if (words == NULL)
        return g_strdup(code);
    while (g_variant_iter_loop(arguments, "v", &argument)) {
        if (!has_count && g_variant_is_of_type(argument, G_VARIANT_TYPE_UINT64)) {
            count = g_variant_get_uint64(argument);
            has_count = TRUE;
        }
        g_ptr_array_add(texts, dup_argument(argument, translate));
    }
    while (texts->len < MOST_ARGUMENTS)
        g_ptr_array_add(texts, g_strdup(""));
    text = (char **)texts->pdata;
    return g_strdup_printf(choose_form(words, count, translate), text[0], text[1], text[2], text[3],
                           text[4], text[5], text[6], text[7]);
}

char *
tutti_note_dup_text(TuttiNote *note)
{
    return dup_words(note, TRUE);
}

char *
tutti_note_dup_english(TuttiNote *note)
{
    return dup_words(note, FALSE);
}

char *
tutti_notes_join(const GPtrArray *notes, const char *separator)
{
    GString *joined = g_string_new(NULL);

    for (guint i = 0; i < notes->len; i++) {
        g_autofree char *text = tutti_note_dup_text(notes->pdata[i]);

        g_string_append_printf(joined, "%s%s", i > 0 ? separator : "", text);
    }
    return g_string_free(joined, FALSE);
}
