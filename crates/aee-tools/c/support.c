/* Linked into every C project: the entry point, and the few library functions that aee.h declares.
 * Each is weak, so a project may have its own. */

#include "aee.h"

#define WEAK __attribute__((weak))

enum { VERSION, CREATE, RELEASE, EVENT };
enum { PAGE_BYTES = 65536, HEADER_BYTES = 16, SIZE_CLASSES = 100 };

WEAK __attribute__((export_name("aee_main")))
uint32_t aee_main(uint32_t operation, uint32_t object, uint32_t first, uint32_t second, uint32_t third) {
    (void)object;
    return operation == EVENT ? aee_handle_event(first, second, third) : operation <= CREATE;
}

/* With bulk memory, each of these three is one instruction. */
WEAK void *memcpy(void *to, const void *from, size_t length) { return __builtin_memcpy(to, from, length); }
WEAK void *memmove(void *to, const void *from, size_t length) { return __builtin_memmove(to, from, length); }
WEAK void *memset(void *to, int byte, size_t length) { return __builtin_memset(to, byte, length); }

WEAK int memcmp(const void *one, const void *other, size_t length) {
    for (const uint8_t *left = one, *right = other; length > 0; length--, left++, right++) {
        if (*left != *right) return *left - *right;
    }
    return 0;
}

WEAK size_t strlen(const char *text) {
    size_t length = 0;
    while (text[length]) length++;
    return length;
}

/* A freed block waits for the next request of its size class. There are four to each doubling. */
struct block {
    struct block *next;
    size_t size_class;
};

extern char __heap_base;
static struct block *freed[SIZE_CLASSES];
static size_t heap_end = (size_t)&__heap_base;

static size_t bytes_in(size_t size_class) { return (4 + size_class % 4) << (size_class / 4 + 2); }

WEAK void *malloc(size_t size) {
    size_t size_class = 0;
    while (size_class < SIZE_CLASSES && bytes_in(size_class) < size) size_class++;
    if (size_class == SIZE_CLASSES) return NULL;
    struct block *block = freed[size_class];
    if (block) {
        freed[size_class] = block->next;
    } else {
        size_t start = (heap_end + HEADER_BYTES - 1) / HEADER_BYTES * HEADER_BYTES;
        size_t end = start + HEADER_BYTES + bytes_in(size_class);
        size_t pages = (end + PAGE_BYTES - 1) / PAGE_BYTES, present = __builtin_wasm_memory_size(0);
        if (pages > present && __builtin_wasm_memory_grow(0, pages - present) == SIZE_MAX) return NULL;
        heap_end = end;
        block = (struct block *)start;
        block->size_class = size_class;
    }
    return (char *)block + HEADER_BYTES;
}

WEAK void *calloc(size_t count, size_t size) {
    size_t bytes;
    void *block = __builtin_mul_overflow(count, size, &bytes) ? NULL : malloc(bytes);
    return block ? memset(block, 0, bytes) : NULL;
}

WEAK void free(void *address) {
    if (!address) return;
    struct block *block = (struct block *)((char *)address - HEADER_BYTES);
    block->next = freed[block->size_class];
    freed[block->size_class] = block;
}
