/* Each takes the arguments from its own name on. */
#pragma once

#include <glib.h>

gboolean tutti_cli_inspect(int argc, char **argv, GError **error);
gboolean tutti_cli_compare(int argc, char **argv, GError **error);
gboolean tutti_cli_apply(int argc, char **argv, GError **error);
gboolean tutti_cli_explain(int argc, char **argv, GError **error);
