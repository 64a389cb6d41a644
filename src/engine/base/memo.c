#include "engine/base/memo.h"

/* A waiting thread looks this often whether it has been cancelled. */
#define POLL_MICROSECONDS 20000

struct TuttiMemo {
    GMutex lock;
    GCond made;
    GHashTable *slots;
};

typedef struct {
    gpointer result;
    GDestroyNotify free_result;
    gboolean busy;
} Slot;

static void
slot_free(gpointer data)
{
    Slot *self = data;

    if (self->result != NULL)
        self->free_result(self->result);
    g_free(self);
}

TuttiMemo *
tutti_memo_new(void)
{
    TuttiMemo *self = g_new0(TuttiMemo, 1);

    g_mutex_init(&self->lock);
    g_cond_init(&self->made);
    self->slots = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, slot_free);
    return self;
}

void
tutti_memo_free(TuttiMemo *self)
{
    g_hash_table_unref(self->slots);
    g_cond_clear(&self->made);
    g_mutex_clear(&self->lock);
    g_free(self);
}

gconstpointer
tutti_memo_get(TuttiMemo *self, const char *key, TuttiMakeFunc make, gconstpointer data,
               GDestroyNotify free_result, const TuttiRun *run, GError **error)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    Slot *slot = g_hash_table_lookup(self->slots, key);
    gpointer result;

    if (slot == NULL) {
        slot = g_new0(Slot, 1);
        g_hash_table_insert(self->slots, g_strdup(key), slot);
    }
    while (slot->busy && !tutti_run_is_cancelled(run))
        g_cond_wait_until(&self->made, &self->lock, g_get_monotonic_time() + POLL_MICROSECONDS);
    if (slot->result != NULL || !tutti_run_check(run, error))
        return slot->result;

    slot->busy = TRUE;
    g_mutex_unlock(&self->lock);
    result = make(data, run, error);
    g_mutex_lock(&self->lock);
    *slot = (Slot){result, free_result};
    g_cond_broadcast(&self->made);
    return result;
}
