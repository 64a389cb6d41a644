#include "present/findings-learning.h"

#include "engine/analysis/log-target.h"
#include "engine/analysis/over-time.h"
#include "engine/base/format.h"
#include "engine/validation/past.h"
#include "present/notes/words.h"

char *
tutti_finding_skew(const TuttiTarget *target)
{
    TuttiSkew skew;

    if (!tutti_target_wants_log(target, &skew))
        return NULL;
    return g_strdup_printf(
        _("“%1$s” is always above 0 and has a long tail (skewness %2$s; %3$s in logarithms)."),
        target->name, tutti_format_fixed(skew.skewness, 1).text,
        tutti_format_fixed(skew.log_skewness, 1).text);
}

char *
tutti_horizon_dup_text(const TuttiAnalysis *analysis)
{
    static const struct {
        double seconds;
        const char *text, *plural;
    } units[] = {
        {TUTTI_SECONDS_IN_YEAR, NN_("%s year ahead", "%s years ahead")},
        {TUTTI_SECONDS_IN_YEAR / 12, NN_("%s month ahead", "%s months ahead")},
        {7 * TUTTI_SECONDS_IN_DAY, NN_("%s week ahead", "%s weeks ahead")},
        {TUTTI_SECONDS_IN_DAY, NN_("%s day ahead", "%s days ahead")},
        {TUTTI_SECONDS_IN_HOUR, NN_("%s hour ahead", "%s hours ahead")},
        {60, NN_("%s minute ahead", "%s minutes ahead")},
        {1, NN_("%s second ahead", "%s seconds ahead")},
    };
    const TuttiPlan *plan = tutti_analysis_timed_plan(analysis);
    const TuttiPast *past = plan != NULL ? plan->past : NULL;

    if (past == NULL)
        return NULL;
    for (guint i = 0; tutti_clock_is_calendar(&past->clock) && i < G_N_ELEMENTS(units); i++) {
        guint64 count = (guint64)fmin(past->horizon * past->step / units[i].seconds, G_MAXUINT32);

        if (fmod(past->step, units[i].seconds) == 0)
            return g_strdup_printf(
                g_dngettext(GETTEXT_PACKAGE, units[i].text, units[i].plural, count),
                tutti_format_count(count).text);
    }
    return g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "%s step ahead", "%s steps ahead", past->horizon),
        tutti_format_count(past->horizon).text);
}
