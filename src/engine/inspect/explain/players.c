#include "engine/inspect/explain/players.h"

TuttiPlayers
tutti_players_make(const TuttiSchema *schema)
{
    g_autofree guint *of_column = g_new0(guint, g_strv_length(schema->columns) + 1);
    TuttiPlayers self = {0, g_new0(char *, schema->n_features + 1),
                         g_new(guint, schema->n_features + 1)};

    for (guint f = 0; f < schema->n_features; f++) {
        guint column = schema->features[f].column;

        if (of_column[column] == 0) {
            self.names[self.n++] = g_strdup(schema->columns[column]);
            of_column[column] = self.n;
        }
        self.of_feature[f] = of_column[column] - 1;
    }
    return self;
}

void
tutti_players_clear(TuttiPlayers *self)
{
    g_clear_pointer(&self->names, g_strfreev);
    g_clear_pointer(&self->of_feature, g_free);
}

int
tutti_players_find(const TuttiPlayers *self, const char *name)
{
    for (guint i = 0; i < self->n; i++)
        if (g_strcmp0(self->names[i], name) == 0)
            return (int)i;
    return -1;
}

static int
compare_scores(gconstpointer a, gconstpointer b, gpointer scores)
{
    double first = ((const double *)scores)[*(const guint *)a];
    double second = ((const double *)scores)[*(const guint *)b];

    return (first < second) - (first > second);
}

guint *
tutti_players_rank(const TuttiPlayers *self, const double *scores)
{
    guint *order = g_new0(guint, self->n + 1);

    for (guint i = 0; i < self->n; i++)
        order[i] = i;
    g_qsort_with_data(order, (int)self->n, sizeof *order, compare_scores, (gpointer)scores);
    return order;
}
