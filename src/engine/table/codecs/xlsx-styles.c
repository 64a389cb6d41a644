/* A date in a workbook is a number, and only its format tells. */
#include "engine/table/codecs/xlsx.h"

typedef struct {
    GArray *styles;
    GHashTable *own_formats; /* By their ids, of TuttiXlsxStyle. */
    gboolean in_formats, in_cell_styles;
} Styles;

/* 27 to 36 and 50 to 58 are East Asian, and those from 71 are Thai. */
static TuttiShownAs
judge_built_in(guint32 id)
{
    if (id == 9 || id == 10)
        return TUTTI_SHOWN_PERCENT;
    if ((id >= 18 && id <= 21) || id == 32 || id == 33 || (id >= 45 && id <= 47))
        return TUTTI_SHOWN_TIME;
    if ((id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58) ||
        (id >= 71 && id <= 81))
        return TUTTI_SHOWN_DATE;
    return TUTTI_SHOWN_PLAIN;
}

/* The format's first section in small letters, without literal text, colours and conditions. */
static char *
dup_placeholders(const char *code)
{
    g_autoptr(GRegex) literal =
        g_regex_new("\"[^\"]*\"?|[\\\\_*].|\\[(?![hms]+\\])[^]]*\\]?|general|g/\\w+|;.*",
                    G_REGEX_CASELESS | G_REGEX_DOTALL, 0, NULL);
    g_autofree char *rest = g_regex_replace_literal(literal, code, -1, 0, "", 0, NULL);

    return g_ascii_strdown(rest != NULL ? rest : "", -1);
}

static TuttiXlsxStyle
judge_code(const char *code)
{
    g_autofree char *marks = dup_placeholders(code);
    gsize n_zeros = strspn(marks, "0");
    /* Digits leave no room for a date, but for the fractions of a second. */
    const char *digit = strpbrk(marks, "0#?"), *second = strchr(marks, 's');

    if (digit == NULL || (second != NULL && second < digit)) {
        if (strpbrk(marks, "hs[") != NULL && strpbrk(marks, "yd") == NULL)
            return (TuttiXlsxStyle){TUTTI_SHOWN_TIME};
        if (strpbrk(marks, "ymd") != NULL)
            return (TuttiXlsxStyle){TUTTI_SHOWN_DATE};
    }
    if (strchr(marks, '%') != NULL)
        return (TuttiXlsxStyle){TUTTI_SHOWN_PERCENT};
    if (n_zeros > 1 && marks[n_zeros] == '\0')
        return (TuttiXlsxStyle){TUTTI_SHOWN_PADDED, MIN(n_zeros, G_MAXUINT8)};
    return (TuttiXlsxStyle){TUTTI_SHOWN_PLAIN};
}

static void
on_start(TuttiXml *xml, const char *name, gpointer data)
{
    Styles *self = data;
    guint32 id = tutti_xml_count(tutti_xml_get(xml, "numFmtId"), 0);

    if (xml->depth == 2) {
        self->in_formats = g_str_equal(name, "numFmts");
        self->in_cell_styles = g_str_equal(name, "cellXfs");
    } else if (self->in_formats && g_str_equal(name, "numFmt")) {
        g_autofree char *code = tutti_xml_dup(xml, "formatCode");
        TuttiXlsxStyle style = judge_code(code);

        g_hash_table_insert(self->own_formats, GUINT_TO_POINTER(id),
                            g_memdup2(&style, sizeof style));
    } else if (self->in_cell_styles && g_str_equal(name, "xf")) {
        const TuttiXlsxStyle *own = g_hash_table_lookup(self->own_formats, GUINT_TO_POINTER(id));

        g_array_append_vals(self->styles, own != NULL ? own : &(TuttiXlsxStyle){judge_built_in(id)},
                            1);
    }
}

gboolean
tutti_xlsx_read_styles(TuttiXlsx *self, const char *member, GError **error)
{
    g_autoptr(GHashTable) own_formats = g_hash_table_new_full(NULL, NULL, NULL, g_free);

    return tutti_xml_parse(&self->archive, member, on_start, NULL,
                           &(Styles){self->styles, own_formats}, error);
}
