#include "app/widgets/amend.h"

#include "app/widgets/choices.h"
#include "app/widgets/stock.h"
#include "charts/words.h"

#include <adwaita.h>

#define AMENDED_KEY "tutti-amended"

static void
keep_words_whole(GtkWidget *widget)
{
    GtkLabel *label = GTK_LABEL(widget);
    g_autoptr(PangoAttrList) attributes = tutti_korean_words_whole(gtk_label_get_text(label));

    if (attributes != gtk_label_get_attributes(label))
        gtk_label_set_attributes(label, attributes);
}

/* Left alone, a screen reader says “_Save Save”. */
static void
name_without_mnemonic(GtkWidget *button)
{
    g_autofree char *label = NULL;
    g_autofree char *markup = NULL;
    g_autofree char *plain = NULL;

    g_object_get(button, "label", &label, NULL);
    markup = g_markup_escape_text(label != NULL ? label : "", -1);
    /* A menu button has no way to name the button inside it, which takes the focus. */
    if (label != NULL && pango_parse_markup(markup, -1, '_', NULL, &plain, NULL, NULL))
        tutti_widget_set_spoken_name(
            GTK_IS_MENU_BUTTON(button) ? gtk_widget_get_first_child(button) : button, "%s", plain);
}

/* A menu item points to its label, which later versions of GTK hide, so it is left nameless. Its
 * type is private. */
static void
name_menu_item(GtkWidget *item)
{
    GtkLabel *label = tutti_widget_find(item, GTK_TYPE_LABEL);

    if (label != NULL)
        tutti_widget_set_spoken_name(item, "%s", gtk_label_get_text(label));
}

/* The focus goes to the button inside, so that must say the drop-down's accessible label. */
static void
name_drop_down(GtkWidget *drop_down)
{
    gtk_accessible_reset_relation(GTK_ACCESSIBLE(drop_down), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
    gtk_accessible_update_relation(GTK_ACCESSIBLE(gtk_widget_get_first_child(drop_down)),
                                   GTK_ACCESSIBLE_RELATION_LABELLED_BY, drop_down, NULL, -1);
}

/* What takes the focus for a GtkDropDown or an AdwComboRow does not tell what is chosen. */
static void
describe_choice(GtkWidget *chooser)
{
    GtkWidget *focusable =
        GTK_IS_DROP_DOWN(chooser) ? gtk_widget_get_first_child(chooser) : chooser;
    const char *chosen = tutti_choices_get_label(chooser);

    if (focusable != NULL)
        tutti_widget_set_description(focusable, chosen != NULL ? chosen : "");
}

static void
describe_by_subtitle(GtkWidget *row)
{
    const char *subtitle = adw_action_row_get_subtitle(ADW_ACTION_ROW(row));
    g_autofree char *plain = NULL;

    if (adw_preferences_row_get_use_markup(ADW_PREFERENCES_ROW(row)))
        pango_parse_markup(subtitle, -1, 0, NULL, &plain, NULL, NULL);
    if (*subtitle != '\0')
        tutti_widget_set_description(row, plain != NULL ? plain : subtitle);
    else
        gtk_accessible_reset_property(GTK_ACCESSIBLE(row), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION);
}

static void
append_texts(GtkWidget *widget, GString *out)
{
    const char *text = GTK_IS_LABEL(widget) ? gtk_label_get_text(GTK_LABEL(widget))
                       : GTK_IS_INSCRIPTION(widget)
                           ? gtk_inscription_get_text(GTK_INSCRIPTION(widget))
                           : NULL;

    if (text != NULL && *text != '\0')
        g_string_append_printf(out, "%s%s", out->len > 0 ? ", " : "", text);
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child != NULL;
         child = gtk_widget_get_next_sibling(child))
        if (gtk_widget_get_visible(child))
            append_texts(child, out);
}

/* The rows of a list view have no names, nor has a scrolled text. Rows are reused, so each is named
 * by what it shows as it takes the focus. */
static void
name_focus(GtkWidget *window)
{
    GtkWidget *focus = gtk_root_get_focus(GTK_ROOT(window));
    g_autoptr(GString) name = g_string_new(NULL);

    if (focus == NULL ||
        !(GTK_IS_LIST_VIEW(gtk_widget_get_parent(focus)) || GTK_IS_SCROLLED_WINDOW(focus)))
        return;
    append_texts(focus, name);
    tutti_widget_set_spoken_name(focus, "%s", name->str);
}

/* Runs `mend` now and at each `signal`. */
static void
follow(GtkWidget *widget, const char *signal, void (*mend)(GtkWidget *))
{
    g_signal_connect(widget, signal, G_CALLBACK(mend), NULL);
    mend(widget);
}

static gboolean
has_mnemonic(GtkWidget *widget)
{
    gboolean use_underline = FALSE;

    if (GTK_IS_BUTTON(widget) || GTK_IS_CHECK_BUTTON(widget) || GTK_IS_MENU_BUTTON(widget))
        g_object_get(widget, "use-underline", &use_underline, NULL);
    return use_underline;
}

static void
amend_popover_of(GtkMenuButton *button)
{
    if (gtk_menu_button_get_popover(button) != NULL)
        tutti_amend(gtk_menu_button_get_popover(button));
}

static void
amend_one(GtkWidget *widget)
{
    if (has_mnemonic(widget))
        follow(widget, "notify::label", name_without_mnemonic);
    if (GTK_IS_LABEL(widget) && gtk_label_get_wrap(GTK_LABEL(widget)) &&
        gtk_label_get_attributes(GTK_LABEL(widget)) == NULL)
        follow(widget, "notify::label", keep_words_whole);
    else if (g_str_equal(gtk_widget_get_css_name(widget), "modelbutton"))
        follow(widget, "notify::text", name_menu_item);
    else if (GTK_IS_DROP_DOWN(widget) || ADW_IS_COMBO_ROW(widget))
        follow(widget, "notify::selected-item", describe_choice);
    else if (ADW_IS_ACTION_ROW(widget))
        follow(widget, "notify::subtitle", describe_by_subtitle);
    else if (GTK_IS_WINDOW(widget))
        follow(widget, "notify::focus-widget", name_focus);
    else if (GTK_IS_MENU_BUTTON(widget))
        g_signal_connect(widget, "notify::popover", G_CALLBACK(amend_popover_of), NULL);
    else if (GTK_IS_POPOVER(widget)) /* It may be filled anew each time that it opens. */
        g_signal_connect(widget, "show", G_CALLBACK(tutti_amend), NULL);
    if (GTK_IS_DROP_DOWN(widget))
        name_drop_down(widget);
}

gpointer
tutti_amend(gpointer widget)
{
    if (g_object_get_data(widget, AMENDED_KEY) == NULL) {
        g_object_set_data(widget, AMENDED_KEY, widget);
        amend_one(widget);
    }
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child != NULL;
         child = gtk_widget_get_next_sibling(child))
        tutti_amend(child);
    return widget;
}

void
tutti_widget_init_template(gpointer self)
{
    gtk_widget_init_template(self);
    tutti_amend(self);
}
