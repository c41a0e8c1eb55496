// Finds a layer's entry. A few searches just walk the array. When many layers are looked for
// between two refreshes, the entries become a hash table: each lends the room of its `next_shown`
// to the start of one chain, and to its own link in another. A build without PG_ORDER always walks.
#include "entries.h"

// Making the table takes about as long as so many walks over all entries.
enum { WALKS_A_TABLE = 8 };

static PG_NOINLINE pg_link *chain_of(const pg_scene *scene, const pg_layer *layer) {
    uint32_t hash = (uint32_t)(uintptr_t)layer * 2654435761U >> 8;
    return &scene->desc.entries[hash % scene->hashed].chain.first;
}

static void make_table(pg_scene *scene) {
    pg_entry *entries = scene->desc.entries;
    scene->searched = 0;
    scene->hashed = (pg_link)scene->count;
    for (size_t i = 0; i < scene->hashed; i++) {
        entries[i].chain.first = 0;
    }
    // From the top down, so that a chain starts with the first entry of a layer.
    for (size_t link = scene->hashed; link > 0; link--) {
        pg_entry *entry = &entries[link - 1];
        if (entry->layer) {
            pg_link *first = chain_of(scene, entry->layer);
            entry->chain.next = *first;
            *first = (pg_link)link;
        }
    }
}

pg_result pg_scene_find(pg_scene *scene, const pg_layer *layer, size_t *found) {
    if (scene->busy) {
        return PG_ERR_BUSY;
    }
    if (PG_ORDER && scene->searched > scene->count * WALKS_A_TABLE) {
        make_table(scene);
    }
    // The chain comes first, and then the entries that are newer than the table.
    size_t newer = PG_ORDER ? scene->hashed : 0;
    for (size_t link = newer ? *chain_of(scene, layer) : 0; layer; scene->searched += PG_ORDER) {
        size_t at = *found = link ? link - 1 : newer++;
        if (at == scene->count) {
            break;
        }
        const pg_entry *entry = &scene->desc.entries[at];
        if (entry->layer == layer) {
            return PG_OK;
        }
        link = link ? entry->chain.next : 0;
    }
    return PG_ERR_MISSING;
}
