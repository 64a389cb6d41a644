#include "charts/kinds/diagnosis/kinds.h"
#include "charts/model.h"
#include "engine/analysis/diagnosis.h"
#include "engine/analysis/regions.h"
#include "engine/base/random.h"
#include "engine/inspect/boosting-slice.h"
#include "engine/inspect/study-support.h"
#include "support/support.h"

/* `recipes` are joined by commas. Takes `csv`. */
static TuttiAnalysis *
analyse(char *csv, const char *recipes)
{
    g_autoptr(TuttiSettings) settings = tutti_settings_new();
    g_auto(GStrv) words = g_strsplit(recipes, ",", -1);

    settings->data = support_read_text("data.csv", csv);
    settings->target = g_strdup("y");
    settings->validation = TUTTI_VALIDATION_SHUFFLED;
    for (guint i = 0; words[i] != NULL; i++)
        g_ptr_array_add(settings->recipes, support_recipe(words[i]));
    g_free(csv);
    return support_analyse(settings, NULL);
}

static TuttiChart *
draw(TuttiAnalysis *analysis, const char *kind, TuttiView view)
{
    g_autoptr(GError) error = NULL;
    TuttiChart *chart =
        tutti_chart_new(tutti_chart_kind_find(kind, NULL), analysis, &view, NULL, &error);

    g_assert_no_error(error);
    cairo_surface_destroy(tutti_chart_render(chart, &(TuttiPicture){900, 600}, NULL));
    return chart;
}

static const TuttiLayer *
find_layer(const TuttiPlot *plot, gboolean backdrop)
{
    for (guint i = 0;; i++) {
        const TuttiLayer *layer = plot->layers->pdata[i];

        if (layer->n_data > 0 && layer->backdrop == backdrop)
            return layer;
    }
}

/* Looks under each dot, at the place where it was drawn. */
static double
share_in_own_region(const TuttiPlot *plot)
{
    const TuttiLayer *regions = find_layer(plot, TRUE), *dots = find_layer(plot, FALSE);
    double n_inside = 0;

    for (gsize i = 0; i < dots->n_data; i++) {
        TuttiDatum dot, cell;

        tutti_layer_read(dots, i, &dot);
        tutti_layer_read(regions, regions->class->find(regions, dot.area.x, dot.area.y), &cell);
        n_inside += g_str_equal(dot.label, cell.label);
    }
    return n_inside / dots->n_data;
}

/* The class is told by `near`, and by `far` where `kind` is q. `twin` nearly repeats `near`. */
static char *
mixed_csv(gsize n_rows)
{
    GString *csv = g_string_new("near,twin,far,kind,count,y\n");
    TuttiRandom random = {3};

    for (gsize i = 0; i < n_rows; i++) {
        int near = (int)tutti_random_below(&random, 1000),
            far = (int)tutti_random_below(&random, 1000);
        int kind = (int)tutti_random_below(&random, 3);
        int score = (kind == 1 ? far : near) + (int)(80 * tutti_random_normal(&random));

        g_string_append_printf(csv, "%d,%d,%d,%c,%d,k%d\n", near,
                               near + (int)tutti_random_below(&random, 50), far, 'p' + kind,
                               near / 250, CLAMP(score / 334, 0, 2));
    }
    return g_string_free(csv, FALSE);
}

static void
test_dots_lie_in_their_regions(void)
{
    static const char *const pairs[][2] = {{NULL}, {"far", "near"}, {"count", "kind"}};
    g_autoptr(TuttiAnalysis) analysis = analyse(mixed_csv(200), "linear,tree,adaboost trees=8");

    for (gsize p = 0; p < G_N_ELEMENTS(pairs); p++) {
        TuttiView view = {
            .row = -1, .feature_x = pairs[p][0], .feature_y = pairs[p][1], .round = 5};
        g_autoptr(TuttiChart) chart = draw(analysis, "regions", view);
        g_autoptr(TuttiChart) boosting = draw(analysis, "boosting-map", view);
        g_autofree char *stated = g_strconcat(
            " ", tutti_format_percent(share_in_own_region(boosting->plots->pdata[0])).text,
            " of the dots", NULL);

        support_assert_contains(boosting->subtitle, stated);
        support_assert_contains(chart->caption, "Refitted on");
        g_assert_cmpuint(chart->plots->len, ==, 6);
        for (guint i = 0; i < chart->plots->len; i++) {
            const TuttiPlot *plot = chart->plots->pdata[i];
            g_autofree char *start =
                g_strdup_printf("%.1f%% of dots", 100 * share_in_own_region(plot));

            g_assert_true(g_str_has_prefix(plot->caption, start));
            g_assert_cmpfloat(share_in_own_region(plot), >, 0.55);
        }
    }
}

/* Without its third column, a generated table has only the two that are shown. */
static char *
flat_csv(guint n_classes)
{
    g_autofree char *csv = support_wave_csv(200, n_classes, 5);
    g_autoptr(GRegex) third = g_regex_new(",[^,\\n]*(,[^,\\n]*\\n)", 0, 0, NULL);

    return g_regex_replace(third, csv, -1, 0, "\\1", 0, NULL);
}

/* Each map answers the held-out rows as its entry did in the comparison, votes included. */
static void
test_real_models(void)
{
    g_autoptr(TuttiAnalysis) analysis = analyse(flat_csv(3), "linear,tree,bayes");
    g_autoptr(TuttiRegions) regions = tutti_regions_new(
        analysis, (TuttiFeaturePair){1, 0}, analysis->comparison->recommended, NULL, NULL);
    const TuttiRegionMap *maps = (TuttiRegionMap *)regions->maps->data;
    TuttiRows held_out = regions->slice.held_out.rows;

    g_assert_cmpuint(regions->n_refitted, ==, 0);
    for (guint m = 0; m < regions->maps->len; m++) {
        const TuttiPredictions *scored = &maps[m].entry->member->predictions;
        const TuttiPredictions *drawn = &maps[m].fit.answers->predictions;

        for (gsize i = 0; i < held_out.n; i++)
            g_assert_cmpfloat_with_epsilon(
                tutti_predictions_probability(drawn, regions->slice.n_cells + i, 0),
                tutti_predictions_probability(scored, held_out.index[i], 0), 1e-9);
    }
    g_assert_cmpfloat(regions->contested_share, >, 0);
    for (gsize cell = 0; cell < regions->slice.n_cells; cell++)
        if (maps[3].fit.answers->predictions.labels[cell] !=
            maps[4].fit.answers->predictions.labels[cell])
            g_assert_true(regions->contested[cell]);
}

/* Boosting leans on either of two twin columns, so with the other averaged out the line was flat.
 */
static void
test_fit_follows_the_dots(void)
{
    GString *csv = g_string_new("x,twin,y\n");
    g_autoptr(TuttiAnalysis) analysis = NULL;
    g_autoptr(TuttiChart) chart = NULL;
    const TuttiPlot *plot;
    const TuttiLayer *line;

    for (int i = 0; i < 300; i++)
        g_string_append_printf(csv, "%d.5,%d.25,%d.5\n", i * 7 % 100, i * 7 % 100,
                               i * 7 % 100 + i % 3 * 10);
    analysis = analyse(g_string_free(csv, FALSE), "gradient-boost");
    chart = draw(analysis, "boosting-map", (TuttiView){.row = -1, .feature_x = "twin"});
    plot = chart->plots->pdata[0];
    line = plot->layers->pdata[plot->layers->len - 1];
    for (gsize i = 20; i + 20 < line->n_data; i++) {
        TuttiDatum point;

        tutti_layer_read(line, i, &point);
        g_assert_cmpfloat_with_epsilon(point.y, point.x + 10, 10);
    }
}

/* After a round, the rows that its stump gets wrong hold half of the weight. */
static void
test_weights_of_the_drawn_model(void)
{
    g_autoptr(TuttiPlan) plan = support_wave_plan(200, 2);
    g_autoptr(TuttiRecipe) recipe = support_recipe("adaboost trees=3");
    g_autoptr(TuttiStudy) study = support_study(plan, "adaboost trees=3", NULL);
    TuttiFeaturePair shown = {2, 1};
    g_autoptr(TuttiModel) model = tutti_boosting_dup_narrowed(study, recipe, shown, NULL, NULL);
    g_auto(TuttiSliceFit) fit = {0};
    g_auto(TuttiSlice) slice =
        tutti_boosting_slice(study, tutti_boosted_from_model(model), shown, 1, &fit, NULL);
    double error = tutti_boosted_from_model(model)->rounds[0].error;

    g_assert_cmpfloat_with_epsilon(slice.sizes[slice.n_dots - 1], 0.5 / error, 1e-9);
    g_assert_cmpfloat_with_epsilon(fit.on_dots, 1 - error, 0.02);
}

/* y is 10.5 in Seoul; elsewhere it is 50.5 up to the age of 23, and 90.5 above. */
static char *
stepped_csv(void)
{
    GString *csv = g_string_new("age,city,y\n");

    for (int i = 0; i < 240; i++)
        g_string_append_printf(csv, "%d,%s,%d.5\n", 20 + i % 8,
                               (const char *[]){"Seoul", "Busan", "Jeju"}[i % 3],
                               i % 3 == 0  ? 10
                               : i % 8 < 4 ? 50
                                           : 90);
    return g_string_free(csv, FALSE);
}

static TuttiDatum
read_box(const TuttiChart *chart, gsize index)
{
    TuttiDatum datum;

    tutti_layer_read(find_layer(chart->plots->pdata[0], FALSE), index, &datum);
    return datum;
}

static gsize
count_boxes(const TuttiChart *chart)
{
    return find_layer(chart->plots->pdata[0], FALSE)->n_data;
}

static void
test_tree_words_and_counts(void)
{
    static const char *const labels[] = {"city is Seoul?", "10.5", "age ≤ 23?", "50.5", "90.5"};
    g_autoptr(TuttiSettings) settings = tutti_settings_new();
    g_autofree char *csv = stepped_csv();
    g_autoptr(TuttiAnalysis) analysis = NULL;
    g_autoptr(TuttiChart) chart = NULL;

    settings->data = support_read_text("data.csv", csv);
    settings->test = support_read_text("test.csv", "age,city,y\n26,Jeju,80\n21,Seoul,3\n");
    settings->target = g_strdup("y");
    settings->task = TUTTI_TASK_REGRESSION;
    g_ptr_array_add(settings->recipes, support_recipe("tree"));
    analysis = support_analyse(settings, NULL);
    chart = draw(analysis, "tree", (TuttiView){.row = 0});
    g_assert_cmpuint(count_boxes(chart), ==, G_N_ELEMENTS(labels));
    for (gsize i = 0; i < G_N_ELEMENTS(labels); i++) {
        g_assert_cmpstr(read_box(chart, i).label, ==, labels[i]);
        g_assert_cmpfloat(read_box(chart, i).value, ==, ((double[]){240, 80, 160, 80, 80})[i]);
    }
    g_assert_cmpstr(chart->subtitle, ==,
                    "Row 1 is asked 2 questions, and joins 80 rows in a leaf that gives 90.5.");
}

/* Each row's way ends at the number that it was scored with, however deep that lies. */
static void
test_fold_of_the_row(void)
{
    g_autoptr(TuttiAnalysis) analysis = analyse(support_wave_csv(150, 0, 1), "tree");
    const TuttiEntry *entry = analysis->comparison->singles->pdata[0];

    for (gssize row = 0; row < 8; row++) {
        g_autoptr(TuttiChart) chart = draw(analysis, "tree", (TuttiView){.row = row});
        TuttiFigure scored = tutti_format_number(entry->member->predictions.values[row]);
        g_autofree char *table = tutti_chart_tabulate(chart);

        support_assert_contains(chart->subtitle, scored.text);
        support_assert_contains(table, scored.text);
    }
}

static void
test_folding(void)
{
    g_autoptr(TuttiAnalysis) analysis = analyse(support_wave_csv(300, 0, 1), "forest trees=3");
    TuttiView view = {.row = -1, .tree = 2, .tree_levels = 2};
    g_autoptr(TuttiChart) usual = draw(analysis, "tree", view), opened = NULL, closed = NULL,
                          other = NULL;

    g_assert_cmpuint(count_boxes(usual), ==, 7);
    g_assert_cmpfloat(read_box(usual, 0).value, ==, 240);
    view.tree_toggled = read_box(usual, 2).toggled;
    opened = draw(analysis, "tree", view);
    g_assert_cmpuint(count_boxes(opened), ==, 9);
    g_assert_cmpfloat(read_box(opened, 3).value + read_box(opened, 4).value, ==,
                      read_box(usual, 2).value);
    view.tree_toggled = read_box(opened, 2).toggled;
    closed = draw(analysis, "tree", view);
    g_assert_cmpuint(count_boxes(closed), ==, 7);
    view = (TuttiView){
        .row = -1, .tree = 3, .tree_levels = 2, .tree_toggled = read_box(usual, 2).toggled};
    other = draw(analysis, "tree", view);
    g_assert_cmpuint(count_boxes(other), ==, 7);
}

/* A stump cannot follow the wave, and a tree without limit learns the noise. */
static void
test_validation_curve(void)
{
    g_autoptr(TuttiAnalysis) analysis = analyse(support_wave_csv(1500, 2, 1), "tree");
    const TuttiTrained *trained = analysis->trained->pdata[0];
    g_autoptr(GArray) settings =
        tutti_recipe_list_varied(trained->recipe, TUTTI_TASK_CLASSIFICATION);
    const TuttiFitCurve *curve = tutti_trained_measure_curve(
        analysis, trained, tutti_varied_choose(settings, NULL), NULL, NULL);
    const TuttiFitCurve *by_rows = tutti_trained_measure_curve(analysis, trained, NULL, NULL, NULL);
    double scored = 1 - analysis->comparison->recommended->scores.of[TUTTI_METRIC_ACCURACY];
    g_autoptr(TuttiChart) chart = draw(analysis, "overfitting", TUTTI_VIEW_INIT);

    g_assert_cmpfloat_with_epsilon(curve->points[curve->own].held_out, scored, 1e-12);
    g_assert_cmpfloat_with_epsilon(by_rows->points[by_rows->own].held_out, scored, 1e-12);
    g_assert_cmpuint(by_rows->points[by_rows->own].n_rows, ==, 1200);
    g_assert_true(by_rows->points[0].held_out > scored);
    g_assert_cmpfloat(curve->points[curve->own].training, ==, 0);
    g_assert_cmpint(curve->points[0].quality, ==, TUTTI_FIT_UNDER);
    g_assert_cmpint(curve->points[curve->own].quality, ==, TUTTI_FIT_OVER);
    support_assert_contains(chart->subtitle, "Decision tree is overfitting");
}

static void
test_underfitting(void)
{
    g_autoptr(TuttiAnalysis) analysis = analyse(support_wave_csv(200, 0, 1), "tree depth=1");
    g_autoptr(TuttiChart) chart = draw(analysis, "overfitting", TUTTI_VIEW_INIT);

    support_assert_contains(chart->subtitle, "Decision tree is underfitting");
}

/* Every value that is offered for any setting of any learner can be set. */
static void
test_every_setting(void)
{
    for (const TuttiLearner *const *learner = tutti_learners(); *learner != NULL; learner++) {
        g_autoptr(TuttiRecipe) recipe = tutti_recipe_new(*learner, NULL);
        g_autoptr(GArray) settings = tutti_recipe_list_varied(recipe, TUTTI_TASK_GUESS);

        for (guint s = 0; s < settings->len; s++) {
            const TuttiVaried *setting = &g_array_index(settings, TuttiVaried, s);
            g_autoptr(GPtrArray) values = tutti_varied_list_values(setting, recipe, 7);

            g_assert_cmpuint(values->len, >=, 2);
            g_assert_cmpuint(values->len, <=, 11);
            for (guint i = 0; i < values->len; i++)
                g_assert_true(tutti_recipe_set(recipe, setting->id, values->pdata[i], NULL));
        }
    }
}

static void
test_awkward_tables(void)
{
    static const char *const tables[] = {
        "kind,y\nu,a\nv,b\nu,a\nv,b\nu,b\nv,b\nu,a\nw,a\n,b\nw,a\n",
        ("day,size,y\n2024-01-05,1,2.5\n2024-03-01,,1.5\n2024-02-11,3,7.25\n,2,0.5\n"
         "2023-12-01,1,3.5\n2024-05-05,9,8.5\n2024-01-09,3,4.75\n2024-04-02,2,\n"),
        "size,y\n1,0.5\n1,0.5\n2,0.5\n2,0.5\n7,0.5\n7,1.5\n",
    };
    static const char *const kinds[] = {"segments",      "error-by-column", "tree",
                                        "boosting-tree", "regions",         "overfitting",
                                        "learning-curve"};

    for (gsize t = 0; t < G_N_ELEMENTS(tables); t++) {
        g_autoptr(TuttiAnalysis) analysis =
            analyse(g_strdup(tables[t]), "bagging base=linear+tree bags=2,gradient-boost trees=2");

        for (gsize k = 0; k < G_N_ELEMENTS(kinds); k++) {
            g_autoptr(TuttiChart) chart = draw(
                analysis, kinds[k],
                (TuttiView){.row = (gssize)analysis->join->table->n_rows - 1, .member = "bagging"});
            g_autofree char *description = tutti_chart_describe(chart);

            g_assert_null(strstr(description, "nan"));
            g_assert_null(strstr(description, "(null)"));
        }
    }
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/regions/dots", test_dots_lie_in_their_regions);
    g_test_add_func("/regions/real-models", test_real_models);
    g_test_add_func("/regions/fit-follows-the-dots", test_fit_follows_the_dots);
    g_test_add_func("/regions/weights", test_weights_of_the_drawn_model);
    g_test_add_func("/tree/words-and-counts", test_tree_words_and_counts);
    g_test_add_func("/tree/fold-of-the-row", test_fold_of_the_row);
    g_test_add_func("/tree/folding", test_folding);
    g_test_add_func("/curves/overfitting", test_validation_curve);
    g_test_add_func("/curves/underfitting", test_underfitting);
    g_test_add_func("/curves/every-setting", test_every_setting);
    g_test_add_func("/diagnosis/awkward-tables", test_awkward_tables);
    return g_test_run();
}
