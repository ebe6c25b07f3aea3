#include "tables/libpfm4_names.h"
#include "base/buffer.h"

/* libpfm4_names.txt, embedded by the build. */
extern const unsigned char libpfm4_names[];
extern const size_t libpfm4_names_size;

struct name_line {
	struct text name, owner, cpus;
};

static bool next_line(struct text *rest, struct name_line *line)
{
	while (text_split(rest, '\n', &line->cpus)) {
		if (!line->cpus.length || line->cpus.at[0] == '#')
			continue;
		text_split(&line->cpus, '|', &line->name);
		text_split(&line->cpus, '|', &line->owner);
		return true;
	}
	return false;
}

/* A word is the end of a name, or with a slash at its own end, the start. */
static bool names_cpu(struct text word, struct text cpu)
{
	const char *tail;

	if (word.length > cpu.length)
		return false;
	if (word.at[word.length - 1] == '/')
		return !memcmp(cpu.at, word.at, word.length);
	tail = cpu.at + cpu.length - word.length;
	return (tail == cpu.at || tail[-1] == '/') && !memcmp(tail, word.at, word.length);
}

static struct text keep(struct arena *arena, struct buffer *out)
{
	const struct text text = text_of(out->length ? text_string(arena, buffer_text(out)) : "");

	buffer_release(out);
	return text;
}

struct libpfm4_words libpfm4_read_words(struct arena *arena)
{
	struct text rest = {(const char *)libpfm4_names, libpfm4_names_size};
	struct libpfm4_words words = {0};
	struct name_line line;

	while (next_line(&rest, &line)) {
		for (struct text word; text_split(&line.cpus, ' ', &word);) {
			if (word.length)
				*LIST_ADD(arena, &words.list) =
					(struct libpfm4_word){word, text_trim(line.name)};
		}
	}
	return words;
}

struct text libpfm4_names_of(struct arena *arena, const struct libpfm4_words *words,
			     const char *cpu_name)
{
	const struct text cpu = text_of(cpu_name);
	struct buffer out = {0};

	for (size_t i = 0; i < words->list.count; i++) {
		if (names_cpu(words->list.items[i].cpus, cpu))
			put_format(&out, "%s%.*s", out.length ? " " : "",
				   TEXT_ARGS(words->list.items[i].name));
	}
	return keep(arena, &out);
}

struct text libpfm4_owners(struct arena *arena)
{
	struct text rest = {(const char *)libpfm4_names, libpfm4_names_size};
	struct buffer out = {0};
	struct name_line line;

	while (next_line(&rest, &line))
		put_format(&out, "%.*s=%.*s|", TEXT_ARGS(text_trim(line.name)),
			   TEXT_ARGS(text_trim(line.owner)));
	return keep(arena, &out);
}
