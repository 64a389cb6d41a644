#include "engine/data/schema.h"

static gboolean
same_words(char **a, char **b)
{
    return a == NULL || b == NULL ? a == b
                                  : g_strv_equal((const char *const *)a, (const char *const *)b);
}

int
tutti_schema_find_feature(const TuttiSchema *self, const TuttiSchema *other, guint feature,
                          guint hint)
{
    const TuttiFeatureSchema *wanted = &other->features[feature];

    for (guint i = 0; i < self->n_features; i++) {
        guint place = (hint + i) % self->n_features;
        const TuttiFeatureSchema *own = &self->features[place];

        if (g_str_equal(self->columns[own->column], other->columns[wanted->column]) &&
            own->date_part == wanted->date_part && own->is_category == wanted->is_category &&
            same_words(own->notation.missing_words, wanted->notation.missing_words))
            return (int)place;
    }
    return -1;
}

/* Adds those of `more` that `names` lacks. */
static void
extend_names(char ***names, char **more)
{
    g_autoptr(GHashTable) known = g_hash_table_new(g_str_hash, g_str_equal);
    guint n = *names != NULL ? g_strv_length(*names) : 0;

    *names = g_renew(char *, *names, n + g_strv_length(more) + 1);
    for (guint i = 0; i < n; i++)
        g_hash_table_add(known, (*names)[i]);
    for (; *more != NULL; more++)
        if (g_hash_table_add(known, *more))
            (*names)[n++] = g_strdup(*more);
    (*names)[n] = NULL;
}

static void
add_features(TuttiSchema *self, const TuttiSchema *other)
{
    int place = 0;

    extend_names(&self->columns, other->columns);
    self->features =
        g_renew(TuttiFeatureSchema, self->features, self->n_features + other->n_features);
    for (guint i = 0; i < other->n_features; i++) {
        const TuttiFeatureSchema *given = &other->features[i];
        TuttiFeatureSchema *own;

        place = tutti_schema_find_feature(self, other, i, place);
        if (place < 0) {
            guint column = 0;

            while (!g_str_equal(self->columns[column], other->columns[given->column]))
                column++;
            place = (int)self->n_features++;
            self->features[place] =
                (TuttiFeatureSchema){column, given->date_part, given->is_category,
                                     .notation = tutti_notation_copy(&given->notation)};
        }
        own = &self->features[place];
        own->is_binary |= given->is_binary;
        if (given->is_category) {
            extend_names(&own->levels, given->levels);
            own->n_levels = g_strv_length(own->levels);
        }
    }
}

static int
compare_columns(gconstpointer a, gconstpointer b, gpointer unused)
{
    return (int)((const TuttiFeatureSchema *)a)->column -
           (int)((const TuttiFeatureSchema *)b)->column;
}

TuttiSchema *
tutti_schema_new_union(TuttiSchema *a, const TuttiSchema *b)
{
    TuttiSchema *self;

    if (tutti_schema_equal(a, b))
        return tutti_schema_ref(a);
    self = tutti_schema_new(NULL, 0, g_strdupv(a->class_names));
    self->deriver = tutti_deriver_ref(a->deriver != NULL ? a->deriver : b->deriver);
    add_features(self, a);
    add_features(self, b);
    g_qsort_with_data(self->features, (int)self->n_features, sizeof *self->features,
                      compare_columns, NULL);
    return self;
}
