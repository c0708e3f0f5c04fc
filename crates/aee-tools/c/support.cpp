// Linked into every C++ project: what the language itself expects of a library.

#include "aee.h"

#define WEAK __attribute__((weak))

WEAK void *operator new(size_t size) {
    void *block = malloc(size);
    if (!block) __builtin_trap();
    return block;
}

WEAK void *operator new[](size_t size) { return operator new(size); }
WEAK void operator delete(void *block) noexcept { free(block); }
WEAK void operator delete[](void *block) noexcept { free(block); }
WEAK void operator delete(void *block, size_t) noexcept { free(block); }
WEAK void operator delete[](void *block, size_t) noexcept { free(block); }

extern "C" WEAK void __cxa_pure_virtual() { __builtin_trap(); }
