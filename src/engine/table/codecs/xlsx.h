/* What the sheets of an xlsx workbook share. */
#pragma once

#include "engine/table/codecs/xml.h"

typedef enum {
    TUTTI_SHOWN_PLAIN,
    TUTTI_SHOWN_PERCENT,
    TUTTI_SHOWN_PADDED, /* With zeros in front, as postcodes are. */
    TUTTI_SHOWN_DATE,
    TUTTI_SHOWN_TIME,
} TuttiShownAs;

/* What a cell's number format says about its number. */
typedef struct {
    guint8 shown_as, width;
} TuttiXlsxStyle;

typedef struct {
    TuttiArchive archive;
    gboolean counts_from_1904;
    gboolean needs_calculating; /* Its writer left that to whoever opens it. */
    GArray *styles;             /* Of TuttiXlsxStyle. */
    GString *strings;           /* The shared strings, end to end. */
    GArray *string_ends;        /* Of gsize. */
} TuttiXlsx;

gboolean tutti_xlsx_read_styles(TuttiXlsx *self, const char *member, GError **error);
gboolean tutti_xlsx_read_strings(TuttiXlsx *self, const char *member, GError **error);
gboolean tutti_xlsx_read_sheet(TuttiXlsx *self, const char *member, TuttiGrid *grid,
                               GError **error);
