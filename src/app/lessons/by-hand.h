/* The lessons on the mean and on votes. */
#pragma once

#include "app/lessons/lesson.h"

void tutti_mean_lesson_fill(TuttiLesson *frame);
void tutti_votes_lesson_fill(TuttiLesson *frame);
void tutti_voters_lesson_fill(TuttiLesson *frame);
