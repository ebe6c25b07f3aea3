/*
 * A bundle is several files in one: a line "-- PATH --" starts each. This is the file system that
 * holds them. A name in parentheses, as in (read), is the C library's own function.
 */
#include "base/buffer.h"
#include "fuzz.h"
#include "in_memory.h"

#include <errno.h>
#include <limits.h>
#include <sys/syscall.h>

#define MOST_NODES 160
#define MOST_OPEN 8
#define LONGEST_HEADING 100

/* A path that starts with "@" is below this, where sysfs has the PMUs. */
#define PMUS "bus/event_source/devices/"

struct file_node {
	struct text name;
	struct file_node *parent, *first, *next;
	bool is_directory;
	size_t start, size; /* in disk.bytes */
};

struct open_file {
	const struct file_node *node; /* null if it is free */
	const struct file_node *next; /* of a directory, to be listed */
	size_t offset;
	struct dirent entry;
};

static struct {
	struct file_node nodes[MOST_NODES]; /* the first is "/" */
	size_t count;                       /* 0 until something is mounted */
	struct buffer bytes;
	struct open_file open[MOST_OPEN];
} disk;

static struct file_node *child_named(const struct file_node *directory, struct text name)
{
	struct file_node *child = directory->first;

	while (child && !text_equal(child->name, name))
		child = child->next;
	return child;
}

/* Null if there is no room, or a file is in the way. The path must outlast the mount. */
static struct file_node *create(struct file_node *node, struct text path)
{
	for (struct text name; node && text_split(&path, '/', &name);) {
		struct file_node *child = child_named(node, name);

		if (!name.length)
			continue;
		if (!node->is_directory || name.at[0] == '.' || disk.count == MOST_NODES)
			return NULL;
		if (!child) {
			child = &disk.nodes[disk.count++];
			*child = (struct file_node){name, node, NULL, node->first, path.at, 0, 0};
			node->first = child;
		}
		node = child;
	}
	return node;
}

static struct file_node *start_mount(void)
{
	for (size_t i = 0; i < MOST_OPEN; i++)
		REQUIRE(!disk.open[i].node);
	disk.nodes[0] = (struct file_node){.parent = disk.nodes, .is_directory = true};
	disk.count = 1;
	disk.bytes.length = 0;
	buffer_room(&disk.bytes, 1);
	return create(disk.nodes, text_of(BUNDLE_ROOT "/"));
}

/* The path of a heading; or absent. */
static struct text heading_path(struct text line)
{
	if (line.length < 7 || line.length > LONGEST_HEADING || memcmp(line.at, "-- ", 3) != 0 ||
	    memcmp(line.at + line.length - 3, " --", 3) != 0 || text_has(line, '\0'))
		return (struct text){0};
	return (struct text){line.at + 3, line.length - 6};
}

static struct file_node *start_file(struct file_node *root, struct text path)
{
	const bool is_pmu = text_starts_with(path, "@");
	struct file_node *file =
		create(is_pmu ? create(root, text_of(PMUS)) : root, text_after(path, is_pmu));

	if (file) {
		file->start = disk.bytes.length;
		file->size = 0;
	}
	return file;
}

bool bundle_mount(const char *preamble, struct text bundle, enum bundle_version version)
{
	struct text parts[] = {text_of(preamble), bundle};
	struct file_node *root = start_mount();
	struct file_node *file = NULL;
	bool has_two = false;

	for (struct text *rest = parts; rest < parts + COUNT_OF(parts); rest++) {
		for (struct text line; rest->length && text_split(rest, '\n', &line);) {
			if (line.length && (*line.at == OLD_VERSION || *line.at == NEW_VERSION)) {
				has_two = true;
				if (*line.at != (char)version)
					continue;
				line = text_after(line, 1);
			}
			if (heading_path(line).at) {
				file = start_file(root, heading_path(line));
			} else if (file) {
				put_bytes(&disk.bytes, line.at, line.length + (rest->at != NULL));
				file->size = disk.bytes.length - file->start;
			}
		}
	}
	return has_two;
}

void bundle_mount_file(const char *path, struct text contents)
{
	start_mount();
	create(disk.nodes, text_of(path))->size = contents.length;
	put_bytes(&disk.bytes, contents.at, contents.length);
}

/* Null, with errno set, if there is none. */
static const struct file_node *find(int directory, const char *path)
{
	const struct file_node *node =
		directory == AT_FDCWD ? disk.nodes : disk.open[directory].node;
	struct text rest = text_of(path);

	errno = ENAMETOOLONG;
	if (rest.length >= PATH_MAX)
		return NULL;
	for (struct text name; node && text_split(&rest, '/', &name);) {
		errno = node->is_directory ? ENOENT : ENOTDIR;
		if (!node->is_directory)
			return NULL;
		if (text_equal(name, text_of("..")))
			node = node->parent;
		else if (name.length && !text_equal(name, text_of(".")))
			node = child_named(node, name);
	}
	return node;
}

struct text bundle_file(const char *path)
{
	const struct file_node *node = find(AT_FDCWD, path);

	return node ? (struct text){disk.bytes.bytes + node->start, node->size} : (struct text){0};
}

int memory_stat(int directory, const char *path, struct stat *status, int flags)
{
	const struct file_node *node;

	if (!disk.count)
		return (fstatat)(directory, path, status, flags);
	node = find(directory, path);
	if (!node)
		return -1;
	*status = (struct stat){.st_mode = node->is_directory ? S_IFDIR : S_IFREG,
				.st_size = (off_t)node->size};
	return 0;
}

char *memory_realpath(const char *path, char *real)
{
	const struct file_node *node;
	char room[2 * LONGEST_HEADING];
	char *at = room + sizeof(room) - 1;

	if (!disk.count)
		return (realpath)(path, real);
	node = find(AT_FDCWD, path);
	if (!node)
		return NULL;
	for (*at = '\0'; node != disk.nodes; node = node->parent) {
		at = memcpy(at - node->name.length, node->name.at, node->name.length);
		*--at = '/';
	}
	snprintf(real, sizeof(room), "%s", *at ? at : "/");
	return real;
}

int memory_open(int directory, const char *path, int flags)
{
	const struct file_node *node;
	int file = 0;

	if (!disk.count)
		return (openat)(directory, path, flags, 0);
	node = find(directory, path);
	if (!node)
		return -1;
	while (disk.open[file].node)
		REQUIRE(++file < MOST_OPEN);
	disk.open[file].node = node;
	disk.open[file].next = node->first;
	disk.open[file].offset = 0;
	return file;
}

ssize_t memory_read(int file, void *bytes, size_t size)
{
	struct open_file *from;

	if (!disk.count)
		return (read)(file, bytes, size);
	from = &disk.open[file];
	if (from->node->is_directory) {
		errno = EISDIR;
		return -1;
	}
	if (size > from->node->size - from->offset)
		size = from->node->size - from->offset;
	memcpy(bytes, disk.bytes.bytes + from->node->start + from->offset, size);
	from->offset += size;
	return (ssize_t)size;
}

int memory_close(int file)
{
	if (!disk.count)
		return (close)(file);
	REQUIRE(file >= 0 && disk.open[file].node);
	disk.open[file].node = NULL;
	return 0;
}

FILE *memory_fopen(const char *path, const char *mode)
{
	const struct text contents = bundle_file(path);

	return contents.at ? fmemopen((char *)contents.at, contents.length, mode) : NULL;
}

DIR *memory_opendir(const char *path)
{
	int file;

	if (!disk.count)
		return (opendir)(path);
	file = memory_open(AT_FDCWD, path, 0);
	if (file >= 0 && disk.open[file].node->is_directory)
		return (DIR *)&disk.open[file];
	if (file >= 0) {
		memory_close(file);
		errno = ENOTDIR;
	}
	return NULL;
}

struct dirent *memory_readdir(DIR *directory)
{
	struct open_file *listed = (struct open_file *)directory;
	const struct file_node *node;

	if (!disk.count)
		return (readdir)(directory);
	node = listed->next;
	if (!node)
		return NULL;
	listed->next = node->next;
	listed->entry.d_type = node->is_directory ? DT_DIR : DT_REG;
	*(char *)mempcpy(listed->entry.d_name, node->name.at, node->name.length) = '\0';
	return &listed->entry;
}

int memory_dirfd(DIR *directory)
{
	return disk.count ? (int)((struct open_file *)directory - disk.open) : (dirfd)(directory);
}

int memory_closedir(DIR *directory)
{
	return disk.count ? memory_close(memory_dirfd(directory)) : (closedir)(directory);
}

/* getdents64, for one entry at a time. */
long memory_syscall(long number, int directory, void *entries, size_t size)
{
	const struct dirent *found = memory_readdir((DIR *)&disk.open[directory]);
	struct dirent64 entry = {.d_reclen = sizeof(entry)};

	REQUIRE(number == SYS_getdents64 && size >= sizeof(entry));
	if (!found)
		return 0;
	memcpy(entry.d_name, found->d_name, strlen(found->d_name));
	memcpy(entries, &entry, sizeof(entry));
	return sizeof(entry);
}
