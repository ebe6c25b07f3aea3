#include "tools/common/fallback.h"
#include "tools/common/escape.h"

const struct evcc_cpu *find_fallback(const struct evcc_cpu *cpus, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		if (cpus[i].missing >> EVCC_FALLBACK_BIT)
			return &cpus[i];
	}
	return NULL;
}

void advise_on_tables(void)
{
	fputs("help: for this CPU's own events, build evcc with ./configure --events=linux; if the "
	      "CPU is newer than that Linux, add --linux-source=ARCHIVE\n",
	      stderr);
}

void explain_fallback(const char *tool, const struct evcc_cpu *fallback)
{
	fprintf(stderr, "%s: ", tool);
	if (fallback)
		write_line(stderr, "no table of this CPU's own is built in, so using the fallback ",
			   fallback->name);
	else
		fputs("no table fits this CPU, so only the kernel's events can be used\n", stderr);
	advise_on_tables();
}
