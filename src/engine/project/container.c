#include "engine/project/container.h"

#include "engine/base/error.h"
#include "engine/base/memory.h"

#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <unistd.h>
#include <zstd.h>

#define FORMAT_VERSION 3

/* A skippable Zstandard frame of 12 bytes, so that `zstd -d` opens a project too. */
static const char signature[16] = "\x50\x2a\x4d\x18\x0c\0\0\0TUTTIPRJ";
#define HEADER_BYTES (sizeof signature + sizeof(guint32))

/* How much is coded between two looks at the run. */
#define STEP_BYTES (8 << 20)
#define PAGE_BYTES 4096

/* A block of 128 KiB takes at least four bytes. */
#define GREATEST_RATIO 32768

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ZSTD_CCtx, ZSTD_freeCCtx)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ZSTD_DCtx, ZSTD_freeDCtx)

static GVariant *
swap_if_big_endian(GVariant *record)
{
    return G_BYTE_ORDER == G_LITTLE_ENDIAN ? g_variant_ref(record) : g_variant_byteswap(record);
}

static gboolean
compress(const char *contents, gsize size, TuttiReplacement *file, const TuttiRun *run,
         GError **error)
{
    g_autoptr(ZSTD_CCtx) context = ZSTD_createCCtx();
    g_autofree char *block = g_malloc(STEP_BYTES);
    ZSTD_inBuffer in = {.src = contents};
    gsize left;

    ZSTD_CCtx_setParameter(context, ZSTD_c_compressionLevel, 1);
    ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1);
    if (size > STEP_BYTES)
        ZSTD_CCtx_setParameter(context, ZSTD_c_nbWorkers, tutti_run_threads(run));
    ZSTD_CCtx_setPledgedSrcSize(context, size);
    do {
        ZSTD_outBuffer out = {.dst = block, .size = STEP_BYTES};

        if (!tutti_run_check(run, error))
            return FALSE;
        in.size = MIN(in.pos + STEP_BYTES, size);
        left = ZSTD_compressStream2(context, &out, &in,
                                    in.size == size ? ZSTD_e_end : ZSTD_e_continue);
        if (ZSTD_isError(left))
            return tutti_fail(error, TUTTI_ERROR_LIMIT, _("Could not compress the project: %s"),
                              ZSTD_getErrorName(left));
        if (!tutti_replacement_write(file, block, out.pos, run, error))
            return FALSE;
        tutti_run_report(run, (double)in.pos / size);
    } while (in.pos < size || left > 0);
    return TRUE;
}

gboolean
tutti_container_write(GVariant *record, TuttiReplacement *file, const TuttiRun *run, GError **error)
{
    g_autoptr(GVariant) stored = swap_if_big_endian(record);
    gsize size = g_variant_get_size(stored);
    guint32 version = GUINT32_TO_LE(FORMAT_VERSION);
    g_autofree char *contents = NULL;

    if (!tutti_memory_check((double)size + STEP_BYTES, error) ||
        !tutti_replacement_write(file, signature, sizeof signature, run, error) ||
        !tutti_replacement_write(file, &version, sizeof version, run, error))
        return FALSE;
    contents = tutti_memory_new_large(size);
    /* Storing cannot be cancelled, and most of its time would go to getting these pages. */
    for (gsize offset = 0; offset < size; offset += PAGE_BYTES) {
        if (!tutti_run_check(run, error))
            return FALSE;
        contents[offset] = 0;
    }
    g_variant_store(stored, contents);
    return compress(contents, size, file, run, error);
}

gboolean
tutti_container_has_signature(const char *path)
{
    g_autoptr(GBytes) start = g_file_test(path, G_FILE_TEST_IS_REGULAR)
                                  ? tutti_file_read(path, sizeof signature, NULL, NULL)
                                  : NULL;

    return start != NULL && g_bytes_get_size(start) == sizeof signature &&
           memcmp(g_bytes_get_data(start, NULL), signature, sizeof signature) == 0;
}

guint64
tutti_container_read_stamp(const char *path)
{
    GStatBuf status;
    guint32 checksum = 0; /* A frame ends with it. */
    int file =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_open(path, O_RDONLY | O_CLOEXEC, 0) : -1;
    gboolean is_read;

    if (file < 0)
        return 0;
    is_read =
        fstat(file, &status) == 0 && pread(file, &checksum, sizeof checksum,
                                           MAX(status.st_size - (off_t)sizeof checksum, 0)) > 0;
    close(file);
    return is_read ? (guint64)status.st_size << 32 | checksum : 0;
}

static gboolean
fail_damaged(GError **error)
{
    return tutti_fail(error, TUTTI_ERROR_INPUT, _("It is damaged or was cut short."));
}

static gboolean
check_header(const char *bytes, gsize size, guint *format, GError **error)
{
    guint32 version;

    if (size < sizeof signature || memcmp(bytes, signature, sizeof signature) != 0)
        return tutti_fail(error, TUTTI_ERROR_INPUT, _("It is not a Tutti project."));
    if (size < HEADER_BYTES)
        return fail_damaged(error);
    memcpy(&version, bytes + sizeof signature, sizeof version);
    *format = version = GUINT32_FROM_LE(version);
    if (version > FORMAT_VERSION)
        return tutti_fail(error, TUTTI_ERROR_INPUT,
                          _("A newer Tutti saved it, in format %1$u. This one reads up to format "
                            "%2$u; update Tutti to open it."),
                          version, FORMAT_VERSION);
    return version > 0 || fail_damaged(error);
}

static gboolean
decompress(const char *frame, gsize size, ZSTD_outBuffer *out, const TuttiRun *run, GError **error)
{
    g_autoptr(ZSTD_DCtx) context = ZSTD_createDCtx();
    ZSTD_inBuffer in = {.src = frame};
    gsize left;

    do {
        gsize moved = in.pos + out->pos;

        in.size = MIN(in.pos + STEP_BYTES, size);
        left = ZSTD_decompressStream(context, out, &in);
        if (ZSTD_isError(left) || (left > 0 && in.pos + out->pos == moved))
            return fail_damaged(error);
        if (!tutti_run_check(run, error))
            return FALSE;
        tutti_run_report(run, (double)in.pos / size);
    } while (left > 0);
    return (out->pos == out->size && in.pos == size) || fail_damaged(error);
}

GVariant *
tutti_container_unpack(GBytes *bytes, guint *format, const TuttiRun *run, GError **error)
{
    gsize size;
    const char *start = g_bytes_get_data(bytes, &size);
    g_autofree char *contents = NULL;
    g_autoptr(GBytes) unpacked = NULL;
    g_autoptr(GVariant) stored = NULL;
    ZSTD_outBuffer out = {0};

    if (!check_header(start, size, format, error))
        return NULL;
    /* An unknown or unreadable size is one of the two largest numbers. */
    out.size = ZSTD_getFrameContentSize(start + HEADER_BYTES, size - HEADER_BYTES);
    if (out.size / GREATEST_RATIO > size) {
        fail_damaged(error);
        return NULL;
    }
    /* Once unpacked, and once more as tables and members. */
    if (!tutti_memory_check(2.0 * out.size, error))
        return NULL;
    out.dst = contents = tutti_memory_new_large(out.size + 1);
    if (!decompress(start + HEADER_BYTES, size - HEADER_BYTES, &out, run, error))
        return NULL;
    unpacked = g_bytes_new_take(g_steal_pointer(&contents), out.size);
    stored = g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE_VARDICT, unpacked, FALSE));
    return swap_if_big_endian(stored);
}
