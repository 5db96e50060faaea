// Muon's step, under each set of kernels.
#include "support/records.h"
#include "train/muon.h"
#include <stdlib.h>

// More rows than a panel is deep, and a last panel that is not full.
enum { ROWS = 300, WIDTH = 80 };

static float matrix[ROWS][WIDTH], before[ROWS][WIDTH];

// Columns that are strongly correlated, as a net's are.
static void fill_matrix(void) {
    kb_rng rng = kb_rng_from(1);
    for (int row = 0; row < ROWS; row++) {
        float shared = 3 * kb_rng_unit(&rng);
        for (int i = 0; i < WIDTH; i++)
            before[row][i] = matrix[row][i] = shared + kb_rng_unit(&rng) - 0.5F;
    }
}

static double columns_dot(float (*a)[WIDTH], int i, float (*b)[WIDTH], int j) {
    double sum = 0;
    for (int row = 0; row < ROWS; row++)
        sum += (double)a[row][i] * b[row][j];
    return sum;
}

// It is the polar factor if its columns are orthonormal, and its product with the matrix symmetric.
static void check_kernels(const kb_kernels *kernels) {
    float *scratch = malloc(sizeof(float[ROWS + KB_SCRATCH_SQUARES * WIDTH][WIDTH]));
    fill_matrix();
    kb_orthogonalise(kernels, &matrix[0][0], ROWS, WIDTH, scratch);
    for (int i = 0; i < WIDTH; i++) {
        assert_true(columns_dot(matrix, i, before, i) > 0);
        for (int j = 0; j <= i; j++) {
            assert_float_equal(columns_dot(matrix, i, matrix, j), i == j ? 0.9 : 0, 0.3);
            assert_float_equal(columns_dot(matrix, i, before, j), columns_dot(matrix, j, before, i),
                               0.01);
        }
    }
    free(scratch);
}

static void a_matrix_is_made_orthonormal(void **state) {
    (void)state;
    for (int i = 0; kb_kernels_at(i); i++)
        if (kb_kernels_at(i)->runs_here())
            check_kernels(kb_kernels_at(i));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_matrix_is_made_orthonormal)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
