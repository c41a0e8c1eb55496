// One run of a random test. Bytes make all its choices, so a seed or a fuzzer can steer it.
#ifndef TESTS_TRIAL_H
#define TESTS_TRIAL_H

#include "picogame/base.h"

#define COUNT(array) ((int32_t)(sizeof(array) / sizeof *(array)))

typedef struct trial {
    const uint8_t *bytes;
    size_t left;
    uint32_t noise;
    bool narrating, failed;
    struct block *blocks;
} trial;

typedef void property(trial *run);

// After a failure, these run the trial again and print its story.
bool trial_passes(property *check, const uint8_t *bytes, size_t count);
// Tries `count` seeds. The environment variable TRIALS, "FIRST:COUNT", chooses others.
bool seeds_pass(property *check, uint32_t count, size_t bytes_each);

bool trial_goes_on(const trial *run);

// Once the bytes are used up, every choice is the first.
int32_t between(trial *run, int32_t low, int32_t high);
int32_t below(trial *run, int32_t limit);
bool one_in(trial *run, int32_t odds);
int32_t any_int(trial *run);
// Mostly between the two, and sometimes at or near a limit of 16, 24, 30 or 32 bits.
int32_t wild(trial *run, int32_t low, int32_t high);
// Often one of a few, so that equal colours and keys meet.
pg_color any_color(trial *run);
// For bulk data. It uses up no bytes.
uint32_t noise(trial *run);

// Puts so many bytes of noise before those that are left, for a step that needs many choices.
void improvise(trial *run, size_t count);

// Zeroed, of exactly this size, and freed when the trial ends.
void *allocate(trial *run, size_t size);

__attribute__((format(printf, 2, 3))) void narrate(trial *run, const char *format, ...);
__attribute__((format(printf, 3, 4))) void expect(trial *run, bool holds, const char *format, ...);

#define EXPECT(run, condition) expect(run, condition, "%s:%d: %s", __FILE__, __LINE__, #condition)

// For narrating.
#define RECT "[%d, %d, %d, %d]"
#define SIDES(rect) (rect).x0, (rect).y0, (rect).x1, (rect).y1

#endif
