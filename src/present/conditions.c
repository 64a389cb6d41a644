#include "present/conditions.h"

#include "engine/base/format.h"
#include "engine/table/summary.h"

#include <glib/gi18n-lib.h>

#define SECONDS_A_DAY 86400
#define DIGITS 12

static gboolean
has_names(const TuttiFeature *feature)
{
    return feature->date_part == TUTTI_DATE_MONTH || feature->date_part == TUTTI_DATE_WEEKDAY;
}

char *
tutti_feature_dup_value(const TuttiFeature *feature, double value)
{
    if (isnan(value))
        return g_strdup(C_("a cell's value", "missing"));
    if (feature->numbers == NULL)
        return g_strdup(feature->levels[(guint)value]);
    if (feature->date_part == TUTTI_DATE_DAYS)
        return g_strdup(tutti_format_date(round(value * SECONDS_A_DAY)).text);
    if (has_names(feature)) {
        gboolean is_month = feature->date_part == TUTTI_DATE_MONTH;
        int number = (int)CLAMP(value, 1, 12);
        /* That year began on a Monday. */
        g_autoptr(GDateTime) date =
            g_date_time_new_utc(2001, is_month ? number : 1, is_month ? 1 : number, 0, 0, 0);

        return g_date_time_format(date, is_month ? "%OB" : "%A");
    }
    return g_strdup(value == floor(value) ? tutti_format_within(value, value, value).text
                                          : tutti_format_significant(value, DIGITS).text);
}

static char *
join_levels(const TuttiFeature *feature, const gint32 *codes, guint n, guint most)
{
    g_autoptr(GString) first = g_string_new(NULL);
    guint n_first = MIN(n - 1, most);

    if (n < 2)
        return n > 0 ? g_strdup(feature->levels[codes[0]]) : g_strdup("–");
    for (guint i = 0; i < n_first; i++)
        g_string_append_printf(first, "%s%s", i > 0 ? ", " : "", feature->levels[codes[i]]);
    if (n_first + 1 < n)
        /* Translators: ends a list of categories. %2$u is at least 2. */
        return g_strdup_printf(_("%1$s or %2$u others"), first->str, n - n_first);
    /* Translators: ends a list of categories. */
    return g_strdup_printf(_("%1$s or %2$s"), first->str, feature->levels[codes[n - 1]]);
}

static char *
describe_range(const TuttiCondition *self)
{
    const TuttiFeature *feature = self->feature;
    gboolean by_ends = has_names(feature) || self->least == self->most;
    gboolean is_date = feature->date_part == TUTTI_DATE_DAYS;
    g_autofree char *from = tutti_feature_dup_value(feature, by_ends ? self->least : self->from);
    g_autofree char *to = tutti_feature_dup_value(feature, by_ends ? self->most : self->below);

    if (self->least == self->most)
        return g_steal_pointer(&from);
    if (by_ends)
        /* Translators: two months, or two days of the week. */
        return g_strdup_printf(_("%1$s to %2$s"), from, to);
    if (isinf(self->from) && isinf(self->below))
        return g_strdup(C_("a cell's value", "not missing"));
    if (isinf(self->from))
        return g_strdup_printf(is_date ? _("before %s") : _("under %s"), to);
    if (isinf(self->below))
        return g_strdup_printf(is_date ? _("%s or later") : _("%s or more"), from);
    return g_strdup_printf(is_date ? _("%1$s to before %2$s") : _("%1$s to under %2$s"), from, to);
}

char *
tutti_condition_dup_values(const TuttiCondition *self)
{
    if (self->kind == TUTTI_CONDITION_RANGE)
        return describe_range(self);
    if (self->kind == TUTTI_CONDITION_LEVELS)
        return join_levels(self->feature, self->levels, self->n_levels, self->n_levels);
    return self->kind == TUTTI_CONDITION_MISSING ? tutti_feature_dup_value(self->feature, NAN)
                                                 : g_strdup(_("a rarer category"));
}

static char *
describe_condition(const TuttiCondition *self)
{
    g_autofree char *values = tutti_condition_dup_values(self);

    /* Translators: a column's name and its values, such as “age is 60 or more”. */
    return g_strdup_printf(C_("condition", "%1$s is %2$s"), self->feature->name, values);
}

char *
tutti_segment_dup_words(const TuttiSegment *self)
{
    g_autofree char *first = describe_condition(&self->conditions[0]), *second = NULL;

    if (self->n_conditions < 2)
        return g_steal_pointer(&first);
    second = describe_condition(&self->conditions[1]);
    /* Translators: two conditions, such as “age is 60 or more”. */
    return g_strdup_printf(C_("condition", "%1$s and %2$s"), first, second);
}

char *
tutti_question_dup_words(const TuttiQuestion *self, const TuttiDataset *dataset, guint most_levels)
{
    const TuttiFeature *feature = &dataset->features[self->feature];
    g_autofree char *value =
        self->kind == TUTTI_QUESTION_AMONG
            ? join_levels(feature, (const gint32 *)self->levels->data, self->levels->len,
                          most_levels)
            : tutti_feature_dup_value(feature,
                                      self->kind == TUTTI_QUESTION_MISSING ? NAN : self->value);

    if (self->kind == TUTTI_QUESTION_AT_MOST || self->kind == TUTTI_QUESTION_BELOW)
        return g_strdup_printf("%s %s %s?", feature->name,
                               self->kind == TUTTI_QUESTION_BELOW ? "<" : "≤", value);
    /* Translators: a tree's question, such as “city is Seoul or Busan?”. Keep it short. */
    return g_strdup_printf(_("%1$s is %2$s?"), feature->name, value);
}
