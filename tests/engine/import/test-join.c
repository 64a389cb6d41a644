#include "joined.h"

#include "engine/base/random.h"
#include "engine/combine/combiner.h"
#include "engine/import/join/naming.h"

static void
test_ids(void)
{
    joined_assert(
        &(Files){NULL, {"a.csv=id,y,pred|0,1.5,1|1,2.5,2|2,3.5,3", "b.csv=ID,pred|2,30|0,10|1,20"}},
        "y: 1.5 2.5 3.5; a: 1 2 3; b: 10 20 30");
    joined_assert(&(Files){"d.csv=id,y|100000,1.5|7,2.5", {"a.csv=id,pred|7.0,2|1e+05,1"}},
                  "y: 1.5 2.5; a: 1 2");
    joined_assert(&(Files){"d.csv=id,y|007,1.5|7,2.5", {"a.csv=id,pred|7,2|007,1"}},
                  "y: 1.5 2.5; a: 1 2");
    joined_assert(&(Files){"d.csv=id,y|ab,1.5|AB,2.5", {"a.csv=id,pred|AB,2|ab,1"}},
                  "y: 1.5 2.5; a: 1 2");
    joined_assert(&(Files){"d.csv=id,y|90071992547409931,1.5|90071992547409932,2.5",
                           {"a.csv=id,pred|90071992547409932,2|90071992547409931,1"}},
                  "y: 1.5 2.5; a: 1 2");
    joined_assert(&(Files){"d.csv=date,y|2024-01-01,1.5|2024-01-02,2.5",
                           {"a.csv=date,y|2024-01-02,2|2024-01-01,1"}},
                  "y: 1.5 2.5; a: 1 2");
    joined_assert(&(Files){"d.csv=id,y|1,1.5|2,2.5|3,3.5", {"a.csv=id,pred|3,3|1,1"}},
                  "y: 1.5 2.5 3.5; a: 1 - 3");
}

static void
test_indices(void)
{
    const char *data = "d.csv=x,y|5,1.5|6,2.5|7,3.5|8,4.5";

    joined_assert(&(Files){"d.csv=id,y|1,1.5|0,2.5", {"a.csv=,pred,error|0,1,0.5|1,2,0.5"}},
                  "y: 1.5 2.5; a: 1 2");
    joined_assert(&(Files){"d.csv=id,y|1,1.5|0,2.5", {"a.csv=id,pred|0,1|1,2"}},
                  "y: 1.5 2.5; a: 2 1");
    joined_assert(&(Files){data, {"a.csv=,pred|3,4|0,1"}}, "y: 1.5 2.5 3.5 4.5; a: 1 - - 4");
    joined_assert(&(Files){data, {"a.csv=,y_true,pred|3,4.5,4|1,2.5,2"}},
                  "y: 1.5 2.5 3.5 4.5; a: - 2 - 4");
    joined_assert(&(Files){data, {"a.csv=,y_true,pred|3,3.5,3|1,1.5,1"}},
                  "y: 1.5 2.5 3.5 4.5; a: 1 - 3 -");
    joined_assert(&(Files){data, {"a.csv=id,pred|4,4|1,1|3,3|2,2"}},
                  "y: 1.5 2.5 3.5 4.5; a: 1 2 3 4");
}

static void
test_shared_columns(void)
{
    const char *data = "d.csv=shop,week,y|n,1,1.5|n,2,2.5|s,1,3.5|s,2,4.5";
    const char *shuffled = "a.csv=shop,week,pred|s,2,4|n,1,1|s,1,3|n,2,2";
    g_autoptr(GError) error = NULL;

    joined_assert(&(Files){data, {shuffled}, "y"}, "y: 1.5 2.5 3.5 4.5; a: 1 2 3 4");
    joined_assert(&(Files){data, {"a.csv=shop,week,pred|s,1,3|n,2,2"}, "y"},
                  "y: 1.5 2.5 3.5 4.5; a: - 2 3 -");
    joined_assert(&(Files){data, {"a.csv=week,pred|-1,1|1,2|-1,3|1,4"}, "y"},
                  "y: 1.5 2.5 3.5 4.5; a: 1 2 3 4");
    joined_assert(&(Files){data,
                           {"a.csv=id,shop,week,pred|k,s,2,4|l,n,1,1|m,s,1,3|o,n,2,2",
                            "b.csv=id,pred|k,40|l,10|o,20|m,30"},
                           "y"},
                  "y: 1.5 2.5 3.5 4.5; a: 1 2 3 4; b: 10 20 30 40");
    g_assert_null(joined_try(&(Files){data, {"a.csv=shop,pred|s,4|n,1|s,3|n,2"}, "y"}, &error));
    g_assert_nonnull(strstr(error->message, "“shop” shows that its rows are in another order"));
}

static void
test_labels_numbered_from_zero(void)
{
    joined_assert(
        &(Files){"d.csv=id,x,churn|1,0.1,no|2,0.9,yes|3,0.2,no", {"a.csv=id,pred|2,1|1,0|3,0"}},
        "churn: no yes no; a: no yes no");
    joined_assert(&(Files){"d.csv=id,y|1,1|2,2|3,3",
                           {"a.csv=id,pred|1,0|2,1|3,2"},
                           "y",
                           TUTTI_TASK_CLASSIFICATION},
                  "y: 1 2 3; a: 1 2 3");
}

static void
test_korean_compounds(void)
{
    joined_assert(&(Files){NULL, {"a.csv=예측가격,실제가격,예측오차|1,1.5,0.5|2,2.5,0.5"}},
                  "실제가격: 1.5 2.5; a: 1 2");
    joined_assert(&(Files){NULL, {"a.csv=이탈여부,이탈확률|no,0.25|yes,0.75|no,0.75"}},
                  "이탈여부: no yes no; a: no(0.75 0.25) yes(0.25 0.75) yes(0.25 0.75)");
}

static void
test_models_before_a_remark(void)
{
    joined_assert(&(Files){NULL, {"a.csv=target,lgb,cat,remark|1.5,1,2,ok|2.5,2,3,late"}},
                  "target: 1.5 2.5; lgb: 1 2; cat: 2 3");
}

static void
test_truth_under_another_name(void)
{
    g_autoptr(GString) data = g_string_new("d.csv=id,price");
    g_autoptr(GString) outputs = g_string_new("m.csv=id,paid,first,second");
    g_autoptr(TuttiJoin) join = NULL;

    for (guint i = 0; i < 60; i++) {
        g_string_append_printf(data, "|%u,%u.5", i, i);
        g_string_append_printf(outputs, "|%u,%u.5,%u.25,%u.75", 59 - i, 59 - i, 59 - i + i % 2,
                               59 - i + i % 3);
    }
    join = joined_new(&(Files){data->str, {outputs->str}, "price"});
    g_assert_cmpuint(join->members->len, ==, 2);
    g_assert_cmpstr(((TuttiMember *)join->members->pdata[0])->name, ==, "first");
}

static void
test_truths_agree_as_floats(void)
{
    joined_assert(&(Files){NULL, {"a.csv=y,pred|24.7,1|,2", "b.csv=y,pred|24.700001,3|5,4"}},
                  "y: 24.7 5; a: 1 2; b: 3 4");
}

static void
test_many_shuffled_rows(void)
{
    enum {
        N_ROWS = 40000
    };
    g_autoptr(GString) data = g_string_new("d.csv=id,y"), outputs = g_string_new("m.csv=id,pred");
    g_autofree guint32 *order = g_new(guint32, N_ROWS);
    g_autoptr(TuttiJoin) join = NULL;

    for (guint32 i = 0; i < N_ROWS; i++)
        order[i] = i;
    tutti_random_shuffle(&(TuttiRandom){1}, order, N_ROWS);
    for (guint i = 0; i < N_ROWS; i++) {
        g_string_append_printf(data, "|r%u,%u.5", i, i);
        g_string_append_printf(outputs, "|r%u,%u", order[i], order[i]);
    }
    join = joined_new(&(Files){data->str, {outputs->str}});
    for (guint i = 0; i < N_ROWS; i++)
        g_assert_cmpfloat(((TuttiMember *)join->members->pdata[0])->predictions.values[i], ==, i);
}

static void
test_names(void)
{
    joined_assert(
        &(Files){NULL,
                 {"rf/oof.csv=y,pred|1.5,1", "nb/oof.csv=y,pred|1.5,2", "x.v2.csv=y,pred|1.5,3"}},
        "y: 1.5; rf: 1; nb: 2; x.v2: 3");
    joined_assert(
        &(Files){NULL, {"a.csv=y,pred|1.5,1", "a.csv=y,pred|1.5,2", "average.csv=y,pred|1.5,3"}},
        "y: 1.5; a: 1; a-2: 2; average-imported: 3");
    joined_assert(&(Files){NULL, {"a.csv=y,rf,baseline|1.5,1,2", "b.csv=y,rf,svm|1.5,3,4"}},
                  "y: 1.5; a/rf: 1; baseline-imported: 2; b/rf: 3; svm: 4");
    for (const TuttiCombiner *const *combiner = tutti_combiners(); *combiner != NULL; combiner++)
        g_assert_true(tutti_member_name_is_reserved((*combiner)->id));
}

static char *
describe_with_roles(TuttiTable *table, GHashTable *roles, GHashTable **in_force)
{
    g_autoptr(GPtrArray) outputs =
        g_ptr_array_new_with_free_func((GDestroyNotify)tutti_outputs_unref);
    g_autoptr(TuttiJoin) join = NULL;
    g_autoptr(GError) error = NULL;

    g_ptr_array_add(outputs, tutti_outputs_new(table, roles));
    join = tutti_join_new(&(TuttiJoinRequest){.outputs = outputs}, NULL, &error);
    g_assert_no_error(error);
    if (in_force != NULL)
        *in_force = g_hash_table_ref(join->roles->pdata[0]);
    return joined_describe(join);
}

static void
test_chosen_roles(void)
{
    g_autoptr(TuttiTable) table = joined_read("m.csv=pred,u,v,w|a,0.25,0.75,b|b,1,0,b");
    g_autoptr(GHashTable) roles = tutti_roles_new();
    g_autofree char *described = NULL;

    tutti_roles_set(roles, "pred", TUTTI_ROLE_TRUTH, NULL, NULL);
    tutti_roles_set(roles, "u", TUTTI_ROLE_PROBABILITY, "mine", "b");
    tutti_roles_set(roles, "v", TUTTI_ROLE_PROBABILITY, "mine", "a");
    tutti_roles_set(roles, "w", TUTTI_ROLE_PREDICTION, NULL, NULL);
    described = describe_with_roles(table, roles, NULL);
    g_assert_cmpstr(described, ==, "pred: a b; mine: a(0.75 0.25) b(0 1); w: b b");
}

/* The mapping dialog hands back the roles that it was shown. */
static void
test_roles_in_force_mean_the_same(void)
{
    const char *files[] = {"caret.csv", "orange.csv",  "weka.csv",        "knime.csv",
                           "mljar.csv", "pycaret.csv", "many-models.csv", "kaggle-oof.csv"};

    for (guint i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autoptr(TuttiTable) table = joined_read(files[i]);
        g_autoptr(GHashTable) roles = NULL;
        g_autofree char *guessed = describe_with_roles(table, NULL, &roles);
        g_autofree char *chosen = describe_with_roles(table, roles, NULL);

        g_assert_cmpstr(guessed, ==, chosen);
    }
}

static void
test_variant(void)
{
    g_autoptr(TuttiJoin) join = joined_new(&(Files){NULL, {"orange.csv"}});
    g_autoptr(GVariant) stored = g_variant_ref_sink(tutti_join_to_variant(join));
    g_autoptr(TuttiJoin) restored = tutti_join_from_variant(stored, join->table, NULL);
    g_autofree char *before = joined_describe(join), *after = joined_describe(restored);
    const TuttiColumnRole *role = g_hash_table_lookup(restored->roles->pdata[0], "Tree (dog)");
    const char *damage[][2] = {
        {"id-column", "9"},
        {"positive-class", "2"},
        {"folds", "[0, 1, 2]"},
        {"origins", "[@u 0, 1]"},
        {"members", "[{'name': <'a'>}, {'name': <'b'>}]"},
        {"target", "{'name': <'y'>, 'classes': <['a']>, 'labels': <[0, 0, 1]>}"}};

    g_assert_cmpstr(before, ==, after);
    g_assert_cmpstr(role->model, ==, "Tree");
    g_assert_cmpstr(role->class_name, ==, "dog");
    for (guint i = 0; i < G_N_ELEMENTS(damage); i++) {
        g_autoptr(GVariantDict) record = g_variant_dict_new(stored);
        g_autoptr(GVariant) damaged = NULL;
        g_autoptr(GError) error = NULL;

        g_variant_dict_insert_value(record, damage[i][0], g_variant_new_parsed(damage[i][1], NULL));
        damaged = g_variant_ref_sink(g_variant_dict_end(record));
        g_assert_null(tutti_join_from_variant(damaged, join->table, &error));
        g_assert_nonnull(error);
    }
}

static void
test_cancel(void)
{
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(TuttiTable) data = joined_read("pets.csv"), table = joined_read("caret.csv");
    g_autoptr(TuttiOutputs) file = tutti_outputs_new(table, NULL);
    g_autoptr(GPtrArray) outputs = g_ptr_array_new();
    g_autoptr(GError) error = NULL;

    g_ptr_array_add(outputs, file);
    g_cancellable_cancel(cancellable);
    g_assert_null(
        tutti_join_new(&(TuttiJoinRequest){data, outputs}, &(TuttiRun){cancellable}, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/join/ids", test_ids);
    g_test_add_func("/join/indices", test_indices);
    g_test_add_func("/join/shared-columns", test_shared_columns);
    g_test_add_func("/join/labels-numbered-from-zero", test_labels_numbered_from_zero);
    g_test_add_func("/join/korean-compounds", test_korean_compounds);
    g_test_add_func("/join/models-before-a-remark", test_models_before_a_remark);
    g_test_add_func("/join/truth-under-another-name", test_truth_under_another_name);
    g_test_add_func("/join/truths-agree-as-floats", test_truths_agree_as_floats);
    g_test_add_func("/join/many-shuffled-rows", test_many_shuffled_rows);
    g_test_add_func("/join/names", test_names);
    g_test_add_func("/join/chosen-roles", test_chosen_roles);
    g_test_add_func("/join/roles-in-force-mean-the-same", test_roles_in_force_mean_the_same);
    g_test_add_func("/join/variant", test_variant);
    g_test_add_func("/join/cancel", test_cancel);
    return g_test_run();
}
