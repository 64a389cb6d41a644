/* What the parsers of model files refuse. analysis/test-model-files.c has what they predict. */
#include "support/support.h"

#include "engine/import/boosters/model-file.h"

#include <sys/resource.h>

#define MEMORY_CAP ((rlim_t)600 << 20)

static GString *
read_fixture(const char *name)
{
    g_autofree char *own = g_build_filename("boosters", name, NULL), *path = support_fixture(own);
    g_autofree char *text = NULL;
    gsize size;

    g_assert_true(g_file_get_contents(path, &text, &size, NULL));
    return g_string_new_len(text, (gssize)size);
}

static void
assert_refused(const char *text, gsize size, const char *message)
{
    g_autoptr(GBytes) bytes = g_bytes_new(text, size);
    g_autoptr(GError) error = NULL;

    g_assert_null(tutti_model_file_read_bytes("m.model", bytes, NULL, &error));
    support_assert_contains(error->message, "“m.model”");
    support_assert_contains(error->message, message);
}

typedef struct {
    const char *model, *text, *replacement, *message;
} Change;

static void
assert_changes_refused(const Change *changes, gsize n_changes)
{
    for (const Change *change = changes; change < changes + n_changes; change++) {
        g_autoptr(GString) text = read_fixture(change->model);

        g_assert_cmpuint(g_string_replace(text, change->text, change->replacement, 1), ==, 1);
        assert_refused(text->str, text->len, change->message);
    }
}

#define XGBOOST "xgboost-3/price-plain.json"
#define LIGHTGBM "lightgbm-4/price-zeros.txt"

static void
test_unsupported(void)
{
    static const Change changes[] = {
        {XGBOOST, "reg:squarederror", "rank:ndcg", "“rank:ndcg”"},
        {XGBOOST, "reg:squarederror", "survival:cox", "“survival:cox”"},
        {XGBOOST, "reg:squarederror", "binary:logitraw", "“binary:logitraw”"},
        {XGBOOST, "\"gbtree\"", "\"gblinear\"", "“gblinear”"},
        {XGBOOST, "\"num_target\":\"1\"", "\"num_target\":\"2\"", "“multi-output”"},
        {XGBOOST, "\"size_leaf_vector\":\"1\"", "\"size_leaf_vector\":\"3\"",
         "“multi_output_tree”"},
        {XGBOOST, "\"model\"", "\"gbtree_train_param\"", "settings but no trees"},
        {LIGHTGBM, "objective=regression", "objective=lambdarank", "“lambdarank”"},
        {LIGHTGBM, "objective=regression", "objective=multiclassova num_class:3",
         "“multiclassova”"},
        {LIGHTGBM, "objective=regression", "objective=regression sqrt", "“reg_sqrt”"},
        {LIGHTGBM, "objective=regression\n", "", "“custom objective”"},
        {LIGHTGBM, "is_linear=0", "is_linear=1", "“linear_tree”"},
        {LIGHTGBM, "tree\n", "booster[0]:\n", "none of the forms that open"},
    };

    assert_changes_refused(changes, G_N_ELEMENTS(changes));
}

static void
test_cut_short(void)
{
    static const char *const models[] = {XGBOOST, LIGHTGBM, "xgboost-1/kind-plain.ubj"};

    for (gsize i = 0; i < G_N_ELEMENTS(models); i++) {
        g_autoptr(GString) text = read_fixture(models[i]);
        const char *end = strstr(text->str, "end of trees");

        for (gsize size = 100; size < (end != NULL ? (gsize)(end - text->str) : text->len);
             size += 37)
            assert_refused(text->str, size, "damaged or cut short");
    }
}

static void
assert_repeats_refused(const char *start, gsize start_size, const char *piece, gsize n,
                       const char *message)
{
    g_autoptr(GString) text = g_string_new_len(start, (gssize)start_size);

    for (gsize i = 0; i < n; i++)
        g_string_append(text, piece);
    assert_refused(text->str, text->len, message);
}

#define BYTES(text) text, sizeof(text) - 1
#define UBJSON "{L\0\0\0\0\0\0\0\007learner{i\001a"

static void
test_hostile(void)
{
    static const Change changes[] = {
        {XGBOOST, "\"left_children\":[1,3", "\"left_children\":[1,0", "damaged"},
        {XGBOOST, "\"split_indices\":[", "\"split_indices\":[9", "damaged"},
        {XGBOOST, "\"num_class\":\"0\"", "\"num_class\":\"2000000000\"", "damaged"},
        {XGBOOST, "\"num_parallel_tree\":\"1\"", "\"num_parallel_tree\":\"2000000000\"", "damaged"},
        {LIGHTGBM, "max_feature_idx=3", "max_feature_idx=2000000000", "damaged"},
        {LIGHTGBM, "num_tree_per_iteration=1", "num_tree_per_iteration=1e18", "damaged"},
    };

    if (!g_test_subprocess()) {
        g_test_trap_subprocess(NULL, 0, G_TEST_SUBPROCESS_INHERIT_STDERR);
        g_test_trap_assert_passed();
        return;
    }
    assert_changes_refused(changes, G_N_ELEMENTS(changes));
    /* A sanitizer needs more address space than any cap that would mean something. */
#ifndef __SANITIZE_ADDRESS__
    g_assert_cmpint(setrlimit(RLIMIT_AS, &(struct rlimit){MEMORY_CAP, MEMORY_CAP}), ==, 0);
    assert_repeats_refused(BYTES("{\"learner\":[[],"), "0,0,0,0,0,0,0,0,0,0,", 1000000,
                           "of memory");
#endif
    assert_repeats_refused(BYTES("{\"learner\":"), "[[[[[[[[[[", 100000, "damaged");
    assert_repeats_refused(BYTES("{\"learner\":"), "{\"a\":", 100000, "damaged");
    assert_repeats_refused(BYTES(UBJSON ""), "[[[[[[[[[[", 100000, "damaged");
    assert_refused(BYTES(UBJSON "[$D#L\177\377\377\377\377\377\377\377}"), "damaged");
    assert_refused(BYTES(UBJSON "[$Z#l\177\377\377\377}"), "damaged");
    assert_refused(BYTES(UBJSON "[#l\177\377\377\377ZZZ}"), "damaged");
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/boosters/unsupported", test_unsupported);
    g_test_add_func("/boosters/cut-short", test_cut_short);
    g_test_add_func("/boosters/hostile", test_hostile);
    return g_test_run();
}
