#include "engine/analysis/fit-cache.h"

#include "engine/table/patch.h"

/* For predictions and final models. An analysis keeps its own fits, whatever the cache does. */
#define MOST_BYTES ((gsize)256 << 20)
#define MOST_FITS 500

struct TuttiFitCache {
    GMutex lock;
    GPtrArray *fits; /* TuttiTrained, the latest first. */
};

TuttiFitCache *
tutti_fit_cache_new(void)
{
    TuttiFitCache *self = g_atomic_rc_box_new0(TuttiFitCache);

    g_mutex_init(&self->lock);
    self->fits = g_ptr_array_new_with_free_func((GDestroyNotify)tutti_trained_unref);
    return self;
}

static void
trim(TuttiFitCache *self)
{
    const TuttiTable *table =
        tutti_table_get_unpatched(((TuttiTrained *)self->fits->pdata[0])->plan->request.table);
    gsize model_budget = TUTTI_FOLD_MODEL_BYTES, bytes = 0;

    for (guint i = 0; i < self->fits->len;) {
        TuttiTrained *trained = self->fits->pdata[i];
        gsize own = tutti_trained_count_bytes(trained);
        gboolean stays = i < MOST_FITS && bytes + own <= MOST_BYTES &&
                         tutti_table_get_unpatched(trained->plan->request.table) == table;

        if (stays) {
            model_budget = tutti_trained_trim(trained, model_budget);
            bytes += own;
            i++;
        } else {
            tutti_trained_trim(trained, 0);
            g_ptr_array_remove_index(self->fits, i);
        }
    }
}

void
tutti_fit_cache_add(TuttiFitCache *self, TuttiTrained *trained)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);

    tutti_trained_ref(trained);
    g_ptr_array_remove(self->fits, trained);
    g_ptr_array_insert(self->fits, 0, trained);
    trim(self);
}

TuttiPlan *
tutti_fit_cache_find_plan(TuttiFitCache *self, const TuttiPlanRequest *request)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    const TuttiPlan *tried = NULL;

    for (guint i = 0; i < self->fits->len; i++) {
        TuttiPlan *plan = ((TuttiTrained *)self->fits->pdata[i])->plan;

        if (plan != tried && tutti_plan_answers(plan, request))
            return tutti_plan_ref(plan);
        tried = plan;
    }
    return NULL;
}

TuttiTrained *
tutti_fit_cache_find(TuttiFitCache *self, const TuttiPlan *plan, const TuttiRecipe *recipe)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);

    for (guint i = 0; i < self->fits->len; i++) {
        TuttiTrained *trained = self->fits->pdata[i];

        if (trained->plan == plan && tutti_recipe_equal(trained->recipe, recipe))
            return tutti_trained_ref(trained);
    }
    return NULL;
}

TuttiFitCache *
tutti_fit_cache_ref(TuttiFitCache *self)
{
    return g_atomic_rc_box_acquire(self);
}

static void
cache_clear(gpointer data)
{
    TuttiFitCache *self = data;

    g_ptr_array_unref(self->fits);
    g_mutex_clear(&self->lock);
}

void
tutti_fit_cache_unref(TuttiFitCache *self)
{
    g_atomic_rc_box_release_full(self, cache_clear);
}
