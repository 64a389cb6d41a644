#include "cli/terminal.h"

#include "present/notes.h"

#include <glib/gi18n-lib.h>
#include <unistd.h>

#define ERASE_LINE "\r\033[K"
#define PROGRESS_INTERVAL (100 * G_TIME_SPAN_MILLISECOND)

struct TuttiGrid {
    char *sides;
    GPtrArray *cells;
};

static GMutex progress_lock;
static gint64 progress_time;
static gboolean progress_shown;

static char *
dup_printable(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *printable = g_string_new(NULL);

    for (const char *at = valid; *at != '\0'; at = g_utf8_next_char(at))
        g_string_append_unichar(printable,
                                g_unichar_iscntrl(g_utf8_get_char(at)) ? ' ' : g_utf8_get_char(at));
    return g_string_free(printable, FALSE);
}

static void
erase_progress(void)
{
    if (progress_shown)
        fputs(ERASE_LINE, stderr);
    progress_shown = FALSE;
}

static void
print_as_is(const char *text)
{
    erase_progress();
    fputs(text, stdout);
}

void
tutti_terminal_init(void)
{
    g_set_print_handler(print_as_is);
}

void
tutti_terminal_say(char *text)
{
    g_autofree char *printable = text != NULL ? dup_printable(text) : NULL;

    if (printable != NULL)
        g_print("%s\n", printable);
    g_free(text);
}

void
tutti_terminal_tell(const char *lead, const char *text)
{
    g_autofree char *printable = dup_printable(text);

    erase_progress();
    fprintf(stderr, "%s%s\n", lead, printable);
}

void
tutti_terminal_tell_notes(const GPtrArray *notes)
{
    erase_progress();
    for (guint i = 0; i < notes->len; i++) {
        g_autofree char *text = tutti_note_dup_text(notes->pdata[i]);
        g_autofree char *line = g_strdup_printf(_("Note: %s"), text);

        tutti_terminal_tell("", line);
    }
}

static void
show_progress(double fraction, const char *stage, gpointer user_data)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&progress_lock);
    g_autofree char *printable = NULL;

    if (g_get_monotonic_time() - progress_time < PROGRESS_INTERVAL)
        return;
    progress_time = g_get_monotonic_time();
    progress_shown = TRUE;
    printable = dup_printable(stage != NULL ? stage : "");
    fprintf(stderr, ERASE_LINE "%3d%% %s", (int)(fraction * 100), printable);
}

TuttiRun
tutti_terminal_run(void)
{
    progress_time = g_get_monotonic_time();
    return (TuttiRun){.progress = isatty(STDERR_FILENO) ? show_progress : NULL};
}

TuttiGrid *
tutti_grid_new(const char *sides)
{
    TuttiGrid *self = g_new0(TuttiGrid, 1);

    self->sides = g_strdup(sides);
    self->cells = g_ptr_array_new_with_free_func(g_free);
    return self;
}

void
tutti_grid_add(TuttiGrid *self, const char *cell)
{
    g_ptr_array_add(self->cells, dup_printable(cell));
}

void
tutti_grid_add_row(TuttiGrid *self, ...)
{
    va_list cells;

    va_start(cells, self);
    for (const char *cell; (cell = va_arg(cells, const char *)) != NULL;)
        tutti_grid_add(self, cell);
    va_end(cells);
}

/* Korean letters take two places. */
static guint
width_of(const char *text)
{
    guint width = 0;

    for (; *text != '\0'; text = g_utf8_next_char(text)) {
        gunichar letter = g_utf8_get_char(text);

        width += g_unichar_iszerowidth(letter) ? 0 : g_unichar_iswide(letter) ? 2 : 1;
    }
    return width;
}

void
tutti_grid_append_to(const TuttiGrid *self, const char *indent, GString *out)
{
    gsize n_columns = strlen(self->sides);
    g_autofree guint *widths = g_new0(guint, n_columns);

    for (guint i = 0; i < self->cells->len; i++)
        widths[i % n_columns] = MAX(widths[i % n_columns], width_of(self->cells->pdata[i]));
    for (guint i = 0; i < self->cells->len; i++) {
        const char *cell = self->cells->pdata[i];
        gsize column = i % n_columns;
        int padding = (int)(widths[column] - width_of(cell));
        int before = self->sides[column] == 'r' ? padding : 0;

        g_string_append_printf(out, "%s%*s%s%*s", column == 0 ? indent : "  ", before, "", cell,
                               padding - before, "");
        if (column + 1 < n_columns)
            continue;
        while (out->len > 0 && out->str[out->len - 1] == ' ')
            g_string_truncate(out, out->len - 1);
        g_string_append_c(out, '\n');
    }
}

void
tutti_grid_print(const TuttiGrid *self)
{
    g_autoptr(GString) text = g_string_new(NULL);

    tutti_grid_append_to(self, "", text);
    g_print("%s", text->str);
}

void
tutti_grid_free(TuttiGrid *self)
{
    g_free(self->sides);
    g_ptr_array_unref(self->cells);
    g_free(self);
}
