/* A binary file while its codec reads it. The codec goes through the sheets once, and the book
 * keeps the one that was asked for, or else the one that holds the data. */
#pragma once

#include "engine/table/formats/cells.h"
#include "engine/table/formats/format.h"

typedef struct {
    TuttiReadSource *source;
    const TuttiFileFormat *format;
    gboolean only_lists;
    guint64 most_bytes; /* That the file may unpack to. */

    const char *wanted;
    GArray *sheets;
    int best; /* Among the sheets, or −1. */
    TuttiGrid *open;

    /* The outcome: cells, or a file from an archive. */
    TuttiGrid *grid;
    GBytes *unpacked;
    char *sheet_name;
    gboolean is_nested;
} TuttiBook;

typedef gboolean (*TuttiCodecFunc)(TuttiBook *book, GBytes *bytes, GError **error);

void tutti_book_init(TuttiBook *self, TuttiReadSource *source, gboolean only_lists);
void tutti_book_clear(TuttiBook *self);

/* Runs the format's codec, or refuses the format. */
gboolean tutti_book_read(TuttiBook *self, const TuttiFileFormat *format, GBytes *bytes,
                         GError **error);

/* The sheets that are not empty, those that hold data first. */
GStrv tutti_book_list_sheets(const TuttiBook *self);

/* The rest is for codecs. Opening returns NULL, and needs no closing, for a sheet to pass over. */
TuttiGrid *tutti_book_open_sheet(TuttiBook *self, const char *name, gboolean is_hidden);
gboolean tutti_book_close_sheet(TuttiBook *self, GError **error);

/* The grid of a file that has only rows, below their names if it `has_names`. */
TuttiGrid *tutti_book_open_bare(TuttiBook *self, gboolean has_names);

/* Adds one of an archive's tables, which are chosen as sheets are. */
void tutti_book_add_file(TuttiBook *self, const char *name);

/* Ends the choice, and fails unless it came to one. The book can then take another file's sheets.
 */
gboolean tutti_book_choose(TuttiBook *self, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TuttiBook, tutti_book_clear)
