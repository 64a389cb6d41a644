#include "engine/analysis/pairing.h"

static const char *
name_at(const GPtrArray *members, guint index)
{
    return ((TuttiMember *)members->pdata[index])->name;
}

static GPtrArray *
split_names(const GPtrArray *members)
{
    GPtrArray *words = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);

    for (guint i = 0; i < members->len; i++)
        g_ptr_array_add(words, g_str_tokenize_and_fold(name_at(members, i), NULL, NULL));
    return words;
}

static gboolean
all_have(const GPtrArray *words, const char *word)
{
    for (guint i = 0; i < words->len; i++)
        if (!g_strv_contains(words->pdata[i], word))
            return FALSE;
    return words->len > 1;
}

/* The same name counts for most; otherwise each shared word counts, unless every member has it. */
static guint *
rate_pairs(const GPtrArray *earlier, const GPtrArray *later)
{
    g_autoptr(GPtrArray) old_words = split_names(earlier);
    g_autoptr(GPtrArray) new_words = split_names(later);
    guint *ratings = g_new0(guint, earlier->len * later->len + 1);

    for (guint i = 0; i < earlier->len; i++) {
        for (guint j = 0; j < later->len; j++) {
            guint *rating = &ratings[i * later->len + j];

            for (char **word = old_words->pdata[i]; *word != NULL; word++)
                *rating +=
                    g_strv_contains(new_words->pdata[j], *word) && !all_have(old_words, *word);
            if (g_str_equal(name_at(earlier, i), name_at(later, j)))
                *rating = G_MAXUINT;
        }
    }
    return ratings;
}

/* Whether each of the two likes the other better than any that is still free. */
static gboolean
is_mutual(const guint *ratings, const int *pairs, guint n_earlier, const gboolean *used,
          guint n_later, guint i, guint j)
{
    guint rating = ratings[i * n_later + j];

    for (guint other = 0; other < n_earlier; other++)
        if (other != i && pairs[other] < 0 && ratings[other * n_later + j] >= rating)
            return FALSE;
    for (guint other = 0; other < n_later; other++)
        if (other != j && !used[other] && ratings[i * n_later + other] >= rating)
            return FALSE;
    return rating > 0;
}

static guint
pair_by_names(const GPtrArray *earlier, const GPtrArray *later, int *pairs, gboolean *used)
{
    g_autofree guint *ratings = rate_pairs(earlier, later);
    guint n_paired = 0, n_before;

    do {
        n_before = n_paired;
        for (guint i = 0; i < earlier->len; i++) {
            for (guint j = 0; j < later->len && pairs[i] < 0; j++) {
                if (used[j] || !is_mutual(ratings, pairs, earlier->len, used, later->len, i, j))
                    continue;
                pairs[i] = (int)j;
                used[j] = TRUE;
                n_paired++;
            }
        }
    } while (n_paired > n_before);
    return n_paired;
}

int *
tutti_pair_members(const GPtrArray *earlier, const gboolean *needed, const GPtrArray *later,
                   gboolean in_order)
{
    g_autofree gboolean *used = g_new0(gboolean, later->len + 1);
    int *pairs = g_new(int, earlier->len + 1);
    guint n_left, n_wanting = 0, next = 0;

    memset(pairs, -1, earlier->len * sizeof *pairs);
    n_left = later->len - pair_by_names(earlier, later, pairs, used);
    for (guint i = 0; i < earlier->len; i++)
        n_wanting += pairs[i] < 0 && needed[i];
    if (!in_order || (earlier->len != later->len && n_left != n_wanting))
        return pairs;
    for (guint i = 0; i < earlier->len; i++) {
        if (pairs[i] >= 0 || (earlier->len != later->len && !needed[i]))
            continue;
        while (used[next])
            next++;
        pairs[i] = (int)next++;
    }
    return pairs;
}
