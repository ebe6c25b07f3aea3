/* Records for the names and mappings that were there before the recording began. */
#include "mappings.h"
#include "tools/evprof/first_line.h"

#include <dirent.h>
#include <linux/perf_event.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

struct mmap_fields {
	uint32_t pid, tid;
	uint64_t start, size, offset;
};

struct description {
	struct perf_data *data;
	uint32_t pid;
	uint64_t text_start, text_end; /* of the kernel */
	const char *text_symbol;
};

/* Call `take` with each line, less its newline, until it returns false. A missing file has none. */
static void for_each_line(const char *path, bool (*take)(void *context, char *line), void *context)
{
	FILE *file = fopen(path, "re");
	char *line = NULL;
	size_t capacity = 0;

	if (!file)
		return;
	while (getline(&line, &capacity, file) > 0) {
		line[strcspn(line, "\n")] = '\0';
		if (!take(context, line))
			break;
	}
	free(line);
	fclose(file);
}

/* Move past some fields that spaces separate. */
static const char *skip_fields(const char *line, unsigned count)
{
	while (count--) {
		line += strcspn(line, " ");
		line += strspn(line, " ");
	}
	return line;
}

/* -p may name any thread of the process. */
static bool take_status_line(void *context, char *line)
{
	struct description *description = context;

	if (strncmp(line, "Tgid:", 5) != 0)
		return true;
	description->pid = (uint32_t)strtoul(line + 5, NULL, 10);
	return false;
}

static void describe_threads(const struct description *description)
{
	char path[64];
	char comm[64];
	DIR *threads;

	snprintf(path, sizeof(path), "/proc/%u/task", description->pid);
	threads = opendir(path);
	if (!threads)
		return;
	for (const struct dirent *entry; (entry = readdir(threads));) {
		const uint32_t ids[] = {description->pid,
					(uint32_t)strtoul(entry->d_name, NULL, 10)};

		snprintf(path, sizeof(path), "/proc/%u/task/%u/comm", ids[0], ids[1]);
		if (read_first_line(path, comm, sizeof(comm)))
			perf_data_invent(description->data, PERF_RECORD_COMM, 0, ids, sizeof(ids),
					 comm);
	}
	closedir(threads);
}

/* 5581c000-5581d000 r-xp 00002000 fe:00 1234   /usr/bin/true */
static bool take_mapping(void *context, char *line)
{
	const struct description *description = context;
	struct mapping fields = {.pid = description->pid,
				 .tid = description->pid,
				 .protection = PROT_READ | PROT_EXEC,
				 .flags = MAP_PRIVATE};
	const char *modes = skip_fields(line, 1);
	const char *path = skip_fields(line, 5);
	uint16_t misc = PERF_RECORD_MISC_USER;
	char *dash;

	if (strlen(modes) < 3 || modes[2] != 'x')
		return true;
	fields.start = strtoull(line, &dash, 16);
	fields.size = strtoull(dash + 1, NULL, 16) - fields.start;
	fields.offset = strtoull(skip_fields(line, 2), NULL, 16);
	fields.inode = strtoull(skip_fields(line, 4), NULL, 10);
	/* It is mapped now, so the inode has not been reused, and what it holds is what runs. */
	misc |= identify_mapping(description->data, &fields, path, INT64_MAX);
	perf_data_invent(description->data, PERF_RECORD_MMAP2, misc, &fields, sizeof(fields),
			 *path ? path : "//anon");
	return true;
}

void describe_process(struct perf_data *data, int pid)
{
	struct description description = {.data = data, .pid = (uint32_t)pid};
	char path[64];

	snprintf(path, sizeof(path), "/proc/%d/status", pid);
	for_each_line(path, take_status_line, &description);
	describe_threads(&description);
	snprintf(path, sizeof(path), "/proc/%d/maps", pid);
	for_each_line(path, take_mapping, &description);
}

void describe_all_processes(struct perf_data *data)
{
	DIR *processes = opendir("/proc");

	if (!processes)
		return;
	for (const struct dirent *entry; (entry = readdir(processes));) {
		const long pid = strtol(entry->d_name, NULL, 10);

		if (pid > 0)
			describe_process(data, (int)pid);
	}
	closedir(processes);
}

/* perf finds how far the kernel was moved at boot from one of these symbols, which come early. */
static bool take_symbol(void *context, char *line)
{
	struct description *description = context;
	const char *name = skip_fields(line, 2);

	if (strcmp(name, "_text") != 0 && strcmp(name, "_stext") != 0)
		return true;
	description->text_start = strtoull(line, NULL, 16);
	description->text_symbol = name[1] == 's' ? "_stext" : "_text";
	return false;
}

static void identify_kernel_code(struct perf_data *data, const char *name, const char *notes)
{
	const struct build_id id = build_id_of_notes(notes);

	perf_data_add_build(data, PERF_RECORD_MISC_KERNEL, name, &id);
}

/* ext4 983040 1 - Live 0xffffffffc0400000 */
static bool take_module(void *context, char *line)
{
	struct description *description = context;
	const struct mmap_fields fields = {UINT32_MAX, 0, strtoull(skip_fields(line, 5), NULL, 16),
					   strtoull(skip_fields(line, 1), NULL, 10), 0};
	const int length = (int)strcspn(line, " ");
	char name[80];
	char notes[128];

	if (fields.start > description->text_start && fields.start < description->text_end)
		description->text_end = fields.start;
	snprintf(name, sizeof(name), "[%.*s]", length, line);
	snprintf(notes, sizeof(notes), "/sys/module/%.*s/notes/.note.gnu.build-id", length, line);
	identify_kernel_code(description->data, name, notes);
	perf_data_invent(description->data, PERF_RECORD_MMAP, PERF_RECORD_MISC_KERNEL, &fields,
			 sizeof(fields), name);
	return true;
}

void describe_kernel(struct perf_data *data)
{
	struct description description = {.data = data, .text_end = UINT64_MAX};
	struct mmap_fields fields = {UINT32_MAX, 0, 0, 0, 0};
	char name[32];

	identify_kernel_code(data, "[kernel.kallsyms]", "/sys/kernel/notes");
	for_each_line("/proc/kallsyms", take_symbol, &description);
	if (!description.text_start) /* hidden by kernel.kptr_restrict */
		return;
	for_each_line("/proc/modules", take_module, &description);
	fields.start = fields.offset = description.text_start;
	fields.size = description.text_end - description.text_start;
	snprintf(name, sizeof(name), "[kernel.kallsyms]%s", description.text_symbol);
	perf_data_invent(data, PERF_RECORD_MMAP, PERF_RECORD_MISC_KERNEL, &fields, sizeof(fields),
			 name);
}
