/* The page shown while nothing is open: ways to open files, recent files, examples and lessons. */
#pragma once

#include <adwaita.h>

#define TUTTI_TYPE_WELCOME (tutti_welcome_get_type())
G_DECLARE_FINAL_TYPE(TuttiWelcome, tutti_welcome, TUTTI, WELCOME, AdwBin)

GtkWidget *tutti_welcome_new(GMenuModel *main_menu);

/* Menu items for the same examples, lessons and recent files. */
void tutti_examples_fill_menu(GMenu *menu);
void tutti_lessons_fill_menu(GMenu *menu);
void tutti_recent_fill_menu(GMenu *menu);
