#include "app/panels/explain/what-if-page.h"

#include "app/panels/explain/what-if-field.h"
#include "app/widgets/amend.h"
#include "app/widgets/wheel.h"
#include "engine/analysis/over-time.h"
#include "engine/analysis/what-if.h"

/* A wider table's other columns are found by the search. */
#define MOST_FIELDS 30
#define MOST_UNSEARCHED 12
#define MOST_SAMPLED_ROWS 2000

struct _TuttiWhatIfPage {
    TuttiExplainPage parent_instance;

    GtkEditable *search;
    GtkBox *fields;

    /* What the fields were made for. */
    TuttiTable *table;
    char *listed;
};

G_DEFINE_FINAL_TYPE(TuttiWhatIfPage, tutti_what_if_page, TUTTI_TYPE_EXPLAIN_PAGE)

static void
on_edited(TuttiWhatIfPage *self, const char *column, const char *text)
{
    TuttiSession *session = tutti_panel_get_session(TUTTI_PANEL(self));
    const TuttiView *view = tutti_session_get_view(session);
    gsize row = tutti_explained_row(tutti_session_get_analysis(session), view);

    tutti_panel_choose(TUTTI_PANEL(self), offsetof(TuttiView, what_if),
                       tutti_what_if_change(view->what_if, row, column, text));
}

static void
make_fields(TuttiWhatIfPage *self, char *const *columns, const char *sought)
{
    g_auto(TuttiSample) sample =
        tutti_sample_rows((TuttiRows){.n = self->table->n_rows}, MOST_SAMPLED_ROWS, 0);
    GtkWidget *field;

    while ((field = gtk_widget_get_first_child(GTK_WIDGET(self->fields))) != NULL)
        gtk_box_remove(self->fields, field);
    for (guint n = 0; *columns != NULL && n < MOST_FIELDS; columns++) {
        g_autofree char *name = g_utf8_casefold(*columns, -1);
        int column = strstr(name, sought) != NULL ? tutti_table_find(self->table, *columns) : -1;

        if (column < 0)
            continue;
        field = tutti_what_if_field_new(&self->table->columns[column], sample.rows);
        g_signal_connect_swapped(field, "edited", G_CALLBACK(on_edited), self);
        gtk_box_append(self->fields, field);
        n++;
    }
}

static void
show(TuttiExplainPage *page, TuttiAnalysis *analysis, const TuttiView *view,
     const TuttiEntry *entry)
{
    TuttiWhatIfPage *self = TUTTI_WHAT_IF_PAGE(page);
    g_auto(GStrv) columns = tutti_entry_dup_columns(analysis, entry);
    gboolean searchable = g_strv_length(columns) > MOST_UNSEARCHED;
    g_autofree char *sought =
        g_utf8_casefold(searchable ? gtk_editable_get_text(self->search) : "", -1);
    g_autofree char *names = g_strjoinv("\n", columns),
                    *listed = g_strjoin("\n", sought, names, NULL);
    g_autoptr(TuttiTable) earlier = self->table;

    self->table = tutti_table_ref(tutti_analysis_feature_table(analysis));
    if (self->table != earlier || g_strcmp0(listed, self->listed) != 0)
        make_fields(self, columns, sought);
    g_free(self->listed);
    self->listed = g_steal_pointer(&listed);
    gtk_widget_set_visible(GTK_WIDGET(self->search), searchable);
    for (GtkWidget *field = gtk_widget_get_first_child(GTK_WIDGET(self->fields)); field != NULL;
         field = gtk_widget_get_next_sibling(field))
        tutti_what_if_field_show(TUTTI_WHAT_IF_FIELD(field), tutti_explained_row(analysis, view),
                                 view->what_if);
}

static void
on_searched(TuttiPanel *panel)
{
    if (!tutti_panel_is_refreshing(panel))
        tutti_session_show_view_again(tutti_panel_get_session(panel));
}

static void
on_reset(TuttiExplainPage *page)
{
    tutti_panel_choose(TUTTI_PANEL(page), offsetof(TuttiView, what_if), NULL);
}

static void
tutti_what_if_page_finalize(GObject *object)
{
    TuttiWhatIfPage *self = TUTTI_WHAT_IF_PAGE(object);

    g_clear_pointer(&self->table, tutti_table_unref);
    g_free(self->listed);
    G_OBJECT_CLASS(tutti_what_if_page_parent_class)->finalize(object);
}

static void
tutti_what_if_page_class_init(TuttiWhatIfPageClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->finalize = tutti_what_if_page_finalize;
    TUTTI_EXPLAIN_PAGE_CLASS(klass)->show = show;
    TUTTI_EXPLAIN_PAGE_CLASS(klass)->has_class = TRUE;
    TUTTI_EXPLAIN_PAGE_CLASS(klass)->has_row = TRUE;
    gtk_widget_class_set_template_from_resource(widget_class, TUTTI_UI("what-if-page.ui"));
    gtk_widget_class_bind_template_child(widget_class, TuttiWhatIfPage, search);
    gtk_widget_class_bind_template_child(widget_class, TuttiWhatIfPage, fields);
    gtk_widget_class_bind_template_callback(widget_class, on_searched);
    gtk_widget_class_bind_template_callback(widget_class, on_reset);
}

static void
tutti_what_if_page_init(TuttiWhatIfPage *self)
{
    tutti_widget_init_template(self);
    tutti_pass_wheel_on(GTK_WIDGET(self->fields));
}
