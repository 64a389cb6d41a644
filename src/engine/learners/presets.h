/* The sets of recipes that one click trains, sized to the table. They depend on its shape alone, so
 * they choose nothing by the truth, and take the same work on any machine. */
#pragma once

#include "engine/learners/recipe.h"

typedef enum {
    TUTTI_PRESET_SUGGESTED, /* The models that the panels teach. */
    TUTTI_PRESET_QUICK,     /* A portfolio of models that err differently. */
    TUTTI_PRESET_THOROUGH,  /* The same and more, each with more work. */
} TuttiPreset;

/* TuttiRecipe: an odd number of them, so that two classes never tie, and the cheapest first. */
GPtrArray *tutti_preset_list_recipes(TuttiPreset preset, const TuttiDataset *dataset);

/* Roughly the seconds of one fit on one core, for sharing out progress. */
double tutti_recipe_estimate_work(const TuttiRecipe *recipe, const TuttiDataset *dataset);
