/* The parameters that mean the same in several tree learners. */
#pragma once

#include "engine/learners/learner.h"

#include <glib/gi18n-lib.h>

#define TUTTI_MAX_TREES 100000

/* clang-format off */
#define TUTTI_PARAM_ROUNDS(initial)                                                                \
    {"trees", N_("Rounds"), N_("How many trees are added, each mending the errors of the last."),  \
     TUTTI_PARAM_INTEGER, initial, NULL, 1, TUTTI_MAX_TREES, .tuned = {50, 800}}

#define TUTTI_PARAM_DEPTH(initial, initial_regression)                                             \
    {"depth", N_("Depth"), N_("The most questions a tree may ask about a row. 0 sets no limit."),  \
     TUTTI_PARAM_INTEGER, initial, initial_regression, 0, 1000, .tuned = {2, 12}}

#define TUTTI_PARAM_MIN_LEAF(initial)                                                              \
    {"min-leaf", N_("Rows per leaf"), N_("The fewest training rows that a leaf may rest on."),     \
     TUTTI_PARAM_INTEGER, initial, NULL, 1, 1e9, .tuned = {1, 60}}

#define TUTTI_PARAM_RATE(initial)                                                                  \
    {"rate", N_("Learning rate"), N_("How much each round counts. A lower rate needs more rounds."),\
     TUTTI_PARAM_REAL, initial, NULL, 0.0001, 2, .tuned = {0.01, 0.5}}

#define TUTTI_PARAM_L2(initial)                                                                    \
    {"l2", N_("L2 penalty"), N_("Shrinks the leaves that rest on few rows."),                      \
     TUTTI_PARAM_REAL, initial, NULL, 0, 1e9, .tuned = {0.01, 30}}

#define TUTTI_PARAM_ROW_SHARE                                                                      \
    {"row-share", N_("Share of rows"), N_("The share of the rows drawn for each tree."),           \
     TUTTI_PARAM_REAL, "1", NULL, 0.01, 1, .tuned = {0.4, 1}}

#define TUTTI_PARAM_FEATURE_SHARE                                                                  \
    {"feature-share", N_("Share of features"), N_("The share of the features drawn for each tree."),\
     TUTTI_PARAM_REAL, "1", NULL, 0.01, 1, .tuned = {0.4, 1}}

#define TUTTI_PARAMS_EARLY_STOPPING                                                                \
    {"early-stopping", N_("Stop early"),                                                           \
     N_("Sets aside a tenth of the training rows, and keeps the round that predicts them best."),  \
     TUTTI_PARAM_SWITCH, "off"},                                                                   \
    {"patience", N_("Patience"),                                                                   \
     N_("When stopping early, how many rounds to wait for a better one."),                         \
     TUTTI_PARAM_INTEGER, "10", NULL, 1, TUTTI_MAX_TREES},                                         \
    {"inner-folds", N_("Inner folds"),                                                             \
     N_("When stopping early, finds the best round this many times, each without another fifth "   \
        "of the rows, and then learns from all of them."),                                         \
     TUTTI_PARAM_INTEGER, "0", NULL, 0, 20}

#define TUTTI_PARAMS_LGBM                                                                          \
    TUTTI_PARAM_ROUNDS("100"),                                                                     \
    {"leaves", N_("Leaves"), N_("The most leaves that a tree may have."), TUTTI_PARAM_INTEGER, "31",\
     NULL, 2, 4096, .tuned = {4, 128}},                                                            \
    TUTTI_PARAM_DEPTH("0", NULL),                                                                  \
    TUTTI_PARAM_RATE("0.1"),                                                                       \
    TUTTI_PARAM_MIN_LEAF("20"),                                                                    \
    TUTTI_PARAM_L2("0"),                                                                           \
    TUTTI_PARAM_ROW_SHARE,                                                                         \
    TUTTI_PARAM_FEATURE_SHARE,                                                                     \
    {"goss", N_("Sample by gradient (GOSS)"),                                                      \
     N_("Grows each tree on the worst predicted rows and a few of the rest, in place of a share "  \
        "of the rows."),                                                                           \
     TUTTI_PARAM_SWITCH, "off"},                                                                   \
    {"random-thresholds", N_("Random thresholds"),                                                 \
     N_("Tries one threshold by chance for each number, which takes more rounds and gives "        \
        "smoother answers."),                                                                      \
     TUTTI_PARAM_SWITCH, "off"},                                                                   \
    TUTTI_PARAMS_EARLY_STOPPING
/* clang-format on */
