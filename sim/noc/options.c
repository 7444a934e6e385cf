#include "sim/noc/config.h"

#define MOST_CYCLES 1e12

static const FlOption traffic_options[] = {
    {"pattern", FL_OPTION_CHOICE, "uniform",
     "who sends to whom; a list makes one campaign over all of them", .list = true,
     .choices = fl_pattern_names},
    {"rate", FL_OPTION_REAL, "0.1", "offered load; a list makes one campaign over all of them",
     "flits/node/cycle", 0, 1, .list = true},
    {"packet_flits", FL_OPTION_INT, "5", "length of a packet, head included", "flits", 1,
     .max = FL_MESH_MAX_FLITS},
    {"file", FL_OPTION_PATH, .help = "for pattern \"trace\": a CSV file with created,src,dst"},
    {0},
};

static const char *const fault_kinds[] = {"none", "dead", NULL};

static const FlOption fault_options[] = {
    {"kind", FL_OPTION_CHOICE, "dead", "what happens to a link", .choices = fault_kinds},
    {"links", FL_OPTION_TEXT, "[]",
     "the links to test, each as \"27>28\", from router to router; [] for all", .list = true},
    {"times", FL_OPTION_INT, "[]",
     "when each tested link fails, from the end of the warm-up; [] for once, at random", "cycles",
     0, MOST_CYCLES, .list = true},
    {"aligned", FL_OPTION_BOOL, "false",
     .help = "fail exactly at `times`, or else at the start of a sample, with no random offset"},
    {"training", FL_OPTION_INT, "16", "faults to learn from, for each link, pattern and rate",
     .min = 1, .max = 1000},
    {0},
};

static const char *const routings[] = {"xy", NULL};

const FlOption fl_noc_options[] = {
    {"width", FL_OPTION_INT, "8", "size along x", "routers", 2, .max = FL_MESH_MAX_SIDE},
    {"height", FL_OPTION_INT, "8", "size along y", "routers", 2, .max = FL_MESH_MAX_SIDE},
    {"routing", FL_OPTION_CHOICE, "xy", "how packets find their way", .choices = routings},
    {"vcs", FL_OPTION_INT, "2", "virtual channels of each port", .min = 1, .max = FL_MESH_MAX_VCS},
    {"buffer", FL_OPTION_INT, "5", "depth of each virtual channel", "flits", 1,
     .max = FL_MESH_MAX_FLITS},
    {"warmup", FL_OPTION_INT, "100000", "the start of a run that is not measured", "cycles", 0,
     .max = MOST_CYCLES},
    {"cycles", FL_OPTION_INT, "200000", "length of a run, warm-up included", "cycles", 1,
     .max = MOST_CYCLES},
    {"seeds", FL_OPTION_INT, "8", "independent runs in each split, for each pattern and rate",
     .min = 2, .max = 1000},
    {"sampling_period", FL_OPTION_INT, "80", "time between readings of the port counters", "cycles",
     1, .max = 1e6},
    {"blocked_after", FL_OPTION_INT, "50", "the stall after which a port reports \"blocked\"",
     "cycles", 1, .max = 1e9},
    {"history", FL_OPTION_INT, "8", "what a detector sees of the run ahead of each fault",
     "samples", 0, .max = 1000},
    {"traffic", FL_OPTION_GROUP, .help = "what the nodes send", .table = traffic_options},
    {"faults", FL_OPTION_GROUP, .help = "the campaign; each fault is a run of its own",
     .table = fault_options},
    {0},
};
