// Unlike C++, C gets no libm unasked.
#include <math.h>

int main(void) {
    volatile float angle = 0.5F;
    return sinf(angle) > 0.47F ? 0 : 1;
}
