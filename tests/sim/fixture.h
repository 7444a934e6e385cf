/* Worlds from option text, and meshes of random shape. */
#ifndef FL_TESTS_SIM_FIXTURE_H
#define FL_TESTS_SIM_FIXTURE_H

#include "sim/noc/counters.h"
#include "sim/noc/world.h"
#include "tests/harness.h"

#define DATA_DIR FL_SOURCE_DIR "/tests/data/"

extern const FlWorldContext test_alone, test_study; /* both with a deadline of 480 cycles */

typedef struct {
    FlOptions *options;
    void *world;
    const FlWorldLayout *layout;
} TestWorld;

TestWorld
test_world(const FlWorldContext *context, const char *format, ...) G_GNUC_PRINTF(2, 3);

void
test_world_clear(TestWorld *world);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TestWorld, test_world_clear)

/* Runs the first group and returns its FlRatio. It lists its packets in `packets_path`, if any. */
GArray *
test_world_measure(const TestWorld *world, const char *packets_path);

double
test_statistic(const GArray *statistics, const char *name);

/* Copies of a group's FlEpisode, which the harness owns but for the array. */
GArray *
test_world_episodes(const TestWorld *world, size_t group, bool healthy_only);

typedef struct {
    FlMeshShape shape;
    FlSchema *schema;
    FlWorkload *workload;
    FlRandom random;
    uint64_t seed;
    FlTime cycles; /* few enough for a quick test at this size */
} TestCase;

/* Uniform traffic, from light to saturating, on a mesh that depends on `seed` alone. */
TestCase
test_case(uint64_t seed);

void
test_case_clear(TestCase *test);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TestCase, test_case_clear)

FlMesh *
test_case_mesh(const TestCase *test);

const FlSite *
test_case_draw_link(TestCase *test);

/* What an observer has seen. The digest covers each delivered packet's ends and times. */
typedef struct {
    FlTime origin; /* taken off every time */
    uint64_t started, started_flits, delivered, digest;
} TestLog;

void
test_run(FlMesh *mesh, FlTime until, TestLog *log);

/* Samples two meshes, and tells whether their rows are the same. */
bool
test_samples_agree(const FlSchema *schema, FlMesh *a, FlMesh *b);

#endif
