// The libFuzzer target: its input steers the same random programs as the property tests.
#include <stdlib.h>

#include "crowd_properties.h"
#include "properties.h"
#include "pseudo3d_properties.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count) {
    if (count == 0) {
        return 0;
    }
    property *check = bytes[0] < 16    ? check_strokes
                      : bytes[0] < 64  ? check_crowds
                      : bytes[0] < 80  ? check_mixer
                      : bytes[0] < 96  ? check_damaged_text
                      : bytes[0] < 112 ? check_pseudo3d
                      : bytes[0] < 176 ? check_plain_scenes
                                       : check_scenes;
    if (!trial_passes(check, bytes + 1, count - 1)) {
        abort();
    }
    return 0;
}
