/* Preloaded, this makes the file system fail as a cluster's may. FAULT says how. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

static int is_fault(const char *name) {
    const char *fault = getenv("FAULT");
    return fault && strcmp(fault, name) == 0;
}

static int fail(int error) {
    errno = error;
    return -1;
}

int flock(int file, int operation) {
    if (is_fault("no-locks")) return fail(ENOLCK);
    /* Each node has its own, so everybody gets one. */
    if (is_fault("local-locks")) return 0;
    return syscall(SYS_flock, file, operation);
}

/* NFS has no files without a name. */
int open64(const char *path, int flags, ...) {
    if (is_fault("no-unnamed-files") && (flags & O_TMPFILE) == O_TMPFILE) return fail(EOPNOTSUPP);
    if (is_fault("held-open") && flags & O_EXCL) fputs("new file\n", stderr);
    va_list rest;
    va_start(rest, flags);
    int mode = flags & O_CREAT || (flags & O_TMPFILE) == O_TMPFILE ? va_arg(rest, int) : 0;
    va_end(rest);
    return syscall(SYS_openat, AT_FDCWD, path, flags, mode);
}

/* The disk is full, but writes go to a cache and succeed. Only syncing or closing the file tells. */
static int hides_full_disk(int file) {
    struct stat status;
    int is_for_writing = (fcntl(file, F_GETFL) & O_ACCMODE) != O_RDONLY;
    return is_fault("full-disk") && is_for_writing && fstat(file, &status) == 0 && S_ISREG(status.st_mode);
}

int fsync(int file) {
    /* What SMB and WebDAV answer on macOS. */
    if (is_fault("sync-unsupported")) return fail(ENOTSUP);
    if (is_fault("sync-invalid")) return fail(EINVAL);
    return hides_full_disk(file) ? fail(ENOSPC) : syscall(SYS_fsync, file);
}

int fdatasync(int file) { return fsync(file); }

int close(int file) {
    int fails = hides_full_disk(file);
    int result = syscall(SYS_close, file);
    return fails ? fail(ENOSPC) : result;
}

/* On a share of Windows, a virus scanner has each new file open for a while. */
int rename(const char *from, const char *to) {
    static int attempts;
    attempts++;
    if (is_fault("scanned") && attempts % 10) return fail(attempts % 2 ? EACCES : EBUSY);
    /* Another program opens the first file, and never closes it. */
    if (is_fault("held-open") && attempts > 1) return fail(EBUSY);
    return renameat(AT_FDCWD, from, AT_FDCWD, to);
}
