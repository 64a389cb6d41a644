/* The lessons in which real learners are trained. */
#pragma once

#include "app/lessons/lesson.h"

void tutti_playground_lesson_fill(TuttiLesson *frame);
void tutti_five_rows_lesson_fill(TuttiLesson *frame);
