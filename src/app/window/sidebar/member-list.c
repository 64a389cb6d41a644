#include "app/window/sidebar/member-list.h"

#include "app/core/ui.h"
#include "app/widgets/amend.h"
#include "app/widgets/stock.h"
#include "app/widgets/swatch.h"
#include "app/window/sidebar/member-row.h"
#include "charts/kinds/kinds.h"
#include "present/score-text.h"

#include <glib/gi18n-lib.h>

struct _TuttiMemberList {
    AdwBin parent_instance;

    GtkLabel *metric;
    GtkListBox *rows;
    GtkListBoxRow *recommended;
    TuttiSwatch *swatch;
    GtkLabel *name, *advice, *score;

    TuttiSession *session;
};

G_DEFINE_FINAL_TYPE(TuttiMemberList, tutti_member_list, ADW_TYPE_BIN)

/* A single model has this row too, so that the others stay put when a tick changes the advice. */
static void
show_recommended(TuttiMemberList *self, const TuttiComparison *comparison)
{
    const TuttiEntry *entry = comparison->singles->len > 1 ? comparison->recommended : NULL;

    gtk_widget_set_visible(GTK_WIDGET(self->recommended), entry != NULL);
    if (entry == NULL)
        return;
    tutti_swatch_set_entry(self->swatch, entry);
    tutti_label_show_title(self->name, entry);
    /* A single model's score is in its own row. */
    gtk_label_set_text(self->advice,
                       entry->combiner != NULL ? _("Recommended") : _("Recommended, on its own"));
    gtk_widget_set_visible(GTK_WIDGET(self->score), entry->combiner != NULL);
    gtk_label_set_text(self->score, tutti_format_score(comparison, entry, comparison->metric).text);
    /* Translators: %s is a model's name. */
    tutti_widget_set_spoken_name(self->recommended, _("Recommended: %s"), tutti_entry_title(entry));
}

static TuttiMemberRow *
get_row(TuttiMemberList *self, int index)
{
    return TUTTI_MEMBER_ROW(gtk_list_box_get_row_at_index(self->rows, index + 1));
}

static TuttiMemberRow *
find_or_add_row(TuttiMemberList *self, const char *name)
{
    TuttiMemberRow *row;

    for (int i = 0; (row = get_row(self, i)) != NULL; i++)
        if (g_str_equal(tutti_member_row_get_name(row), name))
            return row;
    row = TUTTI_MEMBER_ROW(tutti_member_row_new(self->session, name));
    gtk_list_box_append(self->rows, GTK_WIDGET(row));
    return row;
}

/* The recommended row comes first, and those of members that are gone last. */
static int
place_of(GtkListBoxRow *row, const GPtrArray *ranked)
{
    guint place = 0;

    if (!TUTTI_IS_MEMBER_ROW(row))
        return -1;
    while (place < ranked->len && !g_str_equal(((TuttiEntry *)ranked->pdata[place])->member->name,
                                               tutti_member_row_get_name(TUTTI_MEMBER_ROW(row))))
        place++;
    return (int)place;
}

static int
compare_rows(GtkListBoxRow *a, GtkListBoxRow *b, gpointer ranked)
{
    return place_of(a, ranked) - place_of(b, ranked);
}

/* A row stays with its member, so that the focus and an open menu do too. */
void
tutti_member_list_show(TuttiMemberList *self, TuttiSession *session)
{
    const TuttiComparison *comparison = tutti_session_get_analysis(session)->comparison;
    g_autoptr(GPtrArray) ranked = tutti_entries_rank(comparison, comparison->singles);

    self->session = session;
    show_recommended(self, comparison);
    for (guint i = 0; i < ranked->len; i++) {
        const TuttiEntry *entry = ranked->pdata[i];

        tutti_member_row_show(find_or_add_row(self, entry->member->name), entry);
    }
    gtk_list_box_set_sort_func(self->rows, compare_rows, ranked, NULL);
    gtk_list_box_set_sort_func(self->rows, NULL, NULL, NULL);
    tutti_list_box_truncate(self->rows, ranked->len + 1);
    gtk_label_set_text(self->metric, _(tutti_metric_info(comparison->metric)->title));
    gtk_widget_set_visible(GTK_WIDGET(self->metric),
                           ranked->len > 0 && comparison->baseline != NULL);
}

static void
on_row_activated(TuttiMemberList *self, GtkListBoxRow *row)
{
    const TuttiEntry *best = tutti_session_get_analysis(self->session)->comparison->recommended;

    if (row != self->recommended)
        tutti_session_choose_member(self->session,
                                    tutti_member_row_get_name(TUTTI_MEMBER_ROW(row)));
    else if (best != NULL)
        tutti_session_choose_member(self->session, best->member->name);
}

static void
tutti_member_list_class_init(TuttiMemberListClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    g_type_ensure(TUTTI_TYPE_SWATCH);
    gtk_widget_class_set_template_from_resource(widget_class, TUTTI_UI("member-list.ui"));
    gtk_widget_class_bind_template_child(widget_class, TuttiMemberList, metric);
    gtk_widget_class_bind_template_child(widget_class, TuttiMemberList, rows);
    gtk_widget_class_bind_template_child(widget_class, TuttiMemberList, recommended);
    gtk_widget_class_bind_template_child(widget_class, TuttiMemberList, swatch);
    gtk_widget_class_bind_template_child(widget_class, TuttiMemberList, name);
    gtk_widget_class_bind_template_child(widget_class, TuttiMemberList, advice);
    gtk_widget_class_bind_template_child(widget_class, TuttiMemberList, score);
    gtk_widget_class_bind_template_callback(widget_class, on_row_activated);
}

static void
tutti_member_list_init(TuttiMemberList *self)
{
    tutti_widget_init_template(self);
}
