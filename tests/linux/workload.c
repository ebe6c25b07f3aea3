/*
 * Something to measure. The arguments are steps, each a word and a number:
 *   faults N   N page faults, in touch_pages
 *   thread N   the same, in a new thread
 *   child N    the same, in a child
 *   held N     the same, in a thread that starts now and goes on after `wait`
 *   wait 0     print "ready", and read a line
 *   split N    N rounds of work, three quarters in heavy and one in light
 */
#include <pthread.h>
#include <semaphore.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

static sem_t released;
static pthread_t held;
static long held_count;

static char *map_pages(long count)
{
	const size_t size = (size_t)(count * getpagesize());
	char *pages = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	madvise(pages, size, MADV_NOHUGEPAGE);
	return pages;
}

static void touch_pages(volatile char *pages, long count, long page_size)
{
	for (long i = 0; i < count; i++)
		pages[i * page_size] = 1;
}

static void *make_faults(void *count)
{
	touch_pages(map_pages(*(long *)count), *(long *)count, getpagesize());
	return NULL;
}

static void *make_faults_later(void *count)
{
	sem_wait(&released);
	return make_faults(count);
}

/* Aligned alike, so that a turn costs the same in both. */
#define SPINNER(name)                                              \
	__attribute__((aligned(256))) static void name(long turns) \
	{                                                          \
		for (volatile long i = 0, x = 1; i < turns; i++)   \
			x = 1000003 / (x | 1);                     \
	}
SPINNER(heavy)
SPINNER(light)

static void take_step(const char *step, long count)
{
	pthread_t thread;

	if (!strcmp(step, "faults")) {
		make_faults(&count);
	} else if (!strcmp(step, "thread")) {
		pthread_create(&thread, NULL, make_faults, &count);
		pthread_join(thread, NULL);
	} else if (!strcmp(step, "child")) {
		if (!fork())
			_exit(make_faults(&count) != NULL);
		wait(NULL);
	} else if (!strcmp(step, "split")) {
		while (count--) {
			heavy(3 * 70001L);
			light(70001);
		}
	} else if (!strcmp(step, "wait")) {
		puts("ready");
		fflush(stdout);
		getchar();
		sem_post(&released);
		/* Were it still running, a fork would make its stack fault too. */
		if (held_count)
			pthread_join(held, NULL);
		held_count = 0;
	} else if (!strcmp(step, "held")) {
		held_count = count;
		pthread_create(&held, NULL, make_faults_later, &held_count);
	}
}

int main(int argc, char **argv)
{
	sem_init(&released, 0, 0);
	for (int i = 1; i + 1 < argc; i += 2)
		take_step(argv[i], strtol(argv[i + 1], NULL, 10));
	return 0;
}
