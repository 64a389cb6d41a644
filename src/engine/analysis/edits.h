/* The named changes of settings, which the window and the command line both make. Each takes along
 * the other settings that it has to. */
#pragma once

#include "engine/analysis/analysis.h"

/* Both set aside what no longer applies, and say so in `notes`, which may be NULL: the metric, the
 * positive class, learners for the other task. It comes back with a target that it suits. `name`
 * may be a column's number, or NULL to guess. */
void tutti_edit_target(TuttiSettings *settings, const char *name, TuttiTask task, GPtrArray *notes);
void tutti_edit_task(TuttiSettings *settings, TuttiTask task, GPtrArray *notes);

/* NULL leaves these two to Tutti. */
void tutti_edit_positive_class(TuttiSettings *settings, const char *name);
void tutti_edit_metric(TuttiSettings *settings, const char *id);

/* 0 for none. It counts only under time order. */
void tutti_edit_horizon(TuttiSettings *settings, guint n_steps);

void tutti_edit_feature(TuttiSettings *settings, const char *column, gboolean on);
void tutti_edit_validation(TuttiSettings *settings, TuttiValidation validation, const char *column);
void tutti_edit_folds(TuttiSettings *settings, guint n_folds);
void tutti_edit_seed(TuttiSettings *settings, guint64 seed);

/* Adds a copy of `recipe`, unless one has its name already. */
void tutti_edit_add_recipe(TuttiSettings *settings, const TuttiRecipe *recipe);
void tutti_edit_set_recipes(TuttiSettings *settings, const GPtrArray *recipes);
/* Adds a copy of each at the end, in place of any that has its name. */
void tutti_edit_put_recipes(TuttiSettings *settings, const GPtrArray *recipes);
/* Puts a tuned twin after the others, and returns its name, borrowed. NULL where no recipe of that
 * name can be tuned. */
const char *tutti_edit_tune(TuttiSettings *settings, const char *name);

void tutti_edit_bias_variance(TuttiSettings *settings, gboolean on);
/* The learners to measure beside the standard four. */
void tutti_edit_bias_variance_recipes(TuttiSettings *settings, const GPtrArray *recipes);

/* Removes the analysis's `index`th member: its recipe, its file, or its columns in a file that
 * holds several. */
void tutti_edit_remove_member(TuttiSettings *settings, const TuttiAnalysis *analysis, guint index);

void tutti_edit_voting(TuttiSettings *settings, const char *member, gboolean voting);
/* Adds the `manual` combiner. */
void tutti_edit_weight(TuttiSettings *settings, const char *member, double weight);

/* `table` may be NULL. */
void tutti_edit_data(TuttiSettings *settings, TuttiTable *table);
void tutti_edit_test(TuttiSettings *settings, TuttiTable *table);

/* A file that is added again replaces its earlier self, so that no model votes twice. `roles` may
 * be NULL. */
void tutti_edit_add_outputs(TuttiSettings *settings, TuttiTable *table, GHashTable *roles);
/* The same for any list of TuttiOutputs. */
void tutti_outputs_list_add(GPtrArray *outputs, TuttiTable *table, GHashTable *roles);
/* Such a list, of `tables` with no roles chosen. */
GPtrArray *tutti_outputs_list_new(const GPtrArray *tables);

/* A file that is added again replaces its earlier self. One with another's name is named after its
 * folder too. */
void tutti_edit_add_model_file(TuttiSettings *settings, const TuttiModelFile *file);
/* Reads and adds a model file, or those in a folder, which are optional. */
gboolean tutti_edit_open_models(TuttiSettings *settings, const char *path, const TuttiRun *run,
                                GError **error);
/* FALSE where none has that name. */
gboolean tutti_edit_remove_model_file(TuttiSettings *settings, const char *name);
/* Whether it is scored even on rows that look like its training rows. FALSE as above. */
gboolean tutti_edit_model_held_out(TuttiSettings *settings, const char *name, gboolean is_held_out);
/* Fails, saying what to add, where a model file has no dataset or there is no table at all. */
gboolean tutti_settings_check_model_files(const TuttiSettings *self, GError **error);
/* Puts `choices`, a model file with other classes or columns, in that file's place. */
void tutti_edit_model_choices(TuttiSettings *settings, const TuttiModelFile *choices);

/* Of the outputs that hold `table`. NULL `roles` leave them out altogether. */
void tutti_edit_set_roles(TuttiSettings *settings, TuttiTable *table, GHashTable *roles);

/* Puts `table` wherever a table from that sheet of the same file is in use. */
void tutti_edit_replace_sheet(TuttiSettings *settings, const char *sheet, TuttiTable *table);
