/* Atomic words, memory hints and the CPU's features, by the compiler's intrinsics. */
#ifndef DDZ_SYSTEM_H
#define DDZ_SYSTEM_H

#include <stddef.h>
#include <stdint.h>

#ifdef _MSC_VER
#include <intrin.h>
/* Under /volatile:ms, a volatile read acquires and a volatile write releases. */
#define ddz_read32(place) (*(const volatile uint32_t *)(place))
#define ddz_read64(place) (*(const volatile uint64_t *)(place))
#define ddz_write32(place, value) (*(volatile uint32_t *)(place) = (value))
#define ddz_write64(place, value) (*(volatile uint64_t *)(place) = (value))
#define ddz_increment(place) ((uint32_t)_InterlockedExchangeAdd((volatile long *)(place), 1))
#define ddz_replace(place, old, value) \
    ((uint32_t)_InterlockedCompareExchange((volatile long *)(place), (long)(value), (long)(old)) == (old))
#define ddz_prefetch(place) ((void)(place))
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
static inline void ddz_prefer_huge_pages(void *block, size_t size) {
    uintptr_t into_page = (uintptr_t)block & 4095;
    if (size >= (size_t)4 << 20) madvise((char *)block - into_page, size + into_page, MADV_HUGEPAGE);
}
#else
#define ddz_prefer_huge_pages(block, size) ((void)0)
#endif

#if defined(__x86_64__) && defined(__GNUC__)
#define ddz_has_avx2() \
    (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2") && \
     __builtin_cpu_supports("popcnt"))
#else
#define ddz_has_avx2() 0
#endif

#endif
