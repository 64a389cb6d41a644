/* Changes of settings that have to take other settings with them. */
#pragma once

#include "engine/analysis/analysis.h"

/* Both drop what no longer applies: the metric, the positive class, learners for the other task. */
void tutti_edit_target(TuttiSettings *settings, const TuttiColumn *column);
void tutti_edit_task(TuttiSettings *settings, TuttiTask task);

/* Removes the analysis's `index`th member: its recipe, its file, or its columns in a file that
 * holds several. */
void tutti_edit_remove_member(TuttiSettings *settings, const TuttiAnalysis *analysis, guint index);

/* Adds a copy of `recipe`, unless one has its name already. */
void tutti_edit_add_recipe(TuttiSettings *settings, const TuttiRecipe *recipe);
void tutti_edit_set_recipes(TuttiSettings *settings, const GPtrArray *recipes);

/* A file that is added again replaces its earlier self, so that no model votes twice. */
void tutti_edit_add_outputs(TuttiSettings *settings, TuttiTable *table);

/* Of the outputs that hold `table`. NULL `roles` leave them out altogether. */
void tutti_edit_set_roles(TuttiSettings *settings, TuttiTable *table, GHashTable *roles);

/* Puts `table` wherever a table from the same path is in use. */
void tutti_edit_replace_table(TuttiSettings *settings, TuttiTable *table);
