/* A zip archive is a workbook or another document, as its members show, or else holds tables. */
#include "engine/table/codecs/codecs.h"

#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/base/memory.h"
#include "engine/table/codecs/archive.h"

#include <glib/gi18n-lib.h>

#define BLOCK_BYTES ((gsize)4 << 20)

typedef enum {
    MEMBER_JUNK,
    MEMBER_OTHER,
    MEMBER_TABLE,
} MemberKind;

static MemberKind
judge_member(const char *path)
{
    const char *slash = strrchr(path, '/'), *name = slash != NULL ? slash + 1 : path;

    if (*name == '\0' || *name == '.' || g_str_has_prefix(path, "__MACOSX/"))
        return MEMBER_JUNK;
    return tutti_file_is_named_like_table(name) ? MEMBER_TABLE : MEMBER_OTHER;
}

/* The indexes of the members that are named like tables; failing those, of all the files. */
static GArray *
list_candidates(zip_t *zip)
{
    GArray *indexes = g_array_new(FALSE, FALSE, sizeof(gint64));

    for (MemberKind kind = MEMBER_TABLE; kind > MEMBER_JUNK && indexes->len == 0; kind--) {
        for (gint64 i = 0; i < zip_get_num_entries(zip, 0); i++) {
            const char *name = zip_get_name(zip, i, 0);

            if (name != NULL && judge_member(name) == kind)
                g_array_append_val(indexes, i);
        }
    }
    return indexes;
}

static GBytes *
unpack(TuttiArchive *archive, gint64 index, GError **error)
{
    g_autofree char *data = NULL;
    gsize size = 0;
    gssize n_read;

    /* As in a gzip file, plain text may shrink to any degree. */
    archive->most_bytes = TUTTI_MAX_FILE_BYTES;
    if (!tutti_archive_start(archive, index, error) ||
        !tutti_memory_check((double)archive->size, error))
        return NULL;
    data = tutti_memory_new_large(archive->size + 1);
    while ((n_read = tutti_archive_read(archive, data + size, MIN(archive->left + 1, BLOCK_BYTES),
                                        error)) > 0)
        size += n_read;
    return n_read == 0 ? g_bytes_new_take(g_steal_pointer(&data), size) : NULL;
}

static gboolean
read_table(TuttiArchive *archive, GError **error)
{
    TuttiBook *book = archive->book;
    g_autoptr(GArray) candidates = list_candidates(archive->zip);
    g_autoptr(GBytes) bytes = NULL;
    const TuttiFileFormat *format;
    int chosen = 0;

    if (candidates->len != 1) {
        for (guint i = 0; i < candidates->len; i++)
            tutti_book_add_file(
                book, zip_get_name(archive->zip, g_array_index(candidates, gint64, i), 0));
        chosen = book->best;
        if (book->only_lists)
            return TRUE;
        if (!tutti_book_choose(book, error))
            return FALSE;
    }
    bytes = unpack(archive, g_array_index(candidates, gint64, chosen), error);
    if (bytes == NULL)
        return FALSE;
    format = tutti_file_format_of_bytes(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    book->is_nested = TRUE;
    if (format->kind == TUTTI_FILE_TABLE)
        return tutti_book_read(book, format, bytes, error);
    book->unpacked = g_steal_pointer(&bytes);
    return TRUE;
}

gboolean
tutti_codec_zip(TuttiBook *book, GBytes *bytes, GError **error)
{
    g_auto(TuttiArchive) archive = {0};

    if (!tutti_archive_open(&archive, book, bytes, error))
        return FALSE;
    for (const TuttiFileFormat *format = tutti_file_formats; format->id != NULL; format++)
        if (format->member != NULL &&
            (strchr(format->member, '*') == format->member
                 ? zip_name_locate(archive.zip, format->member + 1, ZIP_FL_NODIR)
                 : tutti_archive_find(&archive, format->member)) >= 0)
            return tutti_book_read(book, format, bytes, error);
    if (book->is_nested)
        return tutti_fail(error, TUTTI_ERROR_INPUT,
                          _("“%s” holds another archive. Unpack it and open what it holds."),
                          book->source->name);
    return read_table(&archive, error);
}
