/* A private copy of unsaved work, which outlives a crash. Each has a folder in the user's state
 * folder, and is locked for as long as a running program holds it. */
#pragma once

#include "engine/analysis/analysis.h"
#include "engine/analysis/view.h"

typedef struct TuttiRecovery TuttiRecovery;

typedef struct {
    TuttiAnalysis *analysis;
    TuttiView view;
    char *project_path; /* NULL if it was never saved. */
    guint64 stamp;      /* The version of that project that the work began from. */
} TuttiWork;

void tutti_work_clear(TuttiWork *self);

/* Nothing is on the disk until the first write. */
TuttiRecovery *tutti_recovery_new(void);
TuttiRecovery *tutti_recovery_ref(TuttiRecovery *self);
void tutti_recovery_unref(TuttiRecovery *self);

/* Its files go with the last reference, and so after any write that is under way. */
void tutti_recovery_discard(TuttiRecovery *self);

/* One write at a time. Unlike saving a project, it fits no final models. */
gboolean tutti_recovery_write(TuttiRecovery *self, const char *name, const TuttiWork *work,
                              const TuttiRun *run, GError **error);

/* Takes hold of each TuttiRecovery that no running program holds. */
GPtrArray *tutti_recovery_claim_abandoned(void);

/* Of a claimed one: the name that it was written under, and when. */
const char *tutti_recovery_get_name(const TuttiRecovery *self);
GDateTime *tutti_recovery_get_time(const TuttiRecovery *self);
gboolean tutti_recovery_read(const TuttiRecovery *self, TuttiWork *work, const TuttiRun *run,
                             GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TuttiWork, tutti_work_clear)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiRecovery, tutti_recovery_unref)
