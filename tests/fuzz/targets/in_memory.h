/*
 * link.sh puts this before each of the product's sources that read files, so that they read the
 * mounted bundle. Until one is mounted, the calls go to the disk.
 */
#ifndef IN_MEMORY_H
#define IN_MEMORY_H

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

int memory_stat(int directory, const char *path, struct stat *status, int flags);
char *memory_realpath(const char *path, char *real);
int memory_open(int directory, const char *path, int flags);
ssize_t memory_read(int file, void *bytes, size_t size);
int memory_close(int file);
FILE *memory_fopen(const char *path, const char *mode);
DIR *memory_opendir(const char *path);
struct dirent *memory_readdir(DIR *directory);
int memory_dirfd(DIR *directory);
int memory_closedir(DIR *directory);
long memory_syscall(long number, int directory, void *entries, size_t size);

#define stat(path, status) memory_stat(AT_FDCWD, path, status, 0)
#define lstat(path, status) memory_stat(AT_FDCWD, path, status, AT_SYMLINK_NOFOLLOW)
#define fstatat(...) memory_stat(__VA_ARGS__)
#define realpath(...) memory_realpath(__VA_ARGS__)
#define open(...) memory_open(AT_FDCWD, __VA_ARGS__)
#define openat(...) memory_open(__VA_ARGS__)
#define read(...) memory_read(__VA_ARGS__)
#define close(...) memory_close(__VA_ARGS__)
#define fopen(...) memory_fopen(__VA_ARGS__)
#define opendir(...) memory_opendir(__VA_ARGS__)
#define readdir(...) memory_readdir(__VA_ARGS__)
#undef dirfd
#define dirfd(...) memory_dirfd(__VA_ARGS__)
#define closedir(...) memory_closedir(__VA_ARGS__)
#define syscall(...) memory_syscall(__VA_ARGS__)

#endif
