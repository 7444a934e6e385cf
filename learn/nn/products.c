/* The build for any processor, and the choice among builds. */
#define PRODUCTS fl_products_portable
#define TARGET
#define USABLE true
#define LANES 4
#define EVEN_LANES 0, 2, 4, 6
#define ODD_LANES 1, 3, 5, 7
#define BLOCK_ROWS 5
#define MULTIPLY_ADD(a, b, c) ((a) * (b) + (c))
#include "learn/nn/products_body.h"

const FlProducts *const fl_product_builds[] = {
#ifdef __x86_64__
    &fl_products_avx512,
    &fl_products_avx2,
#endif
    &fl_products_portable,
    NULL,
};

const FlProducts *
fl_products(void)
{
    for (const FlProducts *const *build = fl_product_builds; *build; build++) {
        if ((*build)->usable())
            return *build;
    }
    g_assert_not_reached();
}
