#include "mappings.h"

#include <elf.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#define MOST_NOTE_BYTES 4096

static uint64_t round_up(uint64_t size)
{
	return (size + 3) & ~UINT64_C(3);
}

/* A note's header is the same for both word sizes. perf, too, cuts a long id. */
static struct build_id find_in_notes(const uint8_t *notes, size_t size)
{
	struct build_id id = {0};
	Elf32_Nhdr note;

	for (uint64_t at = 0; !id.size && at + sizeof(note) <= size;) {
		const uint8_t *name = notes + at + sizeof(note);

		memcpy(&note, notes + at, sizeof(note));
		at += sizeof(note) + round_up(note.n_namesz);
		if (at + note.n_descsz <= size && note.n_type == NT_GNU_BUILD_ID &&
		    note.n_namesz == sizeof(ELF_NOTE_GNU) &&
		    !memcmp(name, ELF_NOTE_GNU, sizeof(ELF_NOTE_GNU))) {
			id.size = (uint8_t)(note.n_descsz < sizeof(id.bytes) ? note.n_descsz
									     : sizeof(id.bytes));
			memcpy(id.bytes, notes + at, id.size);
		}
		at += round_up(note.n_descsz);
	}
	return id;
}

static struct build_id read_notes(int fd, uint64_t offset, uint64_t size)
{
	uint8_t notes[MOST_NOTE_BYTES];
	const ssize_t got = pread(fd, notes, size < sizeof(notes) ? (size_t)size : sizeof(notes),
				  (off_t)offset);

	return find_in_notes(notes, got < 0 ? 0 : (size_t)got);
}

static struct build_id read_elf(int fd, uint64_t base)
{
	struct build_id id = {0};
	union {
		Elf32_Ehdr narrow;
		Elf64_Ehdr wide;
	} file;
	union {
		Elf32_Phdr narrow;
		Elf64_Phdr wide;
	} segment;

	if (pread(fd, &file, sizeof(file), (off_t)base) != sizeof(file) ||
	    memcmp(file.wide.e_ident, ELFMAG, SELFMAG) != 0)
		return id;
#define FIELD(of, name) (file.wide.e_ident[EI_CLASS] == ELFCLASS64 ? of.wide.name : of.narrow.name)
	for (uint64_t i = 0; !id.size && i < FIELD(file, e_phnum); i++) {
		const uint64_t at = base + FIELD(file, e_phoff) + i * FIELD(file, e_phentsize);

		if (pread(fd, &segment, sizeof(segment), (off_t)at) != sizeof(segment))
			break;
		if (FIELD(segment, p_type) == PT_NOTE)
			id = read_notes(fd, base + FIELD(segment, p_offset),
					FIELD(segment, p_filesz));
	}
#undef FIELD
	return id;
}

struct build_id build_id_of_elf(const char *path, uint64_t base)
{
	const int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
	struct build_id id = {0};

	if (fd >= 0) {
		id = read_elf(fd, base);
		close(fd);
	}
	return id;
}

struct build_id build_id_of_notes(const char *path)
{
	FILE *file = fopen(path, "re");
	struct build_id id = {0};

	if (file) {
		id = read_notes(fileno(file), 0, MOST_NOTE_BYTES);
		fclose(file);
	}
	return id;
}
