/* A zip archive in memory, whose members may unpack to only so much in all. */
#pragma once

#include "engine/table/formats/book.h"

#include <zip.h>

typedef struct {
    TuttiBook *book;
    zip_t *zip;
    guint64 most_bytes, n_unpacked;

    zip_file_t *member; /* The one being read. */
    guint64 size, left;
} TuttiArchive;

/* Borrows `bytes`. */
gboolean tutti_archive_open(TuttiArchive *self, TuttiBook *book, GBytes *bytes, GError **error);
void tutti_archive_clear(TuttiArchive *self);

/* A member's index, or −1. Letter case does not count. */
gint64 tutti_archive_find(const TuttiArchive *self, const char *name);

gboolean tutti_archive_start(TuttiArchive *self, gint64 index, GError **error);

/* Returns how many bytes of the member it read: 0 at its end, and −1 with an error. */
gssize tutti_archive_read(TuttiArchive *self, char *buffer, gsize size, GError **error);

gboolean tutti_archive_fail_password(const TuttiArchive *self, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TuttiArchive, tutti_archive_clear)
