#include "app/panels/boosting/round-player.h"

#include "app/core/ui.h"
#include "app/widgets/amend.h"
#include "app/widgets/stock.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* The first rounds change the most, so playing starts slowly and speeds up. */
#define FIRST_PAUSE_MS 900
#define SHORTEST_PAUSE_MS 50
#define ROUNDS_TO_DOUBLE_SPEED 4.0
#define MOST_FRAMES 300

struct _TuttiRoundPlayer {
    GtkBox parent_instance;

    GtkAdjustment *rounds;
    GtkButton *play;
    GtkLabel *position;

    guint round, n_rounds, best;
    guint timer;
};

G_DEFINE_FINAL_TYPE(TuttiRoundPlayer, tutti_round_player, GTK_TYPE_BOX)

static guint round_chosen_signal;

static void
show_playing(TuttiRoundPlayer *self)
{
    const char *label = self->timer != 0 ? _("Pause") : _("Play the Rounds");

    gtk_button_set_icon_name(self->play, self->timer != 0 ? "media-playback-pause-symbolic"
                                                          : "media-playback-start-symbolic");
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->play), label);
    tutti_widget_set_spoken_name(self->play, "%s", label);
}

void
tutti_round_player_pause(TuttiRoundPlayer *self)
{
    if (self->timer == 0)
        return;
    g_clear_handle_id(&self->timer, g_source_remove);
    show_playing(self);
}

static void
go_to(TuttiRoundPlayer *self, guint round)
{
    round = CLAMP(round, 1, self->n_rounds);
    if (round == self->round)
        return;
    self->round = round;
    g_signal_emit(self, round_chosen_signal, 0);
}

static gboolean on_tick(gpointer data);

static void
await_tick(TuttiRoundPlayer *self)
{
    double pause = FIRST_PAUSE_MS / (1 + (self->round - 1) / ROUNDS_TO_DOUBLE_SPEED);

    self->timer = g_timeout_add(MAX(pause, SHORTEST_PAUSE_MS), on_tick, self);
}

static gboolean
on_tick(gpointer data)
{
    TuttiRoundPlayer *self = data;

    self->timer = 0;
    go_to(self, self->round + 1 + self->round / MOST_FRAMES);
    if (self->round < self->n_rounds)
        await_tick(self);
    else
        show_playing(self);
    return G_SOURCE_REMOVE;
}

static void
on_play(TuttiRoundPlayer *self)
{
    if (self->timer != 0) {
        tutti_round_player_pause(self);
        return;
    }
    if (self->round == self->n_rounds)
        go_to(self, 1);
    await_tick(self);
    show_playing(self);
}

static void
jump_to(TuttiRoundPlayer *self, guint round)
{
    tutti_round_player_pause(self);
    go_to(self, round);
}

static void
on_slid(TuttiRoundPlayer *self)
{
    guint round = lround(gtk_adjustment_get_value(self->rounds));

    if (round != self->round)
        jump_to(self, round);
}

static void
on_previous(TuttiRoundPlayer *self)
{
    jump_to(self, self->round - 1);
}

static void
on_next(TuttiRoundPlayer *self)
{
    jump_to(self, self->round + 1);
}

static void
on_best(TuttiRoundPlayer *self)
{
    jump_to(self, self->best);
}

void
tutti_round_player_show(TuttiRoundPlayer *self, guint round, guint n_rounds, guint best)
{
    g_autofree char *position = g_strdup_printf(_("Round %1$u of %2$u"), round, n_rounds);
    g_autofree char *widest = g_strdup_printf(_("Round %1$u of %2$u"), n_rounds, n_rounds);

    self->round = round;
    self->n_rounds = n_rounds;
    self->best = best;
    gtk_adjustment_configure(self->rounds, round, 1, n_rounds, 1, MAX(n_rounds / 10, 1), 0);
    gtk_label_set_text(self->position, position);
    /* The slider must not change its length under the pointer. */
    gtk_label_set_width_chars(self->position, g_utf8_strlen(widest, -1));
}

guint
tutti_round_player_get_round(TuttiRoundPlayer *self)
{
    return self->round;
}

static void
tutti_round_player_unmap(GtkWidget *widget)
{
    tutti_round_player_pause(TUTTI_ROUND_PLAYER(widget));
    GTK_WIDGET_CLASS(tutti_round_player_parent_class)->unmap(widget);
}

static void
tutti_round_player_class_init(TuttiRoundPlayerClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    widget_class->unmap = tutti_round_player_unmap;
    round_chosen_signal = g_signal_new("round-chosen", G_TYPE_FROM_CLASS(klass), G_SIGNAL_RUN_LAST,
                                       0, NULL, NULL, NULL, G_TYPE_NONE, 0);

    gtk_widget_class_set_template_from_resource(widget_class, TUTTI_UI("round-player.ui"));
    gtk_widget_class_bind_template_child(widget_class, TuttiRoundPlayer, rounds);
    gtk_widget_class_bind_template_child(widget_class, TuttiRoundPlayer, play);
    gtk_widget_class_bind_template_child(widget_class, TuttiRoundPlayer, position);
    gtk_widget_class_bind_template_callback(widget_class, on_play);
    gtk_widget_class_bind_template_callback(widget_class, on_slid);
    gtk_widget_class_bind_template_callback(widget_class, on_previous);
    gtk_widget_class_bind_template_callback(widget_class, on_next);
    gtk_widget_class_bind_template_callback(widget_class, on_best);
}

static void
tutti_round_player_init(TuttiRoundPlayer *self)
{
    tutti_widget_init_template(self);
    show_playing(self);
}
