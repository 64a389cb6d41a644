/* Choosing files. The callback runs only if the user accepts, and only while `owner` is still in a
 * window. */
#pragma once

#include <gtk/gtk.h>

typedef enum {
    TUTTI_CHOOSE_TABLE,
    TUTTI_CHOOSE_TABLES,
    TUTTI_CHOOSE_TABLES_OR_PROJECT,
    TUTTI_CHOOSE_FOLDER,
} TuttiChoice;

/* `paths` is NULL-terminated and never empty. */
typedef void (*TuttiPathsFunc)(GtkWidget *owner, const char *const *paths);
typedef void (*TuttiPathFunc)(GtkWidget *owner, const char *path);

void tutti_choose_to_open(GtkWidget *owner, const char *title, TuttiChoice choice,
                          TuttiPathsFunc on_chosen);

/* A name typed without an extension gets that of `suggested_name`. Where that is .csv, the user
 * may choose .xlsx instead, for tutti_table_file_replace(). */
void tutti_choose_to_save(GtkWidget *owner, const char *title, const char *suggested_name,
                          TuttiPathFunc on_chosen);

/* The local paths of a list of GFile. */
GStrv tutti_paths_of_files(GListModel *files);
