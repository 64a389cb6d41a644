#include "cli/result-segments.h"

#include "cli/terminal.h"
#include "engine/inspect/study.h"
#include "present/conditions.h"
#include "present/findings-diagnosis.h"

/* An open end is null, and a date is text. */
static void
add_end(JsonBuilder *json, const char *key, const TuttiFeature *feature, double value)
{
    gboolean is_date = feature->date_part == TUTTI_DATE_DAYS && isfinite(value);
    g_autofree char *date = is_date ? tutti_feature_dup_value(feature, value) : NULL;

    if (is_date)
        tutti_json_text(json, key, date);
    else
        tutti_json_number(json, key, value);
}

static void
add_condition(JsonBuilder *json, const TuttiCondition *condition)
{
    static const char *const parts[] = {
        [TUTTI_DATE_MONTH] = "month", [TUTTI_DATE_WEEKDAY] = "weekday", [TUTTI_DATE_HOUR] = "hour"};
    const TuttiFeature *feature = condition->feature;

    tutti_json_begin_object(json, NULL);
    tutti_json_text(json, "column", feature->column);
    if (parts[feature->date_part] != NULL)
        tutti_json_text(json, "part", parts[feature->date_part]);
    if (condition->kind == TUTTI_CONDITION_RANGE) {
        add_end(json, "from", feature, condition->from);
        add_end(json, "below", feature, condition->below);
    } else if (condition->kind == TUTTI_CONDITION_LEVELS) {
        tutti_json_begin_array(json, "among");
        for (guint i = 0; i < condition->n_levels; i++)
            tutti_json_text(json, NULL, feature->levels[condition->levels[i]]);
        json_builder_end_array(json);
    } else {
        tutti_json_flag(json, "missing", TRUE);
    }
    json_builder_end_object(json);
}

void
tutti_json_segments(JsonBuilder *json, const TuttiBreakdown *found)
{
    tutti_json_text(json, "segments_error", tutti_measure_id(found->measure));
    tutti_json_begin_array(json, "segments");
    for (guint i = 0; i < found->segments->len; i++) {
        const TuttiSegment *segment = &g_array_index(found->segments, TuttiSegment, i);

        tutti_json_begin_object(json, NULL);
        tutti_json_begin_array(json, "conditions");
        for (guint k = 0; k < segment->n_conditions; k++)
            add_condition(json, &segment->conditions[k]);
        json_builder_end_array(json);
        tutti_json_count(json, "rows", segment->rows.n);
        tutti_json_number(json, "error", segment->error);
        tutti_json_number(json, "error_elsewhere", segment->elsewhere);
        tutti_json_number(json, "baseline_error", segment->baseline);
        tutti_json_flag(json, "loses_to_baseline", segment->loses);
        tutti_json_count(json, "checked_rows", segment->n_checked);
        tutti_json_number(json, "checked_error", segment->checked_error);
        json_builder_end_object(json);
    }
    json_builder_end_array(json);
}

void
tutti_print_segments(const TuttiBreakdown *found, const char *name)
{
    if (found->segments->len == 0)
        tutti_terminal_say(tutti_finding_weak_segments(found, name));
    for (guint i = 0; i < found->segments->len; i++)
        tutti_terminal_say(g_strdelimit(
            tutti_finding_segment(found, &g_array_index(found->segments, TuttiSegment, i), name),
            "\n", ' '));
    tutti_terminal_say(tutti_finding_segment_search(found));
}
