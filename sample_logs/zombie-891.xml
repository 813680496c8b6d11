<?xml version="1.0" encoding="utf-8"?><testsuites name="pytest tests"><testsuite name="pytest" errors="0" failures="1" skipped="0" tests="9" time="0.570" timestamp="2026-12-26T07:32:39.136362+00:00" hostname="runner"><testcase classname="tests.test_orchard" name="test_sub_proc_cleanup" time="0.207"><failure message="psutil.ZombieProcess: PID still exists but it's a zombie (pid=11307)">tests/test_orchard.py:18: in test_sub_proc_cleanup
    assert wait_children([child.pid]) == []
           ^^^^^^^^^^^^^^^^^^^^^^^^^^
orchard/procs.py:6: in wait_children
    return [psutil.Process(pid).cmdline() for pid in pids if psutil.pid_exists(pid)]
           ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
orchard/procs.py:6: in &lt;listcomp&gt;
    return [psutil.Process(pid).cmdline() for pid in pids if psutil.pid_exists(pid)]
            ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
/opt/hostedtoolcache/Python/x64/lib/python3/site-packages/psutil/__init__.py:748: in cmdline
    return self._proc.cmdline()
           ^^^^^^^^^^^^^^^^^^^^
/opt/hostedtoolcache/Python/x64/lib/python3/site-packages/psutil/_pslinux.py:1593: in wrapper
    return fun(self, *args, **kwargs)
           ^^^^^^^^^^^^^^^^^^^^^^^^^^
/opt/hostedtoolcache/Python/x64/lib/python3/site-packages/psutil/_pslinux.py:1754: in cmdline
    self._raise_if_zombie()
/opt/hostedtoolcache/Python/x64/lib/python3/site-packages/psutil/_pslinux.py:1648: in _raise_if_zombie
    raise ZombieProcess(self.pid, self._name, self._ppid)
E   psutil.ZombieProcess: PID still exists but it's a zombie (pid=11307)</failure></testcase><testcase classname="tests.test_orchard" name="test_ping" time="0.001" /><testcase classname="tests.test_orchard" name="test_loader_workers_exit" time="0.132" /><testcase classname="tests.test_orchard" name="test_server_stops_cleanly" time="0.043" /><testcase classname="tests.test_orchard" name="test_native_library_loads" time="0.000" /><testcase classname="tests.test_orchard" name="test_job_is_submitted" time="0.000" /><testcase classname="tests.test_orchard" name="test_price" time="0.000" /><testcase classname="tests.test_orchard" name="test_weight" time="0.000" /><testcase classname="tests.test_orchard" name="test_ripest" time="0.000" /></testsuite></testsuites>