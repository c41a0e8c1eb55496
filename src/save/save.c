// A bank is a log of records. Each starts on a page, and is padded with 0xFF to whole pages:
//
//   check (4 bytes)   size (2)   length of the name (1)   name   data
//
// Numbers have their low byte first. The check is zlib's CRC-32 of all that follows it, started
// from the record's offset in the bank, so that a record within another's data does not count. The
// last good record of a name is its save, and one without data deletes it.
//
// A bank's first record has no name. Its data is the format (1 byte) and a generation (4), and the
// bank with the higher generation is the current one. When that is full, the saves are copied to
// the other, whose first record is written last. So no write touches what a reader relies on.
#include "picogame/save.h"

#include <string.h>

enum { AT_SIZE = 4, AT_NAME_LENGTH = 6, AT_NAME = 7, LABEL_SIZE = 5, ERASED = 0xFF };

typedef struct record {
    const uint8_t *name, *data;
    size_t name_length, size;
} record;

typedef struct bank {
    const pg_flash *flash;
    size_t start;
    uint32_t generation; // 0 if it is not in use
    uint8_t format;
} bank;

static uint32_t number_at(const uint8_t *bytes, size_t count) {
    uint32_t number = 0;
    while (count--) {
        number = number << 8 | bytes[count];
    }
    return number;
}

static void put_number(uint8_t *bytes, size_t count, uint32_t number) {
    for (; count--; number >>= 8) {
        *bytes++ = (uint8_t)number;
    }
}

static uint32_t crc32(uint32_t crc, const uint8_t *bytes, size_t count) {
    crc = ~crc;
    for (size_t i = 0; i < count; i++) {
        crc ^= bytes[i];
        for (int bit = 0; bit < 8; bit++) {
            crc = crc >> 1 ^ (crc & 1 ? 0xEDB88320 : 0);
        }
    }
    return ~crc;
}

static size_t room_for(const record *item) {
    size_t length = AT_NAME + item->name_length + item->size;
    return (length + PG_FLASH_PAGE - 1) / PG_FLASH_PAGE * PG_FLASH_PAGE;
}

static const uint8_t *bytes_at(const bank *from, size_t at) {
    return from->flash->bytes + from->start + at;
}

// What the page claims to start, which may be nonsense.
static record record_at(const bank *from, size_t at) {
    const uint8_t *head = bytes_at(from, at);
    size_t name_length = head[AT_NAME_LENGTH] <= PG_SAVE_NAME_MAX ? head[AT_NAME_LENGTH] : 0;
    return (record){head + AT_NAME, head + AT_NAME + name_length, name_length,
                    number_at(head + AT_SIZE, 2)};
}

static bool is_good(const bank *from, size_t at) {
    record item = record_at(from, at);
    const uint8_t *head = bytes_at(from, at);
    size_t checked = AT_NAME - AT_SIZE + item.name_length + item.size;
    return (item.name_length == 0) == (at == 0) && at + room_for(&item) <= PG_FLASH_BANK &&
           number_at(head, 4) == crc32((uint32_t)at, head + AT_SIZE, checked);
}

static bool same_name(const record *a, const record *b) {
    return a->name_length == b->name_length && memcmp(a->name, b->name, a->name_length) == 0;
}

static bank open_bank(const pg_flash *flash, size_t start) {
    bank opened = {flash, start, 0, PG_SAVE_FORMAT};
    record label = record_at(&opened, 0);
    if (label.size >= LABEL_SIZE && is_good(&opened, 0)) {
        opened.format = label.data[0];
        opened.generation = number_at(label.data + 1, 4);
    }
    return opened;
}

static bank current_bank(const pg_flash *flash) {
    bank first = open_bank(flash, 0);
    bank second = open_bank(flash, PG_FLASH_BANK);
    return first.generation > second.generation ? first : second;
}

// The offset of the last good record with this one's name, or 0.
static size_t find(const bank *from, const record *wanted) {
    size_t at = from->generation ? PG_FLASH_BANK - PG_FLASH_PAGE : 0;
    for (; at > 0; at -= PG_FLASH_PAGE) {
        record item = record_at(from, at);
        if (same_name(&item, wanted) && is_good(from, at)) {
            break;
        }
    }
    return at;
}

// Behind all that was ever written. A good record may end in pages that look erased.
static size_t end_of_log(const bank *from) {
    size_t end = PG_FLASH_BANK;
    while (end > 1 && *bytes_at(from, end - 1) == ERASED) {
        end--;
    }
    end = (end + PG_FLASH_PAGE - 1) / PG_FLASH_PAGE * PG_FLASH_PAGE;
    size_t last = end - PG_FLASH_PAGE;
    while (last > 0 && !is_good(from, last)) {
        last -= PG_FLASH_PAGE;
    }
    record item = record_at(from, last);
    return last + room_for(&item) > end ? last + room_for(&item) : end;
}

// Returns whether the flash then holds it.
static bool put(const bank *to, size_t at, const record *item) {
    uint8_t page[PG_FLASH_PAGE];
    put_number(page + AT_SIZE, 2, (uint32_t)item->size);
    page[AT_NAME_LENGTH] = (uint8_t)item->name_length;
    memcpy(page + AT_NAME, item->name, item->name_length);
    size_t filled = AT_NAME + item->name_length;
    uint32_t check = crc32((uint32_t)at, page + AT_SIZE, filled - AT_SIZE);
    put_number(page, 4, crc32(check, item->data, item->size));
    for (size_t done = 0, taken = 0; done < room_for(item); done += PG_FLASH_PAGE, filled = 0) {
        while (filled < PG_FLASH_PAGE) {
            page[filled++] = taken < item->size ? item->data[taken++] : ERASED;
        }
        to->flash->program(to->flash, to->start + at + done, page);
    }
    return is_good(to, at);
}

// Copies the saves of all other names, or without `to` only measures them. Returns where they end,
// or 0 after a failure.
static size_t copy_others(const bank *from, const bank *to, const record *but) {
    size_t end = PG_FLASH_PAGE;
    for (size_t at = PG_FLASH_PAGE; at < PG_FLASH_BANK; at += PG_FLASH_PAGE) {
        record item = record_at(from, at);
        if (item.size && item.name_length && !same_name(&item, but) && find(from, &item) == at) {
            if (to && !put(to, end, &item)) {
                return 0;
            }
            end += room_for(&item);
        }
    }
    return end;
}

// Writes the record to the other bank.
static pg_result move_with(const bank *from, const record *item) {
    if (copy_others(from, NULL, item) + (item->size ? room_for(item) : 0) > PG_FLASH_BANK) {
        return PG_ERR_FULL;
    }
    bank to = {from->flash, PG_FLASH_BANK - from->start, from->generation + 1, PG_SAVE_FORMAT};
    uint8_t label[LABEL_SIZE] = {PG_SAVE_FORMAT};
    put_number(label + 1, 4, to.generation);
    to.flash->erase(to.flash, to.start);
    for (size_t at = 0; at < PG_FLASH_BANK; at++) {
        if (*bytes_at(&to, at) != ERASED) {
            return PG_ERR_BUS; // or an old record could come back to life
        }
    }
    size_t end = copy_others(from, &to, item);
    bool moved = end && (!item->size || put(&to, end, item)) &&
                 put(&to, 0, &(record){label, label, 0, sizeof label});
    return moved ? PG_OK : PG_ERR_BUS;
}

// 0 for a bad one.
static size_t length_of_name(const char *name) {
    size_t length = 0;
    for (; name && name[length]; length++) {
        char letter = name[length];
        bool allowed = (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
                       (letter >= '0' && letter <= '9') || letter == '_' || letter == '-' ||
                       letter == '.';
        if (!allowed || length == PG_SAVE_NAME_MAX) {
            return 0;
        }
    }
    return length;
}

bool pg_is_save_name(const char *name) {
    return length_of_name(name) > 0;
}

// Without data if there is none.
static record saved_as(const bank *from, const record *wanted) {
    size_t at = wanted->name_length && from->format == PG_SAVE_FORMAT ? find(from, wanted) : 0;
    return at ? record_at(from, at) : (record){0};
}

size_t pg_save_read(const pg_flash *flash, const char *name, void *data, size_t size) {
    bank current = current_bank(flash);
    record saved =
        saved_as(&current, &(record){(const uint8_t *)name, NULL, length_of_name(name), 0});
    if (saved.size && size) {
        memcpy(data, saved.data, size < saved.size ? size : saved.size);
    }
    return saved.size;
}

pg_result pg_save_write(const pg_flash *flash, const char *name, const void *data, size_t size) {
    record item = {(const uint8_t *)name, data, length_of_name(name), size};
    if (!item.name_length || size > PG_SAVE_MAX || (size && !data)) {
        return PG_ERR_RANGE;
    }
    bank current = current_bank(flash);
    if (current.format != PG_SAVE_FORMAT) {
        return PG_ERR_UNSUPPORTED;
    }
    record saved = saved_as(&current, &item);
    if (saved.size == size && (!size || memcmp(saved.data, data, size) == 0)) {
        return PG_OK;
    }
    size_t end = current.generation ? end_of_log(&current) : PG_FLASH_BANK;
    if (end + room_for(&item) <= PG_FLASH_BANK && put(&current, end, &item)) {
        return PG_OK;
    }
    return move_with(&current, &item);
}
