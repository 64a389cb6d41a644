/* The user's columns that a model reads. Each is one player in an explanation, however many
 * features were made of it. */
#pragma once

#include "engine/data/schema.h"

typedef struct {
    guint n;
    char **names;      /* NULL-terminated. */
    guint *of_feature; /* For each of the schema's features. */
} TuttiPlayers;

TuttiPlayers tutti_players_make(const TuttiSchema *schema);
void tutti_players_clear(TuttiPlayers *self);

/* The place of the column with that name, or −1. */
int tutti_players_find(const TuttiPlayers *self, const char *name);

/* The players' places, from the highest of their `scores` to the lowest. */
guint *tutti_players_rank(const TuttiPlayers *self, const double *scores);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TuttiPlayers, tutti_players_clear)
