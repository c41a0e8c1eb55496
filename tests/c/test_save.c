// Saves on a flash whose power is cut at every byte.
#include <stdio.h>
#include <string.h>

#include "picogame/save.h"
#include "unit.h"

enum { NAMES = 3, LONGEST = 700 };

static const char *const names[NAMES] = {"a", "ab", "a-name.with_32_letters-012345678"};

static uint8_t cells[PG_FLASH_SIZE];
static long bytes_left; // until the power goes; below zero it stays on
static bool cut, worn_out;
static long erases, pages;
static uint32_t seed;

static uint32_t any(uint32_t below) {
    seed = seed * 1664525 + 1013904223;
    return (seed >> 8) % below;
}

// The byte in hand when the power goes gets only some of its bits.
static void drive(uint8_t *cell, uint8_t value) {
    if (cut || worn_out) {
        return;
    }
    cut = bytes_left-- == 0;
    *cell ^= (*cell ^ value) & (cut ? any(256) : 0xFF);
}

// From the far end, so that a bank's first record outlives the rest.
static void erase(const pg_flash *flash, size_t offset) {
    (void)flash;
    assert_int_equal(offset % PG_FLASH_BANK, 0);
    erases++;
    for (size_t i = PG_FLASH_BANK; i-- > 0;) {
        drive(&cells[offset + i], 0xFF);
    }
}

static void program(const pg_flash *flash, size_t offset, const uint8_t page[PG_FLASH_PAGE]) {
    (void)flash;
    assert_int_equal(offset % PG_FLASH_PAGE, 0);
    pages++;
    for (size_t i = 0; i < PG_FLASH_PAGE; i++) {
        assert_true(cut || worn_out || cells[offset + i] == 0xFF);
        drive(&cells[offset + i], cells[offset + i] & page[i]);
    }
}

static const pg_flash flash = {cells, erase, program};

typedef struct save {
    size_t size;
    uint8_t data[LONGEST];
} save;

static save kept[NAMES];

static void power_on(long bytes) {
    bytes_left = bytes;
    cut = false;
}

static int start_on_garbage(void **state) {
    (void)state;
    for (size_t i = 0; i < sizeof cells; i++) {
        cells[i] = (uint8_t)any(256);
    }
    memset(kept, 0, sizeof kept);
    power_on(-1);
    worn_out = false;
    erases = pages = 0;
    return 0;
}

// Some are deletions, and some look like erased flash.
static save any_save(void) {
    save made = {any(8) ? 1 + any(any(3) ? 70 : LONGEST) : 0, {0}};
    bool erased = any(4) == 0;
    for (size_t i = 0; i < made.size; i++) {
        made.data[i] = erased ? 0xFF : (uint8_t)any(256);
    }
    return made;
}

static bool holds(size_t name, const save *wanted) {
    uint8_t data[LONGEST];
    return pg_save_read(&flash, names[name], data, sizeof data) == wanted->size &&
           memcmp(data, wanted->data, wanted->size) == 0;
}

static void assert_all_kept(void) {
    for (size_t name = 0; name < NAMES; name++) {
        assert_true(holds(name, &kept[name]));
    }
}

static void keep(size_t name, save value) {
    kept[name] = value;
    assert_int_equal(pg_save_write(&flash, names[name], value.data, value.size), PG_OK);
}

// Returns whether the power was cut.
static bool try_to_keep(size_t name, const save *value, long bytes) {
    power_on(bytes);
    pg_result result = pg_save_write(&flash, names[name], value->data, value->size);
    bool was_cut = cut;
    power_on(-1);
    if (result == PG_OK || holds(name, value)) {
        kept[name] = *value;
    }
    assert_all_kept();
    return was_cut;
}

// Leaves the save written. Returns whether that took the other bank.
static bool cut_at_every_byte(size_t name, const save *value) {
    static uint8_t before[PG_FLASH_SIZE];
    memcpy(before, cells, sizeof cells);
    save old = kept[name];
    for (long bytes = 0;; bytes++) {
        erases = 0;
        if (!try_to_keep(name, value, bytes)) {
            return erases > 0;
        }
        if (bytes % 61 == 0) {
            keep(name, any_save());
            assert_all_kept();
        }
        memcpy(cells, before, sizeof cells);
        kept[name] = old;
    }
}

static void a_cut_at_any_byte_leaves_the_old_save_or_the_new(void **state) {
    (void)state;
    for (int moves = 0; moves < 3;) {
        save value = any_save();
        moves += cut_at_every_byte(any(NAMES), &value);
    }
}

static void cut_after_cut(void **state) {
    (void)state;
    for (int i = 0; i < 3000; i++) {
        save value = any_save();
        try_to_keep(any(NAMES), &value, any(any(2) ? 100 : 2 * PG_FLASH_BANK));
    }
    assert_in_range(erases, 20, 3000);
}

static void small_saves_seldom_erase_and_equal_ones_write_nothing(void **state) {
    (void)state;
    for (int i = 0; i < 1000; i++) {
        keep(0, (save){2, {(uint8_t)i, (uint8_t)(i >> 8)}});
    }
    assert_int_equal(erases, 8);
    pages = 0;
    keep(0, kept[0]);
    keep(1, (save){0});
    assert_int_equal(pages, 0);
}

static void a_struct_may_grow_or_shrink(void **state) {
    (void)state;
    keep(0, (save){3, {1, 2, 3}});
    uint8_t data[] = {9, 9, 9, 9};
    assert_int_equal(pg_save_read(&flash, "a", data, 2), 3);
    assert_memory_equal(data, "\1\2\11\11", 4);
    assert_int_equal(pg_save_read(&flash, "a", data, 4), 3);
    assert_memory_equal(data, "\1\2\3\11", 4);
    assert_int_equal(pg_save_read(&flash, "a", NULL, 0), 3);
}

static void what_is_refused_loses_nothing(void **state) {
    (void)state;
    static uint8_t large[PG_SAVE_MAX + 1];
    keep(0, (save){200, {7}});
    const char *bad[] = {NULL, "", "a/b", "a b", "a-name.with_33_letters-0123456789"};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        assert_int_equal(pg_save_write(&flash, bad[i], large, 1), PG_ERR_RANGE);
        assert_int_equal(pg_save_read(&flash, bad[i], large, 1), 0);
    }
    assert_int_equal(pg_save_write(&flash, "a", large, sizeof large), PG_ERR_RANGE);
    assert_int_equal(pg_save_write(&flash, "a", NULL, 1), PG_ERR_RANGE);
    assert_int_equal(pg_save_write(&flash, "b", large, PG_SAVE_MAX), PG_ERR_FULL);
    worn_out = true;
    assert_int_equal(pg_save_write(&flash, "a", large, 1), PG_ERR_BUS);
    worn_out = false;
    assert_all_kept();
    keep(0, (save){0});
    for (large[0] = 0; large[0] < 3; large[0]++) {
        assert_int_equal(pg_save_write(&flash, names[2], large, PG_SAVE_MAX), PG_OK);
    }
}

static void a_spoilt_record_spoils_no_other(void **state) {
    (void)state;
    keep(0, (save){1, {1}});
    keep(1, (save){1, {2}});
    cells[PG_FLASH_PAGE + 4] ^= 0x40;
    kept[0] = (save){0};
    assert_all_kept();
}

static void a_record_within_a_save_is_only_data(void **state) {
    (void)state;
    keep(0, (save){1, {1}});
    save copy = {.size = 200};
    memcpy(copy.data + PG_FLASH_PAGE - 7 - 2, cells + PG_FLASH_PAGE, PG_FLASH_PAGE);
    keep(0, (save){1, {2}});
    keep(1, copy);
    assert_all_kept();
}

static void load_fixture(const char *name) {
    char path[FILENAME_MAX];
    int folder = (int)(sizeof __FILE__ - sizeof "test_save.c");
    snprintf(path, sizeof path, "%.*sfixtures/%s", folder, __FILE__, name);
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    assert_int_equal(fread(cells, sizeof cells, 1, file), 1);
    fclose(file);
}

// The first bank is the older. The second has a replaced save, a deleted one and a torn one.
static void format_1_still_opens(void **state) {
    (void)state;
    load_fixture("format-1.save");
    kept[0] = (save){6, "newest"};
    kept[2] = (save){.size = 100};
    memset(kept[2].data, 'x', 100);
    assert_all_kept();
    for (int i = 0; i < 200; i++) {
        keep(1, any_save());
    }
    assert_all_kept();
}

static void a_later_format_is_left_alone(void **state) {
    (void)state;
    keep(0, (save){1, {1}});
    static const uint8_t label[] = {0xE7, 0xCD, 0x0A, 0x2A, 5, 0, 0, 2, 9, 0, 0, 0};
    memcpy(cells + PG_FLASH_BANK, label, sizeof label);
    assert_int_equal(pg_save_read(&flash, "a", NULL, 0), 0);
    assert_int_equal(pg_save_write(&flash, "a", "x", 1), PG_ERR_UNSUPPORTED);
}

#define TEST(name) cmocka_unit_test_setup(name, start_on_garbage)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_cut_at_any_byte_leaves_the_old_save_or_the_new),
        TEST(cut_after_cut),
        TEST(small_saves_seldom_erase_and_equal_ones_write_nothing),
        TEST(a_struct_may_grow_or_shrink),
        TEST(what_is_refused_loses_nothing),
        TEST(a_spoilt_record_spoils_no_other),
        TEST(a_record_within_a_save_is_only_data),
        TEST(format_1_still_opens),
        TEST(a_later_format_is_left_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
