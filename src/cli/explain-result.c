#include "cli/explain-result.h"

#include "cli/json.h"
#include "cli/result-segments.h"
#include "cli/terminal.h"
#include "present/findings-explain.h"

static void
add_importance(JsonBuilder *json, const TuttiImportance *importance, const TuttiTarget *target)
{
    tutti_json_begin_object(json, "importance");
    for (const guint *player = importance->order;
         player < importance->order + importance->players.n; player++)
        tutti_json_number(json, importance->players.names[*player], importance->rises[*player]);
    json_builder_end_object(json);
    tutti_json_begin_object(json, "importance_margin");
    for (const guint *player = importance->order;
         player < importance->order + importance->players.n; player++)
        tutti_json_number(json, importance->players.names[*player], importance->margins[*player]);
    json_builder_end_object(json);
    tutti_json_text(json, "importance_metric",
                    tutti_metric_info(tutti_importance_metric(target))->id);
    tutti_json_count(json, "importance_rows", importance->n_rows);
}

static void
add_explanation(JsonBuilder *json, const TuttiExplainResult *self)
{
    const TuttiTarget *target = self->analysis->comparison->target;

    tutti_json_text(json, "scale",
                    self->contributions->in_log_odds ? "log-odds"
                    : target->n_classes > 0          ? "probability"
                                                     : "value");
    if (target->n_classes > 0)
        tutti_json_text(json, "class", target->class_names[self->output]);
    tutti_json_flag(json, "exact", !self->contributions->is_estimate);
    tutti_json_count(json, "rows", self->contributions->n_rows);
    if (self->importance != NULL)
        add_importance(json, self->importance, target);
    tutti_json_begin_object(json, "seconds");
    tutti_json_number(json, "contributions", self->seconds);
    json_builder_end_object(json);
}

void
tutti_explain_result_print_json(const TuttiExplainResult *self)
{
    g_autoptr(JsonBuilder) json = json_builder_new();

    json_builder_begin_object(json);
    tutti_json_text(json, "model", self->entry->member->name);
    if (self->contributions != NULL)
        add_explanation(json, self);
    if (self->segments != NULL)
        tutti_json_segments(json, self->segments);
    json_builder_end_object(json);
    tutti_json_print(json);
}

static void
print_importance(const TuttiExplainResult *self)
{
    const TuttiImportance *importance = self->importance;
    g_autoptr(TuttiGrid) grid = tutti_grid_new("lrr");
    double largest = importance->rises[importance->order[0]];

    tutti_terminal_say(tutti_finding_drivers(self->entry, importance));
    tutti_terminal_say(tutti_finding_shuffling(self->analysis->comparison, importance));
    for (guint i = 0; i < importance->players.n; i++) {
        guint player = importance->order[i];
        g_autofree char *rise = tutti_number_dup_change(importance->rises[player], largest);
        g_autofree char *margin = tutti_number_dup_change(importance->margins[player], largest);
        g_autofree char *either_way = g_strconcat("± ", margin + (*margin == '+'), NULL);

        tutti_grid_add_row(grid, importance->players.names[player], rise, either_way, NULL);
    }
    g_print("\n");
    tutti_grid_print(grid);
}

static void
print_row(const TuttiExplainResult *self)
{
    const TuttiRowExplanation *row = &self->row;
    g_autoptr(TuttiGrid) grid = tutti_grid_new("lr");

    tutti_terminal_say(g_strdelimit(tutti_finding_row(self->analysis, row), "\n", ' '));
    for (guint i = 0; i < row->contributions->players.n; i++) {
        g_autofree char *cell = tutti_explanation_dup_cell(row, row->order[i]);
        g_autofree char *change = tutti_change_dup_text(self->analysis->comparison->target,
                                                        row->contributions->values[row->order[i]],
                                                        tutti_explanation_largest(row));

        tutti_grid_add_row(grid, cell, change, NULL);
    }
    g_print("\n");
    tutti_grid_print(grid);
}

void
tutti_explain_result_print_text(const TuttiExplainResult *self)
{
    if (self->row.contributions != NULL)
        print_row(self);
    else if (self->importance != NULL)
        print_importance(self);
    if (self->segments == NULL)
        return;
    if (self->importance != NULL)
        g_print("\n");
    tutti_print_segments(self->segments, tutti_entry_title(self->entry));
}

void
tutti_explain_result_clear(TuttiExplainResult *self)
{
    g_clear_pointer(&self->contributions, tutti_contributions_free);
    tutti_row_explanation_clear(&self->row);
}
