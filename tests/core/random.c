#include "core/random.h"
#include "tests/harness.h"

TEST(matches_the_published_splitmix64_sequence)
{
    FlRandom random = {1234567};
    CHECK(fl_random_next(&random) == UINT64_C(6457827717110365317));
    CHECK(fl_random_next(&random) == UINT64_C(3203168211198807973));
}

TEST(derived_seeds_differ_in_every_argument)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (uint64_t seed = 0; seed < 100; seed++) {
        for (uint64_t index = 0; index < 100; index++) {
            g_hash_table_add(seen, GSIZE_TO_POINTER(fl_seed_derive(seed, "a", index)));
            g_hash_table_add(seen,
                             GSIZE_TO_POINTER(fl_seed_derive(seed << 32 | 1u << 31, "a", index)));
            g_hash_table_add(seen, GSIZE_TO_POINTER(fl_seed_derive(seed, "b", index)));
        }
    }
    CHECK_EQUAL(g_hash_table_size(seen), 30000);
}

TEST(permutations_are_equally_likely)
{
    FlRandom random = {1};
    int seen[3][3] = {{0}};
    for (int i = 0; i < 60000; i++) {
        size_t order[3];
        fl_random_permutation(&random, order, 3);
        seen[order[0]][order[1]]++;
    }
    for (int first = 0; first < 3; first++)
        for (int second = 0; second < 3; second++)
            CHECK_NEAR(seen[first][second], first == second ? 0 : 10000, 400);
}
