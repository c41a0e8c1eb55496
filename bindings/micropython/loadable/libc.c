// The few routines of the C library that the engine calls.
#include "loadable.h"

void *memset(void *to, int byte, size_t size);
void *memmove(void *to, const void *from, size_t size);
void *memcpy(void *to, const void *from, size_t size);
int memcmp(const void *a, const void *b, size_t size);
size_t strlen(const char *text);
int strcmp(const char *a, const char *b);

// A frame zeroes many small structs, and the firmware's own would cost it misses of the cache.
void *memset(void *to, int byte, size_t size) {
    if (byte || ((uintptr_t)to | size) % sizeof(uint32_t) || size > 64) {
        return mp_memset(to, byte, size);
    }
    for (size_t left = size / sizeof(uint32_t); left > 0;) {
        ((uint32_t *)to)[--left] = 0;
    }
    return to;
}

void *memmove(void *to, const void *from, size_t size) {
    return mp_memmove(to, from, size);
}

void *memcpy(void *to, const void *from, size_t size) {
    return mp_memmove(to, from, size);
}

int memcmp(const void *a, const void *b, size_t size) {
    int difference = 0;
    for (size_t i = 0; i < size && !difference; i++) {
        difference = ((const uint8_t *)a)[i] - ((const uint8_t *)b)[i];
    }
    return difference;
}

size_t strlen(const char *text) {
    size_t length = 0;
    while (text[length]) {
        length++;
    }
    return length;
}

int strcmp(const char *a, const char *b) {
    return memcmp(a, b, strlen(a) + 1);
}
