#include "engine/table/twins.h"

#include "engine/table/label.h"

typedef char *(*KeyFunc)(const char *name);

/* Only the letters and digits, with a mark where two numbers would run together. */
static char *
bare_key(const char *name)
{
    g_autofree char *key = tutti_label_key(name);
    GString *bare = g_string_new(NULL);
    gboolean after_mark = FALSE;

    for (const char *at = key; *at != '\0'; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);

        if (g_ascii_isdigit(*at) && bare->len > 0 && after_mark &&
            g_ascii_isdigit(bare->str[bare->len - 1]))
            g_string_append_c(bare, ' ');
        after_mark = !g_unichar_isalnum(letter);
        if (!after_mark)
            g_string_append_unichar(bare, letter);
    }
    /* R puts an X before a digit. But `x1` is a feature, and `1` may be a class. */
    if (bare->str[0] == 'x' && g_ascii_isdigit(bare->str[1]) &&
        bare->str[1 + strspn(bare->str + 1, "0123456789")] != '\0')
        g_string_erase(bare, 0, 1);
    return g_string_free(bare, FALSE);
}

static char *
exact_key(const char *name)
{
    return g_strdup(name);
}

/* From each key to its first column plus 1. With `only_unique`, a shared key leads to 0. */
static GHashTable *
index_names(const TuttiColumn *columns, guint n_columns, KeyFunc make_key, gboolean only_unique)
{
    GHashTable *index = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (guint i = n_columns; i > 0; i--) {
        char *key = make_key(columns[i - 1].name);
        gboolean is_unfit = only_unique && (*key == '\0' || g_hash_table_contains(index, key));

        g_hash_table_insert(index, key, GUINT_TO_POINTER(is_unfit ? 0 : i));
    }
    return index;
}

static void
find_twins(const TuttiColumn *columns, guint n_columns, const TuttiTable *to, int *twins)
{
    static const KeyFunc keys[] = {exact_key, tutti_label_key_with_case, tutti_label_key, bare_key};
    guint n_left = n_columns;

    memset(twins, -1, n_columns * sizeof *twins);
    for (guint k = 0; k < G_N_ELEMENTS(keys) && n_left > 0; k++) {
        gboolean is_bare = keys[k] == bare_key;
        g_autoptr(GHashTable) theirs = index_names(to->columns, to->n_columns, keys[k], is_bare);
        g_autoptr(GHashTable) own = is_bare ? index_names(columns, n_columns, keys[k], TRUE) : NULL;

        for (guint i = 0; i < n_columns; i++) {
            g_autofree char *key = twins[i] < 0 ? keys[k](columns[i].name) : NULL;

            if (key == NULL || (own != NULL && g_hash_table_lookup(own, key) == NULL))
                continue;
            twins[i] = GPOINTER_TO_INT(g_hash_table_lookup(theirs, key)) - 1;
            n_left -= twins[i] >= 0;
        }
    }
}

int *
tutti_find_twins(const TuttiTable *from, const TuttiTable *to)
{
    int *twins = g_new(int, from->n_columns + 1);

    find_twins(from->columns, from->n_columns, to, twins);
    return twins;
}

int *
tutti_find_named_twins(const char *const *names, const TuttiTable *to)
{
    guint n_names = g_strv_length((char **)names);
    g_autofree TuttiColumn *columns = g_new0(TuttiColumn, n_names);

    for (guint i = 0; i < n_names; i++)
        columns[i].name = (char *)names[i];
    return tutti_find_twins(&(TuttiTable){.n_columns = n_names, .columns = columns}, to);
}

int
tutti_find_twin(const char *name, const TuttiTable *to)
{
    int twin;

    find_twins(&(TuttiColumn){.name = (char *)name}, 1, to, &twin);
    return twin;
}
