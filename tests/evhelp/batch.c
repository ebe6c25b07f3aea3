/*
 * Run evhelp's main once for each line of standard input, whose words are its arguments, so that
 * thousands of questions take one process. Each answer ends with a form feed and the status.
 */
#include <getopt.h>
#include <stdio.h>
#include <string.h>

/* The linker's --wrap=main gives these names. */
int real_main(int argc, char **argv) __asm__("__real_main");
int wrapped_main(void) __asm__("__wrap_main");

int wrapped_main(void)
{
	char line[4096];

	while (fgets(line, sizeof(line), stdin)) {
		char *words[64] = {"evhelp"};
		int count = 1;

		for (char *word = strtok(line, " \n"); word; word = strtok(NULL, " \n"))
			words[count++] = word;
		optind = 0;
		printf("\f%d\f", real_main(count, words));
	}
	return 0;
}
