/* Option tables with every kind of row, for the tests of options and scenarios. */
#ifndef FL_TESTS_CORE_OPTIONS_TOY_H
#define FL_TESTS_CORE_OPTIONS_TOY_H

#include <float.h>

#include "core/options.h"

static const FlOption toy_net_options[] = {
    {"hidden", FL_OPTION_INT, "8", "units in each layer", .min = 1, .max = 99, .list = true},
    {"epochs", FL_OPTION_INT, "10", "passes over the data", .min = 1, .max = 99},
    {0},
};
static const FlOption toy_tree_options[] = {
    {"depth", FL_OPTION_INT, "3", "levels of splits", .min = 1, .max = 9},
    {"epochs", FL_OPTION_INT, "20", "rounds", .min = 1, .max = 99},
    {0},
};
static const FlModule toy_net = {"net", "a network", toy_net_options};
static const FlModule toy_tree = {"tree", "a tree", toy_tree_options};
static const FlModule *const toy_learners[] = {&toy_net, &toy_tree, NULL};

static const FlOption toy_traffic[] = {
    {"pattern", FL_OPTION_CHOICE, "uniform", "where packets go", .list = true,
     .choices = (const char *const[]){"uniform|random", "tornado", NULL}},
    {"rate", FL_OPTION_REAL, "0.1", "offered load", "flits/cycle", 0, 1, .list = true},
    {0},
};
static const FlOption toy_shared[] = {
    {"width", FL_OPTION_INT, "4", "columns", "routers", .min = 2, .max = 64},
    {0},
};
static const FlOption toy_table[] = {
    {.type = FL_OPTION_INCLUDE, .table = toy_shared},
    {.name = "width", .type = FL_OPTION_DEFAULT, .fallback = "8"},
    {"count", FL_OPTION_INT, "0", "any integer", .min = -0x1p63, .max = 0x1p63},
    {"gain", FL_OPTION_REAL, "1", "any real", .min = -DBL_MAX, .max = DBL_MAX},
    {"wrap", FL_OPTION_BOOL, "false", .help = "whether edges meet"},
    {"label", FL_OPTION_TEXT, "4x5", .help = "any text"},
    {"file", FL_OPTION_PATH, .help = "one file"},
    {"files", FL_OPTION_PATH, "[]", "more files", .list = true},
    {"traffic", FL_OPTION_GROUP, .help = "the load", .table = toy_traffic},
    {"phases", FL_OPTION_GROUP, "[]", "later loads", .list = true, .table = toy_traffic},
    {"learner", FL_OPTION_MODULE, "{ type = \"net\"; hidden = 19; }", "what learns",
     .modules = toy_learners},
    {"stages", FL_OPTION_MODULE, "[]", "what comes first", .list = true, .modules = toy_learners},
    {0},
};

#endif
