/* Zip archives and workbooks, made in memory. */
#pragma once

#include "engine/table/read.h"

/* `members` holds each name and then its text, and ends with NULL. */
GBytes *packing_zip(const char *const *members);
GBytes *packing_zip_one(const char *name, GBytes *contents);

/* The styles that cells may name. */
#define STYLE_DATE "s='1'"
#define STYLE_OWN_DATE "s='2'"
#define STYLE_TIME "s='3'"
#define STYLE_PERCENT "s='4'"
#define STYLE_POSTCODE "s='5'"
#define STYLE_DAYS "s='6'" /* 0.0 "days", which is no date. */

typedef struct {
    const char *sheets[3]; /* What is in each <worksheet>. They are named A, B and C. */
    const char *strings;   /* What is in <sst>. */
    const char *settings;  /* What precedes <sheets>. */
    const char *prologue;  /* What precedes each <worksheet>. */
    guint hidden;          /* From 1. */
} PackingXlsx;

GBytes *packing_xlsx(PackingXlsx book);

/* `tables` is what is in <office:spreadsheet>. The table style “gone” is hidden. */
GBytes *packing_ods(const char *tables);

/* These take `bytes`. The second fails the test unless they read, and the third unless they are
 * refused with that code and those words. */
TuttiTable *packing_try(GBytes *bytes, const TuttiReadOptions *options, GError **error);
TuttiTable *packing_read(GBytes *bytes, const TuttiReadOptions *options);
void packing_assert_refused(GBytes *bytes, const TuttiReadOptions *options, int code,
                            const char *part);

/* `expected` is NAME:TYPE=CELL|CELL for each column, with a space between columns. */
void packing_assert_table(GBytes *bytes, const TuttiReadOptions *options, const char *expected);
