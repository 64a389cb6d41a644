#include "cli/reading.h"

#include "cli/options.h"
#include "engine/analysis/edits.h"
#include "engine/base/file.h"
#include "engine/import/roles/guess.h"
#include "engine/project/project.h"
#include "engine/table/folder.h"
#include "engine/table/read.h"
#include "present/export/paths.h"

#define ROLES "id|truth|fold|repeat|split|prediction|probability|confidence|ignore"
#define CONVERSIONS "none|sigmoid|softmax"
#define TYPES "number|category|date|text"

/* One option, as it was typed. */
typedef struct {
    char *option, *value;
    char *scope; /* NULL for every file. */
    gboolean used;
} Rule;

static void
free_rule(gpointer data)
{
    Rule *rule = data;

    g_free(rule->option);
    g_free(rule->value);
    g_free(rule->scope);
    g_free(rule);
}

TuttiReading *
tutti_reading_new(void)
{
    TuttiReading *self = g_new0(TuttiReading, 1);

    self->outputs = g_ptr_array_new_with_free_func(g_free);
    self->loose = g_ptr_array_new_with_free_func(g_free);
    self->rules = g_ptr_array_new_with_free_func(free_rule);
    return self;
}

void
tutti_reading_free(TuttiReading *self)
{
    g_ptr_array_unref(self->outputs);
    g_ptr_array_unref(self->loose);
    g_clear_pointer(&self->models, g_ptr_array_unref);
    g_ptr_array_unref(self->rules);
    g_free(self->scope);
    g_free(self);
}

static gboolean
set_separator(TuttiReadOptions *options, const char *value, GError **error)
{
    static const char *const names[] = {"comma", "semicolon", "tab", "\\t", "pipe"};

    options->separator = strlen(value) == 1 && strchr("\"\r\n", *value) == NULL ? *value : '\0';
    for (guint i = 0; i < G_N_ELEMENTS(names); i++)
        if (g_ascii_strcasecmp(value, names[i]) == 0)
            options->separator = ",;\t\t|"[i];
    return options->separator != '\0' ||
           tutti_option_fail("--separator", value, "comma|semicolon|tab|pipe|CHAR", error);
}

static gboolean
set_type(TuttiReadOptions *options, const char *value, GError **error)
{
    const char *equals = strrchr(value, '=');
    g_autofree char *column = equals != NULL ? g_strndup(value, equals - value) : NULL;
    TuttiColumnType type;

    if (equals == NULL || equals == value || !tutti_column_type_from_id(equals + 1, &type))
        return tutti_option_fail("--type", value, "COLUMN=" TYPES, error);
    tutti_read_options_set_type(options, column, type);
    return TRUE;
}

static gboolean
set_codes(TuttiReadOptions *options, const char *value, GError **error)
{
    const char *equals = strrchr(value, '=');
    g_autofree char *column = equals != NULL ? g_strndup(value, equals - value) : NULL;

    if (equals == NULL || equals == value)
        return tutti_option_fail("--missing", value, "COLUMN=CODE,CODE...|none", error);
    tutti_read_options_set_codes(options, column, equals + 1);
    return TRUE;
}

static gboolean
set_read_option(TuttiReadOptions *options, const char *option, const char *value, GError **error)
{
    guint64 line = 0;
    int choice = 0;

    if (g_str_equal(option, "--separator"))
        return set_separator(options, value, error);
    if (g_str_equal(option, "--type"))
        return set_type(options, value, error);
    if (g_str_equal(option, "--missing"))
        return set_codes(options, value, error);
    if (g_str_equal(option, "--keep-lines")) {
        g_autofree char *earlier = options->kept_lines;

        options->kept_lines = g_strjoin(",", value, earlier, NULL);
    } else if (g_str_equal(option, "--encoding")) {
        g_free(options->encoding);
        options->encoding = g_strdup(value);
    } else if (g_str_equal(option, "--sheet")) {
        g_free(options->sheet);
        options->sheet = g_strdup(value);
    } else if (g_str_equal(option, "--decimal-mark")) {
        if (!tutti_option_choice(option, value, "point|comma|.|,", &choice, error))
            return FALSE;
        options->decimal_mark = ".,"[choice % 2];
    } else if (g_str_equal(option, "--convert")) {
        return tutti_option_choice(option, value, CONVERSIONS, &choice, error);
    } else if (g_str_equal(option, "--date-order")) {
        if (!tutti_option_choice(option, value, "day-first|month-first|year-first", &choice, error))
            return FALSE;
        options->date_order = TUTTI_DATES_DAY_FIRST + choice;
    } else if (g_str_equal(option, "--header-line")) {
        if (!g_str_equal(value, "none") &&
            !tutti_option_count(option, value, 0, G_MAXINT, &line, error))
            return FALSE;
        options->header_line = line > 0 ? (int)line : TUTTI_HEADER_NONE;
    }
    return TRUE;
}

/* The whole, the column, the model, the role and the class; NULL where it is not of that form. */
static GMatchInfo *
match_role(const char *value)
{
    g_autoptr(GRegex) form = g_regex_new("^(.+)=(?:(.+)/)?(" ROLES ")(?:(?<=probability):(.+))?$",
                                         G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;

    return g_regex_match(form, value, 0, &match) ? g_steal_pointer(&match) : NULL;
}

static gboolean
on_rule(const char *option, const char *value, gpointer user_data, GError **error)
{
    TuttiReading *self = user_data;
    g_auto(TuttiReadOptions) trial = {0};
    g_autoptr(GMatchInfo) match = NULL;

    if (!tutti_option_check_text(value, error) || !set_read_option(&trial, option, value, error))
        return FALSE;
    match = match_role(value);
    if (g_str_equal(option, "--role") && match == NULL)
        return tutti_option_fail(option, value, "COLUMN=[MODEL/]" ROLES "[:CLASS]", error);
    g_ptr_array_add(
        self->rules,
        g_memdup2(&(Rule){g_strdup(option), g_strdup(value), g_strdup(self->scope)}, sizeof(Rule)));
    return TRUE;
}

static gboolean
on_scope(const char *option, const char *value, gpointer user_data, GError **error)
{
    TuttiReading *self = user_data;

    g_free(self->scope);
    self->scope = g_strdup(value);
    return TRUE;
}

/* A wildcard after --outputs gives bare arguments, which are outputs too. */
static gboolean
on_file(const char *option, const char *value, gpointer user_data, GError **error)
{
    TuttiReading *self = user_data;
    gboolean is_outputs = self->outputs->len > 0 || g_str_equal(option, "--outputs");

    if (self->models != NULL)
        tutti_folder_sort(value, is_outputs ? self->outputs : self->loose, self->models);
    else
        tutti_folder_expand(value, is_outputs ? self->outputs : self->loose);
    return TRUE;
}

#define CALLBACK(name, function, argument, help)                                                   \
    {                                                                                              \
        name, 0, G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK, function, help, argument           \
    }

void
tutti_reading_add_options(GOptionContext *context, gboolean with_outputs)
{
    static const GOptionEntry entries[] = {
        CALLBACK("outputs", on_file, "FILE", N_("A file of model outputs; repeatable")),
        CALLBACK("encoding", on_rule, "NAME",
                 N_("The text encoding, such as CP949; UTF-8 if omitted")),
        CALLBACK("sheet", on_rule, "NAME|N",
                 N_("The sheet of a workbook, or the table of a zip archive")),
        CALLBACK("separator", on_rule, "CHAR",
                 N_("What separates cells: comma, semicolon, tab, pipe or a character")),
        CALLBACK("decimal-mark", on_rule, "point|comma", N_("The decimal mark")),
        CALLBACK("header-line", on_rule, "N|none", N_("The line that holds the column names")),
        CALLBACK("keep-lines", on_rule, "LINES",
                 N_("Lines that are rows although they look like titles, units or totals, such as "
                    "2,40-42")),
        CALLBACK("date-order", on_rule, "ORDER",
                 N_("How to read 01/02/03: day-first, month-first or year-first")),
        CALLBACK("type", on_rule, "COLUMN=TYPE",
                 N_("Read a column as number, category, date or text")),
        CALLBACK(
            "missing", on_rule, "COLUMN=CODES",
            N_("All the numbers that mean “missing” in a column, such as age=-999,99, or none")),
        CALLBACK("role", on_rule, "COLUMN=[MODEL/]ROLE",
                 N_("In outputs: id, truth, fold, repeat, split, prediction, probability[:CLASS], "
                    "confidence or ignore")),
        CALLBACK("convert", on_rule, "sigmoid|softmax",
                 N_("Turn the raw scores in outputs into probabilities")),
        CALLBACK("for", on_scope, "FILE",
                 N_("The reading options that follow hold only for this file, or for that of "
                    "--data, --test or --outputs")),
        CALLBACK(G_OPTION_REMAINING, on_file, NULL, NULL),
        G_OPTION_ENTRY_NULL,
    };

    g_option_context_add_main_entries(context, with_outputs ? entries : entries + 1,
                                      GETTEXT_PACKAGE);
}

/* One workbook may be given several times, so a path is known by its address. */
static const char *
option_of(const TuttiReading *self, const char *path)
{
    if (g_ptr_array_find(self->outputs, path, NULL))
        return "--outputs";
    return path == self->test ? "--test" : "--data";
}

/* `option` is the one that gave the file. */
static gboolean
holds_for(const Rule *rule, const char *path, const char *option)
{
    g_autofree char *name = g_path_get_basename(path);

    return rule->scope == NULL || g_str_equal(rule->scope, option) ||
           g_str_equal(rule->scope, name) || tutti_paths_are_same(rule->scope, path);
}

static gboolean
is_spent_on(const Rule *rule, const TuttiTable *table)
{
    g_autofree char *column = NULL;

    if (!g_str_equal(rule->option, "--type") && !g_str_equal(rule->option, "--missing"))
        return !g_str_equal(rule->option, "--role");
    column = g_strndup(rule->value, strrchr(rule->value, '=') - rule->value);
    return tutti_table_find(table, column) >= 0;
}

TuttiTable *
tutti_reading_read(TuttiReading *self, const char *path, const TuttiRun *run, GError **error)
{
    g_auto(TuttiReadOptions) options = {.is_second = path == self->second};
    TuttiTable *table;

    if (tutti_path_is_project(path)) {
        tutti_fail(error, TUTTI_ERROR_USAGE, _("“%s” is a project. Open it with --project."), path);
        return NULL;
    }
    for (guint i = 0; i < self->rules->len; i++) {
        const Rule *rule = self->rules->pdata[i];

        if (holds_for(rule, path, option_of(self, path)))
            set_read_option(&options, rule->option, rule->value, NULL);
    }
    table = tutti_table_read(path, &options, run, error);
    for (guint i = 0; table != NULL && i < self->rules->len; i++) {
        Rule *rule = self->rules->pdata[i];

        rule->used |= holds_for(rule, path, option_of(self, path)) && is_spent_on(rule, table);
    }
    return table;
}

static gboolean
set_role(GHashTable *roles, const TuttiTable *table, const char *value)
{
    g_autoptr(GMatchInfo) match = match_role(value);
    g_autofree char *name = g_match_info_fetch(match, 1), *model = g_match_info_fetch(match, 2);
    g_autofree char *id = g_match_info_fetch(match, 3), *class_name = g_match_info_fetch(match, 4);
    int column = tutti_table_find_name_or_number(table, name);
    TuttiRole role;

    if (column < 0 || !tutti_role_from_id(id, &role))
        return FALSE;
    tutti_roles_set(roles, table->columns[column].name, role, model, class_name);
    return TRUE;
}

GHashTable *
tutti_reading_dup_roles(TuttiReading *self, const TuttiTable *table)
{
    GHashTable *roles = tutti_roles_new();
    int conversion = TUTTI_CONVERT_NONE;

    for (guint i = 0; i < self->rules->len; i++) {
        Rule *rule = self->rules->pdata[i];

        if (g_str_equal(rule->option, "--role") && holds_for(rule, table->path, "--outputs"))
            rule->used |= set_role(roles, table, rule->value);
        if (g_str_equal(rule->option, "--convert") && holds_for(rule, table->path, "--outputs") &&
            tutti_option_choice(rule->option, rule->value, CONVERSIONS, &conversion, NULL))
            tutti_roles_edit_reading(roles)->conversion = conversion;
    }
    return roles;
}

gboolean
tutti_reading_read_all(TuttiReading *self, const GPtrArray *paths, GPtrArray *into,
                       const TuttiRun *run, GError **error)
{
    for (guint i = 0; i < paths->len; i++) {
        g_autoptr(TuttiTable) table = tutti_reading_read(self, paths->pdata[i], run, error);
        g_autoptr(GHashTable) roles = NULL;

        if (table == NULL)
            return FALSE;
        roles = tutti_reading_dup_roles(self, table);
        tutti_outputs_list_add(into, table, roles);
    }
    return TRUE;
}

gboolean
tutti_reading_check_used(const TuttiReading *self, GError **error)
{
    for (guint i = 0; i < self->rules->len; i++) {
        const Rule *rule = self->rules->pdata[i];

        if (!rule->used && (rule->scope != NULL || strchr(rule->value, '=') != NULL))
            return tutti_fail(
                error, TUTTI_ERROR_USAGE,
                _("“%1$s %2$s” is about a file or a column that is not among the inputs."),
                rule->option, rule->value);
    }
    return TRUE;
}
