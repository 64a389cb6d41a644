/* Each gives NULL for a file that it cannot use. It sets `error`, to a sentence about "it", unless
 * the file is simply damaged. */
#pragma once

#include "engine/base/error.h"
#include "engine/base/run.h"
#include "engine/import/boosters/booster.h"
#include "engine/import/boosters/json.h"

#include <glib/gi18n-lib.h>

TuttiBooster *tutti_xgboost_read(const TuttiJson *document, const TuttiRun *run, GError **error);
TuttiBooster *tutti_lightgbm_read(const char *text, gsize size, const TuttiRun *run,
                                  GError **error);

/* `what` is the library's own word for it. Gives NULL. */
static inline gpointer
tutti_refuse_booster(GError **error, const char *what)
{
    g_autofree char *shown = g_utf8_make_valid(what, (gssize)strnlen(what, 60));

    tutti_fail(error, TUTTI_ERROR_INPUT,
               _("It uses “%s”, which Tutti cannot reproduce exactly. Save its predictions as "
                 "CSV, and open those."),
               shown);
    return NULL;
}

/* A count or an index from a file; -1 for any other number. */
static inline gint32
tutti_as_index(double value)
{
    return value >= 0 && value <= G_MAXINT32 ? (gint32)value : -1;
}

/* The arrays that a file has for one tree, by the parser's own numbers. */
typedef struct {
    GArray *of[12];
} TuttiTreeLists;

/* NaN beyond the list's end, or where the tree lacks the list. */
static inline double
tutti_tree_lists_get(const TuttiTreeLists *self, guint list, gsize index)
{
    return self->of[list] != NULL && index < self->of[list]->len
               ? g_array_index(self->of[list], double, index)
               : NAN;
}

static inline gsize
tutti_tree_lists_count(const TuttiTreeLists *self, guint list)
{
    return self->of[list] != NULL ? self->of[list]->len : 0;
}

static inline void
tutti_tree_lists_clear(TuttiTreeLists *self)
{
    for (gsize i = 0; i < G_N_ELEMENTS(self->of); i++)
        g_clear_pointer(&self->of[i], g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TuttiTreeLists, tutti_tree_lists_clear)
