#include "engine/base/format.h"

#include <math.h>

static void
test_number(void)
{
    g_assert_cmpstr(tutti_format_number(0.888638).text, ==, "0.8886");
    g_assert_cmpstr(tutti_format_number(206855.8).text, ==, "206,856");
    g_assert_cmpstr(tutti_format_number(-12000).text, ==, "−12,000");
    g_assert_cmpstr(tutti_format_number(3626).text, ==, "3,626");
    g_assert_cmpstr(tutti_format_significant(1998, 4).text, ==, "1998");
    g_assert_cmpstr(tutti_format_number(2.5).text, ==, "2.5");
    g_assert_cmpstr(tutti_format_number(9.99999).text, ==, "10");
    g_assert_cmpstr(tutti_format_number(1.33612e12).text, ==, "1.336e12");
    g_assert_cmpstr(tutti_format_number(-2e-7).text, ==, "−2e-7");
    g_assert_cmpstr(tutti_format_number(NAN).text, ==, "–");
    g_assert_cmpstr(tutti_format_fixed(-0.0001, 2).text, ==, "0.00");
}

static void
test_percent(void)
{
    g_assert_cmpstr(tutti_format_percent(0.184).text, ==, "18.4%");
    g_assert_cmpstr(tutti_format_percent(0.2).text, ==, "20%");
    g_assert_cmpstr(tutti_format_percent(1).text, ==, "100%");
    g_assert_cmpstr(tutti_format_percent(0.99996).text, ==, "99.996%");
    g_assert_cmpstr(tutti_format_percent(0.00002).text, ==, "0.002%");
}

static void
test_exact(void)
{
    g_assert_cmpstr(tutti_format_exact(0.1).text, ==, "0.1");
    g_assert_cmpstr(tutti_format_exact(0.1 + 0.2).text, ==, "0.30000000000000004");
    g_assert_cmpstr(tutti_format_exact(-1234567).text, ==, "-1234567");
    g_assert_cmpstr(tutti_format_exact(NAN).text, ==, "");
}

static void
test_beside(void)
{
    g_assert_cmpstr(tutti_format_beside(514227788332, 3, 3.96e13).text, ==, "5.14e11");
    g_assert_cmpstr(tutti_format_beside(-3.29e-5, 3, 0.95).text, ==, "−0.0000329");
    g_assert_cmpstr(tutti_format_beside(0, 3, 1e20).text, ==, "0");
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/format/number", test_number);
    g_test_add_func("/format/percent", test_percent);
    g_test_add_func("/format/exact", test_exact);
    g_test_add_func("/format/beside", test_beside);
    return g_test_run();
}
