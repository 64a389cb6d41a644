#include "charts/report/report.h"

#include "charts/report/writer.h"
#include "present/changes.h"
#include "present/findings-deciding.h"
#include "present/findings.h"
#include "present/notes.h"
#include "present/readings.h"
#include "present/summary.h"

#include <glib/gi18n-lib.h>

/* More get a section of their own, which cannot be left out. */
#define MOST_CHANGES_UP_FRONT 4

typedef struct {
    TuttiAnalysis *analysis;
    TuttiView view;
    TuttiWriter *writer;
} Report;

/* Takes `text`, which may be NULL. */
static void
say(Report *self, TuttiProse prose, char *text)
{
    g_auto(GStrv) lines = g_strsplit(text != NULL ? text : "", "\n", -1);

    for (char **line = lines; *line != NULL; line++)
        self->writer->add_text(self->writer, prose, *line);
    g_free(text);
}

/* Likewise, and without text there is no heading. */
static void
answer(Report *self, const char *heading, char *text)
{
    if (text != NULL)
        self->writer->add_text(self->writer, TUTTI_PROSE_HEADING, heading);
    say(self, TUTTI_PROSE_BODY, text);
}

static gboolean
draw(Report *self, const TuttiChartKind *kind, const TuttiRun *run, GError **error)
{
    g_autoptr(TuttiChart) chart = NULL;

    if (!tutti_chart_kind_measure(kind, self->analysis, &self->view, run, error))
        return FALSE;
    if (kind->why_not(self->analysis, &self->view) != NULL)
        return TRUE;
    chart = tutti_chart_new(kind, self->analysis, &self->view, run, error);
    if (chart == NULL)
        return FALSE;
    tutti_chart_avoid_repeating(chart, "");
    self->writer->add_chart(self->writer, chart);
    tutti_run_report(run, 1);
    return TRUE;
}

static void
list_changes(Report *self)
{
    for (guint i = 0; i < self->analysis->settings->changes->len; i++)
        say(self, TUTTI_PROSE_ASIDE, tutti_change_describe(self->analysis, i));
}

/* Imported predictions cannot be explained, so their page shows the scores instead. */
static gboolean
write_recommendation(Report *self, const TuttiRun *run, GError **error)
{
    const TuttiComparison *comparison = self->analysis->comparison;
    const TuttiChartKind *drivers = tutti_chart_kind_find("importance", NULL);

    answer(self, _("The recommendation"),
           tutti_findings_join(tutti_findings_join(tutti_finding_outcome(comparison),
                                                   tutti_finding_advice(comparison)),
                               tutti_finding_baseline(comparison, comparison->recommended)));
    say(self, TUTTI_PROSE_BODY, tutti_finding_decision(comparison));
    if (drivers->why_not(self->analysis, &self->view) != NULL)
        return draw(self, tutti_chart_kind_find("voting", NULL), run, error);
    self->writer->add_text(self->writer, TUTTI_PROSE_HEADING, _("What drives it"));
    return draw(self, drivers, run, error);
}

static gboolean
write_first_page(Report *self, const TuttiRun *run, GError **error)
{
    const TuttiAnalysis *analysis = self->analysis;
    gboolean has_many_changes = analysis->settings->changes->len > MOST_CHANGES_UP_FRONT;

    answer(self, _("The question"),
           tutti_findings_join(tutti_summarise_question(analysis),
                               tutti_finding_data(analysis->comparison)));
    answer(self, _("The data"),
           tutti_findings_join(tutti_summarise_data(analysis), tutti_finding_changes(analysis)));
    if (!has_many_changes)
        list_changes(self);
    say(self, TUTTI_PROSE_ASIDE, tutti_summarise_left_out_columns(analysis));
    answer(self, _("How it was validated"), tutti_summarise_validation(analysis));
    if (analysis->comparison->recommended != NULL && !write_recommendation(self, run, error))
        return FALSE;
    self->writer->end_first_page(self->writer);
    if (has_many_changes) {
        self->writer->add_text(self->writer, TUTTI_PROSE_SECTION, _("Changes to the data"));
        list_changes(self);
    }
    return TRUE;
}

static void
write_text(Report *self, const char *section)
{
    const TuttiAnalysis *analysis = self->analysis;
    TuttiComparison *comparison = analysis->comparison;

    if (g_str_equal(section, "scores")) {
        g_autoptr(TuttiScoreTable) table = tutti_score_table_new(comparison, TUTTI_SCORES_REPORTED);

        self->writer->add_scores(self->writer, table);
        say(self, TUTTI_PROSE_ASIDE, tutti_finding_worked_r2(comparison, comparison->recommended));
    } else if (g_str_equal(section, "voting")) {
        say(self, TUTTI_PROSE_BODY, tutti_finding_hard_and_soft(comparison));
    } else if (g_str_equal(section, "notes")) {
        for (guint i = 0; i < analysis->settings->outputs->len; i++)
            say(self, TUTTI_PROSE_ASIDE, tutti_describe_reading(analysis, i, " "));
        for (guint i = 0; i < analysis->notes->len; i++)
            say(self, TUTTI_PROSE_ASIDE, tutti_note_dup_text(analysis->notes->pdata[i]));
    }
}

static gboolean
write_section(Report *self, const TuttiSection *section, const TuttiRun *run, GError **error)
{
    g_autoptr(GPtrArray) kinds = tutti_section_list_kinds(section, self->analysis, &self->view);

    self->writer->add_text(self->writer, TUTTI_PROSE_SECTION, _(section->title));
    write_text(self, section->id);
    for (guint i = 0; i < kinds->len; i++) {
        TuttiRun part = tutti_run_part(run, (double)i / kinds->len, (i + 1.0) / kinds->len, NULL);

        if (!draw(self, kinds->pdata[i], &part, error))
            return FALSE;
    }
    return TRUE;
}

gboolean
tutti_report_export(TuttiAnalysis *analysis, const TuttiView *view, TuttiSectionSet sections,
                    const char *path, const TuttiRun *run, GError **error)
{
    g_autofree char *title = g_strdup_printf(_("Report on %s"), analysis->join->table->name);
    g_autofree char *lower = g_ascii_strdown(path, -1);
    g_autoptr(TuttiWriter) writer =
        g_str_has_suffix(lower, ".html") || g_str_has_suffix(lower, ".htm")
            ? tutti_html_writer_new(title)
            : tutti_pdf_writer_new(title);
    Report self = {analysis, tutti_report_view(analysis, view), writer};
    TuttiSectionSet shown = sections & tutti_sections_available(analysis);
    double share = 1.0 / (1 + __builtin_popcount(shown)), done = share;
    TuttiRun part = tutti_run_part(run, 0, share, NULL);

    writer->add_text(writer, TUTTI_PROSE_TITLE, title);
    if (!write_first_page(&self, &part, error))
        return FALSE;
    for (guint i = 0; tutti_sections()[i].id != NULL; i++) {
        if (!(shown & 1U << i))
            continue;
        part = tutti_run_part(run, done, done + share, NULL);
        done += share;
        if (!write_section(&self, &tutti_sections()[i], &part, error))
            return FALSE;
    }
    return tutti_run_check(run, error) && writer->save(writer, path, run, error);
}
