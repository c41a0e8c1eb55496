#include "trial.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

struct block {
    struct block *next;
    void *memory;
};

static bool attempt(property *check, const uint8_t *bytes, size_t count, bool narrating) {
    trial run = {.bytes = bytes, .left = count, .narrating = narrating};
    run.noise = (uint32_t)any_int(&run);
    check(&run);
    while (run.blocks) {
        struct block *next = run.blocks->next;
        free(run.blocks->memory);
        free(run.blocks);
        run.blocks = next;
    }
    return !run.failed;
}

bool trial_passes(property *check, const uint8_t *bytes, size_t count) {
    if (attempt(check, bytes, count, false)) {
        return true;
    }
    attempt(check, bytes, count, true);
    return false;
}

bool seeds_pass(property *check, uint32_t count, size_t bytes_each) {
    uint32_t first = 0;
    char *chosen = getenv("TRIALS");
    if (chosen) {
        first = (uint32_t)strtoul(chosen, &chosen, 10);
        count = *chosen == ':' ? (uint32_t)strtoul(chosen + 1, NULL, 10) : 1;
    }
    uint8_t *bytes = malloc(bytes_each);
    bool passed = true;
    for (uint32_t seed = first; passed && seed - first < count; seed++) {
        trial source = {.noise = seed * 7919 * (uint32_t)bytes_each};
        for (size_t i = 0; i < bytes_each; i++) {
            bytes[i] = (uint8_t)noise(&source);
        }
        passed = trial_passes(check, bytes, bytes_each);
        if (!passed) {
            (void)fprintf(stderr, "Run it again with TRIALS=%u\n", seed);
        }
    }
    free(bytes);
    return passed;
}

bool trial_goes_on(const trial *run) {
    return run->left > 0 && !run->failed;
}

int32_t between(trial *run, int32_t low, int32_t high) {
    uint64_t choices = (uint64_t)((int64_t)high - low) + 1;
    uint64_t value = 0;
    for (uint64_t reach = 1; reach < choices && run->left > 0; reach <<= 8, run->left--) {
        value = value << 8 | *run->bytes++;
    }
    return (int32_t)(low + (int64_t)(value % choices));
}

int32_t below(trial *run, int32_t limit) {
    return between(run, 0, limit - 1);
}

bool one_in(trial *run, int32_t odds) {
    return below(run, odds) == odds - 1;
}

int32_t any_int(trial *run) {
    return between(run, INT32_MIN, INT32_MAX);
}

int32_t wild(trial *run, int32_t low, int32_t high) {
    if (!one_in(run, 24)) {
        return between(run, low, high);
    }
    static const int32_t limits[] = {1000, 1 << 15, 1 << 16, 1 << 23, 1 << 29, INT32_MAX - 40};
    int32_t size = one_in(run, 5) ? below(run, INT32_MAX)
                                  : limits[below(run, COUNT(limits))] + between(run, -40, 40);
    return one_in(run, 2) ? -size - 1 : size;
}

pg_color any_color(trial *run) {
    static const pg_color common[] = {0, 0xFFFF, 0x00F8, 0x1234};
    return one_in(run, 2) ? (pg_color)below(run, 65536) : common[below(run, COUNT(common))];
}

uint32_t noise(trial *run) {
    uint32_t value = run->noise += 0x9E3779B9U;
    value = (value ^ value >> 16) * 0x85EBCA6BU;
    value = (value ^ value >> 13) * 0xC2B2AE35U;
    return value ^ value >> 16;
}

void *allocate(trial *run, size_t size) {
    struct block *block = malloc(sizeof *block);
    *block = (struct block){run->blocks, calloc(size ? size : 1, 1)};
    run->blocks = block;
    return block->memory;
}

void improvise(trial *run, size_t count) {
    uint8_t *bytes = allocate(run, count + run->left);
    for (size_t i = 0; i < count + run->left; i++) {
        bytes[i] = i < count ? (uint8_t)noise(run) : run->bytes[i - count];
    }
    run->bytes = bytes;
    run->left += count;
}

static void tell(const trial *run, const char *prefix, const char *format, va_list arguments) {
    if (run->narrating && !run->failed) {
        (void)fputs(prefix, stderr);
        (void)vfprintf(stderr, format, arguments);
        (void)fputc('\n', stderr);
    }
}

void narrate(trial *run, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    tell(run, "", format, arguments);
    va_end(arguments);
}

void expect(trial *run, bool holds, const char *format, ...) {
    if (!holds) {
        va_list arguments;
        va_start(arguments, format);
        tell(run, "FAILED: ", format, arguments);
        va_end(arguments);
        run->failed = true;
    }
}
