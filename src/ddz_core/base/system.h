/* Atomic words and memory hints, by the compiler's intrinsics. */
#ifndef DDZ_SYSTEM_H
#define DDZ_SYSTEM_H

#include <stddef.h>
#include <stdint.h>

#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>
/* `volatile` orders nothing on ARM, so each access gets a fence. On x64 only the compiler needs one. */
#if defined(_M_ARM64) || defined(_M_ARM64EC)
#define ddz_fence() __dmb(_ARM64_BARRIER_ISH)
#define ddz_prefetch(place) __prefetch(place)
#else
#define ddz_fence() _ReadWriteBarrier()
#define ddz_prefetch(place) _mm_prefetch((const char *)(place), _MM_HINT_T0)
#endif
#define DDZ_ACCESSORS(bits) \
    static inline uint##bits##_t ddz_read##bits(const uint##bits##_t *place) { \
        uint##bits##_t value = *(const volatile uint##bits##_t *)place; \
        ddz_fence(); \
        return value; \
    } \
    static inline void ddz_write##bits(uint##bits##_t *place, uint##bits##_t value) { \
        ddz_fence(); \
        *(volatile uint##bits##_t *)place = value; \
    }
DDZ_ACCESSORS(32)
DDZ_ACCESSORS(64)
#define ddz_increment(place) ((uint32_t)_InterlockedExchangeAdd((volatile long *)(place), 1))
#define ddz_replace(place, old, value) \
    ((uint32_t)_InterlockedCompareExchange((volatile long *)(place), (long)(value), (long)(old)) == (old))
#else
#define ddz_read32(place) __atomic_load_n(place, __ATOMIC_ACQUIRE)
#define ddz_read64(place) __atomic_load_n(place, __ATOMIC_ACQUIRE)
#define ddz_write32(place, value) __atomic_store_n(place, value, __ATOMIC_RELEASE)
#define ddz_write64(place, value) __atomic_store_n(place, value, __ATOMIC_RELEASE)
#define ddz_increment(place) __atomic_fetch_add(place, 1, __ATOMIC_RELAXED)
#define ddz_replace(place, old, value) __sync_bool_compare_and_swap(place, old, value)
#define ddz_prefetch(place) __builtin_prefetch(place)
#endif

#ifdef __linux__
#include <sys/mman.h>
#include <unistd.h>
static inline void ddz_prefer_huge_pages(void *block, size_t size) {
    if (size < (size_t)4 << 20) return;
    uintptr_t into_page = (uintptr_t)block % (uintptr_t)sysconf(_SC_PAGESIZE); /* up to 64 KB on ARM */
    madvise((char *)block - into_page, size + into_page, MADV_HUGEPAGE);
}
#else
#define ddz_prefer_huge_pages(block, size) ((void)0)
#endif

#endif
