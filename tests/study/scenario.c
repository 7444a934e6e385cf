#include "study/scenario.h"
#include "core/error.h"
#include "tests/core/options_toy.h"
#include "tests/harness.h"

#define MESH "world = { type = \"mesh\"; };\n"
#define SET(...) ((const char *const[]){__VA_ARGS__, NULL})

static const FlModule mesh = {"mesh", "a world", toy_table};
static const FlModule ann = {"ann", "a detector", toy_table};
static const FlModule dice = {"random", "a baseline", NULL};
static const FlModule *const worlds[] = {&mesh, NULL};
static const FlModule *const detectors[] = {&ann, &dice, &toy_tree, NULL};

static const char *const *
baselines(const FlModule *world)
{
    static const char *const types[] = {"random", NULL};
    return world == &mesh ? types : NULL;
}

static const char *const *
default_detectors(const FlModule *world)
{
    static const char *const types[] = {"ann", "tree", NULL};
    return world == &mesh ? types : NULL;
}

static const FlOption *
evaluation(G_GNUC_UNUSED const FlModule *world)
{
    return toy_shared;
}

static const FlScenarioRules rules = {worlds, detectors, evaluation, baselines, default_detectors};

static FlScenario *
load(const char *name, const char *text, const char *const *overrides)
{
    g_autoptr(GError) error = NULL;
    FlScenario *scenario = fl_scenario_load(test_write(name, text), &rules, overrides, &error);
    REQUIRE_OK(scenario, error);
    return scenario;
}

/* Each point's swept values and detectors, after checking that resolved.cfg gives it again. */
static const char *
outline(const char *text, const char *const *overrides)
{
    g_autoptr(FlScenario) scenario = load("s.cfg", text, overrides);
    const char *resolved = test_keep(fl_scenario_format(scenario));
    g_autoptr(FlScenario) again = load("out/resolved.cfg", resolved, NULL);
    CHECK_TEXT(test_keep(fl_scenario_format(again)), resolved);
    REQUIRE(fl_scenario_point_count(again) == fl_scenario_point_count(scenario));
    GString *out = g_string_new(NULL);
    for (size_t i = 0; i < fl_scenario_point_count(scenario); i++) {
        g_autoptr(FlScenarioPoint) point = fl_scenario_point(scenario, i);
        g_autoptr(FlScenarioPoint) copy = fl_scenario_point(again, i);
        CHECK_TEXT(test_keep(fl_options_format(copy->all)),
                   test_keep(fl_options_format(point->all)));
        const char *values = test_keep(g_strjoinv(" ", point->swept_values));
        CHECK_TEXT(test_keep(g_strjoinv(" ", copy->swept_values)), values);
        g_string_append_printf(out, "<%s>", values);
        for (size_t j = 0; i == 0 && j < point->n_detectors; j++)
            g_string_append_printf(out, "%s:%s ", point->names[j],
                                   fl_options_module(point->detectors[j])->name);
    }
    return test_keep(g_string_free(out, FALSE));
}

/* The world of the last point, on one line. */
static const char *
world_of(const char *text, const char *const *overrides)
{
    outline(text, overrides);
    g_autoptr(FlScenario) scenario = load("s.cfg", text, overrides);
    g_autoptr(FlScenarioPoint) point =
        fl_scenario_point(scenario, fl_scenario_point_count(scenario) - 1);
    g_autoptr(FlSetting) world = fl_options_to_setting(point->world);
    return test_keep(fl_setting_format_value(world));
}

static const char *
refusal(const char *text, const char *const *overrides)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(FlScenario) scenario =
        fl_scenario_load(test_write("s.cfg", text), &rules, overrides, &error);
    CHECK(!scenario && g_error_matches(error, FL_ERROR, FL_ERROR_INPUT));
    return error ? test_keep(g_strdup(error->message)) : "";
}

TEST(only_the_world_type_is_required)
{
    g_autoptr(FlScenario) scenario = load("s.cfg", MESH, NULL);
    g_autoptr(FlScenarioPoint) point = fl_scenario_point(scenario, 0);
    CHECK_EQUAL(point->seed, 1);
    CHECK(fl_options_module(point->world) == &mesh);
    CHECK_EQUAL(fl_options_int(point->evaluation, "width"), 4);
    CHECK(!fl_scenario_swept_keys(scenario)[0]);
    CHECK_HOLDS(refusal("", NULL), "s.cfg: world: type is missing; choose from mesh");
    CHECK_HOLDS(refusal(MESH "swep = ();", NULL), "s.cfg:2: swep: unknown key; did you mean");
    CHECK_HOLDS(refusal(MESH "seed = -1;", NULL), "give 0 to 9223372036854775807");
}

TEST(the_largest_seed_is_exact)
{
    g_autoptr(FlScenario) scenario = load("s.cfg", MESH, SET("seed=9223372036854775807"));
    g_autoptr(FlScenarioPoint) point = fl_scenario_point(scenario, 0);
    CHECK(point->seed == INT64_MAX);
}

TEST(the_description_is_read_without_the_rest)
{
    const char *path = test_write("d.cfg", "description = \"A study\"; world = 3;");
    CHECK_TEXT(test_keep(fl_scenario_read_description(path, NULL)), "A study");
    CHECK_TEXT(test_keep(fl_scenario_read_description(test_write("e.cfg", MESH), NULL)), "");
    CHECK_HOLDS(refusal(MESH "description = \"a\\nb\";", NULL), "one plain line");
}

TEST(defaults_and_baselines_complete_the_detectors)
{
    CHECK_TEXT(outline(MESH, NULL), "<>ann:ann tree:tree random:random ");
    CHECK_TEXT(outline(MESH, SET("detectors.x.type=ann", "detectors.tree.depth=2")),
               "<>ann:ann tree:tree x:ann random:random ");
    CHECK_TEXT(outline(MESH, SET("detectors={ tree = {}; }")), "<>tree:tree random:random ");
    CHECK_TEXT(outline(MESH "detectors = {};", NULL), "<>random:random ");
    CHECK_TEXT(outline(MESH "detectors = { dice = \"random\"; };", SET("detectors.ann.width=3")),
               "<>dice:random ann:ann ");
    CHECK_TEXT(outline(MESH "detectors = { random = { type = \"ann\"; }; };", NULL),
               "<>random:ann random_baseline:random ");
}

TEST(detector_names_are_safe_and_distinct)
{
    CHECK_HOLDS(refusal(MESH, SET("detectors.a/b.type=ann")), "cannot name a file");
    CHECK_HOLDS(refusal(MESH "detectors = { ann = {}; ANN = {}; };", NULL), "given twice");
    CHECK_HOLDS(refusal(MESH "detectors = \"ann\";", NULL), "each detector needs a name");
    CHECK_HOLDS(refusal(MESH "detectors = { anm = {}; };", NULL),
                "s.cfg:2: detectors.anm: unknown type \"anm\"; did you mean \"ann\"?");
}

TEST(overrides_need_no_quotes)
{
    static const char *const cases[][2] = {
        {"world.label=2x3", "label = \"2x3\";"},
        {"world.label=007", "label = \"007\";"},
        {"world.label=a=b, [c] #\"d", "label = \"a=b, [c] #\\\"d\";"},
        {"world.label=\"a b\"", "label = \"a b\";"},
        {"World.Width=1e1", "width = 10;"},
        {"world.traffic.rate=0.1,0.2", "rate = [0.1, 0.2];"},
        {"world.traffic.rate=[0.1, 1,]", "rate = [0.1, 1];"},
        {"world.traffic.pattern=[tornado, \"random\"]", "[\"tornado\", \"uniform\"]"},
        {"world.files=['/a b', \"/c,d\", /e]", "[\"/a b\", \"/c,d\", \"/e\"]"},
        {"world.traffic={ rate = 0.5; }", "rate = 0.5;"},
        {"world.learner.epochs=2", "\"net\"; hidden = 19; epochs = 2;"},
        {"world.stages=[tree, { type = \"net\"; hidden = [2, 3]; }]", "hidden = [2, 3];"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        CHECK_HOLDS(world_of(MESH, SET(cases[i][0])), cases[i][1]);
}

TEST(overrides_reach_below_a_module_named_by_a_string)
{
    const char *wanted = "learner = { type = \"tree\"; depth = 5;";
    CHECK_HOLDS(world_of("world = { type = \"mesh\"; learner = \"tree\"; };",
                         SET("world.learner.depth=4", "world.learner.depth=5")),
                wanted);
    CHECK_HOLDS(world_of("world = \"mesh\";", SET("world.learner.depth=5", "world.learner=tree")),
                wanted);
}

TEST(paths_start_at_the_file_or_the_working_directory)
{
    const char *world =
        world_of("world = { type = \"mesh\"; file = \"t.csv\"; };", SET("world.files=my data.csv"));
    CHECK_HOLDS(world, test_path("t.csv"));
    CHECK_HOLDS(world, test_keep(g_canonicalize_filename("my data.csv", NULL)));
}

TEST(override_errors_name_the_argument)
{
    static const char *const cases[][2] = {
        {"world.width=99", "--set world.width: 99 is out of range; give 2 to 64 routers"},
        {"world.trafic.rate=1", "--set world.trafic.rate: world.trafic: unknown key; did you mean"},
        {"width=3", "--set width: unknown key; it belongs at world.width or evaluation.width"},
        {"world.width", "--set world.width: the value is missing"},
        {"world..width=3", "is not a key"},
        {"=3", "is not a key"},
        {"world.width=", "is not a number"},
        {"world.traffic.rate=0,1", "may be a decimal comma"},
        {"world.traffic={ rate = 1;", "--set world.traffic: the bracket opened here is not closed"},
        {"world.traffic=a{", "expected a group"},
        {"world.phases.rate=1", "a list has no keys"},
        {"world.width.x=1", "found a group"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        CHECK_HOLDS(refusal(MESH, SET(cases[i][0])), cases[i][1]);
}

#define SWEPT                                                                                      \
    MESH "detectors = {}; sweep = ( { key = \"World.Traffic.rate\"; values = [0.10, 1]; },"        \
         "{ key = \"world.learner\"; values = [\"net\", \"tree\"]; } );"

TEST(a_sweep_is_a_cross_product_with_the_first_key_slowest)
{
    CHECK_TEXT(outline(SWEPT, NULL), "<0.1 net>random:random <0.1 tree><1 net><1 tree>");
    CHECK_HOLDS(world_of(SWEPT, NULL), "rate = 1; }; phases = []; learner = { type = \"tree\"");
    g_autoptr(FlScenario) scenario = load("s.cfg", SWEPT, NULL);
    CHECK_TEXT(fl_scenario_swept_keys(scenario)[0], "world.traffic.rate");
}

TEST(overrides_win_over_a_sweep)
{
    const char *wanted = "<net>random:random <tree>";
    CHECK_TEXT(outline(SWEPT, SET("world.traffic.rate=0.3")), wanted);
    CHECK_TEXT(outline(SWEPT, SET("world.traffic={ rate = 0.3; }")), wanted);
    CHECK_TEXT(outline(SWEPT, SET("sweep=[]")), "<>random:random ");
    CHECK_HOLDS(world_of(SWEPT, SET("world.learner.epochs=7")), "depth = 3; epochs = 7;");
}

TEST(resolved_text_keeps_swept_types_lists_and_paths_apart)
{
    const char *text =
        MESH "sweep = ( { key = \"world.learner.type\"; values = [\"net\", \"tree\"]; },"
             "{ key = \"world.file\"; values = [\"a\", \"b\"]; },"
             "{ key = \"detectors.ann.traffic.rate\"; values = ([0.1, 0.2], 0.3); } );";
    CHECK_HOLDS(world_of(text, NULL), "depth = 3; epochs = 20;");
    CHECK_HOLDS(world_of(text, NULL), test_path("b"));
    CHECK_HOLDS(outline(text, NULL), " [0.1, 0.2]>");
}

TEST(every_point_of_a_sweep_is_checked)
{
    static const char *const cases[][2] = {
        {"{ key = \"world.width\"; values = [2,\n65]; }", "s.cfg:3: world.width: 65 is out of"},
        {"{ key = \"world.widht\"; values = [2]; }", "did you mean \"width\"?"},
        {"{ key = \"seed\"; values = [1]; }, { key = \"Seed\"; values = [2]; }", "already swept"},
        {"{ key = \"seed\"; values = []; }", "the list is empty"},
        {"{ key = \"seed\"; value = [1]; }", "exactly the keys"},
        {"{ key = \"world\"; values = [\"mesh\"]; }", "cannot be swept"},
        {"{ key = \"world.phases.rate\"; values = [1]; }", "a list has no keys"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        CHECK_HOLDS(refusal(test_keep(g_strdup_printf(MESH "sweep = (%s);", cases[i][0])), NULL),
                    cases[i][1]);
}

TEST(a_sweep_past_the_limit_is_refused)
{
    g_autoptr(GString) text = g_string_new(MESH "sweep = { key = \"seed\"; values = [");
    for (int i = 0; i <= FL_SCENARIO_MAX_POINTS; i++)
        g_string_append_printf(text, "%d, ", i);
    CHECK_HOLDS(refusal(g_string_append(text, "]; };")->str, NULL), "limit of 10000 points");
}
