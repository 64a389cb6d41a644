#include "engine/table/reader/skipped.h"

#include "engine/base/error.h"

#include <glib/gi18n-lib.h>

gboolean
tutti_read_source_find_kept(TuttiReadSource *self, GError **error)
{
    const char *list = self->options->kept_lines;
    g_auto(GStrv) parts = g_strsplit_set(list != NULL ? list : "", ",; ", -1);

    for (char **part = parts; *part != NULL; part++) {
        g_auto(GStrv) ends = g_regex_split_simple("[-–~]", *part, 0, 0);
        guint n_ends = g_strv_length(ends);
        TuttiLineRange range;

        if (**part == '\0')
            continue;
        if (n_ends == 0 || n_ends > 2 ||
            !g_ascii_string_to_unsigned(ends[0], 10, 1, G_MAXUINT64, &range.first, NULL) ||
            !g_ascii_string_to_unsigned(ends[n_ends - 1], 10, range.first, G_MAXUINT64, &range.last,
                                        NULL))
            return tutti_fail(error, TUTTI_ERROR_USAGE,
                              _("“%s” is not a list of lines to keep, such as 2,40-42."), list);
        g_array_append_val(self->kept_lines, range);
    }
    return TRUE;
}

gboolean
tutti_read_source_keeps(const TuttiReadSource *self, gsize line)
{
    for (guint i = 0; i < self->kept_lines->len; i++) {
        const TuttiLineRange *range = &g_array_index(self->kept_lines, TuttiLineRange, i);

        if (line >= range->first && line <= range->last)
            return TRUE;
    }
    return self->is_bare;
}

TuttiSkipped
tutti_skip_records(const TuttiReadSource *source, TuttiSyntax syntax, const char *start,
                   const char *end, GArray *kept)
{
    g_auto(TuttiSplitter) splitter = {0};
    TuttiSkipped skipped = {0};
    gsize line = 0;

    tutti_splitter_init(&splitter, source, syntax);
    for (const char *at = start, *next; at < end; at = next) {
        gboolean is_filled;

        next = tutti_splitter_read(&splitter, at, NULL);
        is_filled = next == NULL || splitter.n_filled > 0;
        /* A remark need not be a well-formed record. */
        if (next == NULL || next > end)
            next = tutti_skip_line_end(tutti_find_line_end(at, end), end);
        /* Lines are counted from the file's start, which most files can be spared. */
        if (is_filled && line == 0)
            line = tutti_read_source_line(source, at);
        if (is_filled && tutti_read_source_keeps(source, line))
            g_array_append_vals(kept, &(TuttiKeptRecord){at, next, line}, 1);
        else if (is_filled && skipped.count++ == 0)
            skipped = (TuttiSkipped){1, line, at};
        line += line > 0 ? tutti_count_line_ends(at, next) : 0;
    }
    return skipped;
}
