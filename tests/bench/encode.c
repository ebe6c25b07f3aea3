/* Encode each name once, for callgrind to count. usage: encode CPU NAME... */
#include <evcc.h>

int main(int argc, char **argv)
{
	struct evcc_encoding encoding;
	struct evcc_cpu cpu;

	if (argc < 2 || evcc_cpu_find(evcc_tables(), argv[1], &cpu))
		return 2;
	for (int i = 2; i < argc; i++)
		evcc_encode(&cpu, argv[i], 0, &encoding);
	return 0;
}
