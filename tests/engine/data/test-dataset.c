#include "engine/data/dataset.h"

#include "engine/table/read.h"
#include "support/support.h"

#include <math.h>

static const char training[] = "day,colour,size\n"
                               "2024-02-29,red,1.5\n"
                               "2024-03-03,blue,2\n"
                               ",red,3\n"
                               "1969-12-31,7,4\n"
                               "2024-03-04,blue,5\n"
                               "2024-03-05,red,6\n";

static TuttiTable *
read_table(const char *text)
{
    g_autofree char *path = support_scratch_file("new.csv", text);

    return tutti_table_read(path, NULL, NULL, NULL);
}

static TuttiDataset *
new_training(void)
{
    g_autoptr(TuttiTable) table = read_table(training);

    return tutti_dataset_new(table, (gboolean[]){TRUE, TRUE, TRUE}, NULL, NULL);
}

static TuttiDataset *
new_like_training(const char *text, GPtrArray *notes, GError **error)
{
    g_autoptr(TuttiDataset) like = new_training();
    g_autoptr(TuttiTable) table = read_table(text);
    g_autoptr(TuttiSchema) schema = tutti_dataset_dup_schema(like);

    return tutti_dataset_new_matched(schema, table, NULL, notes, error);
}

static void
test_dates(void)
{
    g_autoptr(TuttiDataset) dataset = new_training();
    const TuttiFeature *features = dataset->features;

    /* No date has a time of day, so there is no hour. */
    g_assert_cmpuint(dataset->n_features, ==, 5);
    g_assert_cmpfloat(features[0].numbers[0], ==, 19782);
    g_assert_cmpstr(features[1].name, ==, "day (month)");
    g_assert_cmpfloat(features[1].numbers[0], ==, 2);
    g_assert_cmpfloat(features[1].numbers[3], ==, 12);
    g_assert_cmpfloat(features[2].numbers[0], ==, 4);
    g_assert_cmpfloat(features[2].numbers[1], ==, 7);
    g_assert_true(isnan(features[2].numbers[2]));
}

static void
test_matches_by_name(void)
{
    g_autoptr(GPtrArray) notes = tutti_notes_new();
    g_autoptr(TuttiDataset) dataset = new_like_training(
        "Size,extra,COLOUR,day\n9,1,Red,2025-07-01\n8,2,green,2025-07-02\n7,3,,2025-07-03\n", notes,
        NULL);
    const TuttiFeature *colour = &dataset->features[3];

    g_assert_cmpfloat(dataset->features[1].numbers[0], ==, 7);
    g_assert_cmpfloat(dataset->features[4].numbers[1], ==, 8);
    g_assert_cmpstr(colour->levels[colour->codes[0]], ==, "red");
    g_assert_cmpint(colour->codes[1], ==, -1);
    g_assert_cmpint(colour->codes[2], ==, -1);
    g_assert_cmpuint(notes->len, ==, 1);
    support_assert_note(notes, 0, "1 row has a category in “COLOUR”");
}

/* A short file can make a category look like numbers, and leave a column empty. */
static void
test_other_types(void)
{
    g_autoptr(TuttiDataset) dataset =
        new_like_training("day,colour,size\n,7,1\n,7,2\n", NULL, NULL);
    const TuttiFeature *colour = &dataset->features[3];

    g_assert_true(isnan(dataset->features[0].numbers[0]));
    g_assert_cmpstr(colour->levels[colour->codes[0]], ==, "7");
}

static TuttiDataset *
new_like(const char *earlier, const char *later, GError **error)
{
    g_autoptr(TuttiTable) first = read_table(earlier), second = read_table(later);
    g_autoptr(TuttiDataset) like =
        tutti_dataset_new(first, (gboolean[]){TRUE, TRUE, FALSE}, NULL, NULL);
    g_autoptr(TuttiSchema) schema = tutti_dataset_dup_schema(like);

    return tutti_dataset_new_matched(schema, second, NULL, NULL, error);
}

static void
test_rewritten_names(void)
{
    g_autoptr(TuttiDataset) dataset =
        new_like("fee (net),2nd floor,y\n1,2,3\n", "X2nd.floor,fee_net\n4,5\n", NULL);
    g_autoptr(GError) error = NULL;

    g_assert_cmpfloat(dataset->features[0].numbers[0], ==, 5);
    g_assert_cmpfloat(dataset->features[1].numbers[0], ==, 4);
    g_assert_null(new_like("a-b,c,a+b\n1,2,3\n", "a+b,c\n4,5\n", &error));
    support_assert_contains(error->message, "no column “a-b”");
}

static void
test_yes_and_no(void)
{
    g_autoptr(TuttiDataset) dataset =
        new_like("a,b,y\nTrue,0,1\nFalse,1,2\n", "a,b\n0,True\n1,False\n", NULL);
    const TuttiFeature *features = dataset->features;

    g_assert_cmpstr(features[0].levels[features[0].codes[0]], ==, "False");
    g_assert_cmpfloat(features[1].numbers[0], ==, 1);
    g_assert_null(new_like("a,b,y\nTrue,0,1\nFalse,2,2\n", "a,b\n0,True\n1,False\n", NULL));
}

static void
test_refusals(void)
{
    g_autoptr(GError) error = NULL;

    g_assert_null(new_like_training("day,colour\n2025-07-01,red\n", NULL, &error));
    support_assert_contains(error->message, "new.csv has no column “size”");
    g_clear_error(&error);
    g_assert_null(new_like_training("day,colour,size\n2025-07-01,red,big\n", NULL, &error));
    support_assert_contains(error->message, "line 2 of new.csv has “big”");
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/dataset/dates", test_dates);
    g_test_add_func("/dataset/matches-by-name", test_matches_by_name);
    g_test_add_func("/dataset/other-types", test_other_types);
    g_test_add_func("/dataset/rewritten-names", test_rewritten_names);
    g_test_add_func("/dataset/yes-and-no", test_yes_and_no);
    g_test_add_func("/dataset/refusals", test_refusals);
    return g_test_run();
}
