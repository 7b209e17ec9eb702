/* A library to preload, which makes each call that changes a file a fault point. faults.h drives
 * it.
 *
 * FAULT_ROOT   Only the files under this real path count.
 * FAULT_LOG    Gets a line for each call: its name and its paths, between tabs.
 * FAULT_STEP   The call, from 1, that goes wrong. Its line is followed by "fault".
 * FAULT_KILLS  If this is set the program dies there, half way through a write. Otherwise the call
 *              fails as on a full disk. */
#undef _FILE_OFFSET_BITS
#undef _FORTIFY_SOURCE

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#define LOG_MODE 0644

static const char *root;
static int log_file;
static long faulty_step;
static bool kills;
static atomic_long steps;

__attribute__((constructor)) static void start(void)
{
    const char *log = getenv("FAULT_LOG");
    const char *step = getenv("FAULT_STEP");
    if (!log || !step)
        return;

    log_file = (int)syscall(SYS_openat, AT_FDCWD, log,
                            O_WRONLY | O_CREAT | O_TRUNC | O_APPEND | O_CLOEXEC, LOG_MODE);
    faulty_step = strtol(step, NULL, 10);
    kills = getenv("FAULT_KILLS");
    root = getenv("FAULT_ROOT");
    unsetenv("LD_PRELOAD");
}

/* Counts a call, and returns whether it is the one to go wrong. */
static bool reach(const char *call, const char *path, const char *other)
{
    if (!root || strncmp(path, root, strlen(root)) != 0)
        return false;

    bool is_faulty = ++steps == faulty_step;
    dprintf(log_file, "%s\t%s\t%s\n%s", call, path, other, is_faulty ? "fault\n" : "");
    return is_faulty;
}

static int go_wrong(void)
{
    if (kills)
        raise(SIGKILL);
    errno = ENOSPC;
    return -1;
}

static bool reach_descriptor(const char *call, int descriptor)
{
    char link[PATH_MAX];
    char path[PATH_MAX] = "";

    snprintf(link, sizeof link, "/proc/self/fd/%d", descriptor);
    return readlink(link, path, sizeof path - 1) > 0 && reach(call, path, "");
}

static const char *make_absolute(const char *path, char buffer[2 * PATH_MAX])
{
    char folder[PATH_MAX];

    if (*path == '/' || !getcwd(folder, sizeof folder))
        return path;
    snprintf(buffer, 2 * (size_t)PATH_MAX, "%s/%s", folder, path);
    return buffer;
}

static bool reach_paths(const char *call, const char *path, const char *other)
{
    char buffers[2][2 * PATH_MAX];
    return reach(call, make_absolute(path, buffers[0]),
                 other ? make_absolute(other, buffers[1]) : "");
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's are reserved.

int open64(const char *path, int flags, ...)
{
    va_list arguments;

    va_start(arguments, flags);
    mode_t mode = flags & O_CREAT ? va_arg(arguments, mode_t) : 0;
    va_end(arguments);

    if (flags & O_CREAT && access(path, F_OK) != 0 && reach_paths("create", path, NULL))
        return go_wrong();
    return (int)syscall(SYS_openat, AT_FDCWD, path, flags, mode);
}

ssize_t write(int descriptor, const void *bytes, size_t size)
{
    bool is_faulty = reach_descriptor("write", descriptor);
    ssize_t written = syscall(SYS_write, descriptor, bytes, is_faulty ? size / 2 : size);

    return is_faulty ? go_wrong() : written;
}

ssize_t pwrite64(int descriptor, const void *bytes, size_t size, off64_t place)
{
    bool is_faulty = reach_descriptor("write", descriptor);
    ssize_t written = syscall(SYS_pwrite64, descriptor, bytes, is_faulty ? size / 2 : size, place);

    return is_faulty ? go_wrong() : written;
}

int ftruncate64(int descriptor, off64_t size)
{
    return reach_descriptor("write", descriptor) ? go_wrong()
                                                 : (int)syscall(SYS_ftruncate, descriptor, size);
}

/* The log tells what would have reached the disk, so there is no need to wait for it. */
int fsync(int descriptor)
{
    return reach_descriptor("sync", descriptor) ? go_wrong() : 0;
}

int fdatasync(int descriptor)
{
    return fsync(descriptor);
}

int mkdir(const char *path, mode_t mode)
{
    if (access(path, F_OK) != 0 && reach_paths("create", path, NULL))
        return go_wrong();
    return mkdirat(AT_FDCWD, path, mode);
}

int rename(const char *from, const char *to)
{
    return reach_paths("rename", from, to) ? go_wrong() : renameat(AT_FDCWD, from, AT_FDCWD, to);
}

int remove(const char *path)
{
    if (access(path, F_OK) == 0 && reach_paths("remove", path, NULL))
        return go_wrong();
    if (unlinkat(AT_FDCWD, path, 0) == 0)
        return 0;
    return errno == EISDIR ? unlinkat(AT_FDCWD, path, AT_REMOVEDIR) : -1;
}

int unlink(const char *path)
{
    if (access(path, F_OK) == 0 && reach_paths("remove", path, NULL))
        return go_wrong();
    return unlinkat(AT_FDCWD, path, 0);
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
