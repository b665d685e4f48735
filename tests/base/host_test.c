/* The limits of cgroups, read from mock copies of /proc and /sys. */
#include "base/platform.h"
#include "support/folder.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>

#include <cmocka.h>

static void memory_high_is_a_limit(void **state) {
  (void)state;
  put_file("high/proc/self/cgroup", "1:name=systemd:/other\n0::/slice/job:1\n");
  put_file("high/sys/fs/cgroup/slice/job:1/memory.max", "8000000\n");
  put_file("high/sys/fs/cgroup/slice/job:1/memory.high", "max\n");
  assert_int_equal(host_memory("high"), 8000000);
  put_file("high/sys/fs/cgroup/slice/memory.high", "6000000\n");
  assert_int_equal(host_memory("high"), 6000000);
  put_file("high/sys/fs/cgroup/slice/job:1/memory.max", "4000000\n");
  assert_int_equal(host_memory("high"), 4000000);
}

static void version_one_has_a_quota(void **state) {
  (void)state;
  unsigned all = host_cores("none");
  put_file("own/proc/self/cgroup", "5:cpuset:/set\n4:cpuacct,cpu:/a/b\nbroken\n0::/\n");
  put_file("own/sys/fs/cgroup/cpu/set/cpu.cfs_quota_us", "1\n");
  put_file("own/sys/fs/cgroup/cpu/a/b/cpu.cfs_quota_us", "-1\n");
  put_file("own/sys/fs/cgroup/cpu/a/b/cpu.cfs_period_us", "100000\n");
  assert_int_equal(host_cores("own"), all);
  put_file("own/sys/fs/cgroup/cpu/a/cpu.cfs_quota_us", "75000\n");
  put_file("own/sys/fs/cgroup/cpu/a/cpu.cfs_period_us", "50000\n");
  assert_int_equal(host_cores("own"), all < 2 ? all : 2);
  put_file("own/sys/fs/cgroup/cpu/a/b/cpu.cfs_quota_us", "100000\n");
  assert_int_equal(host_cores("own"), 1);
}

/* It is told the host's name for its group, and has that group mounted as the top. */
static void a_container_sees_its_quota(void **state) {
  (void)state;
  put_file("box/proc/self/cgroup", "4:cpu,cpuacct:/docker/abc\n");
  put_file("box/sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "20000\n");
  put_file("box/sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
  assert_int_equal(host_cores("box"), 1);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(memory_high_is_a_limit),
                                     cmocka_unit_test(version_one_has_a_quota),
                                     cmocka_unit_test(a_container_sees_its_quota)};
  return cmocka_run_group_tests(tests, folder_enter, folder_leave);
}
