#include "present/export/steps.h"
#include "present/findings-ensembles.h"
#include "present/round-story.h"
#include "study-support.h"
#include "support/support.h"

/* The best stump parts 1–4 from the rest and is wrong on one row in eight. */
static const char sizes[] = "size,y\n4,no\n1,no\n7,yes\n2,no\n8,no\n3,no\n6,yes\n5,yes\n";

static TuttiStudy *
study_all_rows(const char *csv, TuttiTask task, const char *words)
{
    g_autoptr(TuttiPlan) plan = support_plan(csv, csv, task);

    return support_study(plan, words, NULL);
}

static void
test_stump(void)
{
    g_autoptr(TuttiStudy) study =
        study_all_rows(sizes, TUTTI_TASK_CLASSIFICATION, "adaboost trees=1");
    g_auto(TuttiRoundStory) story = tutti_round_story(study, 1);
    g_autofree char *finding = tutti_finding_study(study, "ada", 0);
    g_autofree char *shares = tutti_finding_class_shares(study, 1);

    g_assert_true(
        g_str_equal(story.rule, "Is size ≤ 4.5? If so, the tree says “no”; if not, “yes”.") ||
        g_str_equal(story.rule, "Is size > 4.5? If so, the tree says “yes”; if not, “no”."));
    g_assert_cmpstr(story.formula, ==, "α = ln((1 − 0.125) / 0.125) = 1.946");
    support_assert_contains(story.effect, "12.5% of the weight");
    support_assert_contains(story.effect, "exp(α) = 7 times");
    g_assert_cmpstr(
        finding, ==,
        "After 1 round, ada gets 12.5% of the held-out rows wrong; guessing gets 37.5% wrong.");
    /* Its five rows weigh 4 + 7 of 14. */
    support_assert_contains(shares, "“no” has gained the most: from 62.5% to 78.6%");
}

static void
test_rate_and_classes(void)
{
    g_autoptr(TuttiStudy) study =
        study_all_rows("kind,y\nu,a\nv,b\nu,a\nv,b\nu,a\nv,c\nu,a\nv,b\n",
                       TUTTI_TASK_CLASSIFICATION, "adaboost trees=1 rate=0.5");
    g_auto(TuttiRoundStory) story = tutti_round_story(study, 1);

    g_assert_true(g_str_equal(story.rule, "Is kind “u”? If so, the tree says “a”; if not, “b”.") ||
                  g_str_equal(story.rule, "Is kind “v”? If so, the tree says “b”; if not, “a”."));
    g_assert_cmpstr(story.formula, ==, "α = 0.5 × (ln((1 − 0.125) / 0.125) + ln(3 − 1)) = 1.32");
}

/* “Otherwise” has to cover the rows without a value. */
static void
test_missing_values(void)
{
    g_autoptr(TuttiStudy) study =
        study_all_rows("size,y\n2,no\n7,yes\nNA,no\n1,no\n6,yes\nNA,no\n2,no\n7,yes\n",
                       TUTTI_TASK_CLASSIFICATION, "adaboost");
    g_auto(TuttiRoundStory) story = tutti_round_story(study, 1);
    g_autofree char *stop = tutti_finding_stop(study);

    g_assert_cmpstr(story.rule, ==, "Is size > 4? If so, the tree says “yes”; if not, “no”.");
    g_assert_cmpstr(story.formula, ==, "α = 1");
    support_assert_contains(stop, "made no error");
}

static void
test_no_round(void)
{
    g_autoptr(TuttiStudy) study = study_all_rows("p,q,y\n0,0,a\n0,1,b\n1,0,b\n1,1,a\n",
                                                 TUTTI_TASK_CLASSIFICATION, "adaboost");
    g_autofree char *finding = tutti_finding_study(study, "ada", 0);
    g_autofree char *stop = tutti_finding_stop(study);

    support_assert_contains(finding, "kept no round");
    support_assert_contains(stop, "round 1 was no better than chance");
}

static void
test_gradient(void)
{
    g_autoptr(TuttiStudy) study =
        study_all_rows("size,y\n2,10\n7,30\n2,10\n7,30\n", TUTTI_TASK_REGRESSION,
                       "gradient-boost trees=2 rate=0.5");
    g_auto(TuttiRoundStory) story = tutti_round_story(study, 2);

    g_assert_true(
        g_str_equal(story.rule, "Is size ≤ 4.5? If so, the tree adds −2.5; if not, 2.5.") ||
        g_str_equal(story.rule, "Is size > 4.5? If so, the tree adds 2.5; if not, −2.5."));
    g_assert_cmpstr(story.effect, ==, "This round takes the training error from 25.00 to 6.250.");
}

static double
cell_at(const GString *csv, guint line, guint column)
{
    g_auto(GStrv) lines = g_strsplit(csv->str, "\n", -1);
    g_auto(GStrv) cells = g_strsplit(lines[line], ",", -1);

    return g_ascii_strtod(cells[column], NULL);
}

static void
test_csv(void)
{
    g_autoptr(TuttiStudy) study =
        study_all_rows(sizes, TUTTI_TASK_CLASSIFICATION, "adaboost trees=2");
    g_autoptr(GString) steps = tutti_study_steps_csv(study);
    g_autoptr(GString) weights =
        tutti_study_weights_csv(study, &(TuttiJoin){.id_column = -1}, 1, NULL, NULL);

    support_assert_contains(steps->str, "round,weight,weighted-error,training:share-wrong,");
    support_assert_contains(steps->str, "weight-share:no,weight-share:yes,rule\n1,1.94591");
    g_assert_cmpfloat(cell_at(steps, 1, 2), ==, 0.125);
    support_assert_contains(weights->str,
                            "row,y,weight-before-round-1,weight-after-round-1\n1,no,0.125,");
    g_assert_cmpfloat_with_epsilon(cell_at(weights, 1, 3), 1.0 / 14, 1e-15);
    g_assert_cmpfloat_with_epsilon(cell_at(weights, 5, 3), 0.5, 1e-15);
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/round-story/stump", test_stump);
    g_test_add_func("/round-story/rate-and-classes", test_rate_and_classes);
    g_test_add_func("/round-story/missing-values", test_missing_values);
    g_test_add_func("/round-story/no-round", test_no_round);
    g_test_add_func("/round-story/gradient", test_gradient);
    g_test_add_func("/round-story/csv", test_csv);
    return g_test_run();
}
