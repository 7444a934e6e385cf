#include <immintrin.h>

#define PRODUCTS fl_products_avx512
#define TARGET __attribute__((target("avx512f")))
#define USABLE __builtin_cpu_supports("avx512f")
#define LANES 16
#define EVEN_LANES 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30
#define ODD_LANES 1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25, 27, 29, 31
#define BLOCK_ROWS 10
#define MULTIPLY_ADD _mm512_fmadd_ps
#include "learn/nn/products_body.h"
