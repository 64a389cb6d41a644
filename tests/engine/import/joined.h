/* Joins small files and describes the result in one line, to be compared with one worked by hand.
 */
#pragma once

#include "engine/import/join/join.h"

/* Each file is a path, or `NAME=` and then its lines with `|` between them. */
typedef struct {
    const char *data;
    const char *outputs[4];
    const char *target;
    TuttiTask task;
    const char *positive_class;
} Files;

TuttiTable *joined_read(const char *file);
TuttiJoin *joined_try(const Files *files, GError **error);
TuttiJoin *joined_new(const Files *files);

/* Such as `y: a b ?; model: a(0.75 0.25) b(0 1) -`, where `?` and `-` are gaps. */
char *joined_describe(const TuttiJoin *join);
void joined_assert(const Files *files, const char *expected);
