#include "engine/import/join/shown-path.h"

/* The last `n_parts` of a path. */
static char *
dup_path_end(const TuttiTable *table, guint n_parts)
{
    g_autofree char *path = g_canonicalize_filename(table->path, NULL);
    g_auto(GStrv) parts = g_strsplit(g_path_skip_root(path), G_DIR_SEPARATOR_S, -1);
    guint length = g_strv_length(parts);

    return g_strjoinv(G_DIR_SEPARATOR_S, parts + length - MIN(n_parts, length));
}

static gboolean
folder_names_a_member(const TuttiTable *table, guint index, const TuttiJoin *join)
{
    g_autofree char *end = dup_path_end(table, 2), *parent = g_path_get_dirname(end);
    g_autofree char *folder = g_filename_display_name(parent);

    for (guint i = 0; join != NULL && i < join->members->len; i++) {
        const char *name = ((TuttiMember *)join->members->pdata[i])->name;
        gsize length = strlen(folder);

        if (g_array_index(join->origins, guint, i) == index &&
            !g_str_has_prefix(table->name, name) && strncmp(name, folder, length) == 0 &&
            (name[length] == '\0' || name[length] == '/'))
            return TRUE;
    }
    return FALSE;
}

/* How many parts of the path tell the two files apart; 1 where they are one file. */
static guint
count_telling_parts(const TuttiTable *table, const TuttiTable *other)
{
    g_autofree char *whole = dup_path_end(table, G_MAXUINT),
                    *other_whole = dup_path_end(other, G_MAXUINT);

    for (guint n_parts = 1; !g_str_equal(whole, other_whole); n_parts++) {
        g_autofree char *own = dup_path_end(table, n_parts), *others = dup_path_end(other, n_parts);

        if (!g_str_equal(own, others))
            return n_parts;
    }
    return 1;
}

char *
tutti_outputs_dup_shown_path(const GPtrArray *outputs, guint index, const TuttiJoin *join)
{
    const TuttiTable *table = ((TuttiOutputs *)outputs->pdata[index])->table;
    guint n_parts = folder_names_a_member(table, index, join) ? 2 : 1;

    for (guint i = 0; i < outputs->len; i++) {
        const TuttiTable *other = ((TuttiOutputs *)outputs->pdata[i])->table;
        guint needed =
            g_str_equal(other->name, table->name) ? count_telling_parts(table, other) : 1;

        n_parts = MAX(n_parts, needed);
    }
    return dup_path_end(table, n_parts);
}
