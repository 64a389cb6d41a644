#include "engine/table/codecs/prefetch.h"

#include <string.h>

#define BLOCK_BYTES (1 << 18)
#define N_BLOCKS 4

typedef struct {
    gssize size; /* As tutti_archive_read() returned it. */
    GError *error;
    char data[BLOCK_BYTES];
} Block;

struct TuttiPrefetch {
    TuttiArchive *archive;
    GThread *thread; /* NULL where the reader unpacks for itself. */
    GAsyncQueue *empty, *full;
    Block *blocks, *current;
    gsize offset;
};

static gpointer
unpack_ahead(gpointer data)
{
    TuttiPrefetch *self = data;
    gssize size = 1;

    /* The prefetcher itself, in place of a block, is the sign to stop. */
    for (Block *block; size > 0 && (block = g_async_queue_pop(self->empty)) != data;) {
        size = block->size =
            tutti_archive_read(self->archive, block->data, BLOCK_BYTES, &block->error);
        g_async_queue_push(self->full, block);
    }
    return NULL;
}

TuttiPrefetch *
tutti_prefetch_new(TuttiArchive *archive)
{
    TuttiPrefetch *self = g_new0(TuttiPrefetch, 1);

    self->archive = archive;
    if (archive->size <= (guint64)N_BLOCKS * BLOCK_BYTES ||
        tutti_run_threads(archive->book->source->run) < 2)
        return self;
    self->empty = g_async_queue_new();
    self->full = g_async_queue_new();
    self->blocks = g_new0(Block, N_BLOCKS);
    for (guint i = 0; i < N_BLOCKS; i++)
        g_async_queue_push(self->empty, &self->blocks[i]);
    self->thread = g_thread_try_new("unpack", unpack_ahead, self, NULL);
    return self;
}

void
tutti_prefetch_free(TuttiPrefetch *self)
{
    if (self->thread != NULL) {
        g_async_queue_push_front(self->empty, self);
        g_thread_join(self->thread);
    }
    for (guint i = 0; self->blocks != NULL && i < N_BLOCKS; i++)
        g_clear_error(&self->blocks[i].error);
    g_clear_pointer(&self->empty, g_async_queue_unref);
    g_clear_pointer(&self->full, g_async_queue_unref);
    g_free(self->blocks);
    g_free(self);
}

gssize
tutti_prefetch_read(TuttiPrefetch *self, char *buffer, gsize size, GError **error)
{
    Block *block = self->current;

    if (self->thread == NULL)
        return tutti_archive_read(self->archive, buffer, size, error);
    if (block == NULL || (block->size > 0 && self->offset == (gsize)block->size)) {
        if (block != NULL)
            g_async_queue_push(self->empty, block);
        block = self->current = g_async_queue_pop(self->full);
        self->offset = 0;
    }
    if (block->error != NULL)
        g_propagate_error(error, g_steal_pointer(&block->error));
    if (block->size <= 0)
        return block->size;
    size = MIN(size, block->size - self->offset);
    memcpy(buffer, block->data + self->offset, size);
    self->offset += size;
    return (gssize)size;
}
