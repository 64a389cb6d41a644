#include "engine/base/note.h"

#include "engine/base/variant.h"

static TuttiNote *
note_new_valist(const char *code, va_list arguments)
{
    GVariantBuilder list = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("av"));
    GVariant *argument;

    while ((argument = va_arg(arguments, GVariant *)) != NULL)
        g_variant_builder_add(&list, "v", argument);
    return g_variant_ref_sink(g_variant_new("(sav)", code, &list));
}

TuttiNote *
tutti_note_new(const char *code, ...)
{
    TuttiNote *note;
    va_list arguments;

    va_start(arguments, code);
    note = note_new_valist(code, arguments);
    va_end(arguments);
    return note;
}

GVariant *
tutti_arg_text(const char *text)
{
    return g_variant_new_take_string(g_utf8_make_valid(text, -1));
}

GVariant *
tutti_arg_count(guint64 count)
{
    return g_variant_new_uint64(count);
}

GVariant *
tutti_arg_number(double value)
{
    return g_variant_new_double(value);
}

GVariant *
tutti_arg_model(const char *name)
{
    return g_variant_new("(@s)", tutti_arg_text(name));
}

GVariant *
tutti_arg_titled(const char *name, const char *title)
{
    return g_variant_new("(@s@s)", tutti_arg_text(name), tutti_arg_text(title));
}

GPtrArray *
tutti_notes_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)g_variant_unref);
}

static void
add(GPtrArray *notes, TuttiNote *note)
{
    if (notes != NULL && !g_ptr_array_find_with_equal_func(notes, note, g_variant_equal, NULL))
        g_ptr_array_add(notes, g_variant_ref(note));
}

void
tutti_note(GPtrArray *notes, const char *code, ...)
{
    g_autoptr(TuttiNote) note = NULL;
    va_list arguments;

    va_start(arguments, code);
    note = note_new_valist(code, arguments);
    va_end(arguments);
    add(notes, note);
}

void
tutti_notes_extend(GPtrArray *notes, const GPtrArray *more)
{
    for (guint i = 0; more != NULL && i < more->len; i++)
        add(notes, more->pdata[i]);
}

void
tutti_notes_extend_about(GPtrArray *notes, const char *name, const GPtrArray *more)
{
    for (guint i = 0; more != NULL && i < more->len; i++)
        tutti_note(notes, "about", tutti_arg_text(name), more->pdata[i], NULL);
}

void
tutti_notes_put(GVariantBuilder *record, const GPtrArray *notes)
{
    tutti_variant_put(
        record, "notes",
        g_variant_new_array(G_VARIANT_TYPE("(sav)"), (GVariant *const *)notes->pdata, notes->len));
}

void
tutti_notes_read(GVariant *record, GPtrArray *notes)
{
    g_autoptr(GVariant) stored = tutti_variant_get(record, "notes", "a(sav)");

    for (gsize i = 0; stored != NULL && i < g_variant_n_children(stored); i++) {
        g_autoptr(GVariant) part = g_variant_get_child_value(stored, i);
        g_autoptr(GBytes) bytes = g_bytes_new(g_variant_get_data(part), g_variant_get_size(part));

        /* A copy, since a part would keep the whole file in memory. */
        g_ptr_array_add(notes, g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE("(sav)"),
                                                                           bytes, FALSE)));
    }
}
