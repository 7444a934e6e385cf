#include <immintrin.h>

#define PRODUCTS fl_products_avx2
#define TARGET __attribute__((target("avx2,fma")))
#define USABLE (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
#define LANES 8
#define EVEN_LANES 0, 2, 4, 6, 8, 10, 12, 14
#define ODD_LANES 1, 3, 5, 7, 9, 11, 13, 15
#define BLOCK_ROWS 5
#define MULTIPLY_ADD _mm256_fmadd_ps
#include "learn/nn/products_body.h"
