#pragma once

#include "engine/base/run.h"

/* Up to `most_bytes` of a regular file, as a copy: a mapping would kill the program if another one
 * cut the file short. A file that changes during the reading is an error. */
GBytes *tutti_file_read(const char *path, gsize most_bytes, const TuttiRun *run, GError **error);

/* Where symbolic links lead from `path`, whether or not there is a file. */
char *tutti_path_follow(const char *path);

/* The descriptor that an output such as "-", /dev/stdout or /dev/fd/3 stands for, or -1. */
int tutti_path_get_descriptor(const char *path);

/* Whether two paths lead to one file, or would if there were one. */
gboolean tutti_paths_are_same(const char *a, const char *b);

/* A draft beside a file, which takes its place, owner and permissions once it is finished. Until
 * then, whatever fails or is cancelled, the earlier file is whole. Descriptors, pipes and devices
 * have nothing to replace, and are written to directly. */
typedef struct TuttiReplacement TuttiReplacement;

TuttiReplacement *tutti_replacement_new(const char *path, GError **error);
gboolean tutti_replacement_write(TuttiReplacement *self, const void *bytes, gsize size,
                                 const TuttiRun *run, GError **error);
gboolean tutti_replacement_finish(TuttiReplacement *self, const TuttiRun *run, GError **error);
void tutti_replacement_free(TuttiReplacement *self);

/* All of those, for contents that are already in memory. */
gboolean tutti_file_replace(const char *path, const void *contents, gsize size, const TuttiRun *run,
                            GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiReplacement, tutti_replacement_free)
