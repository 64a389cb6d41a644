#include "cli/commands.h"
#include "cli/json.h"
#include "cli/options.h"
#include "cli/reading.h"
#include "cli/result-readings.h"
#include "cli/terminal.h"
#include "engine/base/sum.h"
#include "engine/table/summary.h"

typedef struct {
    gboolean json, with_roles;
    char *threads;
} Options;

static TuttiMoments
moments_of(const TuttiColumn *column)
{
    return tutti_moments(column->numbers, column->numbers != NULL ? column->n_rows : 0);
}

static void
add_column(JsonBuilder *json, const TuttiColumn *column, const TuttiColumnRole *role)
{
    TuttiMoments moments = moments_of(column);

    tutti_json_begin_object(json, NULL);
    tutti_json_text(json, "name", column->name);
    tutti_json_text(json, "type", tutti_column_type_id(column->type));
    tutti_json_count(json, "missing", column->n_missing);
    if (column->type == TUTTI_COLUMN_DATE && moments.count > 0) {
        tutti_json_text(json, "mean", NULL);
        tutti_json_text(json, "min", tutti_format_date(moments.min).text);
        tutti_json_text(json, "max", tutti_format_date(moments.max).text);
    } else {
        tutti_json_number(json, "mean", moments.mean);
        tutti_json_number(json, "min", moments.min);
        tutti_json_number(json, "max", moments.max);
    }
    if (column->codes != NULL)
        tutti_json_count(json, "distinct", column->n_levels);
    if (role != NULL) {
        tutti_json_text(json, "role", tutti_role_id(role->role));
        tutti_json_text(json, "model", role->model);
        tutti_json_text(json, "class", role->class_name);
    }
    json_builder_end_object(json);
}

static const TuttiColumnRole *
role_of(GHashTable *roles, const TuttiColumn *column)
{
    return roles != NULL ? g_hash_table_lookup(roles, column->name) : NULL;
}

static void
print_json(const TuttiTable *table, GHashTable *roles, double seconds)
{
    g_autoptr(JsonBuilder) json = json_builder_new();

    tutti_json_begin_object(json, NULL);
    tutti_json_count(json, "rows", table->n_rows);
    tutti_json_notes(json, table->notes);
    tutti_json_begin_object(json, "seconds");
    tutti_json_number(json, "load", seconds);
    json_builder_end_object(json);
    tutti_json_begin_array(json, "columns");
    for (guint i = 0; i < table->n_columns; i++)
        add_column(json, &table->columns[i], role_of(roles, &table->columns[i]));
    json_builder_end_array(json);
    json_builder_end_object(json);
    tutti_json_print(json);
}

static TuttiFigure
format_value(const TuttiColumn *column, const TuttiMoments *moments, double value)
{
    if (moments->count == 0)
        return tutti_format_number(value);
    return column->type == TUTTI_COLUMN_DATE
               ? tutti_format_date(value)
               : tutti_format_within(value, moments->min, moments->max);
}

static void
print_text(const TuttiTable *table, GHashTable *roles)
{
    g_autoptr(TuttiGrid) grid = tutti_grid_new("llrrrrrl");

    tutti_terminal_say(g_strdup_printf(_("%1$s (rows: %2$s, columns: %3$s)"), table->name,
                                       tutti_format_count(table->n_rows).text,
                                       tutti_format_count(table->n_columns).text));
    g_print("\n");
    tutti_grid_add_row(grid, _("Column"), _("Type"), _("Missing"), _("Distinct"), _("Mean"),
                       _("Minimum"), _("Maximum"), roles != NULL ? _("Role") : "", NULL);
    for (guint i = 0; i < table->n_columns; i++) {
        const TuttiColumn *column = &table->columns[i];
        TuttiMoments moments = moments_of(column);
        g_autofree char *role =
            roles != NULL ? tutti_role_dup_text(role_of(roles, column)) : g_strdup("");
        TuttiFigure distinct =
            column->codes != NULL ? tutti_format_count(column->n_levels) : (TuttiFigure){"–"};

        tutti_grid_add_row(grid, column->name, tutti_column_type_id(column->type),
                           tutti_format_count(column->n_missing).text, distinct.text,
                           format_value(column, &moments, moments.mean).text,
                           format_value(column, &moments, moments.min).text,
                           format_value(column, &moments, moments.max).text, role, NULL);
    }
    tutti_grid_print(grid);
}

static gboolean
inspect(const Options *options, TuttiReading *reading, GError **error)
{
    g_autoptr(GTimer) timer = g_timer_new();
    g_autoptr(TuttiTable) table = NULL;
    g_autoptr(TuttiOutputs) outputs = NULL;
    g_autoptr(GHashTable) roles = NULL;
    TuttiRun run = tutti_terminal_run();

    if (reading->loose->len != 1)
        return tutti_fail(error, TUTTI_ERROR_USAGE, _("Give one file to inspect."));
    if (!tutti_option_threads(options->threads, &run.n_threads, error))
        return FALSE;
    table = tutti_reading_read(reading, reading->loose->pdata[0], &run, error);
    g_timer_stop(timer);
    if (table == NULL)
        return FALSE;
    g_autoptr(GHashTable) chosen = tutti_reading_dup_roles(reading, table);

    outputs = tutti_outputs_new(table, chosen);
    if (!tutti_reading_check_used(reading, error))
        return FALSE;
    if (options->with_roles || g_hash_table_size(outputs->roles) > 0)
        roles = tutti_outputs_guess_roles(outputs);
    tutti_terminal_tell_notes(table->notes);
    if (options->json)
        print_json(table, roles, g_timer_elapsed(timer, NULL));
    else
        print_text(table, roles);
    return TRUE;
}

gboolean
tutti_cli_inspect(int argc, char **argv, GError **error)
{
    Options options = {0};
    const GOptionEntry entries[] = {
        TUTTI_SWITCH("json", &options.json, N_("Write JSON instead of a table")),
        TUTTI_SWITCH("roles", &options.with_roles,
                     N_("Show each column’s role as a file of model outputs")),
        TUTTI_OPTION("threads", &options.threads, "N",
                     N_("How many threads to use; all cores if omitted")),
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(TuttiReading) reading = tutti_reading_new();
    g_autoptr(GOptionContext) context = tutti_options_new(
        "FILE", N_("Show how a file is read: its rows, columns and types"), reading);
    gboolean done;

    g_option_context_add_main_entries(context, entries, GETTEXT_PACKAGE);
    tutti_reading_add_options(context, FALSE);
    done =
        g_option_context_parse(context, &argc, &argv, error) && inspect(&options, reading, error);
    tutti_options_free_values(entries);
    return done;
}
