/* The instructions that read a counter and the clock in user mode, on each architecture. */
#ifndef EVCC_LINUX_REGISTERS_H
#define EVCC_LINUX_REGISTERS_H

#include <stdint.h>

#if defined(__x86_64__)

#define EVCC_HAS_USER_READS 1

static inline uint64_t evcc_read_counter_register(uint32_t number)
{
	uint32_t low;
	uint32_t high;

	__asm__ volatile("rdpmc" : "=a"(low), "=d"(high) : "c"(number) : "memory");
	return (uint64_t)high << 32 | low;
}

static inline uint64_t evcc_read_clock_register(void)
{
	return __builtin_ia32_rdtsc();
}

#elif defined(__aarch64__) && defined(__AARCH64EL__)

#define EVCC_HAS_USER_READS 1

/* The last that can occur: the driver never gives such an event the instruction counter. */
#define ARM_CYCLE_COUNTER 31

/* The instruction names its register, so each counter needs one of its own. */
#define ARM_COUNTER(n)                                                                     \
	case n:                                                                            \
		__asm__ volatile("mrs %0, pmevcntr" #n "_el0" : "=r"(value) : : "memory"); \
		break;

static inline uint64_t evcc_read_counter_register(uint32_t number)
{
	uint64_t value = 0;

	/* clang-format off */
	switch (number) {
	ARM_COUNTER(0) ARM_COUNTER(1) ARM_COUNTER(2) ARM_COUNTER(3) ARM_COUNTER(4) ARM_COUNTER(5)
	ARM_COUNTER(6) ARM_COUNTER(7) ARM_COUNTER(8) ARM_COUNTER(9) ARM_COUNTER(10) ARM_COUNTER(11)
	ARM_COUNTER(12) ARM_COUNTER(13) ARM_COUNTER(14) ARM_COUNTER(15) ARM_COUNTER(16)
	ARM_COUNTER(17) ARM_COUNTER(18) ARM_COUNTER(19) ARM_COUNTER(20) ARM_COUNTER(21)
	ARM_COUNTER(22) ARM_COUNTER(23) ARM_COUNTER(24) ARM_COUNTER(25) ARM_COUNTER(26)
	ARM_COUNTER(27) ARM_COUNTER(28) ARM_COUNTER(29) ARM_COUNTER(30)
	case ARM_CYCLE_COUNTER:
		__asm__ volatile("mrs %0, pmccntr_el0" : "=r"(value) : : "memory");
	}
	/* clang-format on */
	return value;
}

static inline uint64_t evcc_read_clock_register(void)
{
	uint64_t value;

	__asm__ volatile("isb; mrs %0, cntvct_el0" : "=r"(value) : : "memory");
	return value;
}

#else

#define EVCC_HAS_USER_READS 0
#define evcc_read_counter_register(number) ((void)(number), UINT64_C(0))
#define evcc_read_clock_register() UINT64_C(0)

#endif

#endif
