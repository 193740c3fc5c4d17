/* Paths, times, and the number of jobs. */
#include "os/os.h"
#include "support/scratch.h"
#include "support/test.h"

#include <stdio.h>
#include <string.h>

static const char *way(const char *folder, const char *path) {
    static char relative[GOLDEN_PATH_MAX];
    return golden_path_relative(folder, path, relative, NULL) == GOLDEN_OK ? relative : "(failed)";
}

static void a_path_is_spelled_from_a_folder(void) {
    static const char *const cases[][3] = {
        {NULL, "a/b/c.png", "a/b/c.png"},
        {NULL, "./a//b/", "a/b"},
        {NULL, ".", "."},
        {NULL, "a/..", "."},
        {NULL, "no/such/../file", "no/file"},
        {"a/b", "a", ".."},
        {"a/b", ".", "../.."},
        {"a/b", "a/bb/c", "../bb/c"},
        {"a/bb", "a/b", "../b"},
        {"a/b", "x/b/c", "../../x/b/c"},
        {"not/yet", "a/b/c.png", "../../a/b/c.png"},
    };
    test_scratch_enter();
    test_save_text("a/b/c.png", "");
    for (size_t i = 0; i < GOLDEN_COUNT(cases); i++)
        CHECK_TEXT(way(cases[i][0], cases[i][1]), cases[i][2]);
    char absolute[GOLDEN_PATH_MAX];
    REQUIRE(golden_path_resolve("a/new", absolute, NULL) == GOLDEN_OK);
    CHECK(golden_is_absolute(absolute));
    CHECK_TEXT(way(NULL, absolute), "a/new");
    CHECK_TEXT(way("/", absolute), absolute + golden_root_length(absolute));
}

static void a_path_too_long_to_spell_is_an_error(void) {
    char path[2 * GOLDEN_PATH_MAX] = "";
    for (size_t i = 0; i + 1 < sizeof path; i++)
        path[i] = i % 2 ? '/' : 'a';
    CHECK_TEXT(way(NULL, path), "(failed)");
    path[GOLDEN_PATH_MAX * 3 / 4] = '\0';
    CHECK_TEXT(way(path, "b"), "(failed)");
}

static void a_new_file_is_dated_now(void) {
    test_scratch_enter();
    const golden_time before = golden_time_now();
    REQUIRE(golden_file_save("file", "x", 1, true, NULL) == GOLDEN_OK);
    golden_file_info info;
    REQUIRE(golden_file_look("file", true, &info, NULL) == GOLDEN_OK);
    CHECK(before.seconds > 1700000000 && before.nanoseconds < 1000000000);
    CHECK(info.modified.seconds >= before.seconds - 2);
    CHECK(info.modified.seconds <= golden_time_now().seconds + 2);
}

#ifdef __linux__
static void the_tightest_quota_above_a_cgroup_counts(void) {
    test_scratch_enter();
    CHECK_EQ(golden_cgroup_quota("proc"), 0);
    test_save_text("proc/cgroup", "0::/pod/box\n");
    test_save_text("proc/mountinfo", "22 1 8:1 / / rw - ext4 /dev/sda1 rw\n"
                                     "30 22 0:26 / v2 rw shared:4 - cgroup2 cgroup2 rw\n");
    test_save_text("v2/pod/box/cpu.max", "max 100000\n");
    CHECK_EQ(golden_cgroup_quota("proc"), 0);
    test_save_text("v2/pod/box/cpu.max", "800000 100000\n");
    CHECK_EQ(golden_cgroup_quota("proc"), 8);
    test_save_text("v2/pod/cpu.max", "125000 50000\n");
    CHECK_EQ(golden_cgroup_quota("proc"), 3);
    test_save_text("v2/cpu.max", "1000 100000\n");
    CHECK_EQ(golden_cgroup_quota("proc"), 1);
}

static void a_container_mounts_only_its_part_of_version_1(void) {
    test_scratch_enter();
    test_save_text("proc/cgroup", "3:cpuset:/other\n2:cpu,cpuacct:/docker/ab/job\n0::/\n");
    test_save_text("proc/mountinfo", "1 0 0:1 /docker/ab set rw - cgroup cgroup rw,cpuset\n"
                                     "2 0 0:2 /docker/a set rw - cgroup cgroup rw,cpu\n"
                                     "3 0 0:2 /docker/ab v1 rw - cgroup cgroup rw,cpu,cpuacct\n");
    test_save_text("set/cpu.cfs_quota_us", "1\n");
    test_save_text("set/cpu.cfs_period_us", "1\n");
    test_save_text("v1/job/cpu.cfs_quota_us", "-1\n");
    test_save_text("v1/job/cpu.cfs_period_us", "100000\n");
    CHECK_EQ(golden_cgroup_quota("proc"), 0);
    test_save_text("v1/cpu.cfs_quota_us", "200000\n");
    test_save_text("v1/cpu.cfs_period_us", "100000\n");
    CHECK_EQ(golden_cgroup_quota("proc"), 2);
    CHECK(golden_job_count() >= 1 && golden_job_count() <= golden_processor_count());
}
#endif

int main(void) {
    RUN(a_path_is_spelled_from_a_folder);
    RUN(a_path_too_long_to_spell_is_an_error);
    RUN(a_new_file_is_dated_now);
#ifdef __linux__
    RUN(the_tightest_quota_above_a_cgroup_counts);
    RUN(a_container_mounts_only_its_part_of_version_1);
#endif
    return test_finish();
}
