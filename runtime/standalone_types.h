/* The standard types. Linux's own build has none of the compiler's headers. */
#ifdef __KERNEL__
#include <linux/stddef.h>
#include <linux/types.h>
#ifndef UINT32_C
#define UINT32_C(number) number##U
#endif
#else
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#endif
