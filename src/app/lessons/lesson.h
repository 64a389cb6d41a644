/* The frame that a lesson fills, all on one screen: from the top, the finding, the presets, the
 * stage for charts and cards side by side, and a bar of controls. */
#pragma once

#include "app/widgets/chart/chart-view.h"

#define TUTTI_TYPE_LESSON (tutti_lesson_get_type())
G_DECLARE_FINAL_TYPE(TuttiLesson, tutti_lesson, TUTTI, LESSON, GtkBox)

/* A lesson's own zeroed struct, which lives as long as the frame. */
gpointer tutti_lesson_alloc(TuttiLesson *self, gsize size);

/* Give it a state with tutti_chart_view_show_state(). The first chart's subtitle is the finding.
 * It goes into `box`, or with NULL on the stage. */
TuttiChartView *tutti_lesson_add_chart(TuttiLesson *self, GtkBox *box);

/* For a later chart whose subtitle is the finding too, where it has one. */
void tutti_lesson_take_finding(TuttiLesson *self, TuttiChartView *chart);

/* Parts the stage into two columns for charts, the first about twice as wide as the second. */
void tutti_lesson_split_stage(TuttiLesson *self, GtkBox **wide, GtkBox **narrow);

/* Each returns `widget`. A control's `label` may be NULL; else it is also its accessible name. */
gpointer tutti_lesson_add_to_stage(TuttiLesson *self, gpointer widget);
gpointer tutti_lesson_add_control(TuttiLesson *self, const char *label, gpointer widget);

/* Controls that call back with `data` as the first argument. The slider is of whole numbers. */
GtkButton *tutti_lesson_add_button(TuttiLesson *self, const char *label, GCallback clicked,
                                   gpointer data);
GtkRange *tutti_lesson_add_slider(TuttiLesson *self, const char *label, int min, int max,
                                  GCallback changed, gpointer data);

/* What to try, at the end of the controls. */
void tutti_lesson_add_hint(TuttiLesson *self, const char *hint);

/* A button that calls `load` with `data` and the preset's number, counted from 0. */
typedef void (*TuttiPresetFunc)(gpointer data, guint preset);
void tutti_lesson_add_preset(TuttiLesson *self, const char *title, TuttiPresetFunc load,
                             gpointer data);

/* Loads a preset as its button does. */
void tutti_lesson_choose_preset(TuttiLesson *self, guint preset);

/* After an edit: no preset is marked as the one on screen. */
void tutti_lesson_leave_preset(TuttiLesson *self);

/* For the view of all lessons. */
void tutti_lesson_offer_views(TuttiLesson *self, GtkStack *views);
void tutti_lesson_export(TuttiLesson *self);
