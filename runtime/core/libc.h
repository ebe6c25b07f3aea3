/* All that the core takes from its surroundings, and what it makes up for. */
#ifndef EVCC_CORE_LIBC_H
#define EVCC_CORE_LIBC_H

#include <stdbool.h>
#include <stddef.h>

/* For --standalone as part of Linux, whose <linux/string.h> would bring macros such as BIT. */
#ifdef __KERNEL__
#undef fallthrough /* here these two are the attributes' own names */
#undef noinline
#define UINT64_C(number) number##ULL
#define UINT8_MAX 0xff
#define UINT16_MAX 0xffff
#define INT32_MAX 0x7fffffff
#define UINT32_MAX 0xffffffffU
#define INT64_MAX 0x7fffffffffffffffLL
#define UINT64_MAX 0xffffffffffffffffULL
#endif

#if __STDC_HOSTED__ && !defined(__KERNEL__)
#include <string.h>
#else
void *memcpy(void *to, const void *from, size_t size);
void *memset(void *to, int byte, size_t size);
int memcmp(const void *a, const void *b, size_t size);
size_t strlen(const char *text);
#endif

#define EVCC_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

static inline bool evcc_is_text(const char *text, size_t length, const char *wanted)
{
	return length == strlen(wanted) && !memcmp(text, wanted, length);
}

/* How many bytes come before the first of two stops. */
static inline size_t evcc_span(const char *text, size_t length, char stop, char other_stop)
{
	size_t count = 0;

	while (count < length && text[count] != stop && text[count] != other_stop)
		count++;
	return count;
}

#ifdef __GNUC__
/* -ffreestanding would make each word load a call. */
#define EVCC_COPY __builtin_memcpy
#define EVCC_OUT_OF_LINE static __attribute__((noinline))
#else
#define EVCC_COPY memcpy
#define EVCC_OUT_OF_LINE static
#endif

#if defined(__GNUC__) && !defined(__OPTIMIZE_SIZE__)
#define EVCC_HOT static inline __attribute__((always_inline))
#define EVCC_COLD EVCC_OUT_OF_LINE
#else
#define EVCC_HOT static inline
#define EVCC_COLD static
#endif

#endif
