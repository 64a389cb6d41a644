#include "config.h"

#include "cli/commands.h"
#include "cli/help.h"
#include "cli/model-files.h"
#include "cli/result-readings.h"
#include "cli/terminal.h"
#include "engine/base/draft.h"
#include "engine/base/error.h"
#include "engine/base/i18n.h"
#include "engine/import/roles/question.h"

#include <errno.h>
#include <glib/gi18n-lib.h>

enum {
    EXIT_BAD_INPUT = 1,
    EXIT_BAD_USAGE = 2,
};

static const struct {
    const char *name, *summary;
    gboolean (*run)(int argc, char **argv, GError **error);
} commands[] = {
    {"inspect", N_("Show how a file is read: its rows, columns and types"), tutti_cli_inspect},
    {"compare", N_("Score models against the baseline, and combine them"), tutti_cli_compare},
    {"apply", N_("Predict new rows with a model of a saved project"), tutti_cli_apply},
    {"explain", N_("Explain the predictions of a model of a saved project"), tutti_cli_explain},
};

static void
print_overview(void)
{
    g_autoptr(TuttiGrid) grid = tutti_grid_new("ll");
    g_autoptr(GString) text = g_string_new(NULL);
    g_autofree char *lists = tutti_help_dup_lists();

    g_string_append_printf(text, "%s\n\n%s\n", _("Usage: tutti-cli COMMAND [OPTION…]"),
                           _("Commands:"));
    for (guint i = 0; i < G_N_ELEMENTS(commands); i++)
        tutti_grid_add_row(grid, commands[i].name, _(commands[i].summary), NULL);
    tutti_grid_append_to(grid, "  ", text);
    g_print("%s\n%s\n\n%s", text->str, _("“tutti-cli COMMAND --help” lists a command’s options."),
            lists);
}

static gboolean
run_command(int argc, char **argv, GError **error)
{
    g_autofree char *name = NULL;

    if (argc < 2)
        return tutti_fail(error, TUTTI_ERROR_USAGE,
                          _("Give a command: inspect, compare, apply or explain."));
    for (guint i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (g_str_equal(argv[1], commands[i].name)) {
            name = g_strconcat("tutti-cli ", argv[1], NULL);
            g_set_prgname(name);
            return commands[i].run(argc - 1, argv + 1, error);
        }
    }
    if (g_strv_contains((const char *[]){"--help", "-h", "help", NULL}, argv[1]))
        print_overview();
    else if (g_str_equal(argv[1], "--version"))
        g_print("tutti-cli %s\n", TUTTI_VERSION);
    else
        return tutti_fail(
            error, TUTTI_ERROR_USAGE,
            _("There is no command “%s”. The commands are inspect, compare, apply and explain."),
            argv[1]);
    return TRUE;
}

static const char *
way_out(const GError *error)
{
    if (g_error_matches(error, TUTTI_ERROR, TUTTI_ERROR_ENCODING))
        return _("Name the file’s encoding with --encoding, such as CP949, CP1252 or UTF-16.");
    if (g_error_matches(error, TUTTI_ERROR, TUTTI_ERROR_SHEET))
        return _("Name it with --sheet NAME, or by its place with --sheet N. After --for FILE, "
                 "that holds for one file only.");
    if (g_error_matches(error, TUTTI_ERROR, TUTTI_ERROR_DIALECT))
        return _(
            "--separator, --decimal-mark, --header-line, --date-order and --type say how to read a "
            "file.");
    if (g_error_matches(error, TUTTI_ERROR, TUTTI_ERROR_MAPPING))
        return _("--role COLUMN=ROLE says what a column is, “tutti-cli inspect FILE --roles” "
                 "shows the guesses, and --convert sigmoid|softmax converts raw scores.");
    return NULL;
}

int
main(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;
    gboolean bad_usage;

    tutti_i18n_init();
    tutti_terminal_init();
    tutti_drafts_remove_on_signals();
    if (run_command(argc, argv, &error) && fflush(stdout) == 0 && !ferror(stdout))
        return EXIT_SUCCESS;
    if (error == NULL)
        tutti_fail(&error, TUTTI_ERROR_INPUT, _("Could not write the results: %s"),
                   g_strerror(errno));
    bad_usage =
        error->domain == G_OPTION_ERROR || g_error_matches(error, TUTTI_ERROR, TUTTI_ERROR_USAGE);
    tutti_terminal_tell("tutti-cli: ", error->message);
    if (tutti_error_get_choices(error) != NULL)
        tutti_readings_tell_choices(tutti_error_get_choices(error));
    tutti_model_options_tell_answer(error);
    if (bad_usage || way_out(error) != NULL)
        tutti_terminal_tell("", bad_usage ? _("See “tutti-cli --help”.") : way_out(error));
    return bad_usage ? EXIT_BAD_USAGE : EXIT_BAD_INPUT;
}
