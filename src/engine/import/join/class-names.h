/* The ways in which a file can write a class otherwise than the truth does. Each of these rewrites
 * the NULL-terminated names that it is given, and notes that it did. */
#pragma once

#include "engine/import/join/class-reader.h"

gboolean tutti_classes_hold_all(char **names, const TuttiClasses *classes);

/* Replaces class numbers with the names in those places, if every name is such a number. */
gboolean tutti_name_by_place(const TuttiClassReader *self, char **numbers, const char *const *names,
                             guint n_names);

/* Spells yes and no as the classes so far do. FALSE unless both sides are such answers. */
gboolean tutti_respell_answers(const TuttiClassReader *self, char **names);

/* Whether it gave the classes by their place. */
gboolean tutti_name_truth(const TuttiClassReader *self, TuttiTarget *truth);

/* Says which class a number stands for, where that is not what sorted order would give. */
gboolean tutti_name_by_codes(const TuttiClassReader *self, const TuttiClassModel *model,
                             char **numbers);

/* Columns may spell out the classes that the truth gives by their first letters. */
void tutti_abbreviate_classes(const TuttiClassReader *self, char **names);

/* XGBoost predicts 0 to 2 for the classes 1 to 3, and R's factors count the classes 0 and 1 from 1.
 * Words could have been numbered in any order. */
void tutti_renumber_labels(const TuttiClassReader *self, TuttiTarget *labels);
