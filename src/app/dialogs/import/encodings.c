#include "app/dialogs/import/encodings.h"

#include "app/widgets/choices.h"

#include <glib/gi18n-lib.h>
#include <locale.h>

static const struct {
    const char *name, *label;
} encodings[] = {
    {"UTF-8", N_("Unicode (UTF-8)")},
    {"CP949", N_("Korean (CP949)")},
    {"CP1252", N_("Western (CP1252)")},
    {"CP932", N_("Japanese (Shift JIS)")},
    {"GB18030", N_("Simplified Chinese (GB18030)")},
    {"BIG5", N_("Traditional Chinese (Big5)")},
    {"UTF-16", N_("Unicode (UTF-16)")},
    {"UTF-16BE", N_("Unicode (UTF-16BE)")},
    {"UTF-32", N_("Unicode (UTF-32)")},
    {"ISO-8859-1", N_("Western (ISO 8859-1)")},
    {"MACINTOSH", N_("Western (Mac)")},
    {"EUC-JP", N_("Japanese (EUC-JP)")},
    {"CP1250", N_("Central European (CP1250)")},
    {"CP1251", N_("Cyrillic (CP1251)")},
    {"CP1253", N_("Greek (CP1253)")},
    {"CP1254", N_("Turkish (CP1254)")},
    {"CP1255", N_("Hebrew (CP1255)")},
    {"CP1256", N_("Arabic (CP1256)")},
    {"CP1257", N_("Baltic (CP1257)")},
    {"CP1258", N_("Vietnamese (CP1258)")},
    {"CP874", N_("Thai (CP874)")},
};

#define KOREAN 1

const char *
tutti_encodings_get_local(void)
{
    return g_str_has_prefix(g_get_language_names()[0], "ko") ||
                   g_str_has_prefix(setlocale(LC_CTYPE, NULL), "ko_")
               ? encodings[KOREAN].name
               : NULL;
}

/* The index of the encoding at a position in the list, and the reverse. */
static guint
reorder(guint index)
{
    return index <= KOREAN && tutti_encodings_get_local() != NULL ? KOREAN - index : index;
}

void
tutti_encodings_show(AdwComboRow *row, const char *encoding)
{
    const char *labels[G_N_ELEMENTS(encodings) + 2] = {NULL};
    guint selected = encoding != NULL ? G_N_ELEMENTS(encodings) : 0;

    for (guint i = 0; i < G_N_ELEMENTS(encodings); i++) {
        labels[reorder(i)] = _(encodings[i].label);
        if (encoding != NULL && g_ascii_strcasecmp(encoding, encodings[i].name) == 0)
            selected = i;
    }
    if (selected == G_N_ELEMENTS(encodings))
        labels[selected] = encoding;
    tutti_choices_show(row, labels, (int)reorder(selected));
}

char *
tutti_encodings_dup_selected(AdwComboRow *row)
{
    guint selected = reorder(adw_combo_row_get_selected(row));

    if (selected >= G_N_ELEMENTS(encodings))
        return g_strdup(tutti_choices_get_label(row));
    return selected > 0 ? g_strdup(encodings[selected].name) : NULL;
}
