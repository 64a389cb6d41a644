/* What the Boosting and Bagging panels share. */
#pragma once

#include "app/panels/panel.h"

/* Shows `state`, which offers to train, unless there is no data to train on. */
void tutti_ensemble_set_empty(TuttiPanel *panel, const TuttiAnalysis *analysis,
                              const TuttiEmptyState *state);

/* Adds the terms that both panels use. */
void tutti_ensemble_explain(TuttiGlossary *glossary, const TuttiComparison *comparison);

/* Lists the members of the same family as `shown`. */
void tutti_ensemble_choices_show(GtkDropDown *chooser, const TuttiAnalysis *analysis,
                                 const TuttiTrained *shown);

/* Turns the view to the member of that family which the user chose. */
void tutti_ensemble_choose(TuttiPanel *panel, GtkDropDown *chooser, TuttiFamily family);

/* Writes a study's figures by step, or with `round` above 0 its row weights then or, if that is
 * sooner, at the end. `trained` is NULL where the member went while its file was being chosen. */
void tutti_ensemble_export(TuttiPanel *panel, const TuttiTrained *trained, guint round,
                           const char *path);

/* A file name such as “adaboost-rounds.csv”. */
char *tutti_ensemble_file_name(const TuttiTrained *trained, const char *what);
