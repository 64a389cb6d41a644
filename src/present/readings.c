#include "present/readings.h"

#include <glib/gi18n-lib.h>

#define MOST_LISTED 6

TuttiShownReading
tutti_shown_reading(const TuttiAnalysis *analysis, guint file)
{
    const TuttiJoin *join = analysis->join;
    const TuttiTable *table = ((TuttiOutputs *)analysis->settings->outputs->pdata[file])->table;
    GHashTable *roles = join->roles->pdata[file];
    g_autoptr(GPtrArray) stems = g_ptr_array_new();
    TuttiShownReading self = {
        table->name, .decided = tutti_roles_get_reading(roles), .models = g_ptr_array_new(),
        .columns = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref)};

    for (guint i = 0; i < join->members->len; i++) {
        if (g_array_index(join->origins, guint, i) == file) {
            g_ptr_array_add(self.models, ((TuttiMember *)join->members->pdata[i])->name);
            g_ptr_array_add(self.columns, g_ptr_array_new());
        }
    }
    for (guint i = 0; i < table->n_columns; i++) {
        char *name = table->columns[i].name;
        const TuttiColumnRole *role = g_hash_table_lookup(roles, name);
        guint place = stems->len;

        if (role != NULL && role->role == TUTTI_ROLE_TRUTH)
            self.truth = name;
        if (role != NULL && role->role == TUTTI_ROLE_ID)
            self.id = name;
        if (role == NULL || role->role < TUTTI_ROLE_PREDICTION || self.models->len == 0)
            continue;
        if (!g_ptr_array_find_with_equal_func(stems, role->model != NULL ? role->model : "",
                                              g_str_equal, &place))
            g_ptr_array_add(stems, role->model != NULL ? role->model : "");
        g_ptr_array_add(self.columns->pdata[MIN(place, self.models->len - 1)], name);
    }
    return self;
}

void
tutti_shown_reading_clear(TuttiShownReading *self)
{
    g_ptr_array_unref(self->models);
    g_ptr_array_unref(self->columns);
}

static char *
describe_truth(const TuttiShownReading *reading, const TuttiTarget *target)
{
    if (reading->truth == NULL)
        return target->n_known > 0
                   ? g_strdup_printf(_("The truth is “%s”, from another file."), target->name)
                   : g_strdup(_("No column holds the truth."));
    switch (reading->decided->sign) {
    case TUTTI_SIGN_VALUES:
        return g_strdup_printf(_("The truth is “%s”, which the predictions fit best."),
                               reading->truth);
    case TUTTI_SIGN_ERROR:
        return g_strdup_printf(_("The truth is “%s”, as a column of errors shows."),
                               reading->truth);
    case TUTTI_SIGN_NAME:
        return g_strdup_printf(_("The truth is “%s”, going by its name."), reading->truth);
    case TUTTI_SIGN_NONE:
    case TUTTI_SIGN_CHOSEN:
    default:
        return g_strdup_printf(_("The truth is “%s”."), reading->truth);
    }
}

static char *
describe_models(const TuttiShownReading *reading)
{
    const GPtrArray *names =
        reading->models->len == 1 ? reading->columns->pdata[0] : reading->models;
    g_autoptr(GString) list = g_string_new(NULL);

    for (guint i = 0; i < MIN(names->len, MOST_LISTED + 1); i++)
        g_string_append_printf(list, i > 0 ? ", %s" : "%s",
                               i < MOST_LISTED ? (char *)names->pdata[i] : "…");
    return reading->models->len == 1 ? g_strdup_printf(_("One model, in: %s."), list->str)
                                     : g_strdup_printf(_("Models: %s."), list->str);
}

/* NULL where there was nothing to match. */
static char *
describe_match(const TuttiShownReading *reading)
{
    TuttiMatch match = reading->decided->match;

    if (match == TUTTI_MATCH_POSITION)
        return g_strdup(_("Rows are matched by position."));
    if (match == TUTTI_MATCH_COLUMNS)
        return g_strdup(_("Rows are matched by the columns that both files have."));
    if (reading->id == NULL)
        return NULL;
    if (match == TUTTI_MATCH_ROW_NUMBER)
        return g_strdup_printf(_("“%s” numbers the dataset’s rows."), reading->id);
    return match == TUTTI_MATCH_ID ? g_strdup_printf(_("Rows are matched by “%s”."), reading->id)
                                   : g_strdup_printf(_("The id is “%s”."), reading->id);
}

char *
tutti_describe_reading(const TuttiAnalysis *analysis, guint file, const char *separator)
{
    g_auto(TuttiShownReading) reading = tutti_shown_reading(analysis, file);
    g_autoptr(GPtrArray) sentences = g_ptr_array_new_with_free_func(g_free);
    const TuttiFileReading *decided = reading.decided;

    g_ptr_array_add(sentences, describe_truth(&reading, analysis->join->target));
    if (decided->runner_up != NULL && decided->sign == TUTTI_SIGN_VALUES)
        g_ptr_array_add(sentences,
                        g_strdup_printf(_("The next most likely is “%s”."), decided->runner_up));
    if (reading.models->len > 0)
        g_ptr_array_add(sentences, describe_models(&reading));
    if (decided->conversion != TUTTI_CONVERT_NONE)
        g_ptr_array_add(sentences, g_strdup(decided->conversion == TUTTI_CONVERT_SIGMOID
                                                ? _("Raw scores are converted by sigmoid.")
                                                : _("Raw scores are converted by softmax.")));
    g_ptr_array_add(sentences, describe_match(&reading));
    g_ptr_array_add(sentences, NULL);
    return g_strjoinv(separator, (char **)sentences->pdata);
}

char *
tutti_summarise_readings(const TuttiAnalysis *analysis)
{
    static const char *const phrases[] = {
        [TUTTI_MATCH_ID] = NC_("rows are matched", "by id"),
        [TUTTI_MATCH_ROW_NUMBER] = NC_("rows are matched", "by row number"),
        [TUTTI_MATCH_COLUMNS] = NC_("rows are matched", "by shared columns"),
        [TUTTI_MATCH_POSITION] = NC_("rows are matched", "by position"),
    };
    const TuttiJoin *join = analysis->join;
    GString *summary = g_string_new(NULL);
    gboolean seen[G_N_ELEMENTS(phrases)] = {FALSE};

    if (join->target->n_known > 0)
        g_string_printf(summary, _("Truth “%s”"), join->target->name);
    else
        g_string_assign(summary, _("No truth"));
    for (guint i = 0; i < join->roles->len; i++)
        seen[tutti_roles_get_reading(join->roles->pdata[i])->match] = TRUE;
    for (guint match = TUTTI_MATCH_ID; match < G_N_ELEMENTS(phrases); match++)
        if (seen[match])
            g_string_append_printf(
                summary, " · %s",
                g_dpgettext2(GETTEXT_PACKAGE, "rows are matched", phrases[match]));
    return g_string_free(summary, FALSE);
}
