#include "charts/report/sections.h"

#include "engine/base/error.h"

#include <glib/gi18n-lib.h>

static gboolean
has_scores(const TuttiAnalysis *analysis)
{
    return analysis->comparison->baseline != NULL;
}

static gboolean
has_notes(const TuttiAnalysis *analysis)
{
    return analysis->notes->len > 0 || analysis->settings->outputs->len > 0;
}

static const TuttiSection sections[] = {
    {"scores", N_("Every model’s scores"), "mse-bars", has_scores},
    {"fit", N_("How close the predictions are"),
     "baseline over-time by-fold residuals confusion roc calibration tuning"},
    {"decisions", N_("Which rows to act on"), "threshold precision-recall gains"},
    {"reasons", N_("How the columns move its predictions"), "beeswarm effect coefficients"},
    {"failures", N_("Where it fails"), "segments error-by-column"},
    {"voting", N_("Whether combining helps"),
     "voting weights error-correlation leave-one-out agreement"},
    {"bagging", N_("Bagging"), "bagging bagging-draws bagging-row bias-variance", .is_extra = TRUE},
    {"boosting", N_("Boosting"),
     "boosting boosting-map boosting-residuals boosting-alpha boosting-shares boosting-votes",
     .is_extra = TRUE},
    {"target", N_("The target’s values"), "distribution"},
    {"notes", N_("Notes"), "", has_notes},
    {NULL},
};

const TuttiSection *
tutti_sections(void)
{
    return sections;
}

TuttiView
tutti_report_view(const TuttiAnalysis *analysis, const TuttiView *view)
{
    const TuttiEntry *recommended = analysis->comparison->recommended;
    TuttiView own = *view;

    own.member = recommended != NULL ? g_intern_string(recommended->member->name) : NULL;
    own.all_members = FALSE;
    own.column = NULL;
    own.row = -1;
    return own;
}

GPtrArray *
tutti_section_list_kinds(const TuttiSection *self, const TuttiAnalysis *analysis,
                         const TuttiView *view)
{
    g_auto(GStrv) ids = g_strsplit(self->charts, " ", -1);
    GPtrArray *kinds = g_ptr_array_new();

    for (char **id = ids; *id != NULL; id++) {
        const TuttiChartKind *kind = tutti_chart_kind_find(*id, NULL);

        if (tutti_chart_kind_awaits_study(kind, analysis, view) ||
            kind->why_not(analysis, view) == NULL)
            g_ptr_array_add(kinds, (gpointer)kind);
    }
    return kinds;
}

TuttiSectionSet
tutti_sections_available(const TuttiAnalysis *analysis)
{
    TuttiView view = tutti_report_view(analysis, &TUTTI_VIEW_INIT);
    TuttiSectionSet set = 0;

    for (guint i = 0; sections[i].id != NULL; i++) {
        g_autoptr(GPtrArray) kinds = tutti_section_list_kinds(&sections[i], analysis, &view);

        if (kinds->len > 0 || (sections[i].has_text != NULL && sections[i].has_text(analysis)))
            set |= 1U << i;
    }
    return set;
}

TuttiSectionSet
tutti_sections_default(void)
{
    TuttiSectionSet set = 0;

    for (guint i = 0; sections[i].id != NULL; i++)
        set |= (guint)!sections[i].is_extra << i;
    return set;
}

static gboolean
fail_as_unknown(const char *id, GError **error)
{
    g_autoptr(GString) ids = g_string_new("all, none");
    g_autofree char *shown = g_utf8_make_valid(id, -1);

    for (const TuttiSection *each = sections; each->id != NULL; each++)
        g_string_append_printf(ids, ", %s", each->id);
    return tutti_fail(error, TUTTI_ERROR_USAGE, _("There is no section “%1$s”. Choose from: %2$s."),
                      shown, ids->str);
}

gboolean
tutti_sections_parse(const char *list, TuttiSectionSet *set, GError **error)
{
    g_auto(GStrv) ids = g_strsplit(list, ",", -1);

    *set = 0;
    for (char **id = ids; *id != NULL; id++) {
        TuttiSectionSet named = 0;

        g_strstrip(*id);
        for (guint i = 0; sections[i].id != NULL; i++)
            if (g_ascii_strcasecmp(*id, sections[i].id) == 0 || g_ascii_strcasecmp(*id, "all") == 0)
                named |= 1U << i;
        if (named == 0 && g_ascii_strcasecmp(*id, "none") != 0)
            return fail_as_unknown(*id, error);
        *set |= named;
    }
    return TRUE;
}
