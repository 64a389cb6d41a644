#include "run.h"

#include <sys/wait.h>

Run *
run_cli(int status, const char *format, ...)
{
    g_autofree char *folder = support_scratch_path(""), *program = g_shell_quote(TUTTI_CLI);
    g_autofree char *arguments = NULL, *line = NULL;
    g_auto(GStrv) argv = NULL;
    Run *self = g_new0(Run, 1);
    va_list values;
    int outcome;

    va_start(values, format);
    arguments = g_strdup_vprintf(format, values);
    va_end(values);
    line = g_strconcat(program, " ", arguments, NULL);
    g_assert_true(g_shell_parse_argv(line, NULL, &argv, NULL));
    g_assert_true(
        g_spawn_sync(folder, argv, NULL, 0, NULL, NULL, &self->out, &self->err, &outcome, NULL));
    /* A sanitizer exits with 1 too. */
    if (!WIFEXITED(outcome) || WEXITSTATUS(outcome) != status ||
        strstr(self->err, "Sanitizer") != NULL)
        g_error("“%s” ended with %#x instead of %d: %s", arguments, outcome, status, self->err);
    if (self->out[0] == '{') {
        self->root = json_from_string(self->out, NULL);
        self->json = json_node_get_object(self->root);
    }
    return self;
}

void
run_free(Run *self)
{
    g_clear_pointer(&self->root, json_node_unref);
    g_free(self->out);
    g_free(self->err);
    g_free(self);
}

void
run_fails(int status, const char *arguments, const char *part)
{
    g_autoptr(Run) run = run_cli(status, "%s", arguments);

    support_assert_contains(run->err, part);
    g_assert_cmpstr(run->out, ==, "");
}

JsonObject *
run_model(const Run *self, const char *name)
{
    JsonArray *models = json_object_get_array_member(self->json, "models");

    for (guint i = 0; i < json_array_get_length(models); i++)
        if (g_str_equal(
                json_object_get_string_member(json_array_get_object_element(models, i), "name"),
                name))
            return json_array_get_object_element(models, i);
    g_error("There is no model “%s” in %s", name, self->out);
}

double
run_metric(const Run *self, const char *model, const char *metric)
{
    return json_object_get_double_member(
        json_object_get_object_member(run_model(self, model), "metrics"), metric);
}

void
scratch_write(const char *name, const char *contents)
{
    g_free(support_scratch_file(name, contents));
}

char *
scratch_read(const char *name)
{
    g_autofree char *path = support_scratch_path(name);
    char *contents = NULL;

    g_assert_true(g_file_get_contents(path, &contents, NULL, NULL));
    return contents;
}

void
scratch_assert(const char *name, const char *expected)
{
    g_autofree char *contents = scratch_read(name);

    g_assert_cmpstr(contents, ==, expected);
}

void
scratch_write_line_data(const char *name)
{
    g_autoptr(GString) text = g_string_new("id,x,shade,y\n");

    for (int i = 0; i < 40; i++) {
        int x = i * 17 % 23;

        g_string_append_printf(text, "r%d,%d,%s,%d\n", i, x, i % 4 < 2 ? "red" : "blue", 2 * x + 1);
    }
    scratch_write(name, text->str);
}
