/* Picks learners and edits their settings. */
#pragma once

#include "engine/learners/recipe.h"

#include <gtk/gtk.h>

/* `recipes` holds TuttiRecipe and frees them. It is only lent: take a reference to keep it. */
typedef void (*TuttiTrainFunc)(GPtrArray *recipes, gpointer user_data);

/* Starts from copies of those of `recipes`, which may be NULL, that suit `task`. */
void tutti_train_dialog_present(GtkWindow *parent, TuttiTask task, const GPtrArray *recipes,
                                TuttiTrainFunc on_accept, gpointer user_data);
