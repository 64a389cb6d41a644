/* Yes and no are also written True and False, Y and N, or 1 and 0, often within one job. */
#pragma once

#include <glib.h>

/* 1 for a way to write yes, 0 for a way to write no, else -1. */
int tutti_answer_read(const char *name);

/* Whether `names` are a yes, a no, or one of each. */
gboolean tutti_are_answers(const char *const *names, guint n_names);

/* Where `names` are answers, the one that says what `name` does; else -1. */
int tutti_answer_find(const char *const *names, guint n_names, const char *name);
