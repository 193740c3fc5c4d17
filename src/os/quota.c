/* The CPU quota of Linux's cgroups. A container that may use two processors' time still sees all
 * of its host's, and as many jobs as that would each run into their time-out. */
#include "base/text.h"
#include "os/file.h"
#include "os/thread.h"

#if defined(__linux__) && !defined(GOLDEN_NO_POSIX)

#include <stdio.h>
#include <string.h>

/* The text of a small file, or null if it cannot be read. */
static char *golden_quota_load(golden_buffer *text, const char *folder, const char *name) {
    char path[GOLDEN_PATH_MAX];
    golden_buffer_resize(text, 0);
    const bool loaded = snprintf(path, sizeof path, "%s/%s", folder, name) < (int)sizeof path &&
                        golden_file_load(path, (size_t)1 << 24, text, NULL) == GOLDEN_OK;
    return loaded ? (char *)text->data : NULL;
}

/* Cuts the next field off the text, in place. Past the last one, fields are empty. */
static char *golden_quota_field(char **text, const char *separators) {
    char *field = *text;
    *text += strcspn(field, separators);
    if (**text)
        *(*text)++ = '\0';
    return field;
}

static bool golden_quota_lists_cpu(char *controllers) {
    while (*controllers)
        if (strcmp(golden_quota_field(&controllers, ","), "cpu") == 0)
            return true;
    return false;
}

static uint64_t golden_quota_number(const char *folder, const char *name, unsigned index) {
    golden_buffer buffer = {0};
    uint64_t number = 0;
    char *text = golden_quota_load(&buffer, folder, name);
    for (unsigned i = 0; text && i <= index; i++)
        if (!golden_parse_count(golden_quota_field(&text, " \n"), INT64_MAX, &number))
            number = 0;
    golden_buffer_free(&buffer);
    return number;
}

/* The tightest quota from a cgroup's folder up to its mount point. A quota is so many microseconds
 * in each period, and "max" or "-1" for none. */
static uint64_t golden_quota_above(char *folder, size_t mount_length, bool version2) {
    uint64_t tightest = UINT64_MAX;
    for (char *end = folder + strlen(folder); end && end >= folder + mount_length;
         end = strrchr(folder, '/')) {
        *end = '\0';
        const uint64_t quota =
            golden_quota_number(folder, version2 ? "cpu.max" : "cpu.cfs_quota_us", 0);
        const uint64_t period = !quota     ? 0
                                : version2 ? golden_quota_number(folder, "cpu.max", 1)
                                           : golden_quota_number(folder, "cpu.cfs_period_us", 0);
        if (period)
            tightest = GOLDEN_MIN(tightest, (quota + period - 1) / period);
    }
    return tightest;
}

/* A line of mountinfo is "ID PARENT DEVICE ROOT MOUNT ... - TYPE SOURCE OPTIONS". A container
 * mounts only a part of the hierarchy, which begins at ROOT. */
static uint64_t golden_quota_of_mount(char *line, const char *const groups[2]) {
    char *fields[5], folder[GOLDEN_PATH_MAX];
    for (size_t i = 0; i < GOLDEN_COUNT(fields); i++)
        fields[i] = golden_quota_field(&line, " ");
    while (*line && strcmp(golden_quota_field(&line, " "), "-") != 0)
        continue;
    const char *type = golden_quota_field(&line, " ");
    golden_quota_field(&line, " ");
    const bool version2 = strcmp(type, "cgroup2") == 0;
    const char *group = groups[version2], *root = fields[3], *mount = fields[4];
    const size_t skipped = strcmp(root, "/") == 0 ? 0 : strlen(root);
    if (!group || !(version2 || (strcmp(type, "cgroup") == 0 && golden_quota_lists_cpu(line))) ||
        strncmp(group, root, skipped) != 0 || (group[skipped] && group[skipped] != '/') ||
        snprintf(folder, sizeof folder, "%s%s", mount, group + skipped) >= (int)sizeof folder)
        return UINT64_MAX;
    return golden_quota_above(folder, strlen(mount), version2);
}

unsigned golden_cgroup_quota(const char *proc) {
    golden_buffer memberships = {0}, mounts = {0};
    const char *groups[2] = {NULL, NULL}; /* ours in version 1, and in version 2 */
    /* A line is "ID:CONTROLLERS:GROUP", with no controllers in version 2. */
    for (char *text = golden_quota_load(&memberships, proc, "cgroup"); text && *text;) {
        char *line = golden_quota_field(&text, "\n");
        golden_quota_field(&line, ":");
        char *controllers = golden_quota_field(&line, ":");
        const bool version2 = !*controllers;
        if (version2 || golden_quota_lists_cpu(controllers))
            groups[version2] = line;
    }
    uint64_t tightest = UINT64_MAX;
    for (char *text = golden_quota_load(&mounts, proc, "mountinfo"); text && *text;) {
        const uint64_t quota = golden_quota_of_mount(golden_quota_field(&text, "\n"), groups);
        tightest = GOLDEN_MIN(tightest, quota);
    }
    golden_buffer_free(&memberships);
    golden_buffer_free(&mounts);
    return tightest > UINT16_MAX ? 0 : (unsigned)tightest;
}

#else

unsigned golden_cgroup_quota(const char *proc) {
    (void)proc;
    return 0;
}

#endif

unsigned golden_job_count(void) {
    const unsigned count = golden_processor_count();
    const unsigned quota = count > 1 ? golden_cgroup_quota("/proc/self") : 0;
    return quota ? GOLDEN_MIN(quota, count) : count;
}
