#include "layout.h"

#include "engine/base/random.h"

#include <math.h>

#define MOST_ROWS 160
#define PICK(self, list) ((list)[tutti_random_below(&(self)->random, G_N_ELEMENTS(list))])

typedef struct {
    TuttiRandom random;
    guint n_rows, n_classes;
    const char *const *classes; /* In sorted order. */
    double signal[MOST_ROWS], truth[MOST_ROWS];
    double centre, scale;
    gboolean names_models, names_extras, numbers_classes;
    GPtrArray *columns; /* GPtrArray of strings: the name, then the cells. */
    guint n_unknown;
} Writer;

static gboolean
chance(Writer *self, double probability)
{
    return tutti_random_uniform(&self->random) < probability;
}

/* Takes `name`. */
static GPtrArray *
add_column(Writer *self, char *name)
{
    GPtrArray *column = g_ptr_array_new_with_free_func(g_free);

    g_ptr_array_add(column, name);
    g_ptr_array_add(self->columns, column);
    return column;
}

static char *
dup_unknown_name(Writer *self)
{
    static const char *const names[] = {
        "quartz", "heron",  "mango",  "violet", "tundra", "cobalt",  "walnut", "sierra", "pepper",
        "marble", "falcon", "ginger", "harbor", "indigo", "juniper", "kelp",   "lotus",  "meadow"};

    return g_strdup(names[self->n_unknown++ % G_N_ELEMENTS(names)]);
}

static char *
dup_extra_name(Writer *self, const char *stem, const char *suffix)
{
    return self->names_extras ? g_strconcat(stem, "_", suffix, NULL) : dup_unknown_name(self);
}

/* Returns the number as it is written. */
static double
add_number(GPtrArray *column, double value, int decimals)
{
    char *text = g_strdup_printf("%.*f", decimals, value);

    g_ptr_array_add(column, text);
    return g_ascii_strtod(text, NULL);
}

static void
add_features(Writer *self)
{
    static const char *const regions[] = {"north", "south", "east", "west"};
    GPtrArray *age = chance(self, 0.7) ? add_column(self, g_strdup("age")) : NULL;
    GPtrArray *size = chance(self, 0.5) ? add_column(self, g_strdup("size")) : NULL;
    GPtrArray *region = add_column(self, g_strdup("region"));
    GPtrArray *member = chance(self, 0.5) ? add_column(self, g_strdup("member")) : NULL;

    for (guint row = 0; row < self->n_rows; row++) {
        double noise = tutti_random_normal(&self->random);

        if (age != NULL)
            add_number(age, 45 + 6 * self->signal[row] + 9 * tutti_random_normal(&self->random), 0);
        if (size != NULL)
            add_number(size, 0.6 * self->signal[row] + 0.8 * tutti_random_normal(&self->random), 2);
        if (member != NULL)
            add_number(member, 0.4 * self->signal[row] + noise > 0, 0);
        g_ptr_array_add(region, g_strdup(PICK(self, regions)));
    }
}

static LayoutScore
add_regressor(Writer *self, const char *stem, char *name, double noise)
{
    GPtrArray *values = add_column(self, name);
    GPtrArray *errors =
        chance(self, 0.3) ? add_column(self, dup_extra_name(self, stem, "error")) : NULL;
    GPtrArray *low =
        chance(self, 0.3) ? add_column(self, dup_extra_name(self, stem, "lower")) : NULL;
    GPtrArray *high = low != NULL ? add_column(self, dup_extra_name(self, stem, "upper")) : NULL;
    guint form = tutti_random_below(&self->random, 3);
    LayoutScore score = {0, NAN};

    for (guint row = 0; row < self->n_rows; row++) {
        double guess =
            (self->signal[row] + noise * tutti_random_normal(&self->random)) / hypot(1, noise);
        double value = add_number(values, self->centre + self->scale * guess, 4);
        double error = value - self->truth[row];
        double width = self->scale * (1 + tutti_random_uniform(&self->random));

        if (errors != NULL)
            add_number(errors, ((double[]){error, -error, fabs(error)})[form], 4);
        if (low != NULL) {
            add_number(low, value - width, 4);
            add_number(high, value + width, 4);
        }
        score.error += error * error / self->n_rows;
    }
    return score;
}

/* In thousandths that add up to 1, with no tie at the top. */
static guint
draw_chances(Writer *self, guint row, double noise, double *chances)
{
    double sum = 0, rest = 1;
    guint top = 0;

    for (guint k = 0; k < self->n_classes; k++) {
        double side = self->n_classes == 2 ? k - 0.5 : k - 1.0;

        chances[k] =
            exp((2 * side * self->signal[row] + noise * tutti_random_normal(&self->random)) /
                hypot(1, noise / 2));
        sum += chances[k];
        top = chances[k] > chances[top] ? k : top;
    }
    for (guint k = 0; k < self->n_classes; k++) {
        chances[k] = MAX(floor(1000 * chances[k] / sum) - 1, 0) / 1000;
        rest -= k != top ? chances[k] : 0;
    }
    chances[top] = rest;
    return top;
}

enum {
    LABEL,
    CLASS_COLUMNS,
    LABEL_AND_CLASS_COLUMNS,
    ONE_PROBABILITY, /* From here on, for two classes. */
    LABEL_AND_PROBABILITY,
    LABEL_AND_CONFIDENCE,
    N_FORMS,
};

/* `lead` starts each of the model's conventional names. */
static LayoutScore
add_classifier(Writer *self, const char *stem, const char *lead, char *name, double noise)
{
    static const char *const answers[] = {"label", "class", "response"};
    guint form = tutti_random_below(&self->random, self->n_classes > 2  ? ONE_PROBABILITY
                                                   : self->names_models ? N_FORMS
                                                                        : LABEL_AND_PROBABILITY);
    gboolean by_class = form == CLASS_COLUMNS || form == LABEL_AND_CLASS_COLUMNS;
    GPtrArray *labels = NULL, *single = NULL, *columns[3] = {NULL}, *flags = NULL, *tops = NULL;
    gboolean numbered = by_class && self->numbers_classes;
    LayoutScore score = {0, form == LABEL ? NAN : 0};

    if (form == LABEL_AND_CLASS_COLUMNS && *lead == '\0' && chance(self, 0.5)) {
        g_free(name);
        name = g_strdup(PICK(self, answers));
    }
    if (form != CLASS_COLUMNS && form != ONE_PROBABILITY)
        labels = add_column(self, g_strdup(name));
    if (form >= ONE_PROBABILITY)
        single = add_column(
            self,
            !self->names_models
                ? g_strdup(name)
                : g_strconcat(lead, form == LABEL_AND_CONFIDENCE ? "confidence" : "proba", NULL));
    for (guint k = 0; by_class && k < self->n_classes; k++) {
        g_autofree char *class_name =
            numbered ? g_strdup_printf("%u", k) : g_strdup(self->classes[k]);

        columns[k] =
            add_column(self, self->names_models ? g_strconcat(lead, "prob_", class_name, NULL)
                                                : g_strconcat(name, "_", class_name, NULL));
    }
    flags = chance(self, 0.25) ? add_column(self, dup_extra_name(self, stem, "correct")) : NULL;
    tops = by_class && chance(self, 0.25)
               ? add_column(self, dup_extra_name(self, stem, "confidence"))
               : NULL;
    for (guint row = 0; row < self->n_rows; row++) {
        double chances[3];
        guint top = draw_chances(self, row, noise, chances), truth = (guint)self->truth[row];

        if (labels != NULL)
            g_ptr_array_add(labels,
                            numbered ? g_strdup_printf("%u", top) : g_strdup(self->classes[top]));
        if (single != NULL)
            add_number(single, chances[form == LABEL_AND_CONFIDENCE ? top : 1], 3);
        for (guint k = 0; by_class && k < self->n_classes; k++)
            add_number(columns[k], chances[k], 3);
        if (flags != NULL)
            add_number(flags, top == truth, 0);
        if (tops != NULL)
            add_number(tops, chances[top], 3);
        score.error += (double)(top != truth) / self->n_rows;
        score.brier += pow(1 - chances[truth], 2) / self->n_rows;
    }
    g_free(name);
    return score;
}

static void
add_truth(Writer *self, const char *name)
{
    GPtrArray *column = add_column(self, g_strdup(name));

    for (guint row = 0; row < self->n_rows; row++) {
        double value = self->signal[row] + 0.5 * tutti_random_normal(&self->random);

        if (self->n_classes == 0) {
            self->truth[row] = add_number(column, self->centre + self->scale * value, 2);
            continue;
        }
        self->truth[row] = self->n_classes == 2 ? value > 0.2 : (value > -0.5) + (value > 0.5);
        g_ptr_array_add(column, g_strdup(self->classes[(guint)self->truth[row]]));
    }
}

/* With an id first, and its rows from the last where `reversed`. Empties the columns. */
static char *
write_file(Writer *self, const char *name, gboolean shuffled, gboolean reversed)
{
    GString *text = g_string_new(name);
    guint32 order[64] = {0};

    for (guint i = 0; i < self->columns->len; i++)
        order[i] = i;
    if (shuffled)
        tutti_random_shuffle(&self->random, order, self->columns->len);
    for (guint line = 0; line <= self->n_rows; line++) {
        guint place = reversed && line > 0 ? self->n_rows + 1 - line : line;

        g_string_append_printf(text, line == 0 ? "=id" : "|r%u", place);
        for (guint i = 0; i < self->columns->len; i++)
            g_string_append_printf(
                text, ",%s", (char *)((GPtrArray *)self->columns->pdata[order[i]])->pdata[place]);
    }
    g_ptr_array_set_size(self->columns, 0);
    return g_string_free(text, FALSE);
}

static void
add_models(Writer *self, Layout *layout)
{
    static const char *const stems[] = {"rf", "xgb", "mine"};
    static const char *const plain[] = {"prediction", "y_pred", "pred", "predicted"};
    static const double noises[] = {0.2, 0.6, 1.5, 6};

    g_assert_cmpuint(layout->n_models, <=, G_N_ELEMENTS(stems));
    for (guint m = 0; m < MIN(layout->n_models, G_N_ELEMENTS(stems)); m++) {
        g_autofree char *lead = layout->n_models > 1 || !self->names_models
                                    ? g_strconcat(stems[m], "_", NULL)
                                    : g_strdup("");
        char *name = !self->names_models ? dup_unknown_name(self)
                     : *lead == '\0'     ? g_strdup(PICK(self, plain))
                                         : g_strconcat(lead, "pred", NULL);
        g_autofree char *stem = g_strdup(self->names_models ? stems[m] : name);
        double noise = PICK(self, noises);

        layout->scores[m] = self->n_classes == 0 ? add_regressor(self, stem, name, noise)
                                                 : add_classifier(self, stem, lead, name, noise);
    }
}

Layout
layout_generate(guint64 seed)
{
    static const char *const two[][2] = {{"0", "1"},      {"no", "yes"}, {"False", "True"},
                                         {"cat", "dog"},  {"-1", "1"},   {"1", "2"},
                                         {"네", "아니요"}};
    static const char *const three[][3] = {{"0", "1", "2"}, {"1", "2", "3"}, {"ash", "elm", "oak"}};
    static const char *const truths[] = {"y_true", "actual", "truth", "target", "y", "obs"};
    static const double scales[][2] = {{0, 1}, {200, 40}, {5, 2}};
    g_autoptr(GPtrArray) columns =
        g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    Writer self = {{seed}, .columns = columns};
    const double *scale = PICK(&self, scales);
    gboolean names_truth = chance(&self, 0.7), has_data = chance(&self, 0.3);
    Layout layout = {.n_models = 1 + tutti_random_below(&self.random, LAYOUT_MOST_MODELS)};

    self.n_rows = 40 + tutti_random_below(&self.random, MOST_ROWS - 40);
    self.n_classes = PICK(&self, ((guint[]){0, 0, 2, 2, 3}));
    self.classes = self.n_classes == 2 ? PICK(&self, two) : PICK(&self, three);
    self.centre = scale[0];
    self.scale = scale[1];
    self.names_models = chance(&self, 0.7);
    self.names_extras = chance(&self, 0.5);
    self.numbers_classes = chance(&self, 0.25);
    layout.conventional = names_truth && self.names_models;
    for (guint row = 0; row < self.n_rows; row++)
        self.signal[row] = tutti_random_normal(&self.random);
    if (has_data || chance(&self, 0.5))
        add_features(&self);
    add_truth(&self, names_truth ? PICK(&self, truths) : "verdict");
    if (has_data)
        layout.data = write_file(&self, "d.csv", FALSE, FALSE);
    add_models(&self, &layout);
    layout.outputs = write_file(&self, "m.csv", chance(&self, 0.5), has_data);
    return layout;
}

void
layout_clear(Layout *self)
{
    g_free(self->data);
    g_free(self->outputs);
}
