/* Results that are slow to work out and that several views want, such as a page's sentence, its
 * chart and the export of that chart. Each is made once. Any thread may ask. */
#pragma once

#include "engine/base/run.h"

typedef struct TuttiMemo TuttiMemo;

typedef gpointer (*TuttiMakeFunc)(gconstpointer data, const TuttiRun *run, GError **error);

TuttiMemo *tutti_memo_new(void);
void tutti_memo_free(TuttiMemo *self);

/* The result kept under `key`, which lives as long as the memo. A thread that finds another at work
 * waits for it, and takes over if that one fails or is cancelled. */
gconstpointer tutti_memo_get(TuttiMemo *self, const char *key, TuttiMakeFunc make,
                             gconstpointer data, GDestroyNotify free_result, const TuttiRun *run,
                             GError **error);
