/* Detecting the machine once for each set of tables. It takes no lock, so a fork cannot hang it. */
#include "core/tables.h"
#include "linux/attr/attr.h"
#include "linux/plan/steps.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>

/*
 * Detection takes a file that it cannot open for one that is absent, and that mistake would be kept
 * for ever. It has at most a directory and a file open.
 */
static int check_spare_files(struct evcc_error *error)
{
	const int first = open("/", O_PATH | O_CLOEXEC);
	const int second = first < 0 ? -1 : fcntl(first, F_DUPFD_CLOEXEC, 0);
	const int status = second < 0 && (errno == EMFILE || errno == ENFILE || errno == ENOMEM)
				   ? evcc_fail_to(error, "read sysfs")
				   : 0;

	if (first >= 0)
		close(first);
	if (second >= 0)
		close(second);
	return status;
}

/* Whether "u" or "k" could be a mask, or the end of a name with colons in it. */
static bool has_mask_like_mode(const struct evcc_cpu *cpu)
{
	for (uint32_t row = 0; row < cpu->row->row_count; row++) {
		const char *name = evcc_name_of(cpu, row);
		const size_t length = strlen(name);

		if (length > 2 && (name[length - 2] == '.' || name[length - 2] == ':') &&
		    strchr("ukUK", name[length - 1]))
			return true;
	}
	return false;
}

/* The planner must compare the kinds that share a PMU or a table. */
static bool stands_alone(const struct evcc_plan *plan, const struct evcc_kind *kind)
{
	for (const struct evcc_kind *other = plan->kinds; other < plan->kinds + plan->kind_count;
	     other++) {
		if (other != kind &&
		    (other->cpu.row == kind->cpu.row || !strcmp(other->cpu.pmu, kind->cpu.pmu)))
			return false;
	}
	return true;
}

static void add_direct_kind(struct evcc_host *host, const struct evcc_kind *kind)
{
	const struct evcc_cpu *cpu = &kind->cpu;
	struct evcc_direct_kind *direct = &host->direct[host->direct_count];

	direct->cpu = cpu;
	direct->coverage = &kind->coverage;
	direct->type = PERF_TYPE_RAW;
	direct->has_plain_modes = !(cpu->row->flags & EVCC_NO_MODES) && !has_mask_like_mode(cpu);
	if (!cpu->pmu[0] || !evcc_read_pmu_type(&host->plan.options, cpu->pmu, &direct->type, NULL))
		host->direct_count++;
}

static int detect_host(struct evcc_host *host, const struct evcc_db *db, struct evcc_error *error)
{
	struct evcc_plan *plan = &host->plan;
	int status = check_spare_files(error);

	host->db = plan->db = db;
	plan->error = error;
	if (!status)
		status = evcc_choose_kinds(plan);
	plan->error = NULL;
	for (size_t i = 0; !status && i < plan->kind_count && i < EVCC_MAX_CORES; i++) {
		struct evcc_kind *kind = &plan->kinds[i];

		evcc_read_coverage(plan, evcc_raw_core_pmu(plan, kind->cpu.pmu), &kind->coverage);
		if (kind->known && stands_alone(plan, kind))
			add_direct_kind(host, kind);
	}
	return status;
}

static struct evcc_host *known_hosts;

static struct evcc_host *host_in_list(struct evcc_host *host, const struct evcc_db *db)
{
	while (host && host->db != db)
		host = host->next;
	return host;
}

/* Threads that come at the same time each detect the machine, and the first to finish wins. */
EVCC_COLD int add_host(const struct evcc_db *db, struct evcc_host **host, struct evcc_error *error)
{
	struct evcc_host *own = calloc(1, sizeof(*own));
	const int status =
		own ? detect_host(own, db, error) : evcc_fail_to(error, "allocate memory");

	while (own && !status) {
		*host = host_in_list(own->next, db);
		if (*host)
			break;
		if (__atomic_compare_exchange_n(&known_hosts, &own->next, own, false,
						__ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE)) {
			*host = own;
			return 0;
		}
	}
	free(own);
	return status;
}

int evcc_find_host(const struct evcc_db *db, struct evcc_host **host, struct evcc_error *error)
{
	*host = host_in_list(__atomic_load_n(&known_hosts, __ATOMIC_ACQUIRE), db);
	return *host ? 0 : add_host(db, host, error);
}
