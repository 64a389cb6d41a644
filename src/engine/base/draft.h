/* The temporary file that is to take another's place. */
#pragma once

#include <glib.h>

/* From now on, a signal that ends the program, such as Ctrl+C's, first removes the drafts. */
void tutti_drafts_remove_on_signals(void);

/* Makes a draft in `folder` and returns its descriptor, or -1 with errno set. Either way `path` is
 * set, and is to be given to tutti_draft_forget(). */
int tutti_draft_create(const char *folder, int mode, char **path);

/* Frees the path, and leaves the file alone. */
void tutti_draft_forget(char *path);

/* Gives a draft the owner, group, permissions, ACL and other attributes of the file at `path`.
 * FALSE if the same people would not have the same rights to it. */
gboolean tutti_draft_take_after(int descriptor, const char *path);
