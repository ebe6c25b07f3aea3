/*
 * x86's protocol for reading a counter in user mode, against a stand-in. The events' pages are
 * ordinary memory. rdpmc faults where no PMU is mapped, rdtsc is made to, and the handler plays the
 * hardware. Each step prints its name, both counts, the two times, and how often the kernel was
 * read.
 */
#include <evcc/linux.h>
#include <fcntl.h>
#include <inttypes.h>
#include <linux/perf_event.h>
#include <pthread.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <ucontext.h>
#include <unistd.h>

#define FIRST_FD 100
#define FIXED_COUNTER (UINT32_C(1) << 30)
#define WIDTH 48
#define RDPMC 0x33
#define RDTSC 0x31

static struct perf_event_mmap_page *pages[2];
static int open_count, kernel_reads, mapped;
static uint64_t general, fixed, clock_cycles;
static void (*volatile during_rdpmc)(void);

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names
long __real_syscall(long call, ...);
ssize_t __real_read(int fd, void *buffer, size_t size);
void *__real_mmap(void *address, size_t size, int protection, int flags, int fd, off_t offset);

long __wrap_syscall(long call, ...)
{
	long words[3];
	va_list list;

	if (call == SYS_perf_event_open)
		return dup2(STDOUT_FILENO, FIRST_FD + open_count++);
	va_start(list, call);
	for (size_t i = 0; i < 3; i++)
		words[i] = va_arg(list, long);
	va_end(list);
	return __real_syscall(call, words[0], words[1], words[2]);
}

ssize_t __wrap_read(int fd, void *buffer, size_t size)
{
	const uint64_t group[] = {2, 900, 600, 66, 88};

	if (fd != FIRST_FD || size > sizeof(group))
		return __real_read(fd, buffer, size);
	kernel_reads++;
	memcpy(buffer, group, size);
	return (ssize_t)size;
}

/* As with the kernel's pages, a forked child does not get them. */
void *__wrap_mmap(void *address, size_t size, int protection, int flags, int fd, off_t offset)
{
	struct perf_event_mmap_page *page;

	if (fd < FIRST_FD || fd > FIRST_FD + 1)
		return __real_mmap(address, size, protection, flags, fd, offset);
	page = __real_mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	madvise(page, size, MADV_DONTFORK);
	page->cap_user_rdpmc = page->cap_user_time = 1;
	page->pmc_width = WIDTH;
	mapped++;
	return pages[fd - FIRST_FD] = page;
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

static void play_hardware(int number, siginfo_t *info, void *context)
{
	greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
	// NOLINTNEXTLINE(performance-no-int-to-ptr): it is the instruction's address
	const unsigned char *code = (const unsigned char *)registers[REG_RIP];
	const uint32_t counter = (uint32_t)registers[REG_RCX];
	uint64_t value = clock_cycles;

	(void)info;
	if (code[0] != 0x0f || (code[1] != RDPMC && code[1] != RDTSC) ||
	    (code[1] == RDPMC && counter != 2 && counter != FIXED_COUNTER + 1))
		_exit(number);
	if (code[1] == RDPMC && during_rdpmc) {
		during_rdpmc();
		during_rdpmc = NULL;
	}
	if (code[1] == RDPMC)
		value = (counter == 2 ? general : fixed) & ((UINT64_C(1) << WIDTH) - 1);
	registers[REG_RAX] = (uint32_t)value;
	registers[REG_RDX] = (greg_t)(value >> 32);
	registers[REG_RIP] += 2;
}

static struct evcc_counters *counters;

static void *show(void *step)
{
	struct evcc_count counts[2];

	kernel_reads = 0;
	/* Only here, since a sanitizer's allocator reads the clock too. */
	prctl(PR_SET_TSC, PR_TSC_SIGSEGV);
	if (evcc_counters_read_all(counters, counts, 2))
		abort();
	prctl(PR_SET_TSC, PR_TSC_ENABLE);
	printf("%s %" PRIu64 " %" PRIu64 " %" PRIu64 " %" PRIu64 " %d\n", (const char *)step,
	       counts[0].value, counts[1].value, counts[1].enabled, counts[1].running,
	       kernel_reads);
	fflush(stdout);
	return NULL;
}

#define SHOW(step) show((char[]){step})

/* The thread is switched out and in again. It gets the same counter, loaded afresh. */
static void switch_tasks(void)
{
	pages[0]->offset = 5000 + 70;
	general = (uint64_t)-70;
	pages[0]->lock += 2;
}

static void lose_counter(void)
{
	pages[0]->index = 0;
	pages[0]->lock += 2;
}

static void put_on_counters(void)
{
	pages[0]->index = 2 + 1;
	pages[1]->index = FIXED_COUNTER + 1 + 1;
	/* The kernel starts a counter below 0, at minus its period. */
	pages[0]->offset = (INT64_C(1) << 47) - 1 + 1000;
	general = -((UINT64_C(1) << 47) - 1) + 234;
	pages[1]->offset = 40;
	fixed = 2;
	/* 2.5 ns a cycle. The kernel wrote the times at cycle 2^44, which is 100 cycles ago. */
	pages[0]->time_mult = 5U << 20;
	pages[0]->time_shift = 21;
	pages[0]->cap_user_time_short = 0;
	pages[0]->time_offset = -(UINT64_C(5) << 43);
	pages[0]->time_enabled = pages[0]->time_running = 750;
	clock_cycles = (UINT64_C(1) << 44) + 100;
}

/* The register has only the low 32 bits of the same 2^44 + 100 cycles. */
static void shorten_clock(void)
{
	pages[0]->cap_user_time_short = 1;
	pages[0]->time_cycles = UINT64_C(1) << 44;
	pages[0]->time_mask = UINT32_MAX;
	clock_cycles = 100;
}

static void show_other_readers(void)
{
	pthread_t thread;
	int status;

	pthread_create(&thread, NULL, show, (char[]){"thread"});
	pthread_join(thread, NULL);
	if (!fork()) {
		SHOW("child");
		evcc_counters_close(counters);
		_exit(0);
	}
	if (wait(&status) < 0 || status)
		abort();
}

static void take_steps(void)
{
	put_on_counters();
	SHOW("plain");
	show_other_readers();
	during_rdpmc = switch_tasks;
	SHOW("retried");
	put_on_counters();
	pages[0]->time_enabled = 1750;
	SHOW("multiplexed");
	during_rdpmc = lose_counter;
	SHOW("descheduled-meanwhile");
	put_on_counters();
	pages[1]->index = 0;
	SHOW("descheduled");
	put_on_counters();
	clock_cycles = (UINT64_C(1) << 44) - 1;
	SHOW("early");
	shorten_clock();
	SHOW("short-clock");
	put_on_counters();
	pages[0]->cap_user_time = 0;
	SHOW("no-clock");
	pages[0]->cap_user_time = 1;
	evcc_counters_reset(counters);
	pages[1]->offset = 98;
	pages[0]->time_enabled = 1050;
	SHOW("reset");
	pages[0]->time_running = 300;
	SHOW("lagging");
}

/* usage: user_reads ROOT CPU_ID TARGET SPEC PID */
int main(int argc, char **argv)
{
	const struct sigaction action = {.sa_sigaction = play_hardware, .sa_flags = SA_SIGINFO};
	struct evcc_id id;
	struct evcc_options options = {.id = &id};

	if (argc != 6 || evcc_id_parse(argv[2], &id))
		return 2;
	options.root = argv[1];
	options.target = (enum evcc_target)strtol(argv[3], NULL, 10);
	options.pid = (int32_t)strtol(argv[5], NULL, 10);
	if (evcc_counters_open(evcc_tables(), (const char *const *)argv + 4, 1, &options, &counters,
			       NULL))
		return 1;
	printf("mapped %d\n", mapped);
	sigaction(SIGSEGV, &action, NULL);
	if (mapped == 2)
		take_steps();
	evcc_counters_close(counters);
	return 0;
}
