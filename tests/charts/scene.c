#include "charts/scene.h"

#include "engine/analysis/edits.h"
#include "support/support.h"

#define LONG_NAME "아주 긴 이름을 가진 그래디언트 부스팅 모델 with a very long English tail as well"

const Scene scenes[] = {
    {"numbers", 300, 0, 4, 4},
    {"dense", 6000, 0, 2, 4},
    {"one-row", 1, 0, 2, 4},
    {"constant", 20, 0, 2, 4, .constant = TRUE},
    {"far-below-zero", 50, 0, 2, 1e7},
    {"no-members", 50, 0, 0},
    {"200-members", 40, 0, 200, 4},
    {"odd-names", 60, 0, 3, 4, .odd_names = TRUE},
    {"two-classes", 400, 2, 3, 1},
    {"odd-classes", 90, 3, 3, 1, .odd_names = TRUE},
    {"26-classes", 520, 26, 3, 1},
    {"1000-classes", 2000, 1000, 2, 1},
    {"no-truth", 60, 3, 3, 1, .no_truth = TRUE},
    {NULL},
};

static double
draw_noise(GRand *random)
{
    return sqrt(-2 * log(1 - g_rand_double(random))) * cos(2 * G_PI * g_rand_double(random));
}

static void
append_class(GString *out, const Scene *self, guint index)
{
    if (self->odd_names && index < 2)
        g_string_append(out, index == 0 ? "<b>&%s" : LONG_NAME);
    else
        g_string_append_printf(out, "k%u", index);
}

static void
append_probabilities(GString *out, const Scene *self, guint truth, double noise, GRand *random)
{
    g_autofree double *odds = g_new(double, self->n_classes);
    double total = 0;

    for (guint k = 0; k < self->n_classes; k++) {
        odds[k] = exp(noise * draw_noise(random) + (k == truth) * (0.8 + log(self->n_classes)));
        total += odds[k];
    }
    for (guint k = 0; k < self->n_classes; k++)
        g_string_append_printf(out, ",%.9f", odds[k] / total);
}

static void
append_row(GString *out, const Scene *self, guint row, double value, double noise, GRand *random)
{
    g_string_append_printf(out, "\nr%u", row + 1);
    if (self->n_classes == 0) {
        g_string_append_printf(out, ",%.4f,%.4f", value,
                               0.9 * value + 5 + noise * draw_noise(random));
        return;
    }
    if (!self->no_truth) {
        g_string_append_c(out, ',');
        append_class(out, self, row % self->n_classes);
    }
    /* Labels alone keep a thousand classes quick. */
    if (self->n_classes > 100) {
        g_string_append_c(out, ',');
        append_class(out, self,
                     g_rand_boolean(random) ? row % self->n_classes
                                            : g_rand_int(random) % self->n_classes);
    } else {
        append_probabilities(out, self, row % self->n_classes, noise, random);
    }
}

static char *
write_member(const Scene *self, guint member)
{
    g_autoptr(GRand) truths = g_rand_new_with_seed(1), errors = g_rand_new_with_seed(member + 2);
    GString *out = g_string_new(self->no_truth ? "id" : "id,target");

    if (self->n_classes == 0 || self->n_classes > 100)
        g_string_append(out, ",prediction");
    for (guint k = 0; self->n_classes <= 100 && k < self->n_classes; k++) {
        g_string_append(out, ",.pred_");
        append_class(out, self, k);
    }
    for (guint row = 0; row < self->n_rows; row++)
        append_row(out, self, row, self->constant ? 0.1 : 50 + 12 * draw_noise(truths),
                   self->noise * (1 + 0.3 * member), errors);
    return g_string_free(out, FALSE);
}

TuttiAnalysis *
scene_analyse(const Scene *self)
{
    g_autoptr(TuttiSettings) settings = tutti_settings_new();

    settings->task = self->n_classes > 0 ? TUTTI_TASK_CLASSIFICATION : TUTTI_TASK_REGRESSION;
    for (guint i = 0; i < MAX(self->n_members, 1); i++) {
        g_autofree char *text = write_member(self, i);
        g_autofree char *name = g_strdup_printf("%s %u.csv",
                                                !self->odd_names ? "model"
                                                : i == 0         ? "=<b>&%s"
                                                                 : LONG_NAME,
                                                i + 1);
        g_autoptr(TuttiTable) table = support_read_text(name, text);

        if (self->n_members > 0)
            g_ptr_array_add(settings->outputs, tutti_outputs_new(table, NULL));
        else
            settings->data = g_steal_pointer(&table);
    }
    return support_analyse(settings, NULL);
}

TuttiAnalysis *
scene_analyse_files(const char *const *files)
{
    g_autoptr(TuttiSettings) settings = tutti_settings_new();

    for (; *files != NULL; files += 2) {
        g_autoptr(TuttiTable) table = support_read_text(files[0], files[1]);

        support_add_file(settings, table);
    }
    return support_analyse(settings, NULL);
}

TuttiChart *
scene_build(TuttiAnalysis *analysis, const char *kind, const TuttiView *view)
{
    g_autoptr(GError) error = NULL;
    TuttiChart *chart =
        tutti_chart_new(tutti_chart_kind_find(kind, NULL), analysis, view, NULL, &error);

    g_assert_no_error(error);
    return chart;
}

cairo_surface_t *
scene_render(TuttiChart *chart, int width, int height, gboolean dark)
{
    g_autoptr(GError) error = NULL;
    cairo_surface_t *image =
        tutti_chart_render(chart, &(TuttiPicture){width, height, 96, dark}, &error);

    g_assert_no_error(error);
    return image;
}

guint32
scene_pixel(cairo_surface_t *image, int x, int y)
{
    const guint32 *pixels = (const guint32 *)cairo_image_surface_get_data(image);

    return pixels[(gsize)y * cairo_image_surface_get_width(image) + x] & 0xffffff;
}

guint
scene_count_ink(cairo_surface_t *image, int x, int y, int width, int height)
{
    guint32 paper = scene_pixel(image, 0, 0);
    guint count = 0;

    for (int row = y; row < y + height; row++)
        for (int column = x; column < x + width; column++)
            count += scene_pixel(image, column, row) != paper;
    return count;
}
