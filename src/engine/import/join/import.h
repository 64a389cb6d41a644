/* Reads the truth and the predictions out of files that have been mapped and aligned. */
#pragma once

#include "engine/import/join/join.h"
#include "engine/import/join/source.h"

typedef struct {
    const TuttiJoinRequest *request;
    TuttiJoin *join; /* Receives the target, the members and notes. */
    GPtrArray *files;
    const TuttiColumn *data_truth; /* May be NULL. */
    const char *target_name;
    char **member_names; /* For each model of each file, in order. */
    const TuttiRun *run;
} TuttiImport;

gboolean tutti_import_numbers(const TuttiImport *self, GError **error);
gboolean tutti_import_classes(const TuttiImport *self, GError **error);

/* Takes the folds from the first file that has usable ones. */
void tutti_import_folds(const TuttiImport *self);

/* The rest is shared by the first two. */

/* Adds the next member to the join, with no predictions yet. */
TuttiMember *tutti_import_add_member(const TuttiImport *self, guint file,
                                     gboolean with_probabilities, GError **error);

/* Whether the truth of `file` is to be read. */
gboolean tutti_import_wants_truth(const TuttiImport *self, const TuttiSourceFile *file);

/* What to call the place where the join's truth first came from. */
const char *tutti_import_truth_origin(const TuttiImport *self);
