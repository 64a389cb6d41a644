/* A note tells the user what Tutti did or noticed. It is a code and its arguments, so that it can
 * be stored, and put into words in the reader's language: present/notes.h does that. */
#pragma once

#include <glib.h>

/* Of type (sav). Immutable. */
typedef GVariant TuttiNote;

/* The arguments follow `code` and end with NULL. A code is never reused for another meaning. */
TuttiNote *tutti_note_new(const char *code, ...) G_GNUC_NULL_TERMINATED;

GVariant *tutti_arg_text(const char *text);
/* A sentence takes its singular or plural from the first count. */
GVariant *tutti_arg_count(guint64 count);
GVariant *tutti_arg_number(double value);
/* A member's name, or a combiner's id, which is shown as its title. */
GVariant *tutti_arg_model(const char *name);
/* People read the title, and programs the name. */
GVariant *tutti_arg_titled(const char *name, const char *title);

/* An array of TuttiNote. */
GPtrArray *tutti_notes_new(void);

/* These add what `notes` lacks. `notes` and `more` may be NULL. */
void tutti_note(GPtrArray *notes, const char *code, ...) G_GNUC_NULL_TERMINATED;
void tutti_notes_extend(GPtrArray *notes, const GPtrArray *more);
/* Each of `more` is led by the name of the file or model that it is about. */
void tutti_notes_extend_about(GPtrArray *notes, const char *name, const GPtrArray *more);

/* Under the key `notes` of a project's record. Any note can be put into words without harm. */
void tutti_notes_put(GVariantBuilder *record, const GPtrArray *notes);
void tutti_notes_read(GVariant *record, GPtrArray *notes);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiNote, g_variant_unref)
