#pragma once

#include "engine/analysis/analysis.h"
#include "engine/project/project.h"
#include "present/notes.h"

/* The path of a file under tests/fixtures. */
char *support_fixture(const char *name);

/* The path of a real-world sample. Where the samples are absent, skips the test and gives NULL. */
char *support_sample(const char *name);

/* Paths in a folder that is removed when the test program ends. */
char *support_scratch_path(const char *name);
char *support_scratch_file(const char *name, const char *contents);

/* Both must succeed. `previous` may be NULL. */
TuttiTable *support_read_text(const char *name, const char *text);
TuttiAnalysis *support_analyse(const TuttiSettings *settings, const TuttiAnalysis *previous);

/* As if it were opened with no word on what it is. */
void support_add_file(TuttiSettings *settings, TuttiTable *table);

/* Replaces whatever version of the file is there. */
gboolean support_save_project(const TuttiAnalysis *analysis, const TuttiView *view,
                              const char *path, const TuttiRun *run, GError **error);

/* That the English words of one of `notes` hold `part`. */
void support_assert_note(const GPtrArray *notes, guint index, const char *part);

#define support_assert_contains(text, part)                                                        \
    G_STMT_START                                                                                   \
    {                                                                                              \
        const char *whole_ = (text);                                                               \
        if (whole_ == NULL || strstr(whole_, (part)) == NULL)                                      \
            g_error("%s: “%s” is not in “%s”", G_STRLOC, (part), whole_ ? whole_ : "(null)");      \
    }                                                                                              \
    G_STMT_END
