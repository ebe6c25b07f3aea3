/* Run a target on the files named, with no libFuzzer. */
#include "targets/fuzz.h"

#include <stdio.h>
#include <sys/stat.h>

int main(int argc, char **argv)
{
	for (int i = 1; i < argc; i++) {
		FILE *file = (fopen)(argv[i], "r"); /* the real one; see in_memory.h */
		struct stat status;
		uint8_t *bytes;

		fprintf(stderr, "replaying %s\n", argv[i]);
		REQUIRE(file && !fstat(fileno(file), &status));
		bytes = must(malloc((size_t)status.st_size));
		LLVMFuzzerTestOneInput(bytes, fread(bytes, 1, (size_t)status.st_size, file));
		free(bytes);
		fclose(file);
	}
	return 0;
}
