/* A workbook's parts, found through its relationships. */
#include "engine/table/codecs/xlsx.h"

#include "engine/table/codecs/codecs.h"

/* A part that another refers to. */
typedef struct {
    char *type, *member;
} Relation;

typedef struct {
    char *folder;
    GHashTable *by_id; /* Of Relation. */
} Relations;

typedef struct {
    char *name, *id;
    gboolean is_hidden;
} Tab;

typedef struct {
    TuttiXlsx xlsx;
    GArray *tabs;
} Workbook;

static void
relation_free(gpointer data)
{
    g_autofree Relation *self = data;

    g_free(self->type);
    g_free(self->member);
}

static void
tab_clear(gpointer data)
{
    g_free(((Tab *)data)->name);
    g_free(((Tab *)data)->id);
}

static void
workbook_clear(Workbook *self)
{
    tutti_archive_clear(&self->xlsx.archive);
    g_array_unref(self->xlsx.styles);
    g_string_free(self->xlsx.strings, TRUE);
    g_array_unref(self->xlsx.string_ends);
    g_array_unref(self->tabs);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Workbook, workbook_clear)

static void
on_relation(TuttiXml *xml, const char *name, gpointer data)
{
    Relations *self = data;
    g_autofree char *target = tutti_xml_dup(xml, "Target"), *type = tutti_xml_dup(xml, "Type");
    g_autofree char *path = g_canonicalize_filename(g_strdelimit(target, "\\", '/'), self->folder);
    Relation *relation;

    if (!g_str_equal(name, "Relationship") ||
        tutti_xml_value_is(tutti_xml_get(xml, "TargetMode"), "External"))
        return;
    relation = g_new(Relation, 1);
    *relation = (Relation){g_path_get_basename(type), g_strdup(g_path_skip_root(path))};
    g_hash_table_insert(self->by_id, tutti_xml_dup(xml, "Id"), relation);
}

/* The relations of `member` by their ids. The package's own are those of "". */
static GHashTable *
read_relations(TuttiArchive *archive, const char *member, GError **error)
{
    const char *slash = strrchr(member, '/'), *name = slash != NULL ? slash + 1 : member;
    g_autofree char *folder = g_strdup_printf("/%.*s", (int)(name - member), member);
    g_autofree char *list = g_strdup_printf("%s_rels/%s.rels", folder + 1, name);
    g_autoptr(GHashTable) by_id =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, relation_free);

    return tutti_xml_parse(archive, list, on_relation, NULL, &(Relations){folder, by_id}, error)
               ? g_steal_pointer(&by_id)
               : NULL;
}

static gboolean
has_type(gpointer id, gpointer relation, gpointer type)
{
    return g_str_equal(((Relation *)relation)->type, type);
}

/* NULL unless the archive has it: some writers list parts that they leave out. */
static const char *
find_part(const TuttiArchive *archive, GHashTable *relations, const char *type)
{
    const Relation *relation = g_hash_table_find(relations, has_type, (gpointer)type);

    return relation != NULL && tutti_archive_find(archive, relation->member) >= 0 ? relation->member
                                                                                  : NULL;
}

static void
on_workbook_element(TuttiXml *xml, const char *name, gpointer data)
{
    Workbook *self = data;

    if (g_str_equal(name, "workbookPr")) {
        self->xlsx.counts_from_1904 |= tutti_xml_is_true(xml, "date1904");
    } else if (g_str_equal(name, "calcPr")) {
        self->xlsx.needs_calculating = tutti_xml_is_true(xml, "fullCalcOnLoad");
    } else if (g_str_equal(name, "sheet")) {
        TuttiXmlValue state = tutti_xml_get(xml, "state");
        Tab tab = {tutti_xml_dup(xml, "name"), tutti_xml_dup(xml, "id"),
                   state.length > 0 && !tutti_xml_value_is(state, "visible")};

        g_array_append_val(self->tabs, tab);
    }
}

static gboolean
read_sheets(Workbook *self, GHashTable *parts, GError **error)
{
    TuttiBook *book = self->xlsx.archive.book;

    for (guint i = 0; i < self->tabs->len; i++) {
        const Tab *tab = &g_array_index(self->tabs, Tab, i);
        const Relation *part = g_hash_table_lookup(parts, tab->id);
        TuttiGrid *grid = tutti_book_open_sheet(book, tab->name, tab->is_hidden);

        if (grid == NULL)
            continue;
        /* A tab may also be a chart or a macro. */
        if (part != NULL && g_str_equal(part->type, "worksheet") &&
            !tutti_xlsx_read_sheet(&self->xlsx, part->member, grid, error))
            return FALSE;
        if (!tutti_book_close_sheet(book, error))
            return FALSE;
    }
    book->source->has_no_serial_dates = self->xlsx.counts_from_1904;
    return tutti_book_choose(book, error);
}

gboolean
tutti_codec_xlsx(TuttiBook *book, GBytes *bytes, GError **error)
{
    g_auto(Workbook) self = {{.styles = g_array_new(FALSE, FALSE, sizeof(TuttiXlsxStyle)),
                              .strings = g_string_new(NULL),
                              .string_ends = g_array_new(FALSE, FALSE, sizeof(gsize))},
                             g_array_new(FALSE, FALSE, sizeof(Tab))};
    TuttiArchive *archive = &self.xlsx.archive;
    g_autoptr(GHashTable) package = NULL;
    g_autoptr(GHashTable) parts = NULL;
    const char *workbook, *styles, *strings;

    g_array_set_clear_func(self.tabs, tab_clear);
    if (!tutti_archive_open(archive, book, bytes, error))
        return FALSE;
    package = read_relations(archive, "", NULL);
    workbook = package != NULL ? find_part(archive, package, "officeDocument") : NULL;
    workbook = workbook != NULL ? workbook : "xl/workbook.xml";
    parts = read_relations(archive, workbook, error);
    if (parts == NULL ||
        !tutti_xml_parse(archive, workbook, on_workbook_element, NULL, &self, error))
        return FALSE;
    styles = find_part(archive, parts, "styles");
    strings = find_part(archive, parts, "sharedStrings");
    return (styles == NULL || tutti_xlsx_read_styles(&self.xlsx, styles, error)) &&
           (strings == NULL || tutti_xlsx_read_strings(&self.xlsx, strings, error)) &&
           read_sheets(&self, parts, error);
}
