/* The lessons, and the page of the window that switches between them. */
#pragma once

#include "app/lessons/lesson.h"

#define TUTTI_LESSON_MOST_VIEWS 2

typedef struct {
    const char *id;              /* NULL ends the list. */
    const char *title, *summary; /* To be passed through Q_(), like a view's title. */
    const char *icon;
    struct {
        void (*fill)(TuttiLesson *frame); /* Runs when the lesson is first opened. */
        const char *title;                /* NULL for an only view. */
    } views[TUTTI_LESSON_MOST_VIEWS];
} TuttiLessonKind;

const TuttiLessonKind *tutti_lesson_kinds(void);

#define TUTTI_TYPE_LESSONS (tutti_lessons_get_type())
G_DECLARE_FINAL_TYPE(TuttiLessons, tutti_lessons, TUTTI, LESSONS, GtkBox)

TuttiLessons *tutti_lessons_new(GMenuModel *main_menu);
void tutti_lessons_show(TuttiLessons *self, const char *id);
TuttiLesson *tutti_lessons_get_current(TuttiLessons *self);
